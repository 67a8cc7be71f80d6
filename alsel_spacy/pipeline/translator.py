"""The `alsel_translator` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from spacy.language import Language
from spacy.tokens import Doc

from ..bitext import privacy
from ..bitext.cleaning import clean_corpus
from ..bitext.corpus import ParallelCorpus
from ..lexicon.glossary import Glossary
from ..mt.schemes import Scheme
from ..selection.context_model import ContextModel
from ..translation.analysing import checked_lengths
from ..translation.decoder import Decoder, Settings
from ..translation.drafting import Drafter
from ..translation.features import DEFAULT_WEIGHTS, as_vector
from ..translation.memory import Memory, MemoryRecorder
from ..translation.reading import SourceReader
from ..translation.search import MAX_DISTORTION_LIMIT
from ..translation.training import TargetText, train
from ..translation.units import Form
from ..util.errors import InputError
from ..util.state import State
from ..util.workers import Workers
from ..util.zones import memory_zone
from .component import BatchComponent, CorpusReader, GetExamples, training_examples
from .proposer import languages_of, proposer_of


class Translator(BatchComponent):
    """It analyses a Doc's text again, without its placeholders and tags, by the stages before the proposer."""

    extensions = ("doc._.translation",)
    gold = "translation"

    def __init__(
        self,
        name: str,
        *,
        nlp: Language,
        scheme: Scheme,
        reorder_source: bool,
        settings: Settings,
        fixed_weights: dict[str, float],
    ) -> None:
        super().__init__(name, None)
        if scheme == "LEM" and nlp.lang != "ar":
            raise InputError("the scheme LEM is for Arabic as the source: lemmas cannot be joined back")
        if not 0 <= settings.distortion_limit <= MAX_DISTORTION_LIMIT or settings.beam < 1:
            raise InputError(f"the distortion limit must be from 0 to {MAX_DISTORTION_LIMIT}, and the beam at least 1")
        if unknown := sorted(set(fixed_weights) - set(DEFAULT_WEIGHTS)):
            raise InputError(f"'{unknown[0]}' is not one of the weights {', '.join(DEFAULT_WEIGHTS)}")
        self.nlp = nlp
        self.fixed_weights = fixed_weights
        self.scheme = scheme
        self.reorder_source = reorder_source
        self.settings = settings
        self._state: State = {}
        self._drafter: Drafter | None = None

    @property
    def weights(self) -> dict[str, float]:
        return self.trained(self._state.get("weights"))

    @cached_property
    def decoder(self) -> Decoder:
        """Built on first use, so that a pipeline's other work does not wait for it."""
        if not self._state:
            raise InputError(
                f"'{self.name}' has not learned from the proposer's corpus: enable it, and initialize again"
            )
        return Decoder.from_state(self._state, proposer_of(self.nlp).target_lang)

    def _reader(self, glossary: Glossary, seen: Sequence[Form]) -> SourceReader:
        proposer = proposer_of(self.nlp)
        model = proposer.trained_model
        if not isinstance(model, ContextModel):
            raise InputError("this pipeline's proposer has another model than the default, which the decoder needs")
        reorders = self.reorder_source and set(languages_of(self.nlp)) == {"ar", "en"}
        return SourceReader(proposer.reader, proposer.target, model, glossary, self.scheme, reorders, seen)

    @property
    def drafter(self) -> Drafter:
        """With the proposer's glossary as it is now."""
        glossary = proposer_of(self.nlp).glossary
        if not self._drafter or self._drafter.reader.glossary is not glossary:
            reader = self._reader(glossary, self.decoder.table.forms)
            self._drafter = Drafter(reader, self.decoder, as_vector(self.weights), self.settings, self._state["memory"])
        return self._drafter

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        recorder = MemoryRecorder()
        with memory_zone(nlp):
            references = (example.reference for example in training_examples(get_examples, nlp, corpus))
            pairs = clean_corpus(recorder.recording((doc.text, doc._.translation or "") for doc in references))
            if pairs:
                self.learn(pairs, recorder.memory(), TargetText(), Workers())
            else:
                self.keep_or_refuse("sentence pairs")

    def learn(self, pairs: Sequence[tuple[str, str]], memory: Memory, text: TargetText, workers: Workers) -> None:
        """After the proposer, from the same pairs. If that keeps no examples, nothing of one segment is kept here."""
        proposer = proposer_of(self.nlp)
        segments = None
        if not proposer.examples:
            pairs = privacy.redacted_pairs(pairs)
            segments = privacy.Segments(pairs)
            memory = {}
        corpus = ParallelCorpus(pairs, proposer.source(self.nlp), proposer.target, workers, segments)
        decoder, weights = train(corpus, self._reader(Glossary([]), ()), text, self.settings, self.fixed_weights)
        self.restore({**decoder.state(), "weights": weights, "memory": memory})

    def translations(self, texts: Iterable[str]) -> list[str]:
        """A text that the memory lacks is translated line by line."""
        drafter = self.drafter
        parts = [[text] if drafter.remembers(text) else text.split("\n") for text in checked_lengths(texts)]
        drafts = iter(drafter.drafts([line for lines in parts for line in lines]))
        return ["\n".join(next(drafts)[0].text for _ in lines) for lines in parts]

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, translation in zip(docs, self.translations(doc.text for doc in docs), strict=True):
            doc._.translation = translation

    def state(self) -> State:
        return self._state

    def restore(self, state: State) -> None:
        self._state = state
        self._drafter = None
        vars(self).pop("decoder", None)


@Language.factory(
    "alsel_translator",
    assigns=["doc._.translation"],
    default_config={"scheme": "D3", "reorder_source": True, "fixed_weights": {}, **Settings()._asdict()},
)
def make_translator(
    nlp: Language,
    name: str,
    scheme: Scheme,
    reorder_source: bool,
    distortion_limit: int,
    beam: int,
    fixed_weights: dict[str, float],
) -> Translator:
    settings = Settings(distortion_limit, beam)
    return Translator(
        name, nlp=nlp, scheme=scheme, reorder_source=reorder_source, settings=settings, fixed_weights=fixed_weights
    )


def translators_of(nlp: Language) -> list[Translator]:
    """Disabled ones too."""
    return [component for _, component in nlp.components if isinstance(component, Translator)]


def translator_of(nlp: Language) -> Translator:
    for translator in translators_of(nlp):
        return translator
    raise InputError("this pipeline has no decoder: make one with `alsel learn --decoder`")
