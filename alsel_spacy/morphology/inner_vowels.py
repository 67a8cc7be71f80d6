"""Choose a token's inner vowels among those that vowelled text and the lexicon give it."""

import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from ..ml.caching import cached, cached_large
from ..text.spelling import normalize
from . import vowels
from .analyzer import Analysis, candidates, frequency
from .clitics import VERBAL
from .lemma_candidates import OPEN_CLASSES, disagreements, fitting_analyses, lemmas_of
from .lemma_types import Query
from .ranking import Description, LemmaChoice, learn_weights, score
from .tables import FOLD, unvowelled
from .vowel_analogy import by_analogy, learn_analogies
from .vowel_queries import Parts, VowelQuery, inflection_of, parts_of, typed_marks
from .vowellings import WASL, completed

# How often each query had each vowelling.
Observations = Counter[tuple[VowelQuery, str]]
Descriptions = dict[str, dict[str, float]]

# A word of the text that tunes the weights counts as so many others.
_TUNING_WEIGHT = 3
# One query gives the weights at most so many examples.
_MAX_REPEATS = 3
# After so many sightings that agree, the lexicon is not asked. Each that disagrees calls for more.
_MIN_SIGHTINGS = 2
_FOR_EACH_RIVAL = 8
_MIN_WEIGHT = 0.02
_KINDS = {"VERB": "verb", "AUX": "verb", "PROPN": "name", "X": "name"}
_ONLY_MARKS = {code: code if chr(code) in "aiuo~" else None for code in range(128)}


class _Sighting(NamedTuple):
    """How often vowelled text has a vowelling with these tags and this neighbour."""

    vowelling: str
    pos: str
    inflection: str
    neighbour: str
    times: int


@cached
def _abbreviated(morph: str) -> str:
    return "".join(re.findall("=(..?)", inflection_of(morph)))


def _packed(observations: Observations) -> bytes:
    """A line for each folded spelling, with its sightings."""
    counts: Counter[tuple[str, ...]] = Counter()
    for (query, vowelling), count in observations.items():
        counts[vowelling, query.pos, _abbreviated(query.morph), "".join(query.neighbour.split())] += count
    sightings = defaultdict(list)
    for fields, count in sorted(counts.items()):
        sightings[unvowelled(fields[0]).translate(FOLD)].append(" ".join([*fields, str(count)]))
    lines = ["\t".join([spelling, *found]) for spelling, found in sightings.items()]
    return zlib.compress("\n".join(lines).encode())


@cached_large
def _sightings_in(line: str) -> list[_Sighting]:
    sightings = []
    for text in line.split("\t") if line else ():
        vowelling, pos, inflection, neighbour, count = text.split(" ")
        sightings.append(_Sighting(vowelling, pos, inflection, neighbour, int(count)))
    return sightings


@cached
def _completed(core: str, has_article: bool) -> str:
    letters = vowels.letters_of(core)
    if has_article:
        letters[0] = letters[0]._replace(is_doubled=False)
    return completed(letters).vowelling


def _core_of(word: str, start: int, parts: Parts) -> str:
    """The vowelling of a token's core in an analysis's vowelled word, or nothing if that has too few letters."""
    plainly_spelt = word.replace("a`", "`").replace("`", "a").replace("{", WASL)
    core = vowels.span_of(plainly_spelt, start, len(parts.core))
    return _completed(core, parts.has_article) if core else ""


class _Listed(NamedTuple):
    """A token's analyses by the vowelling that they give it. They `fit` if they agree with its split and class."""

    by_vowelling: dict[str, list[Analysis]]
    fit: bool
    asked: Query


