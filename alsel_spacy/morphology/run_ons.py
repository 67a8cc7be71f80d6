"""Particles that are typed with no space before the next word, as in لايمكن and ياأخي."""

import re

from ..ml.caching import cached
from ..text.spelling import fold, normalize
from .analyzer import MISSPELT, Analysis, candidates
from .clitics import Split, cut
from .frequencies import frequency
from .special_words import RUN_ON_PARTICLES

_RUN_ON = re.compile(f"(?P<particle>[وف]?(?P<bare>{'|'.join(RUN_ON_PARTICLES)}))(?P<rest>..+)")
# How common the next word must be, in millionths of all words. A short one is more often found in a name by chance.
_LEAST_FREQUENCY = {3: 20.0, 4: 0.5}
_LEAST_FREQUENCY_OF_LONG = 0.01


def _is_sound(analysis: Analysis) -> bool:
    return analysis.lapse != MISSPELT and not analysis.classical


def _is_one_word(analysis: Analysis) -> bool:
    """The lexicon lists a few run-ons, such as لايزال, as a stem with several tags."""
    return _is_sound(analysis) and len(analysis.stem.tags) == 1


def _may_follow(analysis: Analysis, stem_tags: tuple[str, ...]) -> bool:
    has_clitic_or_article = any(not tag.startswith("IV") for tag in analysis.prefix.tags)
    return _is_sound(analysis) and not has_clitic_or_article and analysis.stem.tags[0] in stem_tags


def _is_next_word(particle: str, rest: str) -> bool:
    followers = RUN_ON_PARTICLES[particle]
    if fold(rest) in map(fold, followers.words.split()):
        return True
    expected = sum(frequency(analysis) for analysis in candidates(rest) if _may_follow(analysis, followers.stem_tags))
    return len(rest) > 2 and expected >= _LEAST_FREQUENCY.get(len(rest), _LEAST_FREQUENCY_OF_LONG)


@cached
def run_on_words(word: str) -> list[str] | None:
    """The particle and the next word, if the lexicon can read those and cannot read the whole."""
    match = _RUN_ON.fullmatch(normalize(word))
    if not match or any(map(_is_one_word, candidates(word))):
        return None
    if not _is_next_word(match["bare"], match["rest"]):
        return None
    return cut(word, Split(before=(match["particle"],)))
