"""The stems with one spelling: those that are listed, and the verbs' that follow from listed ones by rule."""

import re

from ..ml.caching import Memo
from .conjugation import corrected, derived_stems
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
_WITHOUT_WEAK_LETTERS = str.maketrans("", "", "Awy'&}")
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
        for spelling in list(filter(pattern.search, spellings)):
            spellings += [pattern.sub(replacement, spelling) for replacement in replacements]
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
        self._spellings = stems.spellings
        self._skeletons = set("\n".join(stems.spellings).translate(_WITHOUT_WEAK_LETTERS).split("\n"))
        # Both hold only spellings that are listed, so they cannot outgrow the lexicon.
        self._corrected: dict[str, tuple[Morpheme, ...]] = {}
        self._derived: dict[str, dict[str, list[Morpheme]]] = {}
        self.with_derived = Memo(self._with_derived)

    def listed(self, letters: str) -> tuple[Morpheme, ...]:
        if letters not in self._spellings:
            return ()
        if letters not in self._corrected:
            stems = self._stems[letters]
            self._corrected[letters] = tuple(corrected(stem) for stem in stems if not _is_superseded(stem))
        return self._corrected[letters]

    def _derived_from(self, active: str) -> dict[str, list[Morpheme]]:
        """The stems that follow from those of one spelling, by their own spelling."""
        if active not in self._derived:
            found: dict[str, list[Morpheme]] = {}
            for source in self.listed(active):
                if headword(source.lemma) not in VERBS_WITHOUT_DERIVED_STEMS:
                    for stem in derived_stems(source):
                        found.setdefault(stem.spelling.translate(FOLD), []).append(stem)
            self._derived[active] = found
        return self._derived[active]

    def _with_derived(self, letters: str) -> tuple[Morpheme, ...]:
        return self.listed(letters) + self._unlisted(letters)

    def _unlisted(self, letters: str) -> tuple[Morpheme, ...]:
        """The stems with these folded letters that are not listed."""
        if len(letters) > _LONGEST_VERB:
            return ()
        stems = list(_IRREGULAR_STEMS.get(letters, ()))
        if letters.translate(_WITHOUT_WEAK_LETTERS) in self._skeletons:
            for active in filter(self._spellings.__contains__, _active_spellings(letters)):
                stems += self._derived_from(active).get(letters, ())
        if not stems:
            return ()
        listed = set(map(_identity, self.listed(letters)))
        return tuple(stem for stem in dict.fromkeys(stems) if _identity(stem) not in listed)
