"""The prefixes that the tokeniser may leave on an Arabic word that it does not know."""

from ..ml.caching import cached_large
from ..morphology.analyzer import analyze
from ..text.spelling import normalize

_CONJUNCTIONS = ("", "و", "ف")
_PREPOSITIONS_AND_ARTICLE = ("", "ب", "ك", "ل", "ال", "بال", "كال", "لل")
_PREFIXES = tuple(
    conjunction + rest for conjunction in _CONJUNCTIONS for rest in _PREPOSITIONS_AND_ARTICLE if conjunction or rest
)
# A shorter stem is too often the end of another word.
_SHORTEST_STEM = 3


@cached_large
def possible_stems(word: str) -> tuple[str, ...]:
    """What an unknown word may be without its prefix: كوفيد for بكوفيد. A word that the analyser knows has none."""
    if not word.startswith(_PREFIXES) or analyze(word):
        return ()
    letters = normalize(word)
    stems = [letters.removeprefix(prefix) for prefix in _PREFIXES if letters.startswith(prefix)]
    return tuple(stem for stem in stems if len(stem) >= _SHORTEST_STEM)
