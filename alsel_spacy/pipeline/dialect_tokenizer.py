"""The tokeniser that splits a dialect's clitics too, and notes each piece's standard form."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.util import registry
from spacy.vocab import Vocab

from ..dialect import revision
from ..dialect.lexicon import Row, shipped_rows
from ..dialect.readings import Piece, Reader
from ..dialect.segmentation import Guess, Segmenter
from ..formats.dialect_lexicon import read_rows
from ..ml.caching import Memo
from ..morphology.clitics import VERBAL, Split, cut
from ..morphology.splitter import LONGEST_WORD
from ..text.cuts import DIALECT, Cut, Known, concatenated, uncut
from ..text.spelling import has_arabic, is_blank, normalize
from ..util.state import State
from .clitic_tokenizer import CliticTokenizer

_AND = "و"


def _is_readable(word: str) -> bool:
    letters = normalize(word)
    return len(word) <= LONGEST_WORD and has_arabic(letters) and letters.isalpha()


def _dialect_cut(piece: Piece) -> Cut:
    known = Known(msa=piece.standard, pos=piece.pos)
    return Cut((piece.letters,), (DIALECT,), ((0, known),))


class DialectTokenizer(CliticTokenizer):
    extensions: tuple[str, ...] = ("token._.form", "token._.msa")

    def __init__(self, vocab: Vocab, *, dialect: str | None) -> None:
        super().__init__(vocab, split_clitics=True)
        self.use(shipped_rows(dialect))
        self.dialect = dialect
        self.segmenter: Segmenter | None = None

    def use(self, rows: list[Row]) -> None:
        self.rows = rows
        self.reader = Reader(rows)
        self._word_readings = Memo(self._word_reading)
        self._verb_readings = Memo(self._verb_reading)
        self._dialect_cuts = Memo(_dialect_cut)

    def use_segmenter(self, network: State | None) -> None:
        """With none, each word is read on its own."""
        self.segmenter = Segmenter(network) if network else None

    def add_lexicon(self, path: str | Path) -> None:
        """Let the rows of a file overrule those in use. They are saved with the pipeline."""
        self.use([*read_rows(Path(path)), *self.rows])

    def _reading(self, word: str, *, prefer_verb: bool) -> list[Piece]:
        """A word's pieces, as slices of the word with their marks."""
        if not _is_readable(word):
            return [Piece(word, None)]
        letters = normalize(word)
        pieces = self.reader.as_imperfect[letters] if prefer_verb else []
        pieces = pieces or self.reader.pieces[letters]
        slices = cut(word, Split(tuple(piece.letters for piece in pieces[:-1])))
        if not slices:
            return [Piece(word, None)]
        return [piece._replace(letters=text) for text, piece in zip(slices, pieces, strict=True)]

    def _word_reading(self, word: str) -> list[Piece]:
        return self._reading(word, prefer_verb=False)

    def _verb_reading(self, word: str) -> list[Piece]:
        return self._reading(word, prefer_verb=True)

    def _particle_reading(self, word: str) -> list[Piece]:
        """A word's pieces as a verb's particle, if it is spelt like one."""
        letters = normalize(word)
        particles = self.reader.particles
        if word[0] == _AND and particles.get(letters[1:]):
            return [Piece(_AND, _AND), Piece(word[1:], particles[letters[1:]], "PART")]
        if particles.get(letters):
            return [Piece(word, particles[letters], "PART")]
        return []

    def _readings(self, words: list[str]) -> list[list[Piece]]:
        """A particle counts only before a verb: عم is otherwise an uncle."""
        readings = [self._word_readings[word] for word in words]
        for n, (word, following) in enumerate(pairwise(words)):
            particle = self._particle_reading(word)
            if particle and any(piece.pos == "VERB" for piece in self._verb_readings[following]):
                readings[n] = particle
                readings[n + 1] = self._verb_readings[following]
        return readings

    def _cuts_of_readings(self, readings: list[list[Piece]]) -> Iterator[Cut]:
        """What is already standard is split as usual, with the standard forms of the rest for context."""
        standard_texts = []
        for reading in readings:
            for piece in reading:
                standard_texts.append(piece.letters if piece.standard is None else piece.standard)
        standard_cuts = chain.from_iterable(self.splitter.cuts_of([standard_texts]))
        for reading in readings:
            parts = []
            for piece in reading:
                standard_cut = next(standard_cuts)
                parts.append(standard_cut if piece.standard is None else self._dialect_cuts[piece])
            yield concatenated(parts)

    def _revised(self, word: str, reading: list[Piece], usual: Cut, guess: Guess) -> Cut:
        """The word as the segmenter would cut and tag it, if each of those pieces has a standard form."""
        if not _is_readable(word) or revision.is_listed(self.reader, reading) or not revision.is_firm(guess, usual):
            return usual
        if revision.agrees(guess, reading, usual):
            revised = usual
        elif revision.has_only_standard_clitics(guess.segmentation):
            revised = revision.standard_cut(word, guess)
        elif pieces := revision.agreeing_reading(self.reader, word, guess):
            parts = [uncut(piece.letters) if piece.standard is None else self._dialect_cuts[piece] for piece in pieces]
            revised = concatenated(parts)
        else:
            return usual
        return revision.with_stem_pos(revised, guess.segmentation)

    def usual_cuts(self, texts: Sequence[list[str]]) -> list[list[Cut]]:
        return list(map(self._cuts_in_dialect, texts))

    def _cuts_in_dialect(self, words: list[str]) -> list[Cut]:
        readings = self._readings(words)
        cuts = list(self._cuts_of_readings(readings))
        if self.segmenter and self.dialect:
            visible = [n for n, word in enumerate(words) if not is_blank(word)]
            guesses = self.segmenter.guesses([words[n] for n in visible], self.dialect)
            for n, guess in zip(visible, guesses, strict=True):
                cuts[n] = self._revised(words[n], readings[n], cuts[n], guess)
        return cuts

    def _proclitics(self, letters: str, role: str) -> Iterator[list[Piece]]:
        """The dialect's own proclitics that a word may start with, each with any conjunction before it."""
        for piece in self.reader.roles[role]:
            if letters.startswith(piece.letters):
                yield [piece]
            if letters.startswith(_AND + piece.letters):
                yield [Piece(_AND, _AND), piece]

    def _listed_after(self, proclitics: list[Piece], word: str, *, is_verb: bool) -> Cut | None:
        slices = cut(word, Split(tuple(piece.letters for piece in proclitics)))
        listed = self.user_lexicon.cuts[slices[-1]] if slices else None
        if not slices or not listed:
            return None
        ((stem, known),) = listed.known
        if stem > 0 or (known.pos in VERBAL) != is_verb:
            return None
        written = [piece._replace(letters=text) for piece, text in zip(proclitics, slices[:-1], strict=True)]
        return concatenated([*map(_dialect_cut, written), listed])

    def listed_cut(self, word: str) -> Cut | None:
        """One of the user's words may also follow the dialect's own proclitics, unless that spells a common word."""
        if listed := super().listed_cut(word):
            return listed
        letters = normalize(word)
        for role in ("before noun", "before verb"):
            for proclitics in self._proclitics(letters, role):
                listed = self._listed_after(proclitics, word, is_verb=role == "before verb")
                if listed and letters not in self.reader.words and self.reader.familiarity(letters) <= 0:
                    return listed
        return None

    def state(self) -> State:
        network = self.segmenter.network.state() if self.segmenter else None
        return super().state() | {"rows": self.rows, "segmenter": network}

    def restore(self, state: State) -> None:
        super().restore(state)
        if "rows" in state:  # the shipped analyser's state has none
            self.use([Row(*row) for row in state["rows"]])
            self.use_segmenter(state.get("segmenter"))


@registry.tokenizers("alsel.DialectTokenizer.v1")
def make_dialect_tokenizer(dialect: str | None = None) -> Callable[[Language], DialectTokenizer]:
    return lambda nlp: DialectTokenizer(nlp.vocab, dialect=dialect)