def _listed(query: VowelQuery, parts: Parts) -> _Listed:
    inflection = inflection_of(query.morph)
    asked = Query(query.word, query.norm, query.pos, inflection, query.before, query.after, inflection)
    fitting = fitting_analyses(asked) if query.pos in OPEN_CLASSES else []
    start = query.before + len(parts.article)
    by_word = defaultdict(list)
    for analysis in fitting or candidates(query.word):
        frame, stem, _, _ = analysis
        by_word[frame.prefix.vowelled + stem.vowelled + frame.suffix.vowelled].append(analysis)
    by_vowelling: dict[str, list[Analysis]] = defaultdict(list)
    for word, analyses in by_word.items():
        if vowelling := _core_of(word, start, parts):
            by_vowelling[vowelling] += analyses
    return _Listed(by_vowelling, bool(fitting), asked)


def _kind_of(pos: str) -> str:
    return _KINDS.get(pos, str(pos in OPEN_CLASSES))


@cache
def _lexicon_flags(pos: str, fits: bool, has_lemma: bool, fewest: int | None) -> Description:
    """A feature's name is made once, since a new string has to be hashed again too."""
    kind = _kind_of(pos)
    return {f"listed {kind} {fits}": 1.0, f"lemma {kind} {has_lemma}": 1.0, f"disagreements {kind} {fewest}": 1.0}


def _add_lexicon_evidence(described: Descriptions, query: VowelQuery, listed: _Listed) -> None:
    by_vowelling, fits, asked = listed
    share_name = f"listed share {_kind_of(query.pos)}"
    log_share_name = f"listed log share {_kind_of(query.pos)}"
    frequencies = [sum(map(frequency, own)) for own in by_vowelling.values()]
    total = sum(frequencies)
    for (vowelling, own), expected in zip(by_vowelling.items(), frequencies, strict=True):
        share = expected / total
        has_lemma = query.lemma in [lemma for analysis in own for lemma in lemmas_of(analysis, query.pos)]
        fewest = min(disagreements(asked, own)) if fits else None
        description = described[vowelling]
        description.update(_lexicon_flags(query.pos, fits, has_lemma, fewest))
        description[share_name] = share
        description[log_share_name] = math.log(share + 1e-4) / 4


@cache
def _corpus_names(level: str, pos: str) -> tuple[str, str, str]:
    kind = _kind_of(pos)
    return f"seen {level} {kind}", f"share {level} {kind}", f"count {level} {kind}"


def _counts(sightings: list[_Sighting]) -> dict[str, int]:
    """By vowelling."""
    counts: dict[str, int] = {}
    for vowelling, _, _, _, times in sightings:
        counts[vowelling] = counts.get(vowelling, 0) + times
    return counts


def _add_corpus_evidence(described: Descriptions, query: VowelQuery, sightings: list[_Sighting]) -> None:
    """Each vowelling's share and count, among all sightings and among those that are more and more like this one."""
    pos = query.pos
    inflection = _abbreviated(query.morph)
    same_pos = [seen for seen in sightings if seen.pos == pos]
    same_inflection = [seen for seen in same_pos if seen.inflection == inflection]
    same_neighbour = [seen for seen in same_inflection if seen.neighbour == query.neighbour]
    levels = {"any": sightings, "pos": same_pos, "inflection": same_inflection, "neighbour": same_neighbour}
    for level, alike in levels.items():
        if not alike:
            break
        counts = _counts(alike)
        total = sum(counts.values())
        seen_name, share_name, count_name = _corpus_names(level, pos)
        for vowelling, count in counts.items():
            description = described[vowelling]
            description[seen_name] = 1.0
            description[share_name] = count / (total + 1)
            description[count_name] = math.log(count) / 4


def _settled(query: VowelQuery, parts: Parts, sightings: list[_Sighting]) -> str:
    """The vowelling that a word all but always has with these tags, if no typed mark could ask for another."""
    if query.text != normalize(query.text):
        return ""
    alike = [seen for seen in sightings if seen.pos == query.pos]
    if query.pos in VERBAL:
        inflection = _abbreviated(query.morph)
        alike = [seen for seen in alike if seen.inflection == inflection]
    counts = _counts(alike)
    best = max(counts, key=counts.__getitem__, default="")
    rivals = sum(counts.values()) - counts.get(best, 0)
    if rivals and query.pos not in OPEN_CLASSES:  # a function word's neighbour decides
        return ""
    is_settled = counts.get(best, 0) >= _MIN_SIGHTINGS + _FOR_EACH_RIVAL * rivals
    return best if is_settled and unvowelled(best) == parts.core else ""


