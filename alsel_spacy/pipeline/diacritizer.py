"""The `alsel_diacritizer` component."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.parts_of_speech import DET, PRON
from spacy.tokens import Doc
from spacy.util import minibatch

from ..bitext.analysis import Analyser
from ..ml.caching import ArrayCache, mixed
from ..morphology import final_vowels
from ..morphology.diacritics import written
from ..morphology.final_vowels import ENDINGS, Traits
from ..morphology.inner_vowels import InnerVowels
from ..morphology.vowel_queries import VowelQuery, parts_of
from ..morphology.vowel_tokens import VowelTokens
from ..morphology.vowel_training import TrainingText
from ..morphology.vowels import SUKUN
from ..util import extensions
from ..util.progress import track
from ..util.state import State
from .component import BatchComponent, CorpusReader, GetExamples, Scorer, training_examples

_TRAINING_BATCH = 1000

# The columns of a token's description: its traits, a flag for each possible ending, and three more flags.
_TRAITS = slice(len(Traits._fields))
_POSSIBLE = slice(_TRAITS.stop, _TRAITS.stop + len(ENDINGS))
_HAS_ARTICLE, _STARTS_WITH_WASL, _ENDS_IN_YA, _DESCRIPTION_WIDTH = range(_POSSIBLE.stop, _POSSIBLE.stop + 4)

# Places in ENDINGS. A pronoun's ه takes kasra after a kasra, or after a ي with no vowel: بِهِ and عَلَيْهِ.
_KASRA = ENDINGS.index("i")
_SUKUN = ENDINGS.index(SUKUN)
_NO_VOWEL = (ENDINGS.index(""), _SUKUN)


def _description(query: VowelQuery, vowelling: str) -> list[int]:
    parts = parts_of(query)
    traits = final_vowels.trait_keys(query, parts, vowelling)
    if parts is None:
        return traits + [0] * (_DESCRIPTION_WIDTH - len(traits))
    possible = final_vowels.possible_endings(query, parts, vowelling)
    return [
        *traits,
        *map(possible.__contains__, ENDINGS),
        parts.has_article,
        final_vowels.starts_with_wasl(parts, vowelling),
        vowelling.endswith("y"),
    ]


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

    def _vowelling(self, query: VowelQuery) -> str:
        parts = parts_of(query)
        return self.trained(self.inner).vowelling(query, parts) if parts else ""

    def _predict(self, tokens: VowelTokens) -> ndarray:
        """Each step has keys of only what it depends on, so that more tokens share its work."""
        vowellings = self._vowellings(tokens.inner_keys, lambda new: map(self._vowelling, tokens.queries(new)))
        vowelling_keys = numpy.fromiter(map(hash, vowellings), "int64", len(vowellings))
        spelling_keys = mixed(tokens.column("ORTH"), tokens.column("NORM"), tokens.column("POS"), vowelling_keys)

        keys = mixed(spelling_keys, tokens.column("LEMMA"), tokens.column("MORPH"), tokens.pronouns_after > 0)
        described = self._descriptions(keys, lambda new: map(_description, tokens.queries(new), vowellings[new]))
        rows = final_vowels.feature_rows(described[:, _TRAITS], tokens.doc_numbers)
        endings = final_vowels.best_endings(self.trained(self.ending_weights), rows, described[:, _POSSIBLE])

        # These flags are set only where `written` heeds them, which leaves fewer distinct keys.
        pos = tokens.column("POS")
        has_i = (endings == _KASRA) | ((described[:, _ENDS_IN_YA] > 0) & numpy.isin(endings, _NO_VOWEL))
        is_after_i = numpy.roll(has_i, 1) & tokens.is_attached & (pos == PRON)
        is_before_wasl = (tokens.following(described[:, _STARTS_WITH_WASL]) > 0) & ((endings == _SUKUN) | (pos == DET))

        def texts(new: ndarray) -> Iterator[str]:
            for i, query in zip(new.tolist(), tokens.queries(new), strict=True):
                ending = ENDINGS[endings[i]]
                yield written(query, vowellings[i], ending, is_before_wasl=is_before_wasl[i], is_after_i=is_after_i[i])

        keys = mixed(spelling_keys, described[:, _HAS_ARTICLE], endings, is_before_wasl, is_after_i)
        return self._texts(keys, texts)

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
        self._vowellings = ArrayCache("object")
        self._descriptions = ArrayCache("uint32", _DESCRIPTION_WIDTH)
        self._texts = ArrayCache("object")


@Language.factory(
    "alsel_diacritizer",
    requires=["token.pos", "token.lemma"],
    assigns=["token._.vowelled"],
    default_config={"scorer": None},
)
def make_diacritizer(nlp: Language, name: str, scorer: Scorer | None) -> Diacritizer:
    return Diacritizer(name, scorer=scorer)
