"""The tokeniser that splits a dialect's clitics too, and notes each piece's standard form."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..dialect.lexicon import Row, shipped_rows
from ..dialect.readings import Piece, Reader
from ..formats.dialect_lexicon import read_rows
from ..ml.caching import Memo
from ..morphology.clitics import Split, cut
from ..morphology.splitter import LONGEST_WORD, joined
from ..morphology.written_words import SPLIT
from ..text.spelling import has_arabic, normalize
from ..text.words import split_words
from ..util.state import State
from .clitic_tokenizer import CliticTokenizer


class DialectTokenizer(CliticTokenizer):
    extensions = ("token._.form", "token._.msa")

    def __init__(self, vocab: Vocab, *, dialect: str | None) -> None:
        super().__init__(vocab, split_clitics=True)
        self.use(shipped_rows(dialect))

    def use(self, rows: list[Row]) -> None:
        self.rows, self.reader, self._sliced = rows, Reader(rows), Memo(self._slice)

    def add_lexicon(self, path: str | Path) -> None:
        """Let the rows of a file overrule those in use. They are saved with the pipeline."""
        self.use([*read_rows(Path(path)), *self.rows])

    def _slice(self, key: tuple[str, bool]) -> list[Piece]:
        """A word's reading, or its reading as a verb if it has one, as slices of the word, marks and all."""
        (word, as_verb), letters = key, normalize(key[0])
        if len(word) > LONGEST_WORD or not has_arabic(letters) or not letters.isalpha():
            return [Piece(word, None)]
        pieces = (as_verb and self.reader.as_imperfect[letters]) or self.reader.pieces[letters]
        slices = cut(word, Split(tuple(piece.letters for piece in pieces[:-1])))
        if not slices:
            return [Piece(word, None)]
        return [piece._replace(letters=x) for x, piece in zip(slices, pieces, strict=True)]

    def _readings(self, words: list[str]) -> list[list[Piece]]:
        """A particle counts only before a verb: عم is otherwise an uncle."""
        readings = [self._sliced[word, False] for word in words]
        for n, (word, following) in enumerate(pairwise(words)):
            letters = normalize(word)
            conjunction = [Piece(word[0], "و")] if word[0] == "و" and letters[1:] in self.reader.particles else []
            standard = self.reader.particles.get(letters[len(conjunction) :])
            if standard and any(piece.pos == "VERB" for piece in self._sliced[following, True]):
                readings[n] = [*conjunction, Piece(word[len(conjunction) :], standard, "PART")]
                readings[n + 1] = self._sliced[following, True]
        return readings

    def __call__(self, text: str) -> Doc:
        (words, gaps), pieces, spaces = split_words(text), list[Piece](), list[bool]()
        for reading, space in zip(self._readings(words), gaps, strict=True):
            pieces += reading
            spaces += [False] * (len(reading) - 1) + [space]
        # What is already standard is split as usual, with the rest for context.
        found = self.splitter.cuts_of([p.letters if p.standard is None else p.standard for p in pieces])
        cuts = [own if p.standard is None else ((p.letters,), (), ()) for p, own in zip(pieces, found, strict=True)]
        doc, i = self.doc_of(joined(cuts, spaces)), 0
        for piece, (texts, _, _) in zip(pieces, cuts, strict=True):
            if piece.standard is not None:
                doc[i]._.msa, doc[i].pos_ = piece.standard, piece.pos
            i += len(texts)
        doc.user_data[SPLIT] = True
        return doc

    def state(self) -> State:
        return super().state() | {"rows": self.rows}

    def restore(self, state: State) -> None:
        super().restore(state)
        if "rows" in state:  # the shipped analyser's state has none
            self.use([Row(*row) for row in state["rows"]])


@registry.tokenizers("alsel.DialectTokenizer.v1")
def make_dialect_tokenizer(dialect: str | None = None) -> Callable[[Language], DialectTokenizer]:
    return lambda nlp: DialectTokenizer(nlp.vocab, dialect=dialect)
