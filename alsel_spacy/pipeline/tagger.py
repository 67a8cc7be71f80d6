"""The `alsel_tagger` component."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..ml.batch import Batch, DocBatch
from ..ml.given import Given
from ..ml.text_encoder import described
from ..ml.training import Training, train
from ..ml.training_data import LabelledSentence, Labels, heads_of
from ..ml.word_network import WordNetwork
from ..morphology.features import LanguageDescriber
from ..morphology.written_words import WrittenWords, spellings
from ..tagging.decoding import Decoder
from ..tagging.loss import cross_entropy, differently_split, right_columns
from ..tagging.word_encoder import WordEncoder, encoded_words
from ..tagging.word_labels import GoldWord, LabelScheme, gold_labels, gold_words
from ..util.state import State, Stateful
from .architectures import make_tagger_model, network_of, use_network, word_encoder_of
from .clitic_tokenizer import CliticTokenizer
from .component import CorpusReader, GetExamples, Scorer, Scores, no_data, not_trained, training_examples

_SAMPLE_DOCS = 10


class Predictions(NamedTuple):
    """`choices` has each written word's label in each head."""

    words: WrittenWords
    given: Given
    choices: ndarray


class Tagger(Stateful, TrainablePipe):
    def __init__(self, vocab: Vocab, model: Model, name: str, *, overwrite: bool, scorer: Scorer | None) -> None:
        TrainablePipe.__init__(self, vocab, model, name, overwrite=overwrite)
        self.scorer = scorer
        # The `training` settings of `initialize`.
        self.training: dict[str, Any] = {}
        self._decoder: Decoder | None = None
        self._has_warned_of_split = False

    @property
    def decoder(self) -> Decoder:
        if self._decoder is None:
            raise not_trained(self.name)
        return self._decoder

    @property
    def labels(self) -> tuple[str, ...]:
        return self._decoder.scheme.tags if self._decoder else ()

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for _, docs in groupby(stream, attrgetter("vocab")):
            yield from super().pipe(docs, batch_size=batch_size)

    def predict(self, docs: Sequence[Doc]) -> Predictions:
        return self._predict(DocBatch(docs, "ORTH", "SPACY", "TAG", "POS", "MORPH"))

    @property
    def needs_docs(self) -> bool:
        encoder = word_encoder_of(self.model)
        return encoder is None or not isinstance(encoder.attrs["describer"], LanguageDescriber)

    def annotate_batch(self, batch: Batch) -> None:
        self._write(self._predict(batch))

    def _predict(self, batch: Batch) -> Predictions:
        decoder = self.decoder
        words = WrittenWords(batch)
        given = Given(batch, self.name, "TAG", "POS", "MORPH", overwrite=self.cfg["overwrite"])
        if not len(words):
            return Predictions(words, given, numpy.zeros((0, len(decoder.scheme.heads)), "int64"))
        return Predictions(words, given, decoder.choose(words, self._scores(words), given))

    def _scores(self, words: WrittenWords) -> ndarray:
        """A row for each word. Another architecture than the default has one for each token, and the stem's counts."""
        if encoder := word_encoder_of(self.model):
            return self.model.get_ref("linear").predict(encoded_words(encoder, words))
        doc_scores = map(self.model.ops.to_numpy, self.model.predict(words.batch.docs))
        return numpy.concatenate([rows for rows in doc_scores if len(rows)])[words.stems]

    def set_annotations(self, docs: Sequence[Doc], predictions: Predictions) -> None:
        self._write(predictions)

    def _write(self, predictions: Predictions) -> None:
        annotations, rows = self.decoder.annotations(predictions.words, predictions.choices)
        batch = predictions.words.batch
        tags, pos, morphs = (batch.hashes(labels, are_labels=True)[rows] for labels in annotations.T.tolist())
        predictions.given.write(TAG=tags, POS=pos, MORPH=morphs)

    def update(self, examples: Iterable[Example], **settings: Any) -> dict[str, float]:
        if self._decoder is None:
            raise not_trained(self.name)
        return super().update(examples, **settings)

    def _warn_of_split(self, example: Example) -> None:
        """Only once, because a treebank has many such words."""
        if self._has_warned_of_split:
            return
        token = differently_split(example)
        if token is not None:
            self._has_warned_of_split = True
            warnings.warn(
                f"the examples have tokens that the tokeniser splits differently, such as '{token.text}'. "
                f"Updating '{self.name}' does not change how words are split: list them with alsel_spacy.add_words",
                stacklevel=2,
            )

    def get_loss(self, examples: Iterable[Example], scores: Sequence[ndarray]) -> tuple[float, list[ndarray]]:
        scheme = self.decoder.scheme
        total = 0.0
        gradients = []
        for example, doc_scores in zip(examples, map(self.model.ops.to_numpy, scores), strict=True):
            self._warn_of_split(example)
            if self.model.has_ref("softmax"):  # spaCy's own tagger architecture trains on probabilities
                doc_scores = numpy.log(doc_scores + 1e-30)
            right = numpy.zeros(doc_scores.shape, "bool")
            for token, columns in right_columns(scheme, example):
                right[token] = columns
            loss, d_scores = cross_entropy(scheme, doc_scores, right)
            total += loss
            gradients.append(self.model.ops.asarray(d_scores))
        return total, gradients

    def score(self, examples: Iterable[Example], **settings: Any) -> Scores:
        return self.scorer(examples) if self.scorer else {}

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        corpus: CorpusReader | None = None,
        training: dict[str, Any] | None = None,
    ) -> None:
        """Find the labels. The default architecture is trained here too; any other learns from `update`."""
        self.training = training or {}
        if nlp and isinstance(nlp.tokenizer, CliticTokenizer) and (lesson := nlp.tokenizer.hand_over_lesson()):
            self._learn(lesson.docs, lesson.network)
            return
        examples = training_examples(get_examples, nlp, corpus)
        docs = [example.reference for example in examples if example.reference.has_annotation("TAG")]
        if docs:
            self._learn(docs)
        elif self._decoder is None:
            raise no_data(self.name, "tagged text")

    def retrained(self, docs: Sequence[Doc]) -> "Tagger":
        """A tagger with these settings that has seen only `docs`. One that learns only from `update` stays as it is."""
        encoder = word_encoder_of(self.model)
        if encoder is None:
            return self
        model = make_tagger_model(
            WordEncoder(encoder.get_dim("nO"), encoder.attrs["depth"], encoder.attrs["describer"])
        )
        other = Tagger(self.vocab, model, self.name, overwrite=self.cfg["overwrite"], scorer=self.scorer)
        other.training = self.training
        other._learn(docs)
        return other

    def _learn(self, docs: Sequence[Doc], network: WordNetwork | None = None) -> None:
        """`network` has already learned from these Docs."""
        words = gold_words(docs)
        labels = gold_labels(chain.from_iterable(words))
        heads = heads_of([LabelledSentence((), list(labels.values()))])
        if encoder := word_encoder_of(self.model):
            network = network or self._trained_network(encoder, docs, words, labels)
            use_network(self.model, network.with_heads(list(heads)))
        else:
            sample = list(docs[:_SAMPLE_DOCS])
            column_count = sum(map(len, heads.values()))
            self.model.initialize(X=sample, Y=[self.model.ops.alloc2f(len(doc), column_count) for doc in sample])
        self._decoder = Decoder(LabelScheme.learn(heads, chain.from_iterable(words)), self.vocab.lang)

    def _trained_network(
        self, encoder: Model, docs: Sequence[Doc], words: list[list[GoldWord]], labels: dict[GoldWord, Labels]
    ) -> WordNetwork:
        shape = {"width": encoder.get_dim("nO"), "depth": encoder.attrs["depth"]}
        settings = Training(**(shape | self.training))
        describer = encoder.attrs["describer"]
        respells = settings.respell and self.vocab.lang == "ar"
        sentences = []
        for doc_words, setting in zip(words, describer.settings(DocBatch(docs)), strict=True):
            texts = ["".join(word.pieces) for word in doc_words]
            ways = spellings(texts, settings.vowelled_share) if respells else [texts]
            in_setting = [[(text, setting) for text in way] for way in ways]
            sentences.append(LabelledSentence(in_setting, [labels[word] for word in doc_words]))
        return train(sentences, partial(described, describer), settings, "Training the tagger")

    def state(self) -> State:
        if self._decoder is None:
            return {}
        scheme = self._decoder.scheme
        state: State = {"clitics": scheme.clitics, "features": scheme.features}
        if word_encoder_of(self.model):
            return state | {"network": network_of(self.model, scheme.heads).state()}
        return state | {"heads": scheme.heads, "model": self.model.to_bytes()}

    def restore(self, state: State) -> None:
        if not state:
            self._decoder = None
            return
        if word_encoder_of(self.model):
            use_network(self.model, WordNetwork.from_state(state["network"]))
            heads = state["network"]["heads"]
        else:
            self.model.from_bytes(state["model"])
            heads = state["heads"]
        self._decoder = Decoder(LabelScheme(heads, state["clitics"], state["features"]), self.vocab.lang)


@Language.factory(
    "alsel_tagger",
    assigns=["token.tag", "token.pos", "token.morph"],
    default_config={
        "model": {
            "@architectures": "alsel.Tagger.v1",
            "tok2vec": {"@architectures": "alsel.WordEncoder.v1", "width": 64, "depth": 2},
        },
        "overwrite": False,
        "scorer": {"@scorers": "alsel.TagScorer.v1"},
    },
    default_score_weights={"tag_acc": 1.0},
)
def make_tagger(nlp: Language, name: str, model: Model, overwrite: bool, scorer: Scorer | None) -> Tagger:
    return Tagger(nlp.vocab, model, name, overwrite=overwrite, scorer=scorer)
