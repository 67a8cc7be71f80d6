"""The `alsel_proposer` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from numpy import ndarray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_model_from_config
from thinc.api import Config

from ..bitext import privacy
from ..bitext.analysis import Analyser
from ..bitext.cleaning import clean_corpus
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText, Encoder
from ..bitext.privacy import Segments
from ..bitext.stages import Stage
from ..lexicon.coded_text import CodedText
from ..lexicon.decisions import Decision
from ..lexicon.glossary import Glossary
from ..lexicon.overruling import Proposals
from ..lexicon.passages import PassageReader
from ..lexicon.rules import RuleCompiler
from ..lexicon.stacking import stacked
from ..ml.batch import DocBatch
from ..selection.cut_off import heed_terms
from ..selection.model import SelectionModel
from ..util import extensions
from ..util.configs import check_confined, portable
from ..util.errors import InputError
from ..util.shipped import analyser_for
from ..util.state import State
from ..util.workers import Workers
from ..util.zones import memory_zone
from . import (
    merged_tokens,
    readers,  # noqa: F401 (registers a reader for each format)
    term_spans,
)
from .component import BatchComponent, CorpusReader, GetExamples, Scorer, is_annotated, training_examples
from .loading import open_pipeline
from .migration import upgrade_proposer
from .stemmer import Stemmer

# spaCy's components that merge tokens. The model learns and chooses among words, so it works without them.
_MERGERS = ("merge_entities", "merge_noun_chunks", "merge_subtokens")
# How many sentences of the corpus show which annotations it has.
_SAMPLE_SIZE = 20


class Proposer(BatchComponent):
    extensions = (
        "token._.translation",
        "token._.candidates",
        "token._.origin",
        "span._.translation",
        "doc._.translation",
        "token._.accepted",
    )

    gold = "translation"

    def __init__(
        self,
        name: str,
        *,
        lang: str,
        model: SelectionModel,
        examples: int,
        scorer: Scorer | None,
        nlp: Language,
    ) -> None:
        """`nlp` analyses the glossary's terms, and a text again when it has codes or merged tokens."""
        super().__init__(name, scorer)
        merged_tokens.register_attributes()
        self.nlp = nlp
        self.lang = lang
        self.model = model
        self.examples = examples
        self.decisions: list[Decision] = []
        # The annotations that the corpus had, without which a text would be translated wrongly.
        self.required: list[str] = []
        self._saved_target: State = {}
        self._encoder = Encoder()

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(attributes)
        merged_tokens.register_attributes()

    @property
    def is_trained(self) -> bool:
        return self.model.trained

    @property
    def trained_model(self) -> SelectionModel:
        return self.trained(self.model if self.model.trained else None)

    @property
    def target_lang(self) -> str:
        return self._saved_target.get("lang", "")

    @property
    def is_general(self) -> bool:
        """Whether its lexicon is the general one, and so says nothing of the user's own usage."""
        return "config" not in self._saved_target

    @cached_property
    def reader(self) -> PassageReader:
        return PassageReader(self.source(self.nlp))

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(RuleCompiler(self.reader, self.trained_model.lexicon).rules(self.decisions))

    @cached_property
    def target(self) -> Analyser:
        """The other side's pipeline, which is saved with this one but loaded only to align or look up."""
        if self.is_general:
            return Analyser.of(analyser_for(self._saved_target["lang"])).without_syntax()
        config = Config().from_str(self._saved_target["config"], interpolate=False)
        check_confined(config, f"the target pipeline in '{self.name}'")
        nlp = load_model_from_config(config)
        return Analyser.of(nlp.from_bytes(self._saved_target["bytes"])).without_syntax()

    def source(self, nlp: Language) -> Analyser:
        """The stages before this one, less those that merge tokens."""
        mergers = _mergers(nlp)
        return Analyser.of(nlp, [stage for stage in self.earlier_stages(nlp) if stage not in mergers])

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
            self.learn(nlp, pairs, open_pipeline(target_pipeline, for_selection=True), Workers())

    def learn(self, nlp: Language, pairs: Sequence[tuple[str, str]], target: Language, workers: Workers) -> None:
        # Before the corpus's words fill its vocabulary.
        saved_target = _saved(target)
        segments = None
        if not self.examples:
            pairs = privacy.redacted_pairs(pairs)
            segments = privacy.Segments(pairs)
            _restrict_stemmers(nlp, pairs, segments)
        corpus = ParallelCorpus(pairs, self.source(nlp), Analyser.of(target), workers, segments)
        self.model.learn(corpus, self.examples)
        if not self.model.trained:
            raise InputError(f"'{self.name}' learned nothing: no pair has a noun or a verb on both sides")
        self._use(saved_target, [])
        for name, component in nlp.components:
            if nlp.get_pipe_meta(name).factory == "alsel_translator":  # it holds the earlier corpus
                component.restore({})  # type: ignore[attr-defined]
        with memory_zone(nlp):
            texts = [source for source, _ in islice(pairs, _SAMPLE_SIZE)]
            docs = self.source(nlp).without_syntax().pipe(texts)
            self.required = []
            for attribute in ("POS", "LEMMA"):
                if all(is_annotated(doc, attribute) for doc in docs):
                    self.required.append(attribute)

    def adopt(self, model: State, target_lang: str) -> None:
        """Take a model's state that was learned with the shipped analysers, and so needs no copy of the target's."""
        self.model.restore(model)
        self.required = ["POS", "LEMMA"]
        self._use({"lang": target_lang}, [])

    def _use(self, saved_target: State, decisions: list[Decision]) -> None:
        self._saved_target = saved_target
        self.decisions = decisions
        for cached in ("target", "reader", "glossary"):
            vars(self).pop(cached, None)

    def use_glossaries(self, glossaries: Iterable[Iterable[Decision]], *, on_top: bool) -> None:
        """Stack glossaries, the later ones winning, in place of the one in use or `on_top` of it."""
        compiler = RuleCompiler(self.reader, self.trained_model.lexicon)
        self.decisions = stacked([self.decisions if on_top else [], *glossaries], compiler)
        self.glossary = Glossary(compiler.rules(self.decisions))

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            for attribute in self.required:
                self.require(doc, attribute)
            extensions.clear(doc, "translation", "candidates", "origin")
        text, batch, places = self._encoder.read(docs)
        if not self._may_be_merged(self.nlp, text):
            self._propose(docs, text, batch, places)
            return
        unmerged = self.source(self.nlp).without_syntax().pipe(doc.text for doc in docs)
        for doc, words in zip(docs, unmerged, strict=True):
            if len(doc) < len(words):
                self._propose([words], *self._encoder.read([words]))
                merged_tokens.copy_proposals(words, doc)
                term_spans.copy_terms(words, doc)
            else:  # nothing was merged, and the user may have corrected the Doc's annotations
                self._propose([doc], *self._encoder.read([doc]))

    def _may_be_merged(self, nlp: Language, text: EncodedText) -> bool:
        mergers = _mergers(nlp)
        follows_a_merger = any(stage in mergers for stage in self.earlier_stages(nlp))
        return follows_a_merger or any(" " in token.text for token in text.types)

    def _propose(self, docs: Sequence[Doc], text: EncodedText, batch: DocBatch, places: ndarray) -> None:
        """`places` has the position in `batch` of each token of `text`."""
        choices = self.trained_model.choose(docs, text)
        proposals = Proposals(choices.candidates, choices.origins, self.trained_model.find_terms(text))
        coded = CodedText(batch.whole_texts(), text)
        proposals.withdraw(coded.code_tokens())
        if self.decisions:
            proposals.overrule(coded.matches(self.glossary, self.reader))
        heed_terms(proposals)
        with_candidates = sorted(proposals.candidates)
        translated = sorted(proposals.origins)
        best_candidates = [proposals.candidates[token][0] for token in translated]
        batch.write_extension("candidates", places[with_candidates], map(proposals.candidates.get, with_candidates))
        batch.write_extension("translation", places[translated], [translation for translation, _ in best_candidates])
        batch.write_extension("origin", places[translated], map(proposals.origins.get, translated))
        term_spans.write_terms(batch, places, proposals.terms)

    def state(self) -> State:
        return {
            "model": self.model.state(),
            "target": self._saved_target,
            "glossary": [list(decision) for decision in self.decisions],
            "required": self.required,
        }

    def upgrade(self, state: State) -> State:
        return upgrade_proposer(state, self.lang)

    def restore(self, state: State) -> None:
        self.model.restore(state["model"])
        self.required = state["required"]
        self._use(state["target"], [Decision(*row) for row in state["glossary"]])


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
    return Proposer(name, lang=nlp.lang or "xx", model=model, examples=examples, scorer=scorer, nlp=nlp)


def _saved(target: Language) -> State:
    return {"config": portable(target.config).to_str(), "bytes": target.to_bytes(), "lang": target.lang}


def _mergers(nlp: Language) -> list[Stage]:
    return [stage for name, stage in nlp.components if nlp.get_pipe_meta(name).factory in _MERGERS]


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
    return nlp.lang or "xx", proposer_of(nlp).target_lang
