"""Read a dialect word as standard Arabic, piece by piece, where that is likelier than reading it as it stands."""

import re
from collections.abc import Iterable, Iterator
from math import log1p
from operator import attrgetter
from typing import NamedTuple

from ..ml.caching import Memo
from ..morphology.affix_search import MISSPELT
from ..morphology.analyzer import Analysis, candidates
from ..morphology.lemma_counts import lemma_count
from ..text.spelling import fold
from .letters import (
    ARTICLE,
    CONJUNCTIONS,
    DATIVE,
    IMPERFECT_STARTS,
    ONLY_BEFORE_ARTICLE,
    ONLY_WITH_SECOND_HALF,
    REQUIRED_VERB_STARTS,
    STANDARD_PREFIXES,
    VERB_ONLY_PRONOUNS,
)
from .lexicon import ROLES, Row

# A reading's score is the log of its lemma's count, or else one of these.
UNKNOWN = -10.0
FUNCTION_WORD = 6.0
LISTED = 9.0
_LAXLY_LISTED = 1.0
_GUESSED = -5.0

# These are added to it.
_RESPELT = -2.5
_MISSPELT = -1.0
_DIALECT_CLITIC = 0.5
_CLITIC = -1.5
# Levantine may drop the ي of "he" after ب, but the first person is likelier.
_DROPPED_YA = -3.0
_DROPPED_ALEF = -1.0
# Many words only start like the future, a half of a negation, or a preposition with no article after it.
_FUTURE = -1.0
_HALF_NEGATED = -2.5
_BARE_NOUN = -2.5

_DOUBLED = re.compile(r"([اوي])\1")
_IMPERFECT = re.compile("[يتن]...*")


class Piece(NamedTuple):
    """`standard` is None where the letters are standard as they are, and empty where nothing stands for them.

    `pos` is set where the reading settles it.
    """

    letters: str
    standard: str | None
    pos: str = ""


class DialectReading(NamedTuple):
    score: float
    pieces: list[Piece]


def _is_verb(analysis: Analysis, imperfect: bool) -> bool:
    if analysis.tag != "VV":
        return False
    if not imperfect:
        return True
    is_passive = "Pass" in analysis.stem.category  # which the dialects do not form in this way
    return "VERB_IMPERFECT" in analysis.stem.tags and not analysis.classical and not is_passive


def _analysis_score(analysis: Analysis) -> float:
    score = min(log1p(lemma_count(analysis)), FUNCTION_WORD)
    if analysis.lapse == MISSPELT:
        score += _MISSPELT
    clitics = analysis.tag.count("+")
    if analysis.classical:  # which costs as much as one more clitic
        clitics += 1
    return score + _CLITIC * clitics


def _best_score(analyses: Iterable[Analysis]) -> float:
    return max(map(_analysis_score, analyses), default=UNKNOWN)


def _verb_forms(letters: str, prefix: list[Piece]) -> list[tuple[str, float]]:
    """What a verb may have been before a prefix took its first letter, and what each guess costs."""
    if not prefix:
        return [(letters, 0.0)]
    required_start = REQUIRED_VERB_STARTS.get(prefix[0].letters)
    if required_start:
        return [(letters, 0.0)] if letters.startswith(required_start) else []
    first_person = f"أ{letters.removeprefix('ا')}"
    third_person = f"ي{letters}"
    return [(letters, 0.0), (first_person, _DROPPED_ALEF), (third_person, _DROPPED_YA)]


