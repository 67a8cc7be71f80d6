"""Whether the sides of a pair, and each of their sentences, translate anything on the other side."""

from collections.abc import Collection, Iterator, Sequence

from ..bitext.encoding import TokenType

# The sides correspond if this share of their content words have a known translation in the other.
MIN_SCORE = 0.2
# Fewer content words than this say nothing of a sentence inside a longer side.
_ENOUGH_WORDS = 3
_STOPS = frozenset(".!?؟")


def _share_known(words: Sequence[TokenType], positions: range, known: Collection[int]) -> tuple[int, int]:
    """How many of the content words at these positions are known, and how many there are."""
    content = [i for i in positions if words[i].content or words[i].pos == "NUM"]
    return sum(i in known for i in content), len(content)


def _sentences(words: Sequence[TokenType]) -> Iterator[range]:
    start = 0
    for end, word in enumerate(words, 1):
        if word.text in _STOPS or end == len(words):
            yield range(start, end)
            start = end


def _untranslated(words: Sequence[TokenType], known: Collection[int]) -> set[int]:
    """The positions in the sentences that have no known link."""
    positions: set[int] = set()
    for sentence in _sentences(words):
        known_count, count = _share_known(words, sentence, known)
        if count >= _ENOUGH_WORDS and not known_count:
            positions.update(sentence)
    return positions


def corresponding(
    source: Sequence[TokenType],
    target: Sequence[TokenType],
    points: dict[tuple[int, int], float],
    known: Collection[tuple[int, int]],
) -> tuple[float, dict[tuple[int, int], float]]:
    """The pair's score, and those of its `points` that are between parts that correspond."""
    between_content = [(i, j) for i, j in known if source[i].pos != "PUNCT" and source[i].content == target[j].content]
    known_sources = {i for i, _ in between_content}
    known_targets = {j for _, j in between_content}
    source_known, source_count = _share_known(source, range(len(source)), known_sources)
    target_known, target_count = _share_known(target, range(len(target)), known_targets)
    if not source_count or not target_count:  # as in "It is me", where only function words can tell
        return (1.0, points) if any(source[i].pos != "PUNCT" for i, _ in known) else (0.0, {})
    score = (source_known + target_known) / (source_count + target_count)
    # One side may go on to say more, so the better one decides.
    if max(source_known / source_count, target_known / target_count) < MIN_SCORE:
        return score, {}
    lone_sources = _untranslated(source, known_sources)
    lone_targets = _untranslated(target, known_targets)
    return score, {(i, j): p for (i, j), p in points.items() if i not in lone_sources and j not in lone_targets}
