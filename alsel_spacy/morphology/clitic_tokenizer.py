"""The tokeniser that splits clitics from their words, deciding in context."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..component import Corpus, GetExamples
from ..errors import InputError
from ..network.training import Sentence, Training, train
from ..state import State
from ..text.tokenizer import Pieces, Tokenizer
from ..text.words import split_words
from .clitics import VERBAL
from .conventions import Conventions
from .features import arabic_features
from .splitter import Splitter, joined, split_label
from .written_words import spellings, written_words

SHIPPED = Path(__file__).parent.parent / "pipelines/ar/tokenizer"

# In `doc.user_data`: a token of this Doc has no clitics left on it.
SPLIT = "alsel_clitics_are_split"


def _sentences(docs: Iterable[Doc], respell: bool) -> Iterator[Sentence]:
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
        yield Sentence(spellings(texts) if respell else [texts], labels)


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
        corpus: Corpus | None = None,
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
