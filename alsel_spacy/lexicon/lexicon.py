"""The learned dictionary, as users read it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from srsly import msgpack

from ..util.state import State

TERM = "TERM"


class Usage(NamedTuple):
    """A sentence pair of the corpus, and the characters of the two words in it."""

    source: str
    target: str
    source_span: tuple[int, int]
    target_span: tuple[int, int]


@dataclass
class Translation:
    text: str
    count: int
    probability: float
    examples: list[Usage] = field(default_factory=list)


@dataclass
class Entry:
    """A source word or term, how often it occurs, and its translations, best first.

    `key` is for matching, and `forms` are the commonest inflections in the corpus.
    """

    headword: str
    pos: str
    count: int
    ambiguous: bool
    translations: list[Translation]
    key: str = ""
    forms: list[str] = field(default_factory=list)


class Lexicon:
    """Entries that are unpacked only when they are asked for. Each example sentence is stored once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.keys: list[str] = state["keys"]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Lexicon":
        sentences: dict[tuple[bytes, bytes], int] = {}
        packer = msgpack.Packer(use_bin_type=True)

        def packed(t: Translation) -> tuple:
            examples = [
                (sentences.setdefault((a.encode(), b.encode()), len(sentences)), *x, *y) for a, b, x, y in t.examples
            ]
            return t.text, t.count, t.probability, examples

        state: State = {"keys": [], "translations": [], "entries": []}
        for e in entries:
            state["keys"].append(e.key)
            state["translations"].append("\0".join([t.text for t in e.translations]))
            row = e.headword, e.pos, e.count, e.ambiguous, list(map(packed, e.translations)), e.forms
            state["entries"].append(packer.pack(row))
        return cls(state | {"sentences": [text for pair in sentences for text in pair]})

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def example_count(self) -> int:
        return len(self.state["sentences"]) // 2

    def _usage(self, n: int, a: int, b: int, c: int, d: int) -> Usage:
        source, target = self.state["sentences"][2 * n : 2 * n + 2]
        return Usage(source.decode(), target.decode(), (a, b), (c, d))

    def _entry(self, n: int) -> Entry:
        headword, pos, count, ambiguous, rows, forms = msgpack.loads(self.state["entries"][n], raw=False)
        translations = [Translation(text, m, p, [self._usage(*row) for row in usages]) for text, m, p, usages in rows]
        return Entry(headword, pos, count, ambiguous, translations, self.keys[n], forms)

    @cached_property
    def entries(self) -> list[Entry]:
        return list(map(self._entry, range(len(self))))

    def where(self, wanted: Callable[[str, list[str]], bool]) -> list[Entry]:
        """The entries whose key and translations are `wanted`."""
        rows = enumerate(zip(self.keys, self.state["translations"], strict=True))
        return [self._entry(n) for n, (key, texts) in rows if wanted(key, texts.split("\0"))]
