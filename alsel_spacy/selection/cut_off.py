"""The tokens whose translation would be only a piece of what they mean where they stand."""

from collections.abc import Callable, Iterator

import numpy

from ..bitext.encoding import EncodedText
from ..lexicon.matcher import Match
from ..lexicon.token_roles import HYPHEN, PARTICLE, PARTICLES, VERB, role_of
from ..text.spelling import fold
from .model import Choices

_NEGATIVE_PREFIXES = ("non", "anti", "un")


def cut_off(
    source: EncodedText, choices: Choices, terms_in: Callable[[EncodedText, int], list[Match[str]]]
) -> Iterator[int]:
    """A verb that makes a term with its particle, as in "give up", and a word whose "non-" has no translation."""
    may_be_particle = source.column(lambda token: token.key in PARTICLES, "bool")
    for verb in numpy.flatnonzero(may_be_particle[1:]).tolist():
        words = source.types_of(verb, verb + 2)
        if verb in choices.origins and list(map(role_of, words)) == [VERB, PARTICLE]:
            for term in terms_in(source.select([numpy.arange(verb, verb + 2)]), 0):
                if fold(choices.candidates[verb][0][0]) != fold(term.value):
                    yield verb
    is_prefix = source.column(lambda token: token.text.lower() in _NEGATIVE_PREFIXES, "bool")
    for prefix in numpy.flatnonzero(is_prefix[:-1]).tolist():
        is_joined = role_of(source.types[source.ids[prefix + 1]]) == HYPHEN
        if is_joined and prefix not in choices.origins and prefix + 2 in choices.origins:
            yield prefix + 2
