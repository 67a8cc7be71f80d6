"""The tokeniser that splits clitics from their words, deciding in context."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..ml.training import Training, train
from ..ml.training_data import LabelledSentence
from ..ml.word_network import WordNetwork
from ..morphology.clitics import VERBAL
from ..morphology.conventions import Conventions
from ..morphology.features import arabic_features
from ..morphology.loose_prefixes import with_loose_prefixes
from ..morphology.run_ons import run_on_words
from ..morphology.splitter import Splitter, split_label
from ..morphology.written_words import spellings
from ..tagging.word_labels import gold_labels, gold_words
from ..text.cuts import Cut
from ..util.errors import InputError
from ..util.shipped import FOLDER
from ..util.state import State
from .component import CorpusReader, GetExamples
from .tokenizer import Tokenizer

SHIPPED = FOLDER / "ar/tokenizer"


class Lesson(NamedTuple):
    """What the tokeniser has just learned from, and its network, which also knows the tags."""

    docs: list[Doc]
    network: WordNetwork


def _sentences(docs: list[Doc], settings: Training) -> Iterator[LabelledSentence]:
    """Learning the tags too teaches the network what decides a split."""
    words = gold_words(docs)
    labels = {}
    for word, tag_labels in gold_labels(chain.from_iterable(words)).items():
        split = split_label(word.pieces, word.pos[word.stem] in VERBAL)
        labels[word] = {**tag_labels, "split": (split,)}
    for doc_words in words:
        is_tagged = [bool(word.tags[word.stem] or word.pos[word.stem]) for word in doc_words]
        is_plain_text = not any(is_tagged)
        # In tagged text, a word with no tag is only context.
        known = [
            labels[word] if tagged or is_plain_text else {} for word, tagged in zip(doc_words, is_tagged, strict=True)
        ]
        texts = ["".join(word.pieces) for word in doc_words]
        yield LabelledSentence(spellings(texts, settings.vowelled_share) if settings.respell else [texts], known)


def _has_clitics(sentence: LabelledSentence) -> bool:
    return any(" " in split for labels in sentence.labels for split in labels.get("split", ()))


class CliticTokenizer(Tokenizer):
    """Until it is trained or loaded, it is the shipped analyser's: `source =` cannot name a tokeniser."""

    extensions: tuple[str, ...] = ("token._.form",)
    has_own_cuts = True

    def __init__(self, vocab: Vocab, *, split_clitics: bool) -> None:
        super().__init__(vocab)
        self.split_clitics = split_clitics
        self._splitter: Splitter | None = None
        self._lesson: Lesson | None = None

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
        teach_tagger: bool = False,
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
        sentences = list(_sentences(docs, settings))
        if not any(map(_has_clitics, sentences)):
            raise InputError("the tokeniser's corpus has no split clitics to learn from")
        network = train(sentences, arabic_features, settings, "Training the tokeniser")
        learned = asdict(Conventions.learn(docs)) if conventions else None
        self._splitter = Splitter({"network": network.with_heads(["split"]).state(), "conventions": learned})
        self._lesson = Lesson(docs, network) if teach_tagger else None

    def hand_over_lesson(self) -> Lesson | None:
        """With `teach_tagger`, the first tagger to be initialised takes this in place of training a network."""
        lesson = self._lesson
        self._lesson = None
        return lesson

    def usual_cuts(self, texts: Sequence[list[str]]) -> list[list[Cut]]:
        cuts = self.splitter.cuts_of(texts) if self.split_clitics else super().usual_cuts(texts)
        return list(map(partial(with_loose_prefixes, split_clitics=self.split_clitics), texts, cuts))

    def _words(self, text: str) -> tuple[list[str], list[bool]]:
        """A particle that was typed with no space is a word too, unless the user has listed the whole."""
        words, spaces = super()._words(text)
        if not any(map(run_on_words, words)):
            return words, spaces
        parted_words: list[str] = []
        parted_spaces: list[bool] = []
        for word, space in zip(words, spaces, strict=True):
            parts = run_on_words(word)
            if parts and not self._taught_cut(word):
                parted_words += parts
                parted_spaces += [False, space]
            else:
                parted_words.append(word)
                parted_spaces.append(space)
        return parted_words, parted_spaces

    def state(self) -> State:
        return self.splitter.state() | super().state()

    def restore(self, state: State) -> None:
        self._splitter = Splitter(state)
        super().restore(state)


@registry.tokenizers("alsel.CliticTokenizer.v1")
def make_clitic_tokenizer(split_clitics: bool = True) -> Callable[[Language], CliticTokenizer]:
    return lambda nlp: CliticTokenizer(nlp.vocab, split_clitics=split_clitics)
