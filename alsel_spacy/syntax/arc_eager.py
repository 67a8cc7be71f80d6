"""spaCy's greedy arc-eager parsing, as kernels. Its own loop spends most of its time on the GIL and in BLIS."""

from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import inlined_kernel, kernel, reordering_kernel
from ..ml.matrices import multiply
from .tok2vec import fill_maxout

# spaCy's letters for the kinds of move, in the order of their numbers.
MOVE_LETTERS = "SDLRB"
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
CONTEXT_SIZE = 8
NONE = -1
# Values of SENT_START.
_START = 1
_INSIDE = -1
# The places in `_State.sizes`.
_STACK, _BUFFER = range(2)


class Weights(NamedTuple):
    """`lower` has a matrix for each token of the context, and `padding` what stands for its product if there is none.

    The hidden layer is a maxout, whose pieces are side by side. `upper` and `kinds` have a row for each move.
    """

    lower: ndarray
    padding: ndarray
    lower_bias: ndarray
    upper: ndarray
    upper_bias: ndarray
    kinds: ndarray


class _State(NamedTuple):
    """The stack and the buffer have their tops last. The other arrays are by token."""

    stack: ndarray
    buffer: ndarray
    sizes: ndarray
    sent_starts: ndarray
    heads: ndarray
    was_unshifted: ndarray
    last_left_child: ndarray
    last_right_child: ndarray
    # The right child that its head had before it.
    older_sibling: ndarray


@kernel
def _first_state(sent_starts: ndarray, heads: ndarray) -> _State:
    length = len(heads)
    return _State(
        stack=numpy.empty(length, numpy.int64),
        buffer=numpy.arange(length - 1, -1, -1),
        sizes=numpy.array([0, length]),
        sent_starts=sent_starts.copy(),
        heads=heads,
        was_unshifted=numpy.zeros(length, numpy.bool_),
        last_left_child=numpy.full(length, NONE),
        last_right_child=numpy.full(length, NONE),
        older_sibling=numpy.full(length, NONE),
    )


@inlined_kernel
def _fill_context(state: _State, context: ndarray) -> None:
    """The buffer's first two tokens, the stack's top three, and three of their children."""
    context[:] = NONE
    for depth in range(min(state.sizes[_BUFFER], 2)):
        context[depth] = state.buffer[state.sizes[_BUFFER] - 1 - depth]
    for depth in range(min(state.sizes[_STACK], 3)):
        context[2 + depth] = state.stack[state.sizes[_STACK] - 1 - depth]
    if state.sizes[_BUFFER]:
        context[5] = state.last_left_child[context[0]]
    if state.sizes[_STACK]:
        context[6] = state.last_left_child[context[2]]
        context[7] = state.last_right_child[context[2]]


@inlined_kernel
def _fill_validity(state: _State, front: int, second: int, is_valid: ndarray) -> None:
    """For each kind of move. `front` and `second` are the buffer's first two tokens."""
    depth = state.sizes[_STACK]
    may_attach = depth > 0 and front != NONE and state.sent_starts[front] != _START
    would_cut_sentence = depth == 1 and front != NONE and state.sent_starts[front] == _INSIDE
    is_valid[SHIFT] = depth == 0 or (may_attach and second != NONE and not state.was_unshifted[front])
    is_valid[REDUCE] = depth > 0 and not would_cut_sentence
    is_valid[LEFT] = may_attach
    is_valid[RIGHT] = may_attach
    is_valid[BREAK] = second != NONE and second == front + 1 and state.sent_starts[second] == 0


@inlined_kernel
def _move(state: _State, kind: int, top: int, front: int) -> None:
    if kind == BREAK:
        state.sent_starts[front + 1] = _START
    elif kind == LEFT:
        if state.heads[top] != NONE:
            state.last_right_child[state.heads[top]] = state.older_sibling[top]
        state.heads[top] = front
        state.last_left_child[front] = top
        state.was_unshifted[front] = False
        state.sizes[_STACK] -= 1
    elif kind == REDUCE:
        state.sizes[_STACK] -= 1
        if state.heads[top] == NONE and state.sizes[_STACK]:
            state.was_unshifted[top] = True
            state.buffer[state.sizes[_BUFFER]] = top
            state.sizes[_BUFFER] += 1
    else:
        if kind == RIGHT:
            state.heads[front] = top
            state.older_sibling[front] = state.last_right_child[top]
            state.last_right_child[top] = front
        state.stack[state.sizes[_STACK]] = front
        state.sizes[_STACK] += 1
        state.sizes[_BUFFER] -= 1


@kernel
def _products(weights: Weights, vectors: ndarray) -> ndarray:
    """For each place in the context, a row for each token, and a last one that NONE finds."""
    products = numpy.empty((CONTEXT_SIZE, len(vectors) + 1, len(weights.lower_bias)), numpy.float32)
    for place in range(CONTEXT_SIZE):
        multiply(vectors, weights.lower[place], products[place, : len(vectors)])
        for k in range(products.shape[2]):
            products[place, NONE, k] = weights.padding[place, k]
    return products


@inlined_kernel
def _fill_pieces(products: ndarray, context: ndarray, pieces: ndarray) -> None:
    for k in range(len(pieces)):
        pieces[k] = 0
    for place in range(CONTEXT_SIZE):
        token = context[place]
        for k in range(len(pieces)):
            pieces[k] += products[place, token, k]


@reordering_kernel
def _best_move(upper: ndarray, bias: ndarray, kinds: ndarray, hidden: ndarray, is_valid: ndarray) -> int:
    best = NONE
    highest = numpy.float32(0)
    for move in range(len(kinds)):
        if is_valid[kinds[move]]:
            score = bias[move]
            for k in range(len(hidden)):
                score += hidden[k] * upper[move, k]
            if best == NONE or score > highest:
                best = move
                highest = score
    return best


@kernel
def _parse(weights: Weights, vectors: ndarray, sent_starts: ndarray, heads: ndarray, moves: ndarray) -> None:
    """For each token of a text that gets a head, set that, and the move that attached it. Both start as NONE."""
    products = _products(weights, vectors)
    state = _first_state(sent_starts, heads)
    context = numpy.empty(CONTEXT_SIZE, numpy.int64)
    is_valid = numpy.empty(len(MOVE_LETTERS), numpy.bool_)
    pieces = numpy.empty_like(weights.lower_bias)
    hidden = numpy.empty_like(weights.upper[0])
    while state.sizes[_STACK] or state.sizes[_BUFFER]:
        _fill_context(state, context)
        front = context[0]
        top = context[2]
        _fill_validity(state, front, context[1], is_valid)
        _fill_pieces(products, context, pieces)
        fill_maxout(pieces, weights.lower_bias, hidden)
        move = _best_move(weights.upper, weights.upper_bias, weights.kinds, hidden, is_valid)
        if move == NONE:
            return
        kind = weights.kinds[move]
        if kind in (LEFT, RIGHT):
            moves[top if kind == LEFT else front] = move
        _move(state, kind, top, front)


@kernel
def parse_all(
    weights: Weights, vectors: ndarray, starts: ndarray, sent_starts: ndarray, heads: ndarray, moves: ndarray
) -> None:
    """Text `n` has the tokens `starts[n]` to `starts[n + 1]`, and numbers their heads from its start."""
    for n in range(len(starts) - 1):
        text = slice(starts[n], starts[n + 1])
        _parse(weights, vectors[text], sent_starts[text], heads[text], moves[text])
