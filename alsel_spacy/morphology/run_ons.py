"""Particles that are typed with no space before the next word, as in لايمكن and ياأخي."""

import re

from ..ml.caching import cached
from ..text.spelling import fold, normalize
from .affix_search import MISSPELT, STANDARD
from .analyzer import Analysis, candidates, frequency
from .clitics import Split, cut
from .special_words import RUN_ON_PARTICLES

_RUN_ON = re.compile(f"(?P<particle>[وف]?(?P<bare>{'|'.join(RUN_ON_PARTICLES)}))(?P<rest>..+)")
# How common the next word must be, in millionths of all words. A short one is more often found in a name by chance.
_LEAST_FREQUENCY = {3: 20.0, 4: 0.5}
_LEAST_FREQUENCY_OF_LONG = 0.01
_FREQUENCY_OF_LISTED = 100.0
# About how often a word has a particle typed on to it.
_RUN_ON_RATE = 0.001


def _is_sound(analysis: Analysis) -> bool:
    return analysis.lapse != MISSPELT and not analysis.classical


def _is_one_word(analysis: Analysis) -> bool:
    """The lexicon lists a few run-ons, such as لايزال, as a stem with several tags."""
    return _is_sound(analysis) and len(analysis.stem.tags) == 1


def _may_follow(analysis: Analysis, stem_tags: tuple[str, ...]) -> bool:
    has_clitic_or_article = any(not tag.startswith("IV") for tag in analysis.prefix.tags)
    return _is_sound(analysis) and not has_clitic_or_article and analysis.stem.tags[0] in stem_tags


def _expected_after(particle: str, rest: str) -> float:
    """How common `rest` is as a word that may follow the particle, or 0 if it is too rare to count."""
    followers = RUN_ON_PARTICLES[particle]
    if fold(rest) in map(fold, followers.words.split()):
        return _FREQUENCY_OF_LISTED
    expected = sum(frequency(analysis) for analysis in candidates(rest) if _may_follow(analysis, followers.stem_tags))
    is_common = len(rest) > 2 and expected >= _LEAST_FREQUENCY.get(len(rest), _LEAST_FREQUENCY_OF_LONG)
    return expected if is_common else 0.0


@cached
def run_on_words(word: str) -> list[str] | None:
    """The particle and the next word, if the lexicon can read those and has no good reading of the whole."""
    match = _RUN_ON.fullmatch(normalize(word))
    if not match:
        return None
    wholes = list(filter(_is_one_word, candidates(word)))
    # Only a reading with no hamza may be far-fetched, as لِأَيِّمِكُنَّ is for لايمكن.
    if any(analysis.lapse == STANDARD for analysis in wholes):
        return None
    if _RUN_ON_RATE * _expected_after(match["bare"], match["rest"]) <= sum(map(frequency, wholes)):
        return None
    return cut(word, Split(before=(match["particle"],)))
