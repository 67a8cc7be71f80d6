"""The pattern (وزن) of a lemma with a known root. It is the sound root's, so قال is فَعَلَ and مدير is مُفْعِل."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from operator import eq
from typing import NamedTuple

from ...ml.caching import cached_large
from ...text.spelling import normalize, vowelled
from ..patterns import NOUN, VERB
from .sounds import HAMZA, SHORT_VOWELS, WEAK, changed, changes_for, root_sounds, sounds_of, spelling_of
from .tables import rows

FEMININE = "ap"
RELATIVE = "iyy"
ABSTRACT = "iyyap"

_ADVERBIAL = "F"
_TABLES = {NOUN: "noun_patterns", VERB: "verb_patterns"}
# What may follow a noun's stem, as it is written after the pattern. The first that fits wins.
_ENDINGS = {
    ABSTRACT: "ِيَّة",
    "iyyAt": "ِيَّات",
    RELATIVE: "ِيّ",
    FEMININE: "َة",
    "": "",
    "At": "َات",
    "uwn": "ُون",
    _ADVERBIAL: "",
}
# The same, where a lemma may lack its marks.
_UNMARKED_ENDINGS = {RELATIVE: "i?yy?", ABSTRACT: "i?yy?ap", "iyyAt": "i?yy?At", "uwn": "u?wn"}
_PREFIXES = {"": "", "Al": "", "lA": "لَا"}
_LONG_ROOT = 4
_NO_PATTERN = "-"
# ف, ع and ل, the letters that may be added to a root, which spell سألتمونيها, and the vowels.
_PATTERN_SOUNDS = re.compile("[fEls'tmwnyhApaiu]+")


class Template(NamedTuple):
    """A row of a table of patterns. `sounds` has a digit for each radical."""

    written: str
    sounds: str
    classes: tuple[str, ...]


class Weight(NamedTuple):
    """A lemma's whole pattern. `classes` are its template's, and `ending` is in sounds."""

    pattern: str
    classes: tuple[str, ...] = ()
    ending: str = ""


class _Parts(NamedTuple):
    prefix: str
    stem: str
    ending: str


@cache
def _templates(kind: str) -> list[Template]:
    templates = []
    for written, sounds, *classes in rows(_TABLES[kind]):
        templates.append(Template(vowelled(written), sounds, tuple(classes)))
    return templates


def _without_last_vowel(lemma: str) -> str:
    return sounds_of(lemma).rstrip(SHORT_VOWELS)


@cache
def _irregular() -> dict[tuple[str, str], tuple[Weight, ...]]:
    """By a lemma's sounds and kind. A pattern has the classes that it has in its table."""
    found: dict[tuple[str, str], tuple[Weight, ...]] = {}
    for lemma, kind, pattern in rows("irregular_patterns"):
        classes = {template.written: template.classes for template in _templates(kind)}
        ending = next(filter(sounds_of(pattern).endswith, _ENDINGS))
        weight = Weight(vowelled(pattern), classes.get(vowelled(pattern), ()), ending)
        found[_without_last_vowel(lemma), kind] = () if pattern == _NO_PATTERN else (weight,)
    return found


@cache
def _shapes(kind: str, changes: tuple[int, ...], is_long: bool) -> list[tuple[str, Template]]:
    """Each form that each pattern may take with one kind of root."""
    shapes = []
    for template in _templates(kind):
        if ("4" in template.sounds) == is_long:
            shapes += [(shape, template) for shape in changed(template.sounds, changes)]
    return shapes


def _words(root: str, kind: str) -> list[tuple[str, Template]]:
    """Every stem that the patterns make of a root. Its و may be written ي, and its ي may be written و."""
    shapes = _shapes(kind, changes_for(root), len(root) == _LONG_ROOT)
    letters = [WEAK if radical in WEAK else radical for radical in root]
    fillings = [str.maketrans("1234"[: len(root)], "".join(radicals)) for radicals in product(*letters)]
    return [(shape.translate(filling), template) for shape, template in shapes for filling in fillings]


def _stems_before(ending: str, stem: str) -> list[str]:
    """The stem on its own. Before ي, the ends of مَعْنَى, تَنْمِيَة and سَمَاء become و."""
    if ending.startswith(RELATIVE) and stem.endswith("Aw"):
        return [stem, stem[:-1] + HAMZA, stem[:-1]]
    if ending.startswith(RELATIVE) and stem.endswith("aw"):
        return [stem, stem[:-2] + "A", stem[:-2] + "iy", stem[:-2]]
    if ending == _ADVERBIAL:
        return [stem, stem + "A"]  # عَصًا only looks like an adverb
    return [stem]


