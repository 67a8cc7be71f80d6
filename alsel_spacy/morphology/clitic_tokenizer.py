"""The tokeniser that splits clitics from their words, deciding in context."""

from collections.abc import Callable, Iterator
from itertools import compress
from pathlib import Path
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..component import Corpus, GetExamples
from ..errors import InputError
from ..memo import Memo
from ..network.model import Network
from ..network.training import Sentence, Training, train
from ..state import State
from ..text.spelling import fold, is_blank
from ..text.tokenizer import Pieces, Tokenizer
from ..text.words import split_words
from .affixes import longest_of
from .clitics import Split, cut, restored, split_of
from .features import arabic_features
from .split_repairs import is_false_question, mended
from .written_words import spellings, written_words

SHIPPED = Path(__file__).parent.parent / "pipelines/ar/tokenizer"

# In `doc.user_data`: a token of this Doc has no clitics left on it.
SPLIT = "alsel_clitics_are_split"

# A longer run of letters is no word, and would only take time.
LONGEST_WORD = 100


def _label(pieces: tuple[str, ...], verb: bool) -> str:
    """Whether the stem is a verb decides how it is restored: كتبته holds كتبت or كتبة."""
    before, after = split_of(pieces)
    return " ".join([*before, "VERB" if verb else "STEM", *after])


def _sentences(docs: Iterator[Doc]) -> Iterator[Sentence]:
    for doc in docs:
        words = written_words(doc)
        # In tagged text, a word with no part of speech is only context.
        labels = []
        for start, _, pieces, stem in words:
            tokens, known = doc[start : start + len(pieces)], doc[start + stem].pos or not doc.has_annotation("POS")
            # Learning the tags too, which it then forgets, teaches it what decides a split.
            tags = f"{' '.join(token.tag_ for token in tokens)} {tokens[stem].pos_}"
            labels.append(
                {"split": _label(pieces, tokens[stem].pos_ in ("VERB", "AUX")), "tags": tags} if known else {}
            )
        yield Sentence(spellings([word.text for word in words]), labels)


