"""Run the model of one of spaCy's parsers through the kernels of `arc_eager`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy
from numpy import ndarray
from spacy.pipeline._parser_internals.nonproj import decompose, is_decorated
from spacy.util import minibatch
from thinc.api import Model, NumpyOps

from .arc_eager import CONTEXT_SIZE, MOVE_LETTERS, NONE, Weights, parse_all
from .parser_input import Arcs, VisibleSentences
from .tok2vec import attributes_of, has_usual_layers, token_vectors

# A move that training never saw is made only when no other is valid.
_UNSEEN_BIAS = -1e30
# For spaCy's own layers, whose memory grows with their batch.
SENTENCES_AT_ONCE = 256


def has_usual_shape(parser: Any) -> bool:
    """Whether it is greedy, on the processor, with spaCy's default context and scorer, and joins no tokens."""
    model = parser.model
    if parser.cfg["beam_width"] != 1 or not isinstance(model.ops, NumpyOps) or not model.attrs.get("has_upper"):
        return False
    if "subtok" in parser.labels:
        return False
    has_usual_context = model.get_ref("lower").maybe_get_dim("nF") == CONTEXT_SIZE
    scores_every_move = model.get_ref("upper").maybe_get_dim("nO") == parser.moves.n_moves
    return has_usual_context and scores_every_move


def _weights(model: Any, move_names: Sequence[str]) -> Weights:
    """spaCy keeps a hidden unit's pieces together, and the kernels a piece's units."""
    lower = model.get_ref("lower")
    upper = model.get_ref("upper")
    by_place = lower.get_param("W").transpose(0, 3, 2, 1)
    upper_bias = upper.get_param("b").copy()
    upper_bias[list(model.attrs["unseen_classes"])] = _UNSEEN_BIAS
    return Weights(
        lower=numpy.ascontiguousarray(by_place.reshape(CONTEXT_SIZE, lower.get_dim("nI"), -1)),
        padding=lower.get_param("pad")[0].transpose(0, 2, 1).reshape(CONTEXT_SIZE, -1).copy(),
        lower_bias=lower.get_param("b").T.flatten(),
        upper=upper.get_param("W").copy(),
        upper_bias=upper_bias,
        kinds=numpy.array([MOVE_LETTERS.index(name[0]) for name in move_names]),
    )


def _true_head(token: int, head_label: str, heads: list[int], labels: list[str]) -> int:
    """The first descendant of the token's head that has this label, breadth first, or else that head."""
    children = defaultdict(list)
    for child, head in enumerate(heads):
        if child not in (head, token):
            children[head].append(child)
    generation = [heads[token]]
    while generation:
        generation = [child for parent in generation for child in children[parent]]
        for child in generation:
            if labels[child] == head_label:
                return child
    return heads[token]


def _lower_lifted_arcs(heads: list[int], labels: list[str]) -> None:
    """A crossing arc is learned as one from a higher head, with a label that names its true head's too."""
    for token, label in enumerate(labels):
        if is_decorated(label):
            own_label, head_label = decompose(label)
            heads[token] = _true_head(token, head_label, heads, labels)
            labels[token] = own_label


def _vectors(tok2vec: Model, sentences: VisibleSentences) -> ndarray:
    if has_usual_layers(tok2vec):
        return token_vectors(tok2vec, sentences.rows(attributes_of(tok2vec)), sentences.starts)
    return numpy.concatenate([tok2vec.predict(some) for some in minibatch(sentences.copies(), SENTENCES_AT_ONCE)])


def greedy_arcs(parser: Any, sentences: VisibleSentences) -> Arcs:
    """For a parser that `has_usual_shape`, and one or more sentences."""
    move_names = [parser.moves.get_class_name(n) for n in range(parser.moves.n_moves)]
    starts = sentences.starts
    vectors = _vectors(parser.model.get_ref("tok2vec"), sentences)
    heads = numpy.full(len(vectors), NONE)
    moves = numpy.full(len(vectors), NONE)
    parse_all(_weights(parser.model, move_names), vectors, starts, sentences.sent_starts, heads, moves)
    places = numpy.arange(len(vectors)) - starts[:-1].repeat(numpy.diff(starts))
    heads = numpy.where(heads == NONE, places, heads)

    # NONE finds the last.
    names = numpy.array([*(name.partition("-")[2] for name in move_names), "ROOT"], "object")
    labels = sentences.batch.as_integers("DEP", names)[moves]
    lifted = numpy.flatnonzero(numpy.array(list(map(is_decorated, names)))[moves])
    for n in set(starts.searchsorted(lifted, "right").tolist()):
        sentence = slice(starts[n - 1], starts[n])
        own_heads = heads[sentence].tolist()
        own_labels = names[moves[sentence]].tolist()
        _lower_lifted_arcs(own_heads, own_labels)
        heads[sentence] = own_heads
        labels[sentence] = sentences.batch.hashes(own_labels, are_labels=True)
    return Arcs(heads - places, labels)
