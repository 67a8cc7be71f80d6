"""Many Docs' tokens end to end, as arrays. Reading and writing whole columns is many times quicker than tokens."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise, repeat
from typing import Any

import numpy
from numpy import ndarray
from spacy.attrs import IDS
from spacy.tokens import Doc

from .caching import ArrayCache

_TEXTS = ArrayCache("object")


def _columns(docs: Sequence[Doc], attributes: Sequence[str]) -> dict[str, ndarray]:
    ids: Any = [IDS[name] for name in attributes]
    rows = numpy.concatenate([doc.to_array(ids) for doc in docs]).reshape(-1, len(ids))
    return dict(zip(attributes, numpy.ascontiguousarray(rows.T), strict=True))


class Batch:
    """Doc `n` has the tokens `starts[n]` to `starts[n + 1]`. The Docs share one vocabulary."""

    def __init__(self, docs: Sequence[Doc], *attributes: str) -> None:
        self.docs = docs
        self.strings = docs[0].vocab.strings
        self._bounds = [0, *accumulate(map(len, docs))]
        self.starts = numpy.array(self._bounds)
        self._columns = _columns(docs, attributes) if attributes else {}

    def __len__(self) -> int:
        return self._bounds[-1]

    def __getitem__(self, attribute: str) -> ndarray:
        return self._columns[attribute]

    @cached_property
    def tokens(self) -> list[str]:
        """Each token's text. It needs ORTH."""
        return _TEXTS(self["ORTH"], lambda new: self.texts("ORTH", new)).tolist()

    def texts(self, attribute: str, tokens: ndarray | slice) -> Iterator[str]:
        return map(self.strings.__getitem__, self._columns[attribute][tokens].tolist())

    def doc_of(self, tokens: ndarray) -> ndarray:
        return self.starts.searchsorted(tokens, "right") - 1

    def _hashes(self, texts: ndarray, are_labels: bool) -> ndarray:
        """Added anew for each batch, because a memory zone may have taken them out of the vocabulary.

        Labels are added for good: spaCy's table of features outlives a zone, and would point to strings that did not.
        """
        listed = texts.tolist()
        strings: Any = self.strings
        hashes = {text: strings.add(text, allow_transient=not are_labels) for text in set(listed)}
        return numpy.fromiter(map(hashes.__getitem__, listed), "uint64", len(listed))

    def as_integers(self, attribute: str, column: ndarray) -> ndarray:
        """A column of integers or of strings, as spaCy stores it."""
        if column.dtype == object:
            return self._hashes(column, are_labels=attribute != "LEMMA")
        return column.astype("uint64", copy=False)

    def write(self, **columns: ndarray) -> None:
        """Set attributes from arrays of integers or of strings."""
        ids: Any = [IDS[name] for name in columns]
        rows: Any = numpy.column_stack([self.as_integers(name, column) for name, column in columns.items()])
        for doc, (start, end) in zip(self.docs, pairwise(self._bounds), strict=True):
            doc.from_array(ids, rows[start:end])

    def _extension_keys(self, name: str, tokens: ndarray) -> Iterator[Any]:
        """The keys under which spaCy keeps `token._.name`. They need IDX."""
        return zip(repeat("._."), repeat(name), self["IDX"][tokens].tolist(), repeat(None))

    def _counts(self, tokens: ndarray) -> Iterator[tuple[Doc, int]]:
        ends = tokens.searchsorted(self.starts)
        return zip(self.docs, (ends[1:] - ends[:-1]).tolist(), strict=True)

    def extension(self, name: str, tokens: ndarray) -> list[Any]:
        """The values set for some tokens in order, or None."""
        keys = self._extension_keys(name, tokens)
        values: list[Any] = []
        for doc, count in self._counts(tokens):
            values += map(doc.user_data.get, islice(keys, count))
        return values

    def write_extension(self, name: str, tokens: ndarray, values: Iterable[Any]) -> None:
        """`token._.name = value` for some tokens in order."""
        items: Any = zip(self._extension_keys(name, tokens), values, strict=True)
        for doc, count in self._counts(tokens):
            doc.user_data.update(islice(items, count))
