"""Show a parser one sentence at a time, without white space and direction marks, and carry its arcs back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from spacy.attrs import LEMMA, MORPH, NORM, POS, SENT_START, TAG
from spacy.tokens import Doc

from ..ml.batch import DocBatch
from ..ml.caching import ArrayCache
from ..text.spelling import is_blank

# What a parser may read of a token.
PARSER_INPUT: Any = [NORM, LEMMA, POS, TAG, MORPH, SENT_START]
_SENT_START_COLUMN = PARSER_INPUT.index(SENT_START)
_IS_BLANK = ArrayCache("bool")


class Arcs(NamedTuple):
    """For each token, the distance to its head, and its label's hash."""

    offsets: ndarray
    labels: ndarray

    @classmethod
    def of(cls, docs: Sequence[Doc]) -> "Arcs":
        parsed = DocBatch(docs, "HEAD", "DEP")
        return cls(parsed["HEAD"].astype("int64"), parsed["DEP"])


class VisibleSentences:
    """The sentences of some Docs, with only the tokens that are not blank, numbered on from `starts`.

    Where no boundaries are set, a whole Doc counts as one, and the parser finds its sentences.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.batch = DocBatch(docs, "ORTH", "SENT_START")
        is_start = numpy.append(self.batch["SENT_START"] == 1, True)
        is_start[self.batch.starts] = True
        self._sentence_of = is_start[:-1].cumsum()
        self._is_blank = _IS_BLANK(self.batch["ORTH"], lambda new: map(is_blank, self.batch.texts("ORTH", new)))
        self._visible = numpy.flatnonzero(~self._is_blank)
        self.sent_starts = self.batch["SENT_START"][self._visible].astype("int64")
        (firsts,) = numpy.diff(self._sentence_of[self._visible], prepend=0).nonzero()
        self.sent_starts[firsts] = 1
        self.starts = numpy.append(firsts, len(self._visible))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def rows(self, attributes: Any) -> ndarray:
        """A row for each token."""
        rows = numpy.concatenate([doc.to_array(attributes) for doc in self.batch.docs])
        return rows.reshape(-1, len(attributes))[self._visible]

    def copies(self) -> list[Doc]:
        """A Doc for each sentence."""
        batch = self.batch
        rows: Any = self.rows(PARSER_INPUT)
        rows[:, _SENT_START_COLUMN] = self.sent_starts
        copies = []
        for start, end in pairwise(self.starts.tolist()):
            tokens = self._visible[start:end]
            owner = int(batch.doc_of(tokens[0]))
            doc = batch.docs[owner]
            words = [batch.tokens[token] for token in tokens.tolist()]
            copy = Doc(doc.vocab, words).from_array(PARSER_INPUT, rows[start:end])
            if doc.tensor.size:  # which a parser that listens to a `tok2vec` component reads
                copy.tensor = doc.tensor[tokens - batch.starts[owner]]
            copies.append(copy)
        return copies

    def write_arcs(self, arcs: Arcs) -> None:
        """Give the Docs the arcs of their visible tokens."""
        positions = numpy.arange(len(self.batch))
        heads = positions.copy()
        labels = numpy.full(len(self.batch), self._label("ROOT"), "uint64")
        heads[self._visible] = self._visible[numpy.arange(len(self._visible)) + arcs.offsets]
        labels[self._visible] = arcs.labels
        self._join_fragments(heads, labels)
        self._attach_blanks(heads, labels)
        self.batch.write(HEAD=heads - positions, DEP=labels)

    def _label(self, name: str) -> int:
        strings: Any = self.batch.strings
        return strings.add(name, allow_transient=False)

    def _join_fragments(self, heads: ndarray, labels: ndarray) -> None:
        """A word that the parser left unattached would start a sentence, where the Doc says that none starts."""
        may_open = self.sent_starts >= 0
        stretches = may_open.cumsum()
        is_root = heads[self._visible] == self._visible
        roots = self._visible[is_root]
        root_stretches = stretches[is_root]
        first_roots = roots[root_stretches.searchsorted(root_stretches)]
        heads[roots] = first_roots
        labels[roots[roots != first_roots]] = self._label("dep")

    def _attach_blanks(self, heads: ndarray, labels: ndarray) -> None:
        """A blank hangs from the word before it, or from the one after if it opens a sentence."""
        for blank in numpy.flatnonzero(self._is_blank).tolist():
            following = self._visible.searchsorted(blank)
            neighbours = self._visible[max(following - 1, 0) : following + 1].tolist()
            # In a sentence of nothing but blanks, each hangs from the first.
            first = self._sentence_of.searchsorted(self._sentence_of[blank])
            for head in [*neighbours, first]:
                if head != blank and self._sentence_of[head] == self._sentence_of[blank]:
                    heads[blank] = head
                    labels[blank] = self._label("dep")
                    break
