"""The beam search (Koehn, 2004). There is a stack for each number of source words, filled best first.

A hypothesis has translated every word before its `gap`, and those after it that are bits of its `covered`.
"""

import heapq
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import inlined_kernel, kernel
from .corpus import APART, MONOTONE, SWAP
from .language_model import END, Trie, advance, advance_all

# A hypothesis's words after its gap must fit in 64 bits.
MAX_DISTORTION_LIMIT = 30
NONE = -1


class Problem(NamedTuple):
    """A sentence's options, sorted by start, end and falling estimate. Scores are already weighted.

    `firsts[start, length]` is the best option for a stretch, or NONE. No option starts at or after `reach[gap]`.
    The words from `block_starts[n]` to `block_ends[n]` are translated without a break.
    """

    starts: ndarray
    ends: ndarray
    words: ndarray
    classes: ndarray
    scores: ndarray
    estimates: ndarray
    orientations: ndarray
    firsts: ndarray
    reach: ndarray
    block_starts: ndarray
    block_ends: ndarray
    language_weight: float
    class_weight: float
    distortion_weight: float
    distortion_limit: int


class Models(NamedTuple):
    """The language models of words and of their classes, and their states at the start of a sentence."""

    words: Trie
    classes: Trie
    first_word_state: int
    first_class_state: int


class _Future(NamedTuple):
    """The best estimate for a short stretch, by its start and length, and for all the words from each on."""

    stretches: ndarray
    rests: ndarray


class _Nodes(NamedTuple):
    """Hypotheses that can only go on alike are one node. Stack `n` has `sizes[n]` of them, from `n * beam` on."""

    scores: ndarray
    gaps: ndarray
    covered: ndarray
    options: ndarray
    word_states: ndarray
    class_states: ndarray
    last_arcs: ndarray
    sizes: ndarray


class _Arcs(NamedTuple):
    """Each leads to a node from its origin. `siblings` has the one before it that leads to the same node."""

    origins: ndarray
    gains: ndarray
    siblings: ndarray


@kernel
def _estimate_future(problem: Problem, future: _Future) -> None:
    size, widest = problem.firsts.shape
    for start in range(size - 1, -1, -1):
        for length in range(1, widest):
            option = problem.firsts[start, length]
            if option == NONE:
                continue
            estimate = problem.estimates[option]
            future.rests[start] = max(future.rests[start], estimate + future.rests[start + length])
            for whole in range(length, future.stretches.shape[1]):
                joined = estimate + future.stretches[start + length, whole - length]
                future.stretches[start, whole] = max(future.stretches[start, whole], joined)


@inlined_kernel
def _future_of(future: _Future, gap: int, covered: int) -> float:
    total = 0.0
    start = position = gap
    while covered:
        if covered & 1:
            total += future.stretches[start, position - start]
            start = position + 1
        covered >>= 1
        position += 1
    return total + future.rests[start]


@inlined_kernel
def _covering(gap: int, covered: int, start: int, end: int) -> tuple[int, int]:
    """The gap and the covered words after one more stretch, or a gap of NONE if some of it was covered."""
    width = min(end - start, 2 * MAX_DISTORTION_LIMIT)
    bits = ((1 << width) - 1) << (start - gap)
    if covered & bits:
        return NONE, 0
    if start > gap:
        return gap, covered | bits
    covered >>= width
    while covered & 1:
        covered >>= 1
        end += 1
    return end, covered


@inlined_kernel
def _orientation(last_start: int, last_end: int, start: int, end: int) -> int:
    if start == last_end:
        return MONOTONE
    return SWAP if end == last_start else APART


@inlined_kernel
def _stretch(problem: Problem, option: int) -> tuple[int, int]:
    if option == NONE:
        return NONE, 0
    return problem.starts[option], problem.ends[option]


@inlined_kernel
def _reordering(problem: Problem, last: int, option: int) -> float:
    last_start, last_end = _stretch(problem, last)
    orientation = _orientation(last_start, last_end, problem.starts[option], problem.ends[option])
    score = problem.distortion_weight * abs(problem.starts[option] - last_end)
    score += problem.orientations[option, orientation]
    if last != NONE:
        score += problem.orientations[last, 3 + orientation]
    return score


