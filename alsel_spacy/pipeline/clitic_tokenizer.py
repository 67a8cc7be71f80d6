"""The tokeniser that splits clitics from their words, deciding in context."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..ml.training import Training, train
from ..ml.training_data import LabelledSentence
from ..morphology.clitics import VERBAL
from ..morphology.conventions import Conventions
from ..morphology.features import arabic_features
from ..morphology.splitter import Splitter, split_label
from ..morphology.written_words import WrittenWord, spellings, written_words
from ..text.cuts import Cut
from ..util.errors import InputError
from ..util.shipped import FOLDER
from ..util.state import State
from .component import CorpusReader, GetExamples
from .tokenizer import Tokenizer

SHIPPED = FOLDER / "ar/tokenizer"


def _labels(doc: Doc, word: WrittenWord) -> dict[str, str]:
    tokens = doc[word.start : word.start + len(word.pieces)]
    stem = tokens[word.stem]
    # In tagged text, a word with no part of speech is only context.
    if not stem.pos and doc.has_annotation("POS"):
        return {}
    # Learning the tags too, which it then forgets, teaches the network what decides a split.
    tags = " ".join(token.tag_ for token in tokens)
    return {"split": split_label(word.pieces, stem.pos_ in VERBAL), "tags": f"{tags} {stem.pos_}"}


def _sentences(docs: Iterable[Doc], respell: bool) -> Iterator[LabelledSentence]:
    for doc in docs:
        words = written_words(doc)
        texts = [word.text for word in words]
        labels = [_labels(doc, word) for word in words]
        yield LabelledSentence(spellings(texts) if respell else [texts], labels)


def _has_clitics(sentence: LabelledSentence) -> bool:
    return any(" " in labels.get("split", "") for labels in sentence.labels)


class CliticTokenizer(Tokenizer):
    """Until it is trained or loaded, it is the shipped analyser's: `source =` cannot name a tokeniser."""

    extensions: tuple[str, ...] = ("token._.form",)

    def __init__(self, vocab: Vocab, *, split_clitics: bool) -> None:
        super().__init__(vocab)
        self.split_clitics = split_clitics
        self._splitter: Splitter | None = None

    @property
    def splitter(self) -> Splitter:
        if self._splitter is None:
            # Through another tokeniser, because loading would drop what this one has been taught.
            shipped = CliticTokenizer(self.vocab, split_clitics=True).from_disk(SHIPPED)
            self._splitter = shipped.splitter
        return self._splitter

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language,
        corpus: CorpusReader | None = None,
        training: dict[str, Any] | None = None,
        conventions: bool = False,
    ) -> None:
        """Learn from `corpus`, if there is one. Other examples may be whole words, or split by this tokeniser."""
        if not corpus:
            return
        # A reader tokenises its examples, which this tokeniser should not do before it has learned.
        nlp.tokenizer = Tokenizer(self.vocab)
        try:
            docs = [example.reference for example in corpus(nlp)]
        finally:
            nlp.tokenizer = self
        settings = Training(**training or {})
        sentences = list(_sentences(docs, settings.respell))
        if not any(map(_has_clitics, sentences)):
            raise InputError("the tokeniser's corpus has no split clitics to learn from")
        network = train(sentences, arabic_features, settings, "Training the tokeniser")
        learned = asdict(Conventions.learn(docs)) if conventions else None
        self._splitter = Splitter({"network": network.with_head("split").state(), "conventions": learned})

    def usual_cuts(self, words: list[str]) -> Iterable[Cut]:
        if self.split_clitics:
            return self.splitter.cuts_of(words)
        return super().usual_cuts(words)

    def state(self) -> State:
        return self.splitter.state() | super().state()

    def restore(self, state: State) -> None:
        self._splitter = Splitter(state)
        super().restore(state)


@registry.tokenizers("alsel.CliticTokenizer.v1")
def make_clitic_tokenizer(split_clitics: bool = True) -> Callable[[Language], CliticTokenizer]:
    return lambda nlp: CliticTokenizer(nlp.vocab, split_clitics=split_clitics)
