"""The learned dictionary, as users read it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from srsly import msgpack

from ..util.state import State

# The part of speech of a multi-word term.
TERM = "TERM"
# Between the translations of one entry, in the saved index.
_SEPARATOR = "\0"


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


def _translation_row(translation: Translation, pair_numbers: dict[tuple[bytes, bytes], int]) -> tuple:
    """A translation as it is saved. An example's sentence pair is added to `pair_numbers` if it is new."""
    examples = []
    for usage in translation.examples:
        pair = (usage.source.encode(), usage.target.encode())
        number = pair_numbers.setdefault(pair, len(pair_numbers))
        examples.append((number, *usage.source_span, *usage.target_span))
    return translation.text, translation.count, translation.probability, examples


class Lexicon:
    """Entries that are unpacked only when they are asked for. Each example sentence is stored once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.keys: list[str] = state["keys"]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Lexicon":
        packer = msgpack.Packer(use_bin_type=True)
        pair_numbers: dict[tuple[bytes, bytes], int] = {}
        state: State = {"keys": [], "translations": [], "entries": [], "sentences": []}
        for entry in entries:
            texts = [translation.text for translation in entry.translations]
            rows = [_translation_row(translation, pair_numbers) for translation in entry.translations]
            packed = packer.pack((entry.headword, entry.pos, entry.count, entry.ambiguous, rows, entry.forms))
            state["keys"].append(entry.key)
            state["translations"].append(_SEPARATOR.join(texts))
            state["entries"].append(packed)
        for pair in pair_numbers:
            state["sentences"].extend(pair)
        return cls(state)

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def example_count(self) -> int:
        return len(self.state["sentences"]) // 2

    def _usage(self, pair: int, source_start: int, source_end: int, target_start: int, target_end: int) -> Usage:
        source, target = self.state["sentences"][2 * pair : 2 * pair + 2]
        return Usage(source.decode(), target.decode(), (source_start, source_end), (target_start, target_end))

    def _translation(self, text: str, count: int, probability: float, examples: list[list[int]]) -> Translation:
        return Translation(text, count, probability, [self._usage(*row) for row in examples])

    def _entry(self, number: int) -> Entry:
        packed = self.state["entries"][number]
        headword, pos, count, ambiguous, rows, forms = msgpack.loads(packed, raw=False)
        translations = [self._translation(*row) for row in rows]
        return Entry(headword, pos, count, ambiguous, translations, self.keys[number], forms)

    @cached_property
    def entries(self) -> list[Entry]:
        return [self._entry(number) for number in range(len(self))]

    def where(self, wanted: Callable[[str, list[str]], bool]) -> list[Entry]:
        """The entries whose key and translations are `wanted`."""
        entries = []
        for number, texts in enumerate(self.state["translations"]):
            if wanted(self.keys[number], texts.split(_SEPARATOR)):
                entries.append(self._entry(number))
        return entries
