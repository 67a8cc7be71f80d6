"""Affixes that Buckwalter's tables, made for newspapers, leave out. Each borrows a listed affix's category."""

from collections.abc import Iterator, Sequence

from .tables import Morpheme

IMPERATIVE = "IMPERATIVE"
ENERGETIC = "IVSUFF_ENERGETIC"

_VERBAL_PARTICLES = {"FUT", "SUBJUNC"}
_NEVER_AFTER_QUESTION = _VERBAL_PARTICLES | {"DET", "EMPHATIC_PARTICLE", "RESULT_CLAUSE_PARTICLE"}


def _like(model: Morpheme, vowelled: str, spelling: str, tags: Sequence[str], gloss: str) -> Morpheme:
    return Morpheme(spelling, vowelled, model.category, gloss, tuple(tags), classical=True)


def _question(prefix: Morpheme) -> Morpheme:
    """The prefix after the interrogative أ."""
    tags = ("INTERROG_PART", *prefix.tags)
    return _like(prefix, f">a{prefix.vowelled}", f">{prefix.spelling}", tags, f"is it that + {prefix.gloss}")


def _emphatic_and_imperative(prefix: Morpheme) -> Iterator[Morpheme]:
    """From a prefix of the imperfect, which is a person's letter and may have a conjunction before it."""
    *conjunction_tags, person = prefix.tags
    length = len(conjunction_tags)  # a conjunction is one letter and its vowel
    conjunction = prefix.spelling[:length]
    vowelled_conjunction = prefix.vowelled[: 2 * length]
    vowelled_person = prefix.vowelled[2 * length :]

    yield _like(
        prefix,
        vowelled=f"{vowelled_conjunction}la{vowelled_person}",
        spelling=f"{conjunction}l{prefix.spelling[length:]}",
        tags=(*conjunction_tags, "EMPHATIC_PARTICLE", person),
        gloss=f"indeed + {prefix.gloss}",
    )
    if not person.startswith("IV2"):
        return
    alef = "A" if vowelled_person == "ta" else ">a"
    for start in ("", alef):
        yield _like(
            prefix,
            vowelled=vowelled_conjunction + start,
            spelling=conjunction + start[:1],
            tags=(*conjunction_tags, IMPERATIVE, person),
            gloss="and + you" if conjunction_tags else "you",
        )


def prefixes(listed: Sequence[Morpheme]) -> Iterator[Morpheme]:
    for prefix in listed:
        if _NEVER_AFTER_QUESTION.isdisjoint(prefix.tags):
            yield _question(prefix)
        is_imperfect = bool(prefix.tags) and prefix.tags[-1].startswith("IV")
        if is_imperfect and _VERBAL_PARTICLES.isdisjoint(prefix.tags):
            yield from _emphatic_and_imperative(prefix)


def suffixes(listed: Sequence[Morpheme]) -> Iterator[Morpheme]:
    """The energetic ن, which stands where the feminine plural's does but with any person."""
    for suffix in listed:
        is_object = suffix.category == "IVSuff-h"
        is_empty = not suffix.spelling and suffix.category == "Suff-0"
        if is_object or is_empty:
            tags = (ENERGETIC, *suffix.tags)
            yield _like(suffix, f"an~a{suffix.vowelled}", f"n{suffix.spelling}", tags, suffix.gloss)


def allows(prefix: Morpheme, category: str, stem_tags: tuple[str, ...], suffix: Morpheme) -> bool:
    """Whether the affixes may stand around a stem, in the respects that borrowed categories miss."""
    if ENERGETIC in suffix.tags and stem_tags != ("VERB_IMPERFECT",):
        return False
    if IMPERATIVE not in prefix.tags:
        return True
    is_indicative = any(tag.endswith("MOOD:I") for tag in suffix.tags)
    return "Pass" not in category and not is_indicative


def can_start(prefix: Morpheme, stem: Morpheme) -> bool:
    """An imperative has an alef only before two consonants."""
    if IMPERATIVE not in prefix.tags:
        return True
    if prefix.spelling.endswith(">"):  # form IV always has its hamza
        return True
    needs_alef = stem.vowelled[1:2] == "o"
    has_alef = prefix.spelling.endswith("A")
    return needs_alef == has_alef
