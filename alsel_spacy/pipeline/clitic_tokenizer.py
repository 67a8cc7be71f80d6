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
from ..morphology.splitter import Splitter, joined, split_label
from ..morphology.written_words import SPLIT, spellings, written_words
from ..text.words import Pieces, split_words
from ..util.errors import InputError
from ..util.shipped import FOLDER
from ..util.state import State
from .component import CorpusReader, GetExamples
from .tokenizer import Tokenizer

SHIPPED = FOLDER / "ar/tokenizer"


def _sentences(docs: Iterable[Doc], respell: bool) -> Iterator[LabelledSentence]:
    for doc in docs:
        words = written_words(doc)
        # In tagged text, a word with no part of speech is only context.
        labels = []
        for start, _, pieces, stem in words:
            tokens, known = doc[start : start + len(pieces)], doc[start + stem].pos or not doc.has_annotation("POS")
            # Learning the tags too, which it then forgets, teaches it what decides a split.
            tags = f"{' '.join(token.tag_ for token in tokens)} {tokens[stem].pos_}"
            labels.append({"split": split_label(pieces, tokens[stem].pos_ in VERBAL), "tags": tags} if known else {})
        texts = [word.text for word in words]
        yield LabelledSentence(spellings(texts) if respell else [texts], labels)


class CliticTokenizer(Tokenizer):
    """Until it is trained or loaded, it is the shipped analyser's: `source =` cannot name a tokeniser."""

    extensions: tuple[str, ...] = ("token._.form",)

    def __init__(self, vocab: Vocab, *, split_clitics: bool) -> None:
        super().__init__(vocab)
        self.split_clitics = split_clitics
        self._splitter: Splitter | None = None

    @property
    def splitter(self) -> Splitter:
        if not self._splitter:
            self.from_disk(SHIPPED)
        assert self._splitter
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
        if not any(" " in labels.get("split", "") for sentence in sentences for labels in sentence.labels):
            raise InputError("the tokeniser's corpus has no split clitics to learn from")
        network = train(sentences, arabic_features, settings, "Training the tokeniser")
        learned = asdict(Conventions.learn(docs)) if conventions else None
        self.restore({"network": network.with_head("split").state(), "conventions": learned})

    def pieces(self, text: str) -> Pieces:
        if not self.split_clitics:
            return super().pieces(text)
        words, spaces = split_words(text)
        return joined(self.splitter.cuts_of(words), spaces)

    def __call__(self, text: str) -> Doc:
        doc = super().__call__(text)
        if self.split_clitics:
            doc.user_data[SPLIT] = True
        return doc

    def state(self) -> State:
        return self.splitter.state()

    def restore(self, state: State) -> None:
        self._splitter = Splitter(state)


@registry.tokenizers("alsel.CliticTokenizer.v1")
def make_clitic_tokenizer(split_clitics: bool = True) -> Callable[[Language], CliticTokenizer]:
    return lambda nlp: CliticTokenizer(nlp.vocab, split_clitics=split_clitics)
