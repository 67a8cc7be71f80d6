"""Analyse both sides of a corpus, shard by shard."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import ceil

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..util.collector import collecting_seldom
from ..util.progress import track
from ..util.workers import Workers
from .encoding import EncodedText, Encoder, concatenate
from .stages import Stage, can_skip_docs, make_docs, run_in_batches, run_stages, run_without_docs

SHARD = 1000
_SHARDS_PER_WORKER = 125
_SYNTAX = {"token.head", "token.dep", "token._.chunk_rule", "token.is_sent_start", "doc.sents"}


@dataclass
class Analyser:
    """A pipeline's tokeniser and some of its stages."""

    nlp: Language
    stages: list[Stage]
    encoder: Encoder = field(default_factory=Encoder)

    @classmethod
    def of(cls, nlp: Language, stages: Iterable[Stage] | None = None) -> "Analyser":
        if stages is None:
            stages = [stage for _, stage in nlp.pipeline]
        return cls(nlp, list(stages))

    @property
    def lang(self) -> str:
        return self.nlp.lang or "xx"

    @property
    def everyday_counts(self) -> Mapping[str, int]:
        """Our English lemmatizer knows how common its lemmas are. The Arabic one has read too little general text."""
        if self.lang != "en":
            return {}
        for stage in self.stages:
            model = getattr(stage, "model", None)
            if model and hasattr(model, "counts"):
                return model.counts
        return {}

    def without_syntax(self) -> "Analyser":
        """The same, without the stages that only set arcs or sentence boundaries."""
        syntax_stages = set()
        for name, stage in self.nlp.components:
            assigns = set(self.nlp.get_pipe_meta(name).assigns)
            if assigns and assigns <= _SYNTAX:
                syntax_stages.add(id(stage))
        return Analyser(self.nlp, [stage for stage in self.stages if id(stage) not in syntax_stages])

    def __call__(self, text: str) -> Doc:
        return run_stages(self.stages, self.nlp.make_doc(text))

    def pipe(self, texts: Iterable[str]) -> list[Doc]:
        return run_in_batches(self.stages, make_docs(self.nlp, texts))

    def encode(self, texts: Sequence[str]) -> EncodedText:
        if not can_skip_docs(self.nlp, self.stages, texts):
            return self.encoder(self.pipe(texts))
        with collecting_seldom():
            batch = run_without_docs(self.nlp, self.stages, texts)
            encoded, _ = self.encoder.read_batch(batch, self.nlp.vocab)
        return encoded


def _encode_shard(analysers: Sequence[Analyser], shard: list[tuple[str, str]]) -> list[EncodedText]:
    source_analyser, target_analyser = analysers
    sources, targets = zip(*shard, strict=True)
    return [source_analyser.encode(sources), target_analyser.encode(targets)]


def _encoded_shards(
    analysers: Sequence[Analyser], pairs: Sequence[tuple[str, str]], workers: Workers
) -> Iterator[list[EncodedText]]:
    """A worker's vocabulary keeps every word that it has met, so new workers take over now and then."""
    shards = minibatch(pairs, SHARD)
    shift = _SHARDS_PER_WORKER * workers.jobs
    for _ in range(0, len(pairs), SHARD * shift):
        yield from workers.processes(_encode_shard, analysers, islice(shards, shift))


def encode_pairs(
    analysers: Sequence[Analyser], pairs: Sequence[tuple[str, str]], workers: Workers
) -> list[EncodedText]:
    count = ceil(len(pairs) / SHARD)
    return concatenate(track(_encoded_shards(analysers, pairs, workers), "Analysing the corpus", count))
