"""The `alsel_diacritizer` component."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..bitext.analysis import Analyser
from ..ml.caching import ArrayCache, Memo, mixed
from ..morphology import final_vowels
from ..morphology.diacritics import Stem, ends_in_i, written
from ..morphology.final_vowels import ENDINGS, Traits
from ..morphology.inner_vowels import InnerVowels
from ..morphology.vowel_queries import VowelQuery, inner_query, parts_of
from ..morphology.vowel_tokens import VowelTokens
from ..morphology.vowel_training import TrainingText
from ..util import extensions
from ..util.progress import track
from ..util.state import State
from .component import BatchComponent, CorpusReader, GetExamples, Scorer, training_examples

_TRAINING_BATCH = 1000

# The columns of what is cached for a token: its traits, its possible endings, those after which ه takes kasra,
# and whether it starts with hamzat al-wasl.
_TRAITS = slice(len(Traits._fields))
_POSSIBLE = slice(_TRAITS.stop, _TRAITS.stop + len(ENDINGS))
_ENDS_IN_I = slice(_POSSIBLE.stop, _POSSIBLE.stop + len(ENDINGS))
_STARTS_WITH_WASL = _ENDS_IN_I.stop


class Diacritizer(BatchComponent):
    extensions = ("token._.vowelled",)

    def __init__(self, name: str, *, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.restore({})

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        # Examples that are meant for other components may have a few marks too.
        if self.is_trained and not corpus:
            return
        texts = (example.reference.text for example in training_examples(get_examples, nlp, corpus))
        analyser = Analyser.of(nlp, self.earlier_stages(nlp)).without_syntax()
        training_text = TrainingText()
        for some_texts in track(minibatch(texts, _TRAINING_BATCH), "Analysing vowelled text"):
            with nlp.memory_zone():  # so that the text's words stay out of the saved vocabulary
                training_text.add(some_texts, analyser.pipe)
        if not training_text.has_vowels:
            self.keep_or_refuse("vowelled text")
            return
        inner, ending_weights = training_text.learn()
        self.restore({"inner": asdict(inner), "endings": ending_weights})

    def _find_vowelling(self, fields: tuple) -> str:
        query = VowelQuery(*fields)
        parts = parts_of(query)
        return self.trained(self.inner).vowelling(query, parts) if parts else ""

    def _stem(self, query: VowelQuery) -> Stem | None:
        parts = parts_of(query)
        # The key is a plain tuple, which the garbage collector soon ignores.
        return Stem(query, parts, self._vowellings[tuple(inner_query(query))]) if parts else None

    def _describe(self, query: VowelQuery) -> list[int]:
        stem = self._stem(query)
        if stem is None:
            return final_vowels.trait_keys(query, None, "") + [0] * (2 * len(ENDINGS) + 1)
        possible = final_vowels.possible_endings(query, stem.parts, stem.vowelling)
        return [
            *final_vowels.trait_keys(query, stem.parts, stem.vowelling),
            *[ending in possible for ending in ENDINGS],
            *[ends_in_i(stem, ending) for ending in ENDINGS],
            final_vowels.starts_with_wasl(stem.parts, stem.vowelling),
        ]

    def _predict(self, tokens: VowelTokens) -> ndarray:
        described = self._descriptions(tokens.keys, lambda new: map(self._describe, tokens.queries(new)))
        rows = final_vowels.feature_rows(described[:, _TRAITS], tokens.doc_numbers)
        endings = final_vowels.best_endings(self.trained(self.ending_weights), rows, described[:, _POSSIBLE])
        is_before_wasl = tokens.following(described[:, _STARTS_WITH_WASL])
        has_i = described[numpy.arange(len(endings)), _ENDS_IN_I.start + endings]
        is_after_i = numpy.roll(has_i, 1) * tokens.is_attached

        def texts(new: ndarray) -> Iterator[str]:
            for i, query in zip(new.tolist(), tokens.queries(new), strict=True):
                stem = self._stem(query)
                if stem is None:
                    yield query.text
                else:
                    yield written(stem, ENDINGS[endings[i]], is_before_wasl=is_before_wasl[i], is_after_i=is_after_i[i])

        return self._texts(mixed(tokens.keys, endings, is_before_wasl, is_after_i), texts)

    def annotate(self, docs: Sequence[Doc]) -> None:
        self.trained(self.inner)
        for doc in docs:
            self.require(doc, "POS")
            self.require(doc, "LEMMA")
            extensions.clear(doc, "vowelled")
        tokens = VowelTokens(docs)
        texts = numpy.array(tokens.batch.tokens, "object")
        if len(tokens.places):
            texts[tokens.places] = self._predict(tokens)
        tokens.batch.write_extension("vowelled", numpy.arange(len(texts)), texts.tolist())

    def state(self) -> State:
        return {"inner": asdict(self.inner), "endings": self.ending_weights} if self.inner else {}

    def restore(self, state: State) -> None:
        self.inner = InnerVowels(**state["inner"]) if state else None
        self.ending_weights: ndarray | None = state.get("endings")
        self._vowellings = Memo(self._find_vowelling)
        self._descriptions = ArrayCache("uint32", _STARTS_WITH_WASL + 1)
        self._texts = ArrayCache("object")


@Language.factory(
    "alsel_diacritizer",
    requires=["token.pos", "token.lemma"],
    assigns=["token._.vowelled"],
    default_config={"scorer": None},
)
def make_diacritizer(nlp: Language, name: str, scorer: Scorer | None) -> Diacritizer:
    return Diacritizer(name, scorer=scorer)
