"""Whether the sides of a pair, and each of their sentences, translate anything on the other side."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress

from ..bitext.encoding import TokenType

# The sides correspond if this share of one's content words have a known translation in the other. A source word that
# has no known translation at all is no evidence, and is not counted.
MIN_SCORE = 0.3
# So many known links seldom come by chance, and a lower share will do.
_MANY_KNOWN = 3
_MIN_SCORE_OF_MANY = 0.2
# Fewer content words than this say nothing of a sentence inside a longer side.
_ENOUGH_WORDS = 3
_STOPS = frozenset(".!?؟")


def _share_known(words: Sequence[TokenType], positions: Iterable[int], known: Collection[int]) -> tuple[int, int]:
    """How many of the content words at these positions are known, and how many there are."""
    content = [i for i in positions if words[i].content or words[i].pos == "NUM"]
    return sum(i in known for i in content), len(content)


def _sentences(words: Sequence[TokenType]) -> Iterator[range]:
    start = 0
    for end, word in enumerate(words, 1):
        if word.text in _STOPS or end == len(words):
            yield range(start, end)
            start = end


def _untranslated(words: Sequence[TokenType], known: Collection[int], is_familiar: Sequence[bool]) -> set[int]:
    """The positions in the sentences that have no known link."""
    positions: set[int] = set()
    for sentence in _sentences(words):
        known_count, count = _share_known(words, [i for i in sentence if is_familiar[i]], known)
        if count >= _ENOUGH_WORDS and not known_count:
            positions.update(sentence)
    return positions


def corresponding(
    source: Sequence[TokenType],
    target: Sequence[TokenType],
    points: dict[tuple[int, int], float],
    known: Collection[tuple[int, int]],
    is_familiar: Sequence[bool],
) -> tuple[float, dict[tuple[int, int], float]]:
    """The pair's score, and those of its `points` that are between parts that correspond."""
    between_content = [(i, j) for i, j in known if source[i].pos != "PUNCT" and source[i].content == target[j].content]
    known_sources = {i for i, _ in between_content}
    known_targets = {j for _, j in between_content}
    source_known, source_count = _share_known(source, compress(range(len(source)), is_familiar), known_sources)
    target_known, target_count = _share_known(target, range(len(target)), known_targets)
    if not source_count or not target_count:  # so only function words can tell, as in "It is me"
        is_supported = any(source[i].pos != "PUNCT" for i, _ in known)
        return float(is_supported), points if is_supported or not source_count else {}
    score = (source_known + target_known) / (source_count + target_count)
    # One side may go on to say more, so the better one decides.
    needed = MIN_SCORE if source_known < _MANY_KNOWN else _MIN_SCORE_OF_MANY
    if max(source_known / source_count, target_known / target_count) < needed:
        return score, {}
    lone_sources = _untranslated(source, known_sources, is_familiar)
    # A target sentence may translate source words that are not known.
    has_strangers = (
        sum(word.content and not familiar for word, familiar in zip(source, is_familiar, strict=True)) >= _ENOUGH_WORDS
    )
    lone_targets = _untranslated(target, known_targets, [not has_strangers] * len(target))
    return score, {(i, j): p for (i, j), p in points.items() if i not in lone_sources and j not in lone_targets}
