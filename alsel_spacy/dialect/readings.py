"""Read a dialect word as standard Arabic, piece by piece, where that is likelier than reading it as it stands."""

import re
from collections.abc import Iterable, Iterator
from math import log1p
from typing import NamedTuple

from ..ml.caching import Memo
from ..morphology.analyzer import MISSPELT, Analysis, candidates
from ..morphology.lemma_counts import lemma_count
from ..text.spelling import fold
from .lexicon import ROLES, Row

# Scores are logs of a lemma's count, plus these.
UNKNOWN, FUNCTION_WORD, LISTED = -10.0, 6.0, 9.0
_LAXLY_LISTED, _GUESSED_VERB, _RESPELT, _MISSPELT = 1.0, -5.0, -2.5, -1.0
# What a dialect's own clitic adds, and what any other that is cut off costs.
_DIALECT_CLITIC, _CLITIC = 0.5, -1.5
# Levantine may drop the ي of "he" after ب, but the first person is likelier.
_DROPPED_YA, _DROPPED_ALEF = -3.0, -1.0
# Many words only start like the future, a half of a negation, or a preposition with no article after it.
_FUTURE, _HALF_NEGATED, _BARE_NOUN = -1.0, -2.5, -2.5
_PREFIXES = "و", "ف", "ب", "ل", "وب", "ول"
_DOUBLED = re.compile(r"([اوي])\1")
_IMPERFECT = re.compile("[يتن]...*")


class Piece(NamedTuple):
    """`standard` is None where the letters are standard as they are, and empty where nothing stands for them.

    `pos` is set where the reading settles it.
    """

    letters: str
    standard: str | None
    pos: str = ""


Reading = tuple[float, list[Piece]]


def _is_verb(analysis: Analysis, imperfect: bool) -> bool:
    """The dialects have no passive of this kind."""
    fits = "VERB_IMPERFECT" in analysis.stem.tags and not analysis.classical and "Pass" not in analysis.stem.category
    return analysis.tag == "VV" and (fits or not imperfect)


