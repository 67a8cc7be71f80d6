"""The terms that the general lexicon vouches for. One aligned occurrence shows that a corpus uses such a term."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy

from ..bitext.encoding import TokenType
from ..text.spelling import fold, has_arabic
from ..util.state import State
from .citation import variant_key
from .phrases import hash_of
from .projection import Occurrences, Projector
from .token_roles import ARTICLE, role_of

# With less of a phrase's occurrences than this, a known translation must not pass for the usual one.
_MIN_SHARE = 0.25


class KnownTerm(NamedTuple):
    """`translations` has the text of each by its key."""

    headword: str
    translations: dict[str, str]


def phrase_key(tokens: Sequence[TokenType]) -> str:
    return " ".join(token.key for token in tokens if role_of(token) != ARTICLE)


def _less_number(phrase: str) -> str:
    """What stays the same when only the articles and the head's number change."""
    if has_arabic(phrase):
        return variant_key(phrase.partition(" ")[2] or phrase)
    return variant_key(phrase).removesuffix("s")


def as_listed(own: Sequence[str], known: Sequence[str]) -> list[str]:
    """A term and its translation with a dictionary's articles and number. The corpus keeps its words and spelling."""
    if list(map(_less_number, own)) != list(map(_less_number, known)):
        return list(own)
    pairs = zip(own, known, strict=True)
    return [ours if _letters(ours) == _letters(theirs) else theirs for ours, theirs in pairs]


def _letters(phrase: str) -> str:
    return fold(phrase).lower().replace("-", "").replace(" ", "")


class KnownTerms:
    """`state` has the fields of a KnownTerm for each phrase's key."""

    def __init__(self, state: State) -> None:
        self._terms = {key: KnownTerm(*fields) for key, fields in state.items()}

    def wording(self, source: Sequence[TokenType], target: Sequence[TokenType]) -> tuple[str, str] | None:
        """The two phrases as a dictionary cites them, if it has the one as a translation of the other."""
        term = self._terms.get(phrase_key(source))
        translation = term.translations.get(phrase_key(target)) if term else None
        return (term.headword, translation) if term and translation else None

    def _confirmed(self, projector: Projector, occurrences: Occurrences) -> list[Occurrences]:
        """Those with each known translation, the commonest first."""
        occurrences = occurrences.select(projector.is_consistent(occurrences))
        rows_by_wording = defaultdict(list)
        for row, (first, last, target_first, target_last) in enumerate(occurrences.head(occurrences.total)):
            source = projector.source.text.types_of(first, last + 1)
            target = projector.target.text.types_of(target_first, target_last + 1)
            if wording := self.wording(source, target):
                rows_by_wording[wording].append(row)
        return [
            occurrences.select(numpy.array(rows)) for rows in sorted(rows_by_wording.values(), key=len, reverse=True)
        ]

    def terms(self, projector: Projector, size: int, found: Collection[str]) -> Iterator[tuple[int, list[Occurrences]]]:
        """As `TermFinder.terms`, for the phrases that the corpus translates in a known way, less the keys `found`."""
        wanted = [hash_of(key.split(" ")) for key in self._terms if key.count(" ") == size - 1 and key not in found]
        if not wanted:
            return
        starts = projector.source.starts(size)
        hashes = projector.source.hashes(starts, size)
        is_wanted = numpy.isin(hashes, numpy.array(wanted, "uint64"))
        starts = starts[is_wanted]
        hashes = hashes[is_wanted]
        for phrase in numpy.unique(hashes):
            firsts = starts[hashes == phrase]
            translations = self._confirmed(projector, projector.project(firsts, size))
            if translations and translations[0].total >= _MIN_SHARE * len(firsts):
                yield len(firsts), translations
