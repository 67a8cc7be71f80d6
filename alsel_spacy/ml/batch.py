"""Many texts' tokens end to end, as arrays. Reading and writing whole columns is many times quicker than tokens."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import accumulate, islice, pairwise
from operator import add
from typing import Any

import numpy
from numpy import ndarray
from spacy.attrs import IDS
from spacy.strings import StringStore
from spacy.tokens import Doc

from ..util import extensions
from .caching import LIMIT_OF_LARGE, ArrayCache

_TEXTS = ArrayCache("object")


@cache
def _keys_by_offset(extension: str) -> ArrayCache:
    """Docs share their keys, which makes them smaller and leaves the garbage collector far fewer objects."""
    return ArrayCache("object", limit=LIMIT_OF_LARGE)


def columns_of(docs: Sequence[Doc], attributes: Sequence[str]) -> dict[str, ndarray]:
    ids: Any = [IDS[name] for name in attributes]
    rows = numpy.concatenate([doc.to_array(ids) for doc in docs]).reshape(-1, len(ids))
    return dict(zip(attributes, numpy.ascontiguousarray(rows.T), strict=True))


class Batch:
    """Text `n` has the tokens `starts[n]` to `starts[n + 1]`, and `user_data[n]` as a Doc would.

    It needs no Docs: what is written stays in its columns.
    """

    def __init__(self, lang: str, strings: StringStore, lengths: Iterable[int], columns: dict[str, ndarray]) -> None:
        self.lang = lang
        self.strings = strings
        self._bounds = [0, *accumulate(lengths)]
        self.starts = numpy.array(self._bounds)
        self._columns = columns
        self._extensions: dict[str, ndarray] = {}

    def __len__(self) -> int:
        return self._bounds[-1]

    def __getitem__(self, attribute: str) -> ndarray:
        return self._columns[attribute]

    @cached_property
    def user_data(self) -> list[dict]:
        return [{} for _ in self._bounds[1:]]

    @cached_property
    def tokens(self) -> list[str]:
        """Each token's text. It needs ORTH."""
        return _TEXTS(self["ORTH"], lambda new: self.texts("ORTH", new)).tolist()

    def texts(self, attribute: str, tokens: ndarray | slice) -> Iterator[str]:
        return map(self.strings.__getitem__, self._columns[attribute][tokens].tolist())

    def whole_texts(self) -> list[str]:
        """As `doc.text` gives them, but far more quickly. It needs ORTH and SPACY."""
        spaces = numpy.array(["", " "], "object")[self["SPACY"]]
        with_spaces = list(map(add, self.tokens, spaces.tolist()))
        return ["".join(with_spaces[start:end]) for start, end in pairwise(self._bounds)]

    def doc_of(self, tokens: ndarray) -> ndarray:
        return self.starts.searchsorted(tokens, "right") - 1

    def hashes(self, texts: list[str], *, are_labels: bool = False) -> ndarray:
        """Added anew for each batch, because a memory zone may have taken them out of the vocabulary.

        Labels are added for good: spaCy's table of features outlives a zone, and would point to strings that did not.
        """
        strings: Any = self.strings
        hashes = {text: strings.add(text, allow_transient=not are_labels) for text in set(texts)}
        return numpy.fromiter(map(hashes.__getitem__, texts), "uint64", len(texts))

    def as_integers(self, attribute: str, column: ndarray) -> ndarray:
        """A column of integers or of strings, as spaCy stores it."""
        if column.dtype == object:
            return self.hashes(column.tolist(), are_labels=attribute != "LEMMA")
        return column.astype("uint64", copy=False)

    def write(self, **columns: ndarray) -> None:
        """Set attributes from arrays of integers or of strings."""
        for name, column in columns.items():
            self._columns[name] = self.as_integers(name, column)

    def write_norm(self, token: int, norm: str) -> None:
        self._columns["NORM"][token] = self.strings.add(norm)

    def _extension(self, name: str) -> ndarray:
        if name not in self._extensions:
            self._extensions[name] = numpy.full(len(self), None, "object")
        return self._extensions[name]

    def extension(self, name: str, tokens: ndarray) -> list[Any]:
        """The values set for some tokens in order, or None."""
        return self._extension(name)[tokens].tolist()

    def write_extension(self, name: str, tokens: ndarray, values: Iterable[Any]) -> None:
        """`token._.name = value` for some tokens in order."""
        self._extension(name)[tokens] = numpy.fromiter(values, "object", len(tokens))

    def clear_extensions(self, *names: str) -> None:
        for name in names:
            self._extensions.pop(name, None)


class DocBatch(Batch):
    """Some attributes of Docs that share one vocabulary. What is written goes to the Docs, and not to its columns."""

    def __init__(self, docs: Sequence[Doc], *attributes: str) -> None:
        columns = columns_of(docs, attributes) if attributes else {}
        super().__init__(docs[0].lang_, docs[0].vocab.strings, map(len, docs), columns)
        self.docs = docs

    @cached_property
    def user_data(self) -> list[dict]:
        return [doc.user_data for doc in self.docs]

    def write(self, **columns: ndarray) -> None:
        ids: Any = [IDS[name] for name in columns]
        rows: Any = numpy.column_stack([self.as_integers(name, column) for name, column in columns.items()])
        for doc, (start, end) in zip(self.docs, pairwise(self._bounds), strict=True):
            doc.from_array(ids, rows[start:end])

    def write_norm(self, token: int, norm: str) -> None:
        n = int(self.doc_of(numpy.array(token)))
        self.docs[n][token - self._bounds[n]].norm_ = norm

    def _extension_keys(self, name: str, tokens: ndarray) -> Iterator[Any]:
        """The keys under which spaCy keeps `token._.name`. They need IDX."""
        offsets = self["IDX"][tokens]
        key_at = partial(extensions.token_key, name)
        keys = _keys_by_offset(name)(offsets, lambda new: map(key_at, offsets[new].tolist()))
        return iter(keys.tolist())

    def _counts(self, tokens: ndarray) -> Iterator[tuple[dict, int]]:
        ends = tokens.searchsorted(self.starts)
        return zip(self.user_data, (ends[1:] - ends[:-1]).tolist(), strict=True)

    def extension(self, name: str, tokens: ndarray) -> list[Any]:
        keys = self._extension_keys(name, tokens)
        values: list[Any] = []
        for user_data, count in self._counts(tokens):
            values += map(user_data.get, islice(keys, count))
        return values

    def write_extension(self, name: str, tokens: ndarray, values: Iterable[Any]) -> None:
        items: Any = zip(self._extension_keys(name, tokens), values, strict=True)
        for user_data, count in self._counts(tokens):
            user_data.update(islice(items, count))

    def clear_extensions(self, *names: str) -> None:
        for doc in self.docs:
            extensions.clear(doc, *names)
