"""The `alsel_proposer` component."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from ..component import Component, Corpus, GetExamples, Scorer, run_stages, training_examples
from ..errors import InputError
from ..morphology.clusters import AFFIXES, Clusters
from ..pipelines import open_pipeline
from ..progress import track
from ..state import State
from .cooccurrence import Scoring
from .lexicon import Entry
from .seeds import Resegmentation
from .thesis_model import CooccurrenceModel
from .words import Segment, words_of


def analyse_pairs(docs: list[Doc], target_nlp: Language) -> list[Segment]:
    """Analysed source Docs and their translations as segments. Target stems come from this corpus alone."""
    translations = target_nlp.pipe(doc._.translation for doc in docs)
    targets = [words_of(doc) for doc in track(translations, "Analysing the translations", len(docs))]
    if affixes := AFFIXES.get(target_nlp.lang or ""):
        forms = dict.fromkeys(word.form for words in targets for word in words)
        clusters = Clusters.learn(forms, affixes)
        stems = {form: clusters.stem(form) for form in forms}
        targets = [[word._replace(stem=stems[word.form]) for word in words] for words in targets]
    return [Segment(n, words_of(doc), words) for n, (doc, words) in enumerate(zip(docs, targets, strict=True))]


class Proposer(Component):
    def __init__(self, name: str, *, model: CooccurrenceModel, examples: int, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.model = model
        self.examples = examples

    @property
    def _trained_model(self) -> CooccurrenceModel:
        return self.trained(self.model if self.model.entries else None)

    @property
    def lexicon(self) -> list[Entry]:
        """Every entry, the commonest word first."""
        return list(self._trained_model.entries.values())

    def lookup(self, doc: Doc) -> list[Entry]:
        return [entry for word in words_of(doc) for entry in self._trained_model.lookup(word)]

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language,
        corpus: Corpus | None = None,
        target_pipeline: str = "english",
    ) -> None:
        examples = [eg for eg in training_examples(get_examples, nlp, corpus) if eg.reference._.translation]
        if not examples:
            raise self.no_data("sentence pairs")
        stages = self.earlier_stages(nlp)
        docs = [run_stages(stages, eg.predicted) for eg in track(examples, "Analysing the source text")]
        for doc, example in zip(docs, examples, strict=True):
            doc._.translation = example.reference._.translation
        segments = analyse_pairs(docs, open_pipeline(target_pipeline))
        self.model.learn(segments, [(doc.text, doc._.translation) for doc in docs], self.examples)
        if not self.model.entries:
            raise InputError(f"'{self.name}' learned nothing: no pair has a noun or a verb on both sides")

    def __call__(self, doc: Doc) -> Doc:
        words = words_of(doc)
        for word, candidates in zip(words, self._trained_model.propose(words), strict=True):
            if candidates:
                doc[word.i]._.translation = candidates[0][0]
                doc[word.i]._.candidates = candidates
        return doc

    def state(self) -> State:
        return self.model.state()

    def restore(self, state: State) -> None:
        self.model.restore(state)


@registry.misc("alsel.Cooccurrence.v1")
def make_cooccurrence_model(
    scoring: Scoring = "weighted2",
    match_tags: bool = True,
    occurrence_filter: float | None = None,
    stem_source: bool = False,
    stem_target: bool = False,
    stem_backoff: bool = True,
    drop_brackets: bool = True,
    rounds: int = 1,
    resegmentation: Resegmentation = "split_and_remove",
    ambiguity_frequency: int = 20,
    ambiguity_present: float = 0.5,
    ambiguity_absent: float = 0.3,
) -> CooccurrenceModel:
    return CooccurrenceModel(
        scoring,
        match_tags,
        occurrence_filter,
        stem_source,
        stem_target,
        stem_backoff,
        drop_brackets,
        rounds,
        resegmentation,
        (ambiguity_frequency, ambiguity_present, ambiguity_absent),
    )


@Language.factory(
    "alsel_proposer",
    assigns=["token._.translation", "token._.candidates"],
    default_config={
        "model": {"@misc": "alsel.Cooccurrence.v1"},
        "examples": 2,
        "scorer": {"@scorers": "alsel.SelectionScorer.v1"},
    },
    default_score_weights={"selection_f": 1.0},
)
def make_proposer(nlp: Language, name: str, model: Any, examples: int, scorer: Scorer | None) -> Proposer:
    return Proposer(name, model=model, examples=examples, scorer=scorer)