class Reader:
    """Finds the best reading of a word. `pieces[word]` and `as_imperfect[word]` remember theirs."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.roles: dict[str, list[Piece]] = {role: [] for role in ROLES}
        self.words: dict[str, str] = {}
        self.lax_words: dict[str, str] = {}
        self.hosts: dict[str, str] = {}
        self.particles: dict[str, str] = {}
        for written, standard, role in rows:
            pos = "PART" if role == "negation" else ""
            self.roles[role].append(Piece(written, standard, pos))
            if role == "word":
                self.words.setdefault(written, standard)
                self.lax_words.setdefault(fold(written), standard)
            elif role == "host":
                self.hosts.setdefault(fold(written), standard)
            elif role == "particle":
                self.particles[written] = standard
        self.pieces = Memo(self._pieces)
        self.as_imperfect = Memo(self._as_imperfect)

    def familiarity(self, word: str) -> float:
        """The score of a word as standard Arabic."""
        return _best_score(candidates(word))

    def respellings(self, word: str) -> Iterator[str]:
        """With one of the dialect's sounds or endings put back."""
        for letters, standard, _ in self.roles["ending"]:
            if word.endswith(letters):
                yield f"{word.removesuffix(letters)}{standard}"
        for letters, standard, _ in self.roles["letter"]:
            for match in re.finditer(letters, word):
                yield f"{word[: match.start()]}{standard}{word[match.end() :]}"

    def _cut_start(self, word: str, role: str) -> Iterator[tuple[str, list[Piece]]]:
        """What is left of the word and what was cut off: nothing first, then each clitic of a role."""
        yield word, []
        for clitic in self.roles[role]:
            if word.startswith(clitic.letters):
                yield word.removeprefix(clitic.letters), [clitic]

    def _cut_end(self, word: str, role: str) -> Iterator[tuple[str, list[Piece]]]:
        """As `_cut_start`, but the clitic may be spelt laxly."""
        yield word, []
        if word.endswith("ة"):  # which folds to ه, but is never a pronoun
            return
        folded = fold(word)
        for letters, standard, _ in self.roles[role]:
            if folded.endswith(fold(letters)):
                length = len(letters)
                yield word[:-length], [Piece(word[-length:], standard)]

    def _cut_objects(self, word: str) -> Iterator[tuple[str, list[Piece]]]:
        """A verb may end in an object, and then in ل with another."""
        for rest, last_object in self._cut_end(word, "pronoun"):
            yield rest, last_object
            if not last_object:
                continue
            for host, dative in self._cut_end(rest, "dative"):
                if not dative:
                    continue
                for verb, first_object in self._cut_end(host, "pronoun"):
                    yield verb, first_object + dative + last_object

    def _bare_verbs(self, letters: str, prefix: list[Piece]) -> Iterator[DialectReading]:
        """Readings of a verb's own letters, which stood after `prefix`."""
        if len(letters) < 2 or letters.startswith(ARTICLE):
            return
        forms = _verb_forms(letters, prefix)
        for form, form_cost in forms:
            for spelling in (form, *self.respellings(form)):
                verbs = [analysis for analysis in candidates(spelling) if _is_verb(analysis, bool(prefix))]
                if not verbs:
                    continue
                # The silent alef of the plural costs nothing.
                is_respelt = spelling not in (form, f"{form}ا")
                cost = form_cost + _RESPELT if is_respelt else form_cost
                yield DialectReading(_best_score(verbs) + cost, [Piece(letters, spelling, "VERB")])
        if prefix and forms and _IMPERFECT.fullmatch(letters):
            yield DialectReading(_GUESSED, [Piece(letters, letters, "VERB")])

    def _verbs(self, word: str) -> Iterator[DialectReading]:
        for rest, prefix in self._cut_start(word, "before verb"):
            prefix_score = sum(_FUTURE if piece.standard else _DIALECT_CLITIC for piece in prefix)
            for letters, objects in self._cut_objects(rest):
                clitic_score = prefix_score + _CLITIC * len(objects)
                for verb in self._bare_verbs(letters, prefix):
                    yield DialectReading(verb.score + clitic_score, prefix + verb.pieces + objects)

    def _hosted(self, word: str) -> Iterator[DialectReading]:
        """A function word with a pronoun."""
        for host, pronoun in self._cut_end(word, "pronoun"):
            if pronoun and fold(host) in self.hosts:
                pieces = [Piece(host, self.hosts[fold(host)]), *pronoun]
                yield DialectReading(FUNCTION_WORD + _CLITIC, pieces)

    def _negated(self, word: str) -> Iterator[DialectReading]:
        for rest, before in self._cut_start(word, "negation"):
            negates_alone = bool(before) and before[0].letters not in ONLY_WITH_SECOND_HALF
            for core, after in self._cut_end(rest, "after negated"):
                if len(core) < 2 or not (after or negates_alone):
                    continue
                negation_score = _DIALECT_CLITIC if before and after else _HALF_NEGATED
                for reading in (*self._verbs(core), *self._hosted(core)):
                    yield DialectReading(reading.score + negation_score, before + reading.pieces + after)

    def _nouns_after_clitic(self, word: str) -> Iterator[DialectReading]:
        for rest, before in self._cut_start(word, "before noun"):
            if not before:
                continue
            (clitic,) = before
            if rest.startswith(ARTICLE) and len(rest) > 3:
                score = max(self.familiarity(rest), _GUESSED) + _DIALECT_CLITIC
            elif len(rest) > 1 and clitic.letters not in ONLY_BEFORE_ARTICLE:
                nouns = [analysis for analysis in candidates(rest) if analysis.tag.startswith("NN")]
                score = _best_score(nouns) + _BARE_NOUN / len(clitic.letters)
            else:
                continue
            yield DialectReading(score, [clitic, Piece(rest, None)])

    def _respelt_nouns(self, word: str) -> Iterator[DialectReading]:
        """A noun whose letters or pronoun may be the dialect's."""
        for stem, pronoun in self._cut_end(word, "pronoun"):
            ending = "".join(piece.standard or "" for piece in pronoun)
            if len(stem) < 2 or ending in VERB_ONLY_PRONOUNS:
                continue
            tag = "NN+PRO" if pronoun else "NN"
            for spelling in (stem, *self.respellings(stem)):
                nouns = [analysis for analysis in candidates(spelling + ending) if analysis.tag == tag]
                score = _best_score(nouns)
                if spelling != stem:
                    score += _RESPELT
                yield DialectReading(score + _MISSPELT, [Piece(stem, spelling), *pronoun])

    def _listed(self, word: str, after_prefix: bool) -> Iterator[DialectReading]:
        if word in self.words:
            score = FUNCTION_WORD if after_prefix else LISTED
            yield DialectReading(score, [Piece(word, self.words[word])])
            return
        folded = fold(word)
        standard = self.lax_words.get(_DOUBLED.sub(r"\1", folded)) or self.lax_words.get(folded)
        if standard:
            yield DialectReading(_LAXLY_LISTED, [Piece(word, standard)])

    def readings(self, word: str) -> Iterator[DialectReading]:
        """Of readings with the same score, the earlier wins."""
        yield DialectReading(self.familiarity(word) + _DIALECT_CLITIC, [Piece(word, None)])
        prefixes = [prefix for prefix in STANDARD_PREFIXES if word.startswith(prefix) and len(word) > len(prefix) + 1]
        for prefix in ("", *prefixes):
            rest = word.removeprefix(prefix)
            found = [*self._nouns_after_clitic(rest), *self._respelt_nouns(rest), *self._listed(rest, bool(prefix))]
            if not prefix or prefix in CONJUNCTIONS:
                found += [*self._verbs(rest), *self._hosted(rest), *self._negated(rest)]
            clitics = [Piece(letter, letter) for letter in prefix]
            for reading in found:
                yield DialectReading(reading.score + _CLITIC * len(clitics), clitics + reading.pieces)

    def _as_imperfect(self, word: str) -> list[Piece]:
        """The best reading of a word as an imperfect verb, if it has one."""
        if not word or word[0] not in IMPERFECT_STARTS:
            return []
        best = max(self._verbs(word), key=attrgetter("score"), default=None)
        return best.pieces if best else []

    def _pieces(self, word: str) -> list[Piece]:
        """The best reading of a word in standard letters."""
        pieces = max(self.readings(word), key=attrgetter("score")).pieces
        standard = "".join(piece.standard or "" for piece in pieces)
        has_dative = any(piece.standard == DATIVE for piece in pieces[1:])
        if standard == word and not has_dative:
            return [Piece(word, None)]
        return pieces
