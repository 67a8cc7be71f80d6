"""Affixes that Buckwalter's tables, made for newspapers, leave out. Each borrows a listed affix's category."""

from collections.abc import Iterator, Sequence

from . import verb_endings
from .tables import Morpheme, unvowelled

ENERGETIC = "IVSUFF_ENERGETIC"

_VERBAL_PARTICLES = {"FUT", "SUBJUNC"}
_NEVER_AFTER_QUESTION = _VERBAL_PARTICLES | {"DET", "EMPHATIC_PARTICLE", "RESULT_CLAUSE_PARTICLE"}
# The suffixes of an imperfect that have no subject in them, and those that start with the plural's و.
_OBJECTS_ALONE = ("IVSuff-h", "IVSuff-k", "IVSuff-ny-nA")
_PLURALS = ("IVSuff-wA", "IVSuff-wh", "IVSuff-wk")
# Of the category of an energetic that has no subject in it. A listed category follows.
_ENERGETIC_START = "energetic+"
# The objects that another may follow: أعطنيه, أعطيتكه.
_FIRST_OBJECTS = ("DO:1S", "DO:1P", "DO:2MS", "DO:2FS", "DO:2MP")


def _like(model: Morpheme, vowelled: str, spelling: str, tags: Sequence[str], gloss: str) -> Morpheme:
    return Morpheme(spelling, vowelled, model.category, gloss, tuple(tags), classical=True)


def _question(prefix: Morpheme) -> Morpheme:
    """The prefix after the interrogative أ."""
    tags = ("INTERROG_PART", *prefix.tags)
    return _like(prefix, f">a{prefix.vowelled}", f">{prefix.spelling}", tags, f"is it that + {prefix.gloss}")


def _emphatic(prefix: Morpheme) -> Morpheme:
    """From a prefix of the imperfect, which is a person's letter and may have a conjunction before it."""
    *conjunction_tags, person = prefix.tags
    length = len(conjunction_tags)  # a conjunction is one letter and its vowel
    return _like(
        prefix,
        vowelled=f"{prefix.vowelled[: 2 * length]}la{prefix.vowelled[2 * length :]}",
        spelling=f"{prefix.spelling[:length]}l{prefix.spelling[length:]}",
        tags=(*conjunction_tags, "EMPHATIC_PARTICLE", person),
        gloss=f"indeed + {prefix.gloss}",
    )


def prefixes(listed: Sequence[Morpheme]) -> Iterator[Morpheme]:
    for prefix in listed:
        if _NEVER_AFTER_QUESTION.isdisjoint(prefix.tags):
            yield _question(prefix)
        is_imperfect = bool(prefix.tags) and prefix.tags[-1].startswith("IV")
        if is_imperfect and _VERBAL_PARTICLES.isdisjoint(prefix.tags):
            yield _emphatic(prefix)


def _energetic(suffix: Morpheme) -> Iterator[Morpheme]:
    """The energetic ن, which takes the place of the plural's و: يَكْتُبَنَّ, يَكْتُبُنَّ."""
    if suffix.category in _OBJECTS_ALONE or (suffix.category == "Suff-0" and not suffix.spelling):
        vowelled = f"an~a{suffix.vowelled}"
        category = _ENERGETIC_START + suffix.category
    elif suffix.category in _PLURALS:
        vowelled = "un~a" + suffix.vowelled.removeprefix("uw").removeprefix("A")
        category = suffix.category
    else:
        return
    energetic = _like(suffix, vowelled, unvowelled(vowelled), (ENERGETIC, *suffix.tags), suffix.gloss)
    yield energetic._replace(category=category)


def _with_second_object(suffix: Morpheme) -> Iterator[Morpheme]:
    if not suffix.tags or not suffix.tags[-1].endswith(_FIRST_OBJECTS):
        return
    first = suffix.vowelled + "uw" if suffix.vowelled.endswith("kum") else suffix.vowelled
    kind = suffix.tags[-1].partition(":")[0]
    for pronoun in verb_endings.THIRD_PERSON_OBJECTS[:2]:  # the second object is a thing
        vowelled = first + pronoun.vowelled
        tags = (*suffix.tags, f"{kind}:{pronoun.person}")
        yield _like(suffix, vowelled, unvowelled(vowelled), tags, f"{suffix.gloss} + {pronoun.gloss}")


def suffixes(listed: Sequence[Morpheme]) -> Iterator[Morpheme]:
    for suffix in listed:
        yield from _energetic(suffix)
        yield from _with_second_object(suffix)


def stem_categories(prefix: str, suffix: str) -> frozenset[str]:
    """The categories of stem that may stand between two categories of affix, listed or not."""
    listed_suffix = suffix.removeprefix(_ENERGETIC_START)
    categories = verb_endings.stem_categories(prefix, listed_suffix)
    if not categories or suffix == listed_suffix:
        return categories
    if not prefix.startswith("IV"):
        return frozenset()
    # The energetic has the stem of the dual: يَقُولَنَّ, يَنْسَيَنَّ.
    dual_prefix = "IVPref-hmA-yu" if prefix.endswith("u") else "IVPref-hmA-ya"
    dual_suffix = "IVSuff-A" if listed_suffix == "Suff-0" else "IVSuff-Ah"
    return verb_endings.stem_categories(dual_prefix, dual_suffix)
