"""Affixes that Buckwalter's tables, made for newspapers, leave out. Each borrows a listed affix's category."""

from collections.abc import Iterator, Sequence

from .tables import Morpheme

IMPERATIVE = "IMPERATIVE"


def _like(model: Morpheme, vowelled: str, spelling: str, tags: Sequence[str], gloss: str) -> Morpheme:
    return Morpheme(spelling, vowelled, model.category, gloss, tuple(tags), classical=True)


def prefixes(listed: Sequence[Morpheme]) -> Iterator[Morpheme]:
    for p in listed:
        if not {"FUT", "SUBJUNC", "DET", "EMPHATIC_PARTICLE", "RESULT_CLAUSE_PARTICLE"} & set(p.tags):
            yield _like(p, f">a{p.vowelled}", f">{p.spelling}", ("INTERROG_PART", *p.tags), f"is it that + {p.gloss}")
        if not (p.tags and p.tags[-1].startswith("IV")) or {"FUT", "SUBJUNC"} & set(p.tags):
            continue
        n = len(p.tags) - 1  # the conjunction, if there is one
        vowelled, spelling, before = p.vowelled[: 2 * n], p.spelling[:n], p.tags[:n]
        rest, person = p.vowelled[2 * n :], p.tags[-1]
        tags = (*before, "EMPHATIC_PARTICLE", person)
        yield _like(p, f"{vowelled}la{rest}", f"{spelling}l{p.spelling[n:]}", tags, f"indeed + {p.gloss}")
        if person.startswith("IV2"):
            for start in ("", "A") if rest == "ta" else ("", ">a"):
                tags = (*before, IMPERATIVE, person)
                yield _like(p, vowelled + start, spelling + start[:1], tags, "and + you" if n else "you")


def suffixes(listed: Sequence[Morpheme]) -> Iterator[Morpheme]:
    """The energetic ن, which stands where the feminine plural's does but with any person."""
    for s in listed:
        if s.category == "IVSuff-h" or (not s.spelling and s.category == "Suff-0"):
            yield _like(s, f"an~a{s.vowelled}", f"n{s.spelling}", ("IVSUFF_ENERGETIC", *s.tags), s.gloss)


def allows(prefix: Morpheme, category: str, stem_tags: tuple[str, ...], suffix: Morpheme) -> bool:
    """What the borrowed categories do not check."""
    if "IVSUFF_ENERGETIC" in suffix.tags and stem_tags != ("VERB_IMPERFECT",):
        return False
    if IMPERATIVE not in prefix.tags:
        return True
    return "Pass" not in category and not any(tag.endswith("MOOD:I") for tag in suffix.tags)


def can_start(prefix: Morpheme, stem: Morpheme) -> bool:
    """An imperative has an alef only before two consonants."""
    if IMPERATIVE not in prefix.tags:
        return True
    needs_alef = stem.vowelled[1:2] == "o"
    return needs_alef == (prefix.spelling[-1:] == "A") or prefix.spelling[-1:] == ">"
