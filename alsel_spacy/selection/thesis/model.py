"""The thesis's proposer: a co-occurrence lexicon, whose best entry is the word's translation everywhere."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import pairwise
from operator import attrgetter

from spacy.tokens import Doc
from spacy.util import registry

from ...bitext.corpus import ParallelCorpus
from ...bitext.encoding import EncodedText
from ...lexicon.lexicon import Entry, Lexicon, Translation, Usage
from ...text.spelling import fold
from ...util.counting import commonest
from ...util.errors import InputError
from ...util.progress import track
from ...util.state import State
from ..model import Choices
from .ambiguity import ambiguous_words
from .cooccurrence import Key, Scoring, cooccurrences, frequencies, opposites
from .seeds import Resegmentation, bootstrap
from .words import Segment, Word, analyse_pairs, outside_brackets, words_of

CANDIDATES = 10
TRANSLATIONS_WITH_EXAMPLES = 3

Ranking = dict[str, list[tuple[str, float]]]


@dataclass
class CooccurrenceModel:
    scoring: Scoring
    match_tags: bool
    occurrence_filter: float | None
    stem_source: bool
    stem_target: bool
    stem_backoff: bool
    drop_brackets: bool
    rounds: int
    resegmentation: Resegmentation
    ambiguity: tuple[float, float, float]

    entries: dict[str, Entry] = field(default_factory=dict)
    by_stem: Ranking = field(default_factory=dict)
    seeds: dict[str, str] = field(default_factory=dict)

    def _key(self, word: Word) -> str:
        return self._stem_key(word) if self.stem_source else self._with_class(word.form, word.word_class)

    def _stem_key(self, word: Word) -> str:
        return self._with_class(word.stem, word.word_class)

    def _with_class(self, text: str, word_class: str) -> str:
        return f"{text} {word_class}" if self.match_tags else text

    def _target_key(self, word: Word) -> str:
        return word.stem if self.stem_target else word.form

    def _rank(self, segments: Sequence[Segment], key: Key) -> Ranking:
        table = cooccurrences(
            segments,
            key,
            self._target_key,
            scoring=self.scoring,
            match_tags=self.match_tags,
            occurrence_filter=self.occurrence_filter,
        )
        return {
            source: [(target, row[target] / total) for target in nlargest(CANDIDATES, row, key=row.__getitem__)]
            for source, row in table.items()
            if (total := sum(row.values()))
        }

    def learn(self, corpus: ParallelCorpus, examples: int) -> None:
        self.learn_from(analyse_pairs(corpus), corpus.pairs, examples)
        if corpus.segments:
            self._sort_tables()

    def _sort_tables(self) -> None:
        """In the corpus's order, their words would spell out its first sentences."""
        keys = sorted(self.entries, key=lambda key: (-self.entries[key].count, key))
        self.entries = {key: self.entries[key] for key in keys}
        self.by_stem = dict(sorted(self.by_stem.items()))
        self.seeds = dict(sorted(self.seeds.items()))

    def learn_from(self, corpus: Sequence[Segment], texts: Sequence[tuple[str, str]], examples: int) -> None:
        if self.drop_brackets:
            corpus = [s._replace(target=outside_brackets(s.target, texts[s.pair][1]) or s.target) for s in corpus]
        segments, self.seeds = bootstrap(corpus, self.resegmentation, self.rounds)
        sources = [word for segment in corpus for word in segment.source]
        targets = [word for segment in corpus for word in segment.target]
        shown = commonest((self._target_key(word), word.text) for word in targets)
        stems = commonest((self._target_key(word), word.stem) for word in targets)
        headwords = commonest((self._key(w), w.stem if self.stem_source else w.text) for w in sources)
        classes = commonest((self._key(word), word.word_class) for word in sources)
        ranking = self._rank(segments, self._key)
        best = {key: stems[row[0][0]] for key, row in ranking.items()}
        ambiguous = ambiguous_words(corpus, self._key, best, self.ambiguity)
        evidence = self._evidence(segments, ranking, texts, examples)
        self.entries = {
            key: Entry(
                headwords[key],
                classes[key],
                count,
                key in ambiguous,
                [Translation(shown[t], evidence[key, t][0], p, evidence[key, t][1]) for t, p in ranking[key]],
                fold(headwords[key]),
            )
            for key, count in frequencies([sources], self._key).most_common()
            if key in ranking
        }
        by_stem = self._rank(segments, self._stem_key) if self.stem_backoff and not self.stem_source else {}
        self.by_stem = {key: [(shown[target], p) for target, p in row] for key, row in by_stem.items()}

    def _evidence(
        self, segments: Sequence[Segment], ranking: Ranking, texts: Sequence[tuple[str, str]], examples: int
    ) -> dict[tuple[str, str], tuple[int, list[Usage]]]:
        """For each ranked pair, the number of sentences that hold it and the shortest few."""
        ranks = {(key, target): n for key, row in ranking.items() for n, (target, _) in enumerate(row)}
        sentences: dict[tuple[str, str], set[int]] = defaultdict(set)
        usages: dict[tuple[str, str], list[Usage]] = defaultdict(list)
        for segment in track(sorted(segments, key=lambda s: len(texts[s.pair][0])), "Building the lexicon"):
            for source, target, _ in opposites(segment, "baseline", self.match_tags):
                pair = self._key(source), self._target_key(target)
                if pair in ranks and segment.pair not in sentences[pair]:
                    sentences[pair].add(segment.pair)
                    if ranks[pair] < TRANSLATIONS_WITH_EXAMPLES and len(usages[pair]) < examples:
                        spans = map(attrgetter("start", "end"), (source, target))
                        usages[pair].append(Usage._make([*texts[segment.pair], *spans]))
        return {pair: (len(numbers), usages[pair]) for pair, numbers in sentences.items()}

    def choose(self, docs: Sequence[Doc], side: EncodedText) -> Choices:
        candidates, origins = choices = Choices({}, {})
        for doc, (first, end) in zip(docs, pairwise(side.starts.tolist()), strict=True):
            tokens = {offset: n for n, offset in enumerate(side.spans[first:end, 0].tolist(), first)}
            for word in words_of(doc):
                n = tokens[word.start]
                if entry := self.entries.get(self._key(word)):
                    candidates[n], origins[n] = [(t.text, t.probability) for t in entry.translations], "word"
                elif found := self.by_stem.get(self._stem_key(word)):
                    candidates[n], origins[n] = list(found), "stem"
        return choices

    def find_terms(self, side: EncodedText) -> dict[tuple[int, int], str]:
        return {}

    @property
    def trained(self) -> bool:
        return bool(self.entries)

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon.of(list(self.entries.values()))

    def state(self) -> State:
        return {"keys": list(self.entries), "lexicon": self.lexicon.state, "by_stem": self.by_stem, "seeds": self.seeds}

    def restore(self, state: State) -> None:
        self.entries = dict(zip(state["keys"], Lexicon(state["lexicon"]).entries, strict=True))
        self.by_stem = {key: [(text, p) for text, p in row] for key, row in state["by_stem"].items()}
        self.seeds = state["seeds"]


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
    if rounds < 0 or (occurrence_filter is not None and occurrence_filter < 1):
        raise InputError("the proposer needs rounds of 0 or more, and an occurrence_filter of 1 or more or null")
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