@cached_large
def _mark_evidence(marks: str, pos: str, inflection: str, last_letter: str, has_pronoun: bool) -> Description:
    return {
        f"starts {pos} {inflection} {marks[:2]}": 1.0,
        f"ends {pos} {inflection} {marks[-2:]} {last_letter}": 1.0,
        f"marks {pos} {marks} {has_pronoun}": 1.0,
    }


def _add_form_evidence(described: Descriptions, query: VowelQuery, parts: Parts) -> None:
    """Whether each vowelling has the token's spelling, and how its first and last marks suit the tags."""
    context = (query.pos, _abbreviated(query.morph), parts.core[-1], bool(query.after))
    for vowelling, description in described.items():
        description["spelt alike True" if unvowelled(vowelling) == parts.core else "spelt alike False"] = 1.0
        description.update(_mark_evidence(vowelling.translate(_ONLY_MARKS), *context))


@dataclass
class InnerVowels:
    """`sightings` are compressed lines, which are read when they are first needed."""

    sightings: bytes
    weights: Mapping[str, float] = field(default_factory=dict)
    analogies: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def learn(cls, observations: Observations, tuning: Observations) -> "InnerVowels":
        """The weights are learned on `tuning` while it is still unseen, or they would trust the counts too far."""
        choices = list(cls(_packed(observations))._choices(tuning))
        weights = {name: round(x, 3) for name, x in learn_weights(choices).items() if abs(x) >= _MIN_WEIGHT}
        everything = observations + Counter({seen: count * _TUNING_WEIGHT for seen, count in tuning.items()})
        known = {(_KINDS.get(query.pos, ""), vowelling) for query, vowelling in everything}
        return cls(_packed(everything), weights, learn_analogies(sorted(known)))

    @cached_property
    def _lines(self) -> dict[str, str]:
        lines = zlib.decompress(self.sightings).decode().splitlines()
        return dict(line.split("\t", 1) for line in lines)

    def _described(self, query: VowelQuery, parts: Parts) -> Descriptions:
        sightings = _sightings_in(self._lines.get(parts.core.translate(FOLD), ""))
        if settled := _settled(query, parts, sightings):
            return {settled: {}}
        listed = _listed(query, parts)
        vowellings = {seen.vowelling for seen in sightings}.union(listed.by_vowelling)
        if len(vowellings) < 2:  # so there is nothing to weigh
            return {vowelling: {} for vowelling in vowellings}
        described: Descriptions = defaultdict(dict)
        _add_corpus_evidence(described, query, sightings)
        _add_lexicon_evidence(described, query, listed)
        _add_form_evidence(described, query, parts)
        return described

    def _choices(self, tuning: Observations) -> Iterator[LemmaChoice]:
        for (query, vowelling), count in tuning.items():
            parts = parts_of(query)
            described = self._described(query, parts) if parts else {}
            if len(described) > 1 and vowelling in described:
                choice = LemmaChoice(list(described.values()), list(described).index(vowelling))
                yield from [choice] * min(count, _MAX_REPEATS)

    def vowelling(self, query: VowelQuery, parts: Parts) -> str:
        """For the token's core. Marks that were typed rule some out, unless they rule out all."""
        described = self._described(query, parts)
        if not described:
            return by_analogy(self.analogies, parts.core, _KINDS.get(query.pos, ""))
        if len(described) == 1:
            return next(iter(described))
        typed = list(typed_marks(query.text, parts))
        allowed = list(described)
        if any(letter.vowel or letter.is_doubled for letter in typed):
            allowed = [vowelling for vowelling in allowed if vowels.agrees(typed, vowelling)] or allowed
        return max(allowed, key=lambda vowelling: score(self.weights, described[vowelling]))
