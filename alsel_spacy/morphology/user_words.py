"""The user's own words: one more lexicon, whose readings outrank the others."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from ..ml.caching import Memo
from ..text.cuts import LISTED, Cut, Known, rules_around
from ..text.spelling import fold, normalize
from .affix_search import STANDARD
from .analyzer import candidates
from .clitics import VERBAL, Split, cut
from .inflection import ARTICLE, Inflection, noun_inflections, verb_inflections
from .lemma_counts import lemma_count
from .special_words import ME, MY, PRONOUNS

_NOMINAL = ("NOUN", "ADJ", "NUM", "X", "")
_QUESTION = "أ"
_CONJUNCTIONS = ("و", "ف")
_PREPOSITIONS = ("ب", "ل", "ك")
_FUTURE = "س"
_LAM = "ل"

_NO_HAMZA = str.maketrans("أإآ", "ااا")
_CONFUSED_ENDS = {"ة": "ه", "ى": "ي", "ي": "ى"}
# A lemma is common if the analyser's training data has it this many times.
_COMMON_COUNT = 3


class UserWord(NamedTuple):
    word: str
    pos: str = ""
    lemma: str = ""
    root: str = ""
    plural: str = ""


class _Form(NamedTuple):
    """One spelling of an inflection. `is_lax` says that its last letter is misspelt, as ه for ة."""

    entry: UserWord
    inflection: Inflection
    is_lax: bool = False


class _Reading(NamedTuple):
    split: Split
    form: _Form


def _proclitic_sequences() -> list[tuple[str, ...]]:
    """Every order in which proclitics may stand, the shortest first."""
    slots = product(("", _QUESTION), ("", *_CONJUNCTIONS), ("", *_PREPOSITIONS, _FUTURE))
    return sorted((tuple(filter(None, letters)) for letters in slots), key=len)


_PROCLITIC_SEQUENCES = _proclitic_sequences()


def _inflections(entry: UserWord) -> Iterator[Inflection]:
    word = normalize(entry.word)
    if entry.pos in VERBAL:
        yield from verb_inflections(word)
    elif entry.pos == "PROPN":
        # A name is definite as it is listed, so it takes no article and no pronoun.
        for inflection in noun_inflections(word, normalize(entry.plural), is_adjective=False):
            yield Inflection(inflection.free)
    elif entry.pos in _NOMINAL:
        for inflection in noun_inflections(word, normalize(entry.plural), is_adjective=entry.pos == "ADJ"):
            yield inflection
            yield Inflection(ARTICLE + inflection.free)
    else:
        yield Inflection(word, (word,))


def _takes(form: _Form, split: Split) -> bool:
    """Whether these clitics can stand on this kind of word."""
    last_proclitic = split.before[-1] if split.before else ""
    if form.entry.pos not in VERBAL:
        return last_proclitic != _FUTURE and ME not in split.after
    if last_proclitic in (_FUTURE, _LAM):
        return form.inflection.is_imperfect and MY not in split.after
    return last_proclitic not in _PREPOSITIONS and MY not in split.after


def _spellings_after(proclitics: tuple[str, ...], letters: str) -> list[str]:
    """What `letters` may stand for. After ل the article loses its alef, and its lam too before another."""
    if proclitics[-1:] == (_LAM,) and letters.startswith(_LAM):
        return [letters, "ا" + letters, ARTICLE + letters]
    return [letters]


def _is_another_word(letters: str, reading: _Reading) -> bool:
    """Whether a common word only looks like the reading: كريم is not ك and ريم."""
    entry = reading.form.entry
    listed = [normalize(entry.word), normalize(entry.plural)]
    if letters in listed:
        return False
    is_plural = bool(entry.plural) and listed[1] in reading.form.inflection.free
    listed_length = len(listed[1] if is_plural else listed[0])
    for analysis in candidates(letters):
        if analysis.lapse != STANDARD or analysis.classical or normalize(analysis.lemma) in listed:
            continue
        if "NN" not in analysis.tag and "VV" not in analysis.tag:  # a function word
            return True
        has_longer_stem = len(analysis.stem.spelling) > listed_length
        if (has_longer_stem or reading.form.is_lax) and lemma_count(analysis) >= _COMMON_COUNT:
            return True
    return False


class UserLexicon:
    """Every inflection of every entry is listed ahead, so that reading a word is only taking off its clitics."""

    def __init__(self, entries: Iterable[UserWord] = ()) -> None:
        # A later entry replaces an earlier one for the same word.
        self.entries = list({normalize(entry.word): entry for entry in entries}.values())
        self._free: dict[str, list[_Form]] = {}
        self._bound: dict[str, list[_Form]] = {}
        for entry in self.entries:
            for inflection in _inflections(entry):
                self._index(_Form(entry, inflection))
        self.cuts = Memo(self._cut)

    def _index(self, form: _Form) -> None:
        free = form.inflection.free
        for spelling in {free, free.translate(_NO_HAMZA)}:
            self._free.setdefault(spelling, []).append(form)
            if spelling[-1] in _CONFUSED_ENDS:
                lax = spelling[:-1] + _CONFUSED_ENDS[spelling[-1]]
                self._free.setdefault(lax, []).append(form._replace(is_lax=True))
        for bound in form.inflection.bound:
            for spelling in {bound, bound.translate(_NO_HAMZA)}:
                self._bound.setdefault(spelling, []).append(form)

    def _stem_readings(self, proclitics: tuple[str, ...], letters: str) -> Iterator[_Reading]:
        """The readings of what follows the proclitics."""
        before = tuple(map(fold, proclitics))
        for spelling in _spellings_after(proclitics, letters):
            for form in self._free.get(spelling, ()):
                yield _Reading(Split(before), form)
            for pronoun in (*PRONOUNS, ME, MY):
                if spelling.endswith(pronoun):
                    for form in self._bound.get(spelling.removesuffix(pronoun), ()):
                        yield _Reading(Split(before, (pronoun,)), form)

    def _readings(self, letters: str) -> Iterator[_Reading]:
        for proclitics in _PROCLITIC_SEQUENCES:
            prefix = "".join(proclitics)
            if letters.startswith(prefix):
                yield from self._stem_readings(proclitics, letters.removeprefix(prefix))

    def _best_reading(self, letters: str) -> _Reading | None:
        """Of those that are possible, the one that is rightly spelt and explains the most letters by its entry."""

        def rank(reading: _Reading) -> tuple[bool, int]:
            return reading.form.is_lax, -len(normalize(reading.form.entry.word))

        for reading in sorted(self._readings(letters), key=rank):
            if _takes(reading.form, reading.split) and not _is_another_word(letters, reading):
                return reading
        return None

    def _cut(self, word: str) -> Cut | None:
        """A listed word's clitics and stem, or None for any other word."""
        reading = self._best_reading(normalize(word))
        if reading is None:
            return None
        entry = reading.form.entry
        known = Known(pos=entry.pos, lemma=entry.lemma or normalize(entry.word), root=entry.root)
        pieces = cut(word, reading.split)
        if pieces is None:  # a ligature joins it to a clitic
            return Cut((word,), (LISTED,), ((0, known),))
        stem = len(reading.split.before)
        known = known._replace(form=reading.form.inflection.free)
        return Cut(tuple(pieces), rules_around(stem, len(pieces), LISTED), ((stem, known),))


def unsplit(listed: Cut) -> Cut:
    """A listed word as one token, with its clitics left on."""
    ((_, known),) = listed.known
    return Cut(("".join(listed.pieces),), (LISTED,), ((0, known._replace(form="")),))