def _cuts(sounds: str, kind: str, spellings: dict[str, str]) -> Iterator[_Parts]:
    """Each way to take a prefix and an ending off a lemma. `spellings` has other ways to write an ending."""
    if kind == VERB:
        yield _Parts("", sounds, "")
        return
    for prefix, ending in product(_PREFIXES, _ENDINGS):
        typed = spellings.get(ending, ending)
        if match := re.fullmatch(f"{prefix}(.+?){typed}", sounds):
            stem = match[1]
            yield from (_Parts(prefix, alone, ending) for alone in _stems_before(ending, stem))
    if sounds.endswith("Ap"):
        yield _Parts("", sounds.removesuffix("p"), FEMININE)


def _weight(written: str, classes: tuple[str, ...], parts: _Parts) -> Weight:
    pattern = _PREFIXES[parts.prefix] + written + _ENDINGS[parts.ending]
    # An ending changes the alef of فُعْلَى.
    pattern = re.sub("ى\u064e(?=ة)", "ا", pattern)
    pattern = re.sub("ى(?=.)", "و", pattern)
    return Weight(vowelled(pattern), classes, parts.ending)


def _lacks_only_marks(stem: str, word: str) -> bool:
    """Whether `word` is `stem` with more short vowels, or more doubled letters."""
    rest = stem
    previous = ""
    for sound in word:
        if rest.startswith(sound):
            rest = rest[1:]
        elif sound not in SHORT_VOWELS and sound != previous:
            return False
        previous = sound
    return not rest


def _by_substitution(stem: str, root: str) -> str:
    """The pattern of a stem that no table has: ف, ع and ل in place of its radicals. A weak one may be lost."""
    exact = [re.escape(radical) for radical in root]
    weakened = [f"[{WEAK}A{HAMZA}]" if radical in WEAK + HAMZA else re.escape(radical) for radical in root]
    lost = [*weakened[:-1], weakened[-1] + "|$"]
    for radicals in (exact, weakened, lost):
        match = re.fullmatch("(.*)" + "(.*?)".join(f"({radical})" for radical in radicals) + "(.*)", stem)
        if match and _PATTERN_SOUNDS.fullmatch(pattern := _with_measure_letters(match)):
            return spelling_of(pattern)
    return ""


def _with_measure_letters(match: re.Match[str]) -> str:
    """The match's groups are what stands before the first radical, and then each radical and what follows it."""
    before, *rest = match.groups()
    sounds = before
    for letter, radical, following in zip("fEll", rest[::2], rest[1::2], strict=False):
        if radical == "A":
            sounds += "a" + letter + "a" * bool(following or letter == "E") + following
        elif radical:
            sounds += letter + following.replace(radical, letter)
    return sounds


def _fitting(
    cuts: list[_Parts], words: list[tuple[str, Template]], fits: Callable[[str, str], bool]
) -> tuple[Weight, ...]:
    found = []
    for parts in cuts:
        templates = [template for word, template in words if fits(parts.stem, word)]
        found += [_weight(template.written, template.classes, parts) for template in templates]
    return tuple(dict.fromkeys(found))


def _unlisted(cuts: list[_Parts], root: str, kind: str) -> tuple[Weight, ...]:
    last_vowel = "\u064e" if kind == VERB else ""
    for parts in sorted(cuts, key=lambda parts: len(parts.stem)):
        if written := _by_substitution(parts.stem, root):
            has_vowels = any(vowel in parts.stem + parts.ending for vowel in SHORT_VOWELS)
            return (_weight(written + last_vowel if has_vowels else normalize(written), (), parts),)
    return ()


@cached_large
def weights(lemma: str, root: str, kind: str) -> tuple[Weight, ...]:
    """The patterns that make a lemma of its root, the likeliest first. `kind` is `NOUN` or `VERB`.

    A lemma that lacks some or all of its marks gets the patterns that agree with those that it has.
    """
    radicals = root_sounds(root)
    if len(radicals) not in (3, _LONG_ROOT):
        return ()
    sounds = _without_last_vowel(lemma)
    if (sounds, kind) in _irregular():
        return _irregular()[sounds, kind]
    words = _words(radicals, kind)
    exact_cuts = list(_cuts(sounds, kind, {}))
    lax_cuts = list(_cuts(sounds, kind, _UNMARKED_ENDINGS))
    found = _fitting(exact_cuts, words, eq) or _fitting(lax_cuts, words, _lacks_only_marks)
    if not found and radicals[2:] in (HAMZA, radicals[1]):
        # Such a root may act as a weak one: بداية is from بدأ, and تصدي from صدد.
        found = _fitting(exact_cuts, _words(radicals[:2] + "y", kind), eq)
    return found or _unlisted(exact_cuts, radicals, kind)
