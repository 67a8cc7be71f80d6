"""The `alsel_proposer` component."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, load_model_from_config
from thinc.api import Config

from ..bitext import privacy
from ..bitext.analysis import Analyser
from ..bitext.cleaning import clean_corpus
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText, Encoder
from ..bitext.privacy import Segments
from ..lexicon.glossary import Decision, Glossary, Rule, compile_rules
from ..lexicon.lexicon import Entry
from ..ml.batch import Batch
from ..selection.model import Choices
from ..selection.model import SelectionModel as Model
from ..util import extensions
from ..util.configs import check_confined, portable
from ..util.errors import InputError
from ..util.state import State
from ..util.workers import Workers
from ..util.zones import memory_zone
from . import (
    readers,  # noqa: F401 (registers a reader for each format)
    term_spans,
)
from .component import BatchComponent, CorpusReader, GetExamples, Scorer, training_examples
from .loading import open_pipeline
from .migration import upgrade_proposer
from .stemmer import Stemmer
from .term_spans import TermSpans


def _write_terms(batch: Batch, places: ndarray, terms: dict[tuple[int, int], str]) -> None:
    ends = places[numpy.array(list(terms), "int64").reshape(-1, 2) - [0, 1]]
    owners = batch.doc_of(ends[:, 0])
    ends -= batch.starts[owners, None]
    found: list[list[Span]] = [[] for _ in batch.docs]
    for n, (first, last), text in zip(owners.tolist(), ends.tolist(), terms.values(), strict=True):
        span = Span(batch.docs[n], first, last + 1)
        span._.translation = text
        found[n].append(span)
    for doc, spans in zip(batch.docs, found, strict=True):
        doc.spans[term_spans.NAME] = TermSpans(doc, filter_spans(spans) if len(spans) > 1 else spans)


class Proposer(BatchComponent):
    extensions = (
        "token._.translation",
        "token._.candidates",
        "token._.origin",
        "span._.translation",
        "doc._.translation",
        "token._.accepted",
    )

    def __init__(self, name: str, *, lang: str, model: Model, examples: int, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.lang = lang
        # The annotations that the corpus had, without which a text would be translated wrongly.
        self.required: list[str] = []
        self.model = model
        self.examples = examples
        self.glossary = Glossary([], "")
        self._target: State = {}
        self._encoder = Encoder()

    @property
    def is_trained(self) -> bool:
        return self.model.trained

    @property
    def trained_model(self) -> Model:
        return self.trained(self.model if self.model.trained else None)

    @property
    def lexicon(self) -> list[Entry]:
        return self.glossary.overlay(self.trained_model.lexicon.entries)

    def entries(self, wanted: Callable[[str, list[str]], bool]) -> list[Entry]:
        """Those of `lexicon` whose key and translations are `wanted`, without unpacking the rest."""
        found = self.trained_model.lexicon.where(lambda key, texts: self.glossary.may_decide(key) or wanted(key, texts))
        return [e for e in self.glossary.overlay(found) if wanted(e.key, [t.text for t in e.translations])]

    @cached_property
    def target(self) -> Analyser:
        """The other side's pipeline, which is saved with this one but loaded only to align or look up."""
        config = Config().from_str(self._target["config"], interpolate=False)
        check_confined(config, f"the target pipeline in '{self.name}'")
        nlp = load_model_from_config(config)
        return Analyser.of(nlp.from_bytes(self._target["bytes"])).without_syntax()

    def source(self, nlp: Language) -> Analyser:
        return Analyser.of(nlp, self.earlier_stages(nlp))

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language,
        corpus: CorpusReader | None = None,
        target_pipeline: str = "english",
    ) -> None:
        with memory_zone(nlp):  # so that the corpus's words stay out of the saved vocabulary
            references = (example.reference for example in training_examples(get_examples, nlp, corpus))
            pairs = clean_corpus((doc.text, doc._.translation) for doc in references if doc._.translation)
            if not pairs:
                self.keep_or_refuse("sentence pairs")
                return
            self.learn(nlp, pairs, open_pipeline(target_pipeline), Workers())

    def learn(self, nlp: Language, pairs: Sequence[tuple[str, str]], target: Language, workers: Workers) -> None:
        # Before the corpus's words fill its vocabulary.
        saved = {"config": portable(target.config).to_str(), "bytes": target.to_bytes(), "lang": target.lang}
        segments = None
        if not self.examples:
            pairs = privacy.redacted_pairs(pairs)
            segments = privacy.Segments(pairs)
            _restrict_stemmers(nlp, pairs, segments)
        corpus = ParallelCorpus(pairs, self.source(nlp), Analyser.of(target), workers, segments)
        self.model.learn(corpus, self.examples)
        if not self.model.trained:
            raise InputError(f"'{self.name}' learned nothing: no pair has a noun or a verb on both sides")
        self._use(saved, [])
        with memory_zone(nlp):
            sample = self.source(nlp).without_syntax().pipe(source for source, _ in islice(pairs, 20))
            self.required = [name for name in ("POS", "LEMMA") if all(doc.has_annotation(name) for doc in sample)]

    def _use(self, target: State, rules: list[Rule]) -> None:
        self._target, self.glossary = target, Glossary(rules, target.get("lang", ""))
        vars(self).pop("target", None)

    def use_glossaries(self, nlp: Language, glossaries: Iterable[Iterable[Decision]], *, on_top: bool) -> None:
        """Stack glossaries, the later ones winning, in place of the one in use or `on_top` of it."""
        lemmas = {key for key in self.trained_model.lexicon.keys if " " not in key}
        stack = self.glossary if on_top else Glossary([], self.glossary.lang)
        for decisions in glossaries:
            stack = stack.under(compile_rules(decisions, self.source(nlp), lemmas))
        self.glossary = stack

    def _overrule(self, side: EncodedText, choices: Choices, terms: dict[tuple[int, int], str]) -> None:
        """A preferred term displaces the learned ones that it overlaps. Among the glossary's own, the longest wins."""
        decided, taken = dict[tuple[int, int], str](), set[int]()
        for n, first in enumerate(side.starts[:-1].tolist()):
            for start, end, rule in self.glossary.matches(side, n):
                span = first + start, first + end
                known = decided.pop(span, None) or terms.pop(span, None)
                if known or end - start > 1:
                    taken.update(range(*span) if rule.preferred else ())
                    if found := self.glossary.apply(rule, [(known, 1.0)] if known else []):
                        (decided if rule.preferred or taken.issuperset(range(*span)) else terms)[span] = found[0][0]
                if end - start == 1:
                    self._overrule_word(span[0], rule, choices)
        for span in [span for span in terms if not taken.isdisjoint(range(*span))]:
            del terms[span]
        terms.update(decided)

    def _overrule_word(self, token: int, rule: Rule, choices: Choices) -> None:
        old, origin = choices.candidates.get(token, []), choices.origins.pop(token, None)
        new = choices.candidates[token] = self.glossary.apply(rule, old)
        if rule.preferred or (origin and new[:1] != old[:1]):
            origin = "glossary"
        if new and origin:
            choices.origins[token] = origin

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            for attribute in self.required:
                self.require(doc, attribute)
            extensions.clear(doc, "translation", "candidates", "origin")
        model, (side, batch, places) = self.trained_model, self._encoder.read(docs)
        choices, terms = model.choose(docs, side), model.find_terms(side)
        if self.glossary.rules:
            self._overrule(side, choices, terms)
        offered, chosen = sorted(choices.candidates), sorted(choices.origins)
        batch.write_extension("candidates", places[offered], map(choices.candidates.get, offered))
        batch.write_extension("translation", places[chosen], [choices.candidates[n][0][0] for n in chosen])
        batch.write_extension("origin", places[chosen], map(choices.origins.get, chosen))
        _write_terms(batch, places, terms)

    def state(self) -> State:
        return {
            "model": self.model.state(),
            "target": self._target,
            "glossary": [vars(rule) for rule in self.glossary.rules],
            "required": self.required,
        }

    def upgrade(self, state: State) -> State:
        return upgrade_proposer(state, self.lang)

    def restore(self, state: State) -> None:
        self.model.restore(state["model"])
        self.required = state["required"]
        self._use(state["target"], [Rule(**rule) for rule in state["glossary"]])


