"""The thesis's proposer: a co-occurrence lexicon, whose best entry is the word's translation everywhere."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest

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
from ..model import Candidates, Choices, SelectionModel, numbered_tokens
from .ambiguity import AmbiguityThresholds, ambiguous_words
from .cooccurrence import Scoring, cooccurrences, word_pairs
from .seeds import Resegmentation, bootstrap
from .words import AnalysedWord, KeyFunction, ParallelSpan, analyse_pairs, is_word, outside_brackets

MAX_TRANSLATIONS = 10
TRANSLATIONS_WITH_EXAMPLES = 3

# By source key.
Ranking = dict[str, Candidates]


@dataclass
class _Support:
    """The numbers of the sentence pairs where two words meet, and the shortest few as examples."""

    pairs: set[int] = field(default_factory=set)
    examples: list[Usage] = field(default_factory=list)


def _without_additions(sentence: ParallelSpan, texts: Sequence[tuple[str, str]]) -> ParallelSpan:
    """A target that is all in brackets stays whole."""
    _, target_text = texts[sentence.pair]
    return sentence._replace(target=outside_brackets(sentence.target, target_text) or sentence.target)


@dataclass
class CooccurrenceModel(SelectionModel):
    scoring: Scoring
    match_tags: bool
    occurrence_filter: float | None
    stem_source: bool
    stem_target: bool
    stem_backoff: bool
    drop_brackets: bool
    rounds: int
    resegmentation: Resegmentation
    ambiguity: AmbiguityThresholds

    entries: dict[str, Entry] = field(default_factory=dict)
    by_stem: Ranking = field(default_factory=dict)
    seeds: dict[str, str] = field(default_factory=dict)

    def _with_class(self, text: str, word: AnalysedWord) -> str:
        return f"{text} {word.word_class}" if self.match_tags else text

    def _source_key(self, word: AnalysedWord) -> str:
        return self._with_class(word.stem if self.stem_source else word.form, word)

    def _stem_key(self, word: AnalysedWord) -> str:
        return self._with_class(word.stem, word)

    def _target_key(self, word: AnalysedWord) -> str:
        return word.stem if self.stem_target else word.form

    def _headword(self, word: AnalysedWord) -> str:
        return word.stem if self.stem_source else word.text

    def _rank(self, spans: Sequence[ParallelSpan], source_key: KeyFunction) -> Ranking:
        """Each source key's best target keys, with their shares of its total score."""
        scores = cooccurrences(
            spans,
            source_key,
            self._target_key,
            scoring=self.scoring,
            match_tags=self.match_tags,
            occurrence_filter=self.occurrence_filter,
        )
        ranking = {}
        for key, row in scores.items():
            total = sum(row.values())
            if total:
                best = nlargest(MAX_TRANSLATIONS, row, key=row.__getitem__)
                ranking[key] = [(target, row[target] / total) for target in best]
        return ranking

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

    def learn_from(self, sentences: Sequence[ParallelSpan], texts: Sequence[tuple[str, str]], examples: int) -> None:
        """Learn from `texts` that are already analysed, as `sentences`."""
        if self.drop_brackets:
            sentences = [_without_additions(sentence, texts) for sentence in sentences]
        spans, self.seeds = bootstrap(sentences, self.resegmentation, self.rounds)
        target_words = [word for sentence in sentences for word in sentence.target]
        spellings = commonest((self._target_key(word), word.text) for word in target_words)

        ranking = self._rank(spans, self._source_key)
        support = self._support(spans, ranking, texts, examples)
        translations: dict[str, list[Translation]] = defaultdict(list)
        for key, candidates in ranking.items():
            for target, probability in candidates:
                found = support[key, target]
                translation = Translation(spellings[target], len(found.pairs), probability, found.examples)
                translations[key].append(translation)
        self.entries = self._entries(sentences, translations, self._ambiguous(sentences, ranking))

        self.by_stem = {}
        if self.stem_backoff and not self.stem_source:
            for key, candidates in self._rank(spans, self._stem_key).items():
                self.by_stem[key] = [(spellings[target], probability) for target, probability in candidates]

    def _ambiguous(self, sentences: Sequence[ParallelSpan], ranking: Ranking) -> set[str]:
        target_words = [word for sentence in sentences for word in sentence.target]
        stems = commonest((self._target_key(word), word.stem) for word in target_words)
        best_stems = {}
        for key, candidates in ranking.items():
            best_target, _ = candidates[0]
            best_stems[key] = stems[best_target]
        return ambiguous_words(sentences, self._source_key, best_stems, self.ambiguity)

    def _entries(
        self, sentences: Sequence[ParallelSpan], translations: dict[str, list[Translation]], ambiguous: set[str]
    ) -> dict[str, Entry]:
        """An entry for each source key that has translations, the commonest first."""
        words = [word for sentence in sentences for word in sentence.source]
        headwords = commonest((self._source_key(word), self._headword(word)) for word in words)
        classes = commonest((self._source_key(word), word.word_class) for word in words)
        entries = {}
        for key, count in Counter(map(self._source_key, words)).most_common():
            if key in translations:
                entries[key] = Entry(
                    headword=headwords[key],
                    pos=classes[key],
                    count=count,
                    ambiguous=key in ambiguous,
                    translations=translations[key],
                    key=fold(headwords[key]),
                )
        return entries

    def _support(
        self, spans: Sequence[ParallelSpan], ranking: Ranking, texts: Sequence[tuple[str, str]], examples: int
    ) -> dict[tuple[str, str], _Support]:
        """The support for each source key and target key that `ranking` pairs."""
        ranks = {}
        for key, candidates in ranking.items():
            for rank, (target_key, _) in enumerate(candidates):
                ranks[key, target_key] = rank

        def source_length(span: ParallelSpan) -> int:
            source_text, _ = texts[span.pair]
            return len(source_text)

        support = {keys: _Support() for keys in ranks}
        for span in track(sorted(spans, key=source_length), "Building the lexicon"):
            source_text, target_text = texts[span.pair]
            for source, target, _ in word_pairs(span, "baseline", self.match_tags):
                keys = (self._source_key(source), self._target_key(target))
                found = support.get(keys)
                if found is None or span.pair in found.pairs:
                    continue
                found.pairs.add(span.pair)
                if ranks[keys] < TRANSLATIONS_WITH_EXAMPLES and len(found.examples) < examples:
                    usage = Usage(source_text, target_text, (source.start, source.end), (target.start, target.end))
                    found.examples.append(usage)
        return support

    def choose(self, docs: Sequence[Doc], source: EncodedText) -> Choices:
        choices = Choices()
        for number, token in numbered_tokens(docs, source):
            if not is_word(token):
                continue
            word = AnalysedWord.of(token)
            entry = self.entries.get(self._source_key(word))
            if entry:
                candidates = [(each.text, each.probability) for each in entry.translations]
                choices.add(number, candidates, "word")
            else:
                choices.add(number, self.by_stem.get(self._stem_key(word), []), "stem")
        return choices

    @property
    def trained(self) -> bool:
        return bool(self.entries)

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon.of(list(self.entries.values()))

    def state(self) -> State:
        return {
            "keys": list(self.entries),
            "lexicon": self.lexicon.state,
            "by_stem": self.by_stem,
            "seeds": self.seeds,
        }

    def restore(self, state: State) -> None:
        self.entries = dict(zip(state["keys"], Lexicon(state["lexicon"]).entries, strict=True))
        self.by_stem = {}
        for key, candidates in state["by_stem"].items():
            self.by_stem[key] = [(text, probability) for text, probability in candidates]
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
    filters_everything = occurrence_filter is not None and occurrence_filter < 1
    if rounds < 0 or filters_everything:
        raise InputError("the proposer needs rounds of 0 or more, and an occurrence_filter of 1 or more or null")
    return CooccurrenceModel(
        scoring=scoring,
        match_tags=match_tags,
        occurrence_filter=occurrence_filter,
        stem_source=stem_source,
        stem_target=stem_target,
        stem_backoff=stem_backoff,
        drop_brackets=drop_brackets,
        rounds=rounds,
        resegmentation=resegmentation,
        ambiguity=AmbiguityThresholds(ambiguity_frequency, ambiguity_present, ambiguity_absent),
    )
