"""The `alsel_proposer` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, load_model_from_config
from thinc.api import Config

from ..component import Component, Corpus, GetExamples, Scorer, set_extension, training_examples
from ..errors import InputError
from ..formats import readers  # noqa: F401 (registers a reader for each format)
from ..pipelines import open_pipeline
from ..state import State
from ..storage import StoredPairs
from ..workers import Workers
from . import model as models
from .analysis import Analyser
from .glossary import Decision, Glossary, Rule, compile_rules
from .lexicon import Entry
from .model import Choice, Model
from .tokens import Encoder, Side

Span.set_extension("translation", default=None, force=True)


class Proposer(Component):
    def __init__(self, name: str, *, model: Model, examples: int, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.model = model
        self.examples = examples
        self.glossary = Glossary([], "")
        self._target: State = {}
        self._encoder = Encoder()

    @property
    def trained_model(self) -> Model:
        return self.trained(self.model if self.model.trained else None)

    @property
    def lexicon(self) -> list[Entry]:
        return self.glossary.overlay(self.trained_model.lexicon)

    @cached_property
    def target(self) -> Analyser:
        """The other side's pipeline, which is saved with this one but loaded only to align or look up."""
        nlp = load_model_from_config(Config().from_str(self._target["config"], interpolate=False))
        return Analyser.of(nlp.from_bytes(self._target["bytes"])).without_syntax()

    def source(self, nlp: Language) -> Analyser:
        return Analyser.of(nlp, self.earlier_stages(nlp))

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language,
        corpus: Corpus | None = None,
        target_pipeline: str = "english",
    ) -> None:
        references = (example.reference for example in training_examples(get_examples, nlp, corpus))
        pairs = StoredPairs((doc.text, doc._.translation) for doc in references if doc._.translation)
        if not pairs:
            raise self.no_data("sentence pairs")
        self.learn(nlp, pairs, open_pipeline(target_pipeline), Workers())

    def learn(self, nlp: Language, pairs: Sequence[tuple[str, str]], target: Language, workers: Workers) -> None:
        # Before the corpus's words fill its vocabulary.
        saved = {"config": target.config.to_str(), "bytes": target.to_bytes(), "lang": target.lang}
        self.model.learn(models.Corpus(pairs, self.source(nlp), Analyser.of(target), workers), self.examples)
        if not self.model.trained:
            raise InputError(f"'{self.name}' learned nothing: no pair has a noun or a verb on both sides")
        self._use(saved, [])

    def _use(self, target: State, rules: list[Rule]) -> None:
        self._target, self.glossary = target, Glossary(rules, target.get("lang", ""))
        vars(self).pop("target", None)

    def use_glossary(self, nlp: Language, decisions: Iterable[Decision]) -> None:
        lemmas = {entry.key for entry in self.trained_model.lexicon if " " not in entry.key}
        self.glossary = Glossary(compile_rules(decisions, self.source(nlp), lemmas), self._target["lang"])

    def _overrule(self, side: Side, choices: dict[int, Choice], terms: dict[tuple[int, int], str]) -> None:
        for start, end, rule in self.glossary.matches(side.sentence(0)):
            learned = terms.pop((start, end), None)
            if learned or end - start > 1:
                found = self.glossary.apply(rule, [(learned, 1.0)] if learned else [])
                for span in [span for span in terms if span[0] < end and start < span[1] and rule.preferred]:
                    del terms[span]
                if found:
                    terms[start, end] = found[0][0]
            if end - start == 1:
                offset = int(side.spans[start, 0])
                old = choices.get(offset, Choice([], None))
                new = self.glossary.apply(rule, old.candidates)
                changed = rule.preferred or (old.origin and new[:1] != old.candidates[:1])
                choices[offset] = Choice(new, ("glossary" if changed else old.origin) if new else None)

    def __call__(self, doc: Doc) -> Doc:
        side, model = self._encoder([doc]), self.trained_model
        choices, terms = model.choose(doc, side), {(start, end): text for start, end, text in model.find_terms(side)}
        if self.glossary.rules:
            self._overrule(side, choices, terms)
        set_extension(doc, "candidates", [(offset, choice.candidates) for offset, choice in choices.items()])
        chosen = [(offset, choice) for offset, choice in choices.items() if choice.origin]
        set_extension(doc, "translation", [(offset, choice.candidates[0][0]) for offset, choice in chosen])
        set_extension(doc, "origin", [(offset, choice.origin) for offset, choice in chosen])
        spans = []
        for (start, end), text in terms.items():
            span: Any = doc.char_span(int(side.spans[start, 0]), int(side.spans[end - 1, 1]))
            span._.translation = text
            spans.append(span)
        doc.spans["terms"] = filter_spans(spans)
        return doc

    def state(self) -> State:
        return {"model": self.model.state(), "target": self._target, "glossary": [*map(vars, self.glossary.rules)]}

    def restore(self, state: State) -> None:
        self.model.restore(state["model"])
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
    return Proposer(name, model=model, examples=examples, scorer=scorer)