@inlined_kernel
def _next_starts(problem: Problem, gap: int, covered: int, last: int) -> tuple[int, int]:
    """Where the next option may start: within the distortion limit and the walls, and in a block that is open."""
    _, last_end = _stretch(problem, last)
    low = max(gap, last_end - problem.distortion_limit)
    high = min(problem.reach[gap], gap + max(problem.distortion_limit, 1), last_end + problem.distortion_limit + 1)
    if last != NONE:
        block_start, block_end = problem.block_starts[last_end - 1], problem.block_ends[last_end - 1]
        for position in range(max(block_start, gap), block_end):
            if not covered >> (position - gap) & 1:
                return max(low, block_start), min(high, block_end)
    return low, high


@inlined_kernel
def _can_return(problem: Problem, gap: int, start: int, end: int) -> bool:
    """Whether the gap is still in reach after this stretch, and after the rest of a block that it opens."""
    if start == gap:
        return True
    if problem.block_starts[start] > gap:
        end = max(end, problem.block_ends[start])
    return end <= problem.reach[gap] and end - gap <= problem.distortion_limit


@kernel
def _candidates(problem: Problem, future: _Future, nodes: _Nodes, stack: int, beam: int) -> list:
    """A heap of the best way into a stack from each node by each stretch: (cost, node, option, its promise)."""
    heap = [(0.0, 0, 0, 0.0) for _ in range(0)]
    for length in range(1, min(stack + 1, problem.firsts.shape[1])):
        first_node = (stack - length) * beam
        for node in range(first_node, first_node + nodes.sizes[stack - length]):
            gap, covered = nodes.gaps[node], nodes.covered[node]
            low, high = _next_starts(problem, gap, covered, nodes.options[node])
            for start in range(low, high):
                option = problem.firsts[start, length]
                if option == NONE or not _can_return(problem, gap, start, start + length):
                    continue
                new_gap, new_covered = _covering(gap, covered, start, start + length)
                if new_gap != NONE:
                    way_back = problem.distortion_weight * max(start + length - new_gap, 0)
                    promise = nodes.scores[node] + _future_of(future, new_gap, new_covered) + way_back
                    estimate = problem.estimates[option] + _reordering(problem, nodes.options[node], option)
                    heap.append((-promise - estimate, node, option, promise))
    heapq.heapify(heap)
    return heap


@inlined_kernel
def _merged_node(nodes: _Nodes, stack: int, beam: int) -> int:
    """The hypothesis just past the end of a stack joins a node that is like it, or else becomes one."""
    new = stack * beam + nodes.sizes[stack]
    for node in range(stack * beam, new):
        if (
            nodes.options[node] == nodes.options[new]
            and nodes.word_states[node] == nodes.word_states[new]
            and nodes.class_states[node] == nodes.class_states[new]
            and nodes.gaps[node] == nodes.gaps[new]
            and nodes.covered[node] == nodes.covered[new]
        ):
            return node
    nodes.sizes[stack] += 1
    return new


@inlined_kernel
def _fluency(trie: Trie, state: int, words: ndarray, is_last: bool) -> tuple[float, int]:
    log_probability, state = advance_all(trie, state, words)
    if is_last:
        log_probability += advance(trie, state, END)[0]
    return log_probability, state


@kernel
def _fill(problem: Problem, models: Models, future: _Future, nodes: _Nodes, arcs: _Arcs, stack: int, beam: int) -> None:
    is_last = stack == len(problem.firsts)
    heap = _candidates(problem, future, nodes, stack, beam)
    for arc in range(stack * beam, (stack + 1) * beam):
        if not heap:
            break
        _, origin, option, promise = heapq.heappop(heap)
        last = nodes.options[origin]
        start, end = problem.starts[option], problem.ends[option]
        of_words, word_state = _fluency(models.words, nodes.word_states[origin], problem.words[option], is_last)
        of_classes, class_state = _fluency(models.classes, nodes.class_states[origin], problem.classes[option], is_last)
        gain = problem.scores[option] + _reordering(problem, last, option)
        gain += problem.language_weight * of_words + problem.class_weight * of_classes

        new = stack * beam + nodes.sizes[stack]
        nodes.gaps[new], nodes.covered[new] = _covering(nodes.gaps[origin], nodes.covered[origin], start, end)
        nodes.options[new], nodes.word_states[new], nodes.class_states[new] = option, word_state, class_state
        node = _merged_node(nodes, stack, beam)
        nodes.scores[node] = max(nodes.scores[node], nodes.scores[origin] + gain)
        arcs.origins[arc], arcs.gains[arc], arcs.siblings[arc] = origin, gain, nodes.last_arcs[node]
        nodes.last_arcs[node] = arc

        option += 1
        if option < len(problem.starts) and problem.starts[option] == start and problem.ends[option] == end:
            estimate = problem.estimates[option] + _reordering(problem, last, option)
            heapq.heappush(heap, (-promise - estimate, origin, option, promise))


