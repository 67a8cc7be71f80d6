"""Small kernels that several learners share."""

from numpy import ndarray

from .jit import kernel


@kernel
def highest(scores: ndarray, size: int, best: ndarray) -> int:
    """Fill `best` with the places of the highest of `size` scores, the earlier on a tie, and say how many."""
    found = 0
    for place in range(size):
        at = found
        while at and scores[best[at - 1]] < scores[place]:
            at -= 1
        if at < len(best):
            found = min(found + 1, len(best))
            for later in range(found - 1, at, -1):
                best[later] = best[later - 1]
            best[at] = place
    return found
