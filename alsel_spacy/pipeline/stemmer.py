"""The `alsel_stemmer` component."""

from collections.abc import Set
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from ..morphology.clusters import AFFIXES, NO_AFFIXES, Affixes, Clusters
from ..util import extensions
from ..util.errors import InputError
from ..util.progress import track
from ..util.state import State
from ..util.zones import memory_zone
from .component import Component, CorpusReader, GetExamples, Scorer, training_examples


class Stemmer(Component):
    extensions = ("token._.stem",)

    def __init__(self, name: str, *, affixes: Affixes, min_length: int, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.affixes = affixes
        self.min_length = min_length
        self.clusters: Clusters | None = None
        self._learned_words: list[str] = []

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        # Any text would do to learn from, so a trained stemmer ignores examples meant for other components.
        if self.is_trained and not corpus:
            return
        with memory_zone(nlp):  # so that the corpus's words stay out of the saved vocabulary
            examples = track(training_examples(get_examples, nlp, corpus), "Clustering words into stems")
            tokens = (token for example in examples for token in example.predicted)
            words = dict.fromkeys(token.norm_ for token in tokens if token.is_alpha)
        if all(len(word) == 1 for word in words):  # which is also all that spaCy's dummy example has
            self.keep_or_refuse("words")
            return
        self.clusters = Clusters.learn(words, self.affixes, self.min_length)
        self._learned_words = list(words)

    def keep_only(self, words: Set[str]) -> None:
        """Learn again from those of its words that are among `words`. A stemmer that was loaded stays as it is."""
        if self._learned_words:
            self._learned_words = sorted(word for word in self._learned_words if word in words)
            self.clusters = Clusters.learn(self._learned_words, self.affixes, self.min_length)

    def __call__(self, doc: Doc) -> Doc:
        clusters = self.trained(self.clusters)
        for token in doc:
            extensions.put(token, "stem", clusters.stem(token.norm_))
        return doc

    def state(self) -> State:
        return {"support": self.clusters.support} if self.clusters else {}

    def restore(self, state: State) -> None:
        self.clusters = Clusters(self.affixes, self.min_length, state["support"]) if state else None
        self._learned_words = []


@Language.factory(
    "alsel_stemmer",
    assigns=["token._.stem"],
    default_config={"prefixes": None, "suffixes": None, "min_length": 3, "scorer": {"@scorers": "alsel.StemScorer.v1"}},
    default_score_weights={"stem_p": 0.0},
)
def make_stemmer(
    nlp: Language,
    name: str,
    prefixes: list[str] | None,
    suffixes: list[str] | None,
    min_length: int,
    scorer: Scorer | None,
) -> Stemmer:
    if nlp.lang not in AFFIXES and prefixes is None and suffixes is None:
        raise InputError(f"'{name}' has no affixes for the language '{nlp.lang}': set prefixes or suffixes")
    affixes = AFFIXES.get(nlp.lang or "", NO_AFFIXES)
    if prefixes is not None:
        affixes = replace(affixes, prefixes=frozenset(["", *prefixes]))
    if suffixes is not None:
        affixes = replace(affixes, suffixes=frozenset(["", *suffixes]))
    return Stemmer(name, affixes=affixes, min_length=min_length, scorer=scorer)