@kernel
def _best_paths(nodes: _Nodes, arcs: _Arcs, beam: int, paths: ndarray, scores: ndarray) -> int:
    """Walk back from the last stack, best first. A step is a node, its score to the end, and the step after it."""
    last_stack = len(nodes.sizes) - 1
    steps = [(last_stack * beam + n, 0.0, NONE) for n in range(nodes.sizes[last_stack])]
    # Of equal paths the newest goes first, so that one is finished before the next is begun.
    heap = [(-nodes.scores[node], -step) for step, (node, _, _) in enumerate(steps)]
    heapq.heapify(heap)
    found = 0
    while heap and found < len(paths):
        step = -heapq.heappop(heap)[1]
        node, rest, following = steps[step]
        arc = nodes.last_arcs[node]
        while arc != NONE:
            origin = arcs.origins[arc]
            heapq.heappush(heap, (-round(nodes.scores[origin] + arcs.gains[arc] + rest, 6), -len(steps)))
            steps.append((origin, arcs.gains[arc] + rest, step))
            arc = arcs.siblings[arc]
        if node == 0:
            place = 0
            while following != NONE:
                node, _, following = steps[following]
                paths[found, place] = nodes.options[node]
                place += 1
            scores[found] = rest
            found += 1
    return found


def search(problem: Problem, models: Models, beam: int, count: int) -> tuple[ndarray, ndarray]:
    """The best `count` derivations, as rows of options that NONE pads, and their scores."""
    size = len(problem.firsts)
    future = _Future(numpy.full((size + 1, problem.distortion_limit + 1), -numpy.inf), numpy.full(size + 1, -numpy.inf))
    future.stretches[:, 0] = future.rests[size] = 0
    _estimate_future(problem, future)
    room = (size + 1) * beam
    nodes = _Nodes(
        scores=numpy.full(room, -numpy.inf),
        gaps=numpy.zeros(room, "int64"),
        covered=numpy.zeros(room, "int64"),
        options=numpy.full(room, NONE),
        word_states=numpy.full(room, models.first_word_state),
        class_states=numpy.full(room, models.first_class_state),
        last_arcs=numpy.full(room, NONE),
        sizes=numpy.zeros(size + 1, "int64"),
    )
    nodes.scores[0] = 0
    nodes.sizes[0] = 1
    arcs = _Arcs(numpy.zeros(room, "int64"), numpy.zeros(room), numpy.zeros(room, "int64"))
    for stack in range(1, size + 1):
        _fill(problem, models, future, nodes, arcs, stack, beam)
    paths = numpy.full((count, size), NONE)
    scores = numpy.zeros(count)
    found = _best_paths(nodes, arcs, beam, paths, scores)
    return paths[:found], scores[:found]


@kernel
def describe_path(problem: Problem, orientations: ndarray, models: Models, path: ndarray, row: ndarray) -> None:
    """Add a derivation's unweighted scores to `row`: the two models', distortion, and six of orientation."""
    last = NONE
    word_state, class_state = models.first_word_state, models.first_class_state
    for place, option in enumerate(path):
        is_last = place == len(path) - 1
        of_words, word_state = _fluency(models.words, word_state, problem.words[option], is_last)
        of_classes, class_state = _fluency(models.classes, class_state, problem.classes[option], is_last)
        last_start, last_end = _stretch(problem, last)
        orientation = _orientation(last_start, last_end, problem.starts[option], problem.ends[option])
        row[0] += of_words
        row[1] += of_classes
        row[2] += abs(problem.starts[option] - last_end)
        row[3 + orientation] += orientations[option, orientation]
        if last != NONE:
            row[6 + orientation] += orientations[last, 3 + orientation]
        last = option