class _Splitter:
    """The trained network, with the ways in which its labels can cut each word."""

    def __init__(self, state: State) -> None:
        self.network = Network(**state)
        self.labels = []
        for label in self.network.heads["split"]:
            parts = label.split()
            at = parts.index("VERB" if "VERB" in parts else "STEM")
            self.labels.append((Split(tuple(parts[:at]), tuple(parts[at + 1 :])), "VERB" in parts))
        self.questions = {n for n, (split, _) in enumerate(self.labels) if split.before[:1] == ("ا",)}
        self.affixes = [("".join(split.before), "".join(split.after)) for split, _ in self.labels]
        self.start: Any = longest_of(before for before, _ in [("", ""), *self.affixes])
        self.end: Any = longest_of(after[::-1] for _, after in [("", ""), *self.affixes])
        self.vectors, self.allowed = Memo(self._vector), Memo(self._allowed)
        self.allowed_by_ends, self.cuts = Memo(self._allowed_by_ends), Memo(self._cut)

    def _vector(self, word: str) -> bytes:
        """Nothing for a blank, which is no context."""
        return b"" if is_blank(word) else self.network.vector(arabic_features(word)).tobytes()

    def _allowed_by_ends(self, key: tuple[str, str, int]) -> bytes:
        start, end, size = key
        return bytes(start.startswith(a) and end.endswith(b) and len(a + b) < size for a, b in self.affixes)

    def _allowed(self, word: str) -> bytes:
        """The labels whose clitics the word has room and letters for."""
        letters = fold(word) if len(word) <= LONGEST_WORD else ""
        start, end = self.start.match(letters)[0], self.end.match(letters[::-1])[0][::-1]
        return self.allowed_by_ends[start, end, min(len(letters) or 1, len(start) + len(end) + 1)]

    def _cut(self, choice: tuple[str, int | None]) -> tuple[tuple[str, ...], tuple[bool, ...], tuple]:
        """The pieces, no space after each but the last, and the norms that are not the pieces' own."""
        word, label = choice
        if label is None:
            return (word,), (), ()
        split, verb = self.labels[label]
        pieces = tuple(cut(word, mended(word, split, verb)) or [word])
        return pieces, (False,) * (len(pieces) - 1), restored(word, pieces, verb) if len(pieces) > 1 else ()

    def _choose(self, words: list[str]) -> list[int | None]:
        """Each word's label, or None to leave it whole."""
        vectors = list(map(self.vectors.__getitem__, words))
        visible = list(compress(words, vectors))
        labels = self.network.best(
            numpy.ndarray((len(visible), self.network.width), "float32", bytearray().join(vectors)),
            numpy.ndarray(
                (len(visible), len(self.labels)), "uint8", bytearray().join(map(self.allowed.__getitem__, visible))
            ),
            numpy.array((0, len(visible))),
        )
        chosen = labels.ravel().tolist()
        if not self.questions.isdisjoint(chosen):
            chosen = [
                None if label in self.questions and is_false_question(word, following) else label
                for word, following, label in zip(visible, [*visible[1:], ""], chosen, strict=True)
            ]
        if len(visible) < len(words):
            rest = iter(chosen)
            return [next(rest) if vector else None for vector in vectors]
        return chosen

    def pieces(self, text: str) -> Pieces:
        words, spaces = split_words(text)
        texts: list[str] = []
        gaps: list[bool] = []
        norms: list[tuple[int, str]] = []
        cuts = map(self.cuts.__getitem__, zip(words, self._choose(words), strict=True))
        for (pieces, joins, changed), space in zip(cuts, spaces, strict=True):
            for i, norm in changed:
                norms.append((len(texts) + i, norm))
            texts += pieces
            gaps += joins
            gaps.append(space)
        return texts, gaps, norms


class CliticTokenizer(Tokenizer):
    """Until it is trained or loaded, it is the shipped analyser's: `source =` cannot name a tokeniser."""

    def __init__(self, vocab: Vocab, *, split_clitics: bool) -> None:
        super().__init__(vocab)
        self.split_clitics = split_clitics
        self._splitter: _Splitter | None = None

    @property
    def splitter(self) -> _Splitter:
        if not self._splitter:
            self.from_disk(SHIPPED)
        assert self._splitter
        return self._splitter

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language,
        corpus: Corpus | None = None,
        training: dict[str, Any] | None = None,
    ) -> None:
        """Learn from `corpus`, if there is one. Other examples may be whole words, or split by this tokeniser."""
        if not corpus:
            return
        # A reader tokenises its examples, which this tokeniser should not do before it has learned.
        nlp.tokenizer = Tokenizer(self.vocab)
        try:
            sentences = list(_sentences(example.reference for example in corpus(nlp)))
        finally:
            nlp.tokenizer = self
        if not any(" " in labels.get("split", "") for sentence in sentences for labels in sentence.labels):
            raise InputError("the tokeniser's corpus has no split clitics to learn from")
        network = train(sentences, arabic_features, Training(**training or {}), "Training the tokeniser")
        self.restore(network.with_head("split").state())

    def pieces(self, text: str) -> Pieces:
        return self.splitter.pieces(text) if self.split_clitics else super().pieces(text)

    def __call__(self, text: str) -> Doc:
        doc = super().__call__(text)
        if self.split_clitics:
            doc.user_data[SPLIT] = True
        return doc

    def state(self) -> State:
        return self.splitter.network.state()

    def restore(self, state: State) -> None:
        self._splitter = _Splitter(state)


@registry.tokenizers("alsel.CliticTokenizer.v1")
def make_clitic_tokenizer(split_clitics: bool = True) -> Callable[[Language], CliticTokenizer]:
    return lambda nlp: CliticTokenizer(nlp.vocab, split_clitics=split_clitics)