@Language.factory(
    "alsel_proposer",
    assigns=["token._.translation", "token._.candidates", "token._.origin", "doc.spans"],
    default_config={
        "model": {"@misc": "alsel.Context.v1"},
        "examples": 3,
        "scorer": {"@scorers": "alsel.SelectionScorer.v1"},
    },
    default_score_weights={"selection_f": 1.0},
)
def make_proposer(nlp: Language, name: str, model: Any, examples: int, scorer: Scorer | None) -> Proposer:
    return Proposer(name, lang=nlp.lang or "xx", model=model, examples=examples, scorer=scorer)


def _restrict_stemmers(nlp: Language, pairs: Sequence[tuple[str, str]], segments: Segments) -> None:
    """A stemmer learns before the proposer does, and from every word."""
    for _, component in nlp.components:
        if isinstance(component, Stemmer):
            docs = (nlp.make_doc(source) for source, _ in pairs)
            uses = ((token.norm_, n) for n, doc in enumerate(docs) for token in doc)
            component.keep_only(segments.recurring_texts(uses))


def proposer_of(nlp: Language) -> Proposer:
    for _, component in nlp.pipeline:
        if isinstance(component, Proposer):
            return component
    raise InputError("this pipeline has no alsel_proposer, so it has no lexicon: make one with `alsel learn`")


def languages_of(nlp: Language) -> tuple[str, str]:
    return nlp.lang or "xx", proposer_of(nlp).glossary.lang
