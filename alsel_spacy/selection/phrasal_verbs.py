"""Find English verbs with their particles, as in "give up", "turn the heating off" and "make sure"."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy

from ..bitext.encoding import EncodedText, TokenType
from ..lexicon.matcher import Match
from ..lexicon.token_roles import PARTICLES, PREPOSITIONS_LIKE_PARTICLES

TermsIn = Callable[[EncodedText, int], list[Match[str]]]

_IN_OBJECT = ("PRON", "DET", "NUM", "ADJ", "NOUN", "PROPN")
_LONGEST_OBJECT = 4
_LIGHT_VERBS = ("make", "take", "give", "get", "have", "keep")
_TIME_WORDS = ("today", "tonight", "tomorrow", "yesterday", "now", "again", "every", "last", "next", "when")


class PhrasalVerb(NamedTuple):
    verb: int
    is_parted: bool
    translation: str


def _may_be_particle(token: TokenType) -> bool:
    return token.key in (*PARTICLES, *PREPOSITIONS_LIKE_PARTICLES) and token.pos in ("ADP", "ADV", "PART")


def _is_preposition(word: TokenType, following: TokenType) -> bool:
    """As in "put the book on the table" and "give discounts up to half"."""
    if following.text.lower() in _TIME_WORDS:
        return False
    if word.key in PREPOSITIONS_LIKE_PARTICLES:
        return following.pos not in ("PUNCT", "CCONJ", "SCONJ", "ADP")
    return following.key in ("of", "to", "from") or following.pos in ("DET", "PRON")


def _verb_of(source: EncodedText, particle: int) -> int | None:
    sentence = source.sentence_around(particle)
    earlier = range(particle - 1, max(sentence.start, particle - _LONGEST_OBJECT - 1) - 1, -1)
    verb = next((n for n in earlier if source.types[source.ids[n]].pos not in _IN_OBJECT), None)
    if verb is None or source.types[source.ids[verb]].pos != "VERB":
        return None
    has_object = verb < particle - 1
    if has_object and particle + 1 < sentence.stop and _is_preposition(*source.types_of(particle, particle + 2)):
        return None
    return verb


def _light_verbs(source: EncodedText, terms_in: TermsIn) -> Iterator[PhrasalVerb]:
    """Those that have a translation of one word together with the next, which then serves as their particle."""
    is_light = source.column(lambda token: token.key in _LIGHT_VERBS and token.pos == "VERB", "bool")
    for verb in numpy.flatnonzero(is_light).tolist():
        end = source.sentence_around(verb).stop
        following = source.types_of(verb + 1, min(verb + 3, end))
        # "Give birth certificates" has no "give birth".
        if not following or [token.pos for token in following] == ["NOUN", "NOUN"]:
            continue
        for term in terms_in(source.select([numpy.array([verb, verb + 1])]), 0):
            if " " not in term.value:
                yield PhrasalVerb(verb, False, term.value)


def phrasal_verbs(source: EncodedText, terms_in: TermsIn) -> Iterator[PhrasalVerb]:
    """Those that are known terms."""
    yield from _light_verbs(source, terms_in)
    for particle in numpy.flatnonzero(source.column(_may_be_particle, "bool")).tolist():
        verb = _verb_of(source, particle)
        if verb is not None:
            for term in terms_in(source.select([numpy.array([verb, particle])]), 0):
                yield PhrasalVerb(verb, particle > verb + 1, term.value)