class Reader:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.roles = {role: list[Piece]() for role in ROLES}
        self.words: dict[str, str] = {}
        for written, standard, role in rows:
            self.roles[role].append(Piece(written, standard, "PART" if role == "negation" else ""))
            if role == "word":
                self.words.setdefault(written, standard)
        self.hosts = {fold(p.letters): p.standard for p in reversed(self.roles["host"])}
        self.lax_words = {fold(p.letters): p.standard for p in reversed(self.roles["word"])}
        self.particles = {piece.letters: piece.standard for piece in self.roles["particle"]}
        self.pieces, self.as_imperfect = Memo(self._pieces), Memo(self._as_imperfect)

    def _score(self, analyses: Iterable[Analysis]) -> float:
        def score(a: Analysis) -> float:
            known = min(log1p(lemma_count(a)), FUNCTION_WORD)
            return known + _MISSPELT * (a.lapse == MISSPELT) + _CLITIC * (a.tag.count("+") + a.classical)

        return max(map(score, analyses), default=UNKNOWN)

    def familiarity(self, word: str) -> float:
        return self._score(candidates(word))

    def respellings(self, word: str) -> Iterator[str]:
        """With one of the dialect's sounds or endings put back."""
        for letters, standard, _ in self.roles["ending"]:
            if word.endswith(letters):
                yield f"{word.removesuffix(letters)}{standard}"
        for letters, standard, _ in self.roles["letter"]:
            for match in re.finditer(letters, word):
                yield f"{word[: match.start()]}{standard}{word[match.end() :]}"

    def _before(self, word: str, role: str) -> Iterator[tuple[str, list[Piece]]]:
        yield word, []
        yield from ((word[len(p.letters) :], [p]) for p in self.roles[role] if word.startswith(p.letters))

    def _after(self, word: str, role: str) -> Iterator[tuple[str, list[Piece]]]:
        yield word, []
        for letters, standard, _ in self.roles[role]:
            if fold(word).endswith(fold(letters)) and word[-1] != "ة":
                yield word[: -len(letters)], [Piece(word[-len(letters) :], standard)]

    def _objects(self, word: str) -> Iterator[tuple[str, list[Piece]]]:
        """A verb may end in an object, and then in ل with another."""
        for rest, last in self._after(word, "pronoun"):
            yield rest, last
            for host, dative in self._after(rest, "dative") if last else ():
                if dative:
                    yield from ((verb, first + dative + last) for verb, first in self._after(host, "pronoun"))

    def _verb(self, letters: str, prefix: list[Piece]) -> Iterator[Reading]:
        forms = [letters, *([f"أ{letters.removeprefix('ا')}", f"ي{letters}"] if prefix else [])]
        if prefix and prefix[0].letters == "م":  # which stands for ب only before ن
            forms = forms[: letters.startswith("ن")]
        for form in () if letters.startswith("ال") else forms:
            dropped = 0 if form == letters else _DROPPED_YA if form[0] == "ي" else _DROPPED_ALEF
            for spelt in (form, *self.respellings(form)):
                found = [a for a in candidates(spelt) if _is_verb(a, imperfect=bool(prefix))]
                changed = dropped + (0 if spelt in (form, f"{form}ا") else _RESPELT)
                if found:
                    yield self._score(found) + changed, [Piece(letters, spelt, "VERB")]
        if prefix and forms and _IMPERFECT.fullmatch(letters):
            yield _GUESSED_VERB, [Piece(letters, letters, "VERB")]

    def _verbs(self, word: str) -> Iterator[Reading]:
        for rest, prefix in self._before(word, "before verb"):
            for letters, objects in self._objects(rest):
                bonus = sum(_FUTURE if p.standard else _DIALECT_CLITIC for p in prefix) + _CLITIC * len(objects)
                for score, verb in self._verb(letters, prefix) if len(letters) > 1 else ():
                    yield score + bonus, prefix + verb + objects

    def _hosted(self, word: str) -> Iterator[Reading]:
        for host, pronoun in self._after(word, "pronoun"):
            if pronoun and fold(host) in self.hosts:
                yield FUNCTION_WORD + _CLITIC, [Piece(host, self.hosts[fold(host)]), *pronoun]

    def _negated(self, word: str) -> Iterator[Reading]:
        for rest, before in self._before(word, "negation"):
            for core, after in self._after(rest, "after negated"):
                if len(core) > 1 and (after or (before and before[0].letters != "م")):
                    for score, pieces in (*self._verbs(core), *self._hosted(core)):
                        yield score + (_DIALECT_CLITIC if before and after else _HALF_NEGATED), before + pieces + after

    def _nouns(self, word: str) -> Iterator[Reading]:
        for rest, before in self._before(word, "before noun"):
            definite = rest.startswith("ال") and len(rest) > 3
            if before and definite:
                yield max(self.familiarity(rest), _GUESSED_VERB) + _DIALECT_CLITIC, [*before, Piece(rest, None)]
            elif before and len(rest) > 1 and before[0].letters not in "هف":
                nouns = (a for a in candidates(rest) if a.tag.startswith("NN"))
                yield self._score(nouns) + _BARE_NOUN / len(before[0].letters), [*before, Piece(rest, None)]
        for stem, pronoun in self._after(word, "pronoun"):
            ending = "".join(piece.standard or "" for piece in pronoun)
            for spelt in (stem, *self.respellings(stem)) if len(stem) > 1 and ending != "ني" else ():
                found = (a for a in candidates(spelt + ending) if a.tag == ("NN+PRO" if pronoun else "NN"))
                yield self._score(found) + _RESPELT * (spelt != stem) + _MISSPELT, [Piece(stem, spelt), *pronoun]

    def _readings(self, word: str) -> Iterator[Reading]:
        yield self.familiarity(word) + _DIALECT_CLITIC, [Piece(word, None)]
        for prefix in ["", *(x for x in _PREFIXES if word.startswith(x) and len(word) > len(x) + 1)]:
            rest, before = word[len(prefix) :], [Piece(letter, letter) for letter in prefix]
            found = list(self._nouns(rest))
            if rest in self.words:
                found.append((FUNCTION_WORD if prefix else LISTED, [Piece(rest, self.words[rest])]))
            elif lax := self.lax_words.get(_DOUBLED.sub(r"\1", fold(rest))) or self.lax_words.get(fold(rest)):
                found.append((_LAXLY_LISTED, [Piece(rest, lax)]))
            if prefix in ("", "و", "ف"):
                found += [*self._verbs(rest), *self._hosted(rest), *self._negated(rest)]
            yield from ((score + _CLITIC * len(prefix), before + pieces) for score, pieces in found)

    def _as_imperfect(self, word: str) -> list[Piece]:
        """The best reading of a word as an imperfect verb, if it has one."""
        readings = (x for x in self._verbs(word) if word[0] in "بميتناأ")
        return max(readings, key=lambda reading: reading[0], default=(0, list[Piece]()))[1]

    def _pieces(self, word: str) -> list[Piece]:
        """The best reading of a word in standard letters."""
        pieces = max(self._readings(word), key=lambda reading: reading[0])[1]
        dative = any(piece.standard == "ل" for piece in pieces[1:])
        unchanged = "".join(piece.standard or "" for piece in pieces) == word and not dative
        return [Piece(word, None)] if unchanged else pieces
