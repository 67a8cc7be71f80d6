"""Withdraw the choices that would be only a piece of what a word means where it stands."""

from collections.abc import Container, Iterable

import numpy

from ..bitext.encoding import EncodedText
from ..lexicon.matcher import Match
from ..lexicon.overruling import Proposals
from ..lexicon.token_roles import HYPHEN, role_of
from ..morphology.verbal_nouns import verb_of
from ..text.spelling import fold
from .model import Choices
from .phrasal_verbs import PhrasalVerb

_NEGATIVE_PREFIXES = ("non", "anti", "un")
# A term has a word in some form if it has so many of its first letters.
_SHARED_LETTERS = 3


def heed_particles(choices: Choices, verbs: Iterable[PhrasalVerb], own_origins: Container[str]) -> None:
    """A verb has no other translation than the one that it has with its particle.

    A corpus that parts the two has no term for them, so its own usage, which has one of `own_origins`, stands.
    """
    for verb, is_parted, translation in verbs:
        if verb not in choices.origins or (is_parted and choices.origins[verb] in own_origins):
            continue
        chosen, _ = choices.candidates[verb][0]
        if fold(chosen) != fold(translation):
            del choices.origins[verb]


def _withdraw_if_lacking(choices: Choices | Proposals, token: int, translation: str) -> None:
    """If the translation of the phrase around the token lacks the token's own."""
    chosen, _ = choices.candidates[token][0]
    if fold(chosen.lower())[:_SHARED_LETTERS] not in fold(translation.lower()):
        del choices.origins[token]


def heed_terms(proposals: Proposals) -> None:
    """Inside a term, context gives a word no unusual sense that the term's translation lacks."""
    for (start, end), translation in proposals.terms.items():
        for token in range(start, end):
            if proposals.origins.get(token) == "context":
                _withdraw_if_lacking(proposals, token, translation)


def heed_set_phrases(choices: Choices, phrases: Iterable[Match[str]], own_origins: Container[str]) -> None:
    """The ظهر of عن ظهر قلب is no "back". A corpus's own usage, which has one of `own_origins`, stands."""
    for start, end, translation, _ in phrases:
        for token in range(start, end):
            if token in choices.origins and choices.origins[token] not in own_origins:
                _withdraw_if_lacking(choices, token, translation)


def heed_prefixes(choices: Choices, source: EncodedText) -> None:
    """A word whose "non-" has no translation has none."""
    is_prefix = source.column(lambda token: token.text.lower() in _NEGATIVE_PREFIXES, "bool")
    for prefix in numpy.flatnonzero(is_prefix[:-1]).tolist():
        is_joined = role_of(source.types[source.ids[prefix + 1]]) == HYPHEN
        if is_joined and prefix not in choices.origins:
            choices.origins.pop(prefix + 2, None)


def heed_auxiliaries(choices: Choices, source: EncodedText) -> None:
    """Before a verbal noun, تم only makes a passive: تم شحن الطلب is "the order was shipped"."""
    is_auxiliary = source.column(lambda token: token.key == "تم" and token.pos == "VERB", "bool")
    for verb in numpy.flatnonzero(is_auxiliary[:-1]).tolist():
        noun = source.types[source.ids[verb + 1]]
        if noun.pos == "NOUN" and verb_of(noun.lemma):
            choices.origins.pop(verb, None)
