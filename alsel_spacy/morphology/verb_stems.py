"""The stems with one spelling: those that are listed, and the verbs' that follow from listed ones by rule."""

import re
from itertools import filterfalse

from ..ml.caching import Memo
from ..text.buckwalter import letter_table
from .conjugation import corrected, derived_stems
from .frequencies import with_frequency
from .special_words import IRREGULAR_VERBS, VERBS_WITHOUT_DERIVED_STEMS
from .stems import Stems
from .tables import FOLD, Morpheme, headword, unvowelled

_LONGEST_VERB = 7
# What turns the folded letters of a derived stem back into those of an active one. Several may apply, in this order.
_UNDOINGS = [
    (re.compile(pattern), replacements)
    for pattern, replacements in (
        ("y$", ("",)),  # رُمِيَ
        ("(?<=.)y(?=.$)", ("A",)),  # قِيلَ
        ("(?<=.)A(?=.$)", ("w", "y", "}")),  # يُقَالُ, يُبَاعُ
        ("(?<=.)A$", ("}",)),  # يُنْشَأُ
        ("'(?=.)", ("}",)),  # يُسَاءَلُ
        ("(?<=^.)w(?=.)", ("A", "y", "")),  # قُوبِلَ, أُوقِظَ, أُوذِيَ
        ("^A&", ("A}",)),  # اُؤْتُمِنَ
        ("(?<=A)}", ("'",)),  # سُوئِلَ
        ("^A[}&]|[}&]", ("A",)),  # اِئْذَنْ, سُئِلَ, يُؤْخَذُ
        ("^Ay", ("w",)),  # أَيْقِظْ
        ("^A", ("", "&", "&A")),  # اُكْتُبْ, أَكِّدْ, آخِذْ
        ("^w", ("",)),  # يُوعَدُ
        ("^(?=(x\\*|kl|mr)$)", ("A",)),  # خُذْ
    )
]
# No undoing changes any other letter.
_WITHOUT_WEAK_LETTERS = letter_table(dropped="Awy'&}")
_ANY_UNDOING = re.compile("|".join(pattern.pattern for pattern, _ in _UNDOINGS))


def _irregular_stems() -> dict[str, list[Morpheme]]:
    found: dict[str, list[Morpheme]] = {}
    for verb in IRREGULAR_VERBS:
        for vowelled, category in verb.stems.items():
            tag = "VERB_IMPERATIVE" if category.startswith("CV") else "VERB_PERFECT"
            stem = Morpheme(unvowelled(vowelled), vowelled, category, verb.gloss, (tag,), verb.lemma, verb.root)
            found.setdefault(stem.spelling.translate(FOLD), []).append(stem)
    return found


_IRREGULAR_STEMS = _irregular_stems()


def _active_spellings(letters: str) -> list[str]:
    spellings = [letters]
    if not _ANY_UNDOING.search(letters):
        return spellings
    for pattern, replacements in _UNDOINGS:
        for spelling in spellings[:]:
            if pattern.search(spelling):
                for replacement in replacements:
                    spellings.append(pattern.sub(replacement, spelling))
    return spellings


def _is_superseded(stem: Morpheme) -> bool:
    """The tables list a few imperatives, often misspelt, and some forms of ليس as particles."""
    is_laysa = "NEG_PART" in stem.tags and stem.tags[-1].startswith("PVSUFF")
    return is_laysa or stem.category.startswith("CV")


def _identity(stem: Morpheme) -> tuple[str, str, str]:
    return stem.lemma, stem.spelling, stem.category


class VerbStems:
    """Adds to the listed stems. Spellings are in folded letters."""

    def __init__(self, stems: Stems) -> None:
        self._stems = stems
        # Dictionaries of strings, which the garbage collector ignores, unlike sets.
        self._verb_spellings = dict.fromkeys(stems.verb_spellings)
        self._skeletons = dict.fromkeys("\n".join(self._verb_spellings).translate(_WITHOUT_WEAK_LETTERS).split("\n"))
        # Both hold only spellings that are listed, so they cannot outgrow the lexicon.
        self._corrected: dict[str, tuple[Morpheme, ...]] = {}
        self._derived: dict[str, tuple[Morpheme, ...]] = {}
        self.with_derived = Memo(self._with_derived)

    def listed(self, letters: str) -> tuple[Morpheme, ...]:
        if letters in self._corrected:
            return self._corrected[letters]
        if letters not in self._stems:
            return ()
        kept = filterfalse(_is_superseded, self._stems[letters])
        self._corrected[letters] = tuple([with_frequency(corrected(stem)) for stem in kept])
        return self._corrected[letters]

    def _derived_from(self, active: str) -> tuple[Morpheme, ...]:
        """The stems that follow from those of one spelling."""
        if active not in self._derived:
            found: list[Morpheme] = []
            for source in self.listed(active):
                if headword(source.lemma) not in VERBS_WITHOUT_DERIVED_STEMS:
                    found += derived_stems(source)
            self._derived[active] = tuple(found)
        return self._derived[active]

    def _with_derived(self, letters: str) -> tuple[Morpheme, ...]:
        return self.listed(letters) + self._unlisted(letters)

    def _unlisted(self, letters: str) -> tuple[Morpheme, ...]:
        """The stems with these folded letters that are not listed."""
        if len(letters) > _LONGEST_VERB:
            return ()
        stems = list(_IRREGULAR_STEMS.get(letters, ()))
        if letters.translate(_WITHOUT_WEAK_LETTERS) in self._skeletons:
            for active in filter(self._verb_spellings.__contains__, _active_spellings(letters)):
                stems += [stem for stem in self._derived_from(active) if stem.spelling.translate(FOLD) == letters]
        if not stems:
            return ()
        listed = set(map(_identity, self.listed(letters)))
        return tuple(dict.fromkeys([with_frequency(stem) for stem in stems if _identity(stem) not in listed]))
