"""The learned dictionary, as users read it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from srsly import msgpack

from ..util.compression import CompressedList, compressed, expanded
from ..util.state import State
from .example_sentences import ExampleSentences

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
    """`status` is "accepted" or "forbidden" if a glossary has decided on it."""

    text: str
    count: int
    probability: float
    examples: list[Usage] = field(default_factory=list)
    status: str = ""


@dataclass
class Entry:
    """A source word or term, how often it occurs, and its translations, best first.

    `key` is for matching, and `forms` are the commonest inflections in the corpus. `note` is the glossary's.
    A job's term has the `origin` of its translations, which may be none, and an `example` from the job.
    """

    headword: str
    pos: str
    count: int
    ambiguous: bool
    translations: list[Translation]
    key: str = ""
    forms: list[str] = field(default_factory=list)
    note: str = ""
    origin: str = ""
    example: str = ""


class Head(NamedTuple):
    """What identifies the entry that has this `number`."""

    number: int
    key: str
    headword: str
    pos: str


class _SavedUsage(NamedTuple):
    """`pair` is the number of its sentence pair."""

    pair: int
    source_start: int
    source_end: int
    target_start: int
    target_end: int


class _SavedTranslation(NamedTuple):
    text: str
    links: int
    probability: float
    examples: list[_SavedUsage]


class _SavedEntry(NamedTuple):
    headword: str
    pos: str
    occurrences: int
    ambiguous: bool
    translations: list[_SavedTranslation]
    forms: list[str]


def _translation_row(translation: Translation, sentences: ExampleSentences) -> _SavedTranslation:
    """A translation as it is saved. Its examples' sentence pairs are added to `sentences`."""
    examples = []
    for rank, usage in enumerate(translation.examples):
        number = sentences.add(usage.source, usage.target, links=translation.count, rank=rank)
        examples.append(_SavedUsage(number, *usage.source_span, *usage.target_span))
    return _SavedTranslation(translation.text, translation.count, translation.probability, examples)


def _as_list(saved: State | list[bytes]) -> Sequence[bytes]:
    """Format 1 and the general lexicon have plain lists."""
    return CompressedList(saved) if isinstance(saved, dict) else saved


class Lexicon:
    """Entries that are unpacked only when they are asked for. Each example sentence is stored once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._entries = _as_list(state["entries"])
        self._sentences = _as_list(state["sentences"])

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Lexicon":
        packer = msgpack.Packer(use_bin_type=True)
        sentences = ExampleSentences()
        keys = []
        translations = []

        def packed(entry: Entry) -> bytes:
            keys.append(entry.key)
            translations.append(_SEPARATOR.join([translation.text for translation in entry.translations]))
            rows = [_translation_row(translation, sentences) for translation in entry.translations]
            return packer.pack(_SavedEntry(entry.headword, entry.pos, entry.count, entry.ambiguous, rows, entry.forms))

        packed_entries = CompressedList.of(map(packed, entries))
        state = {
            "keys": compressed(keys),
            "translations": compressed(translations),
            "entries": packed_entries.state,
            "sentences": CompressedList.of(sentences.texts()).state,
            "example_count": int(sentences.kept().sum()),
        }
        return cls(state)

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def keys(self) -> list[str]:
        return expanded(self.state["keys"])

    @cached_property
    def _translation_texts(self) -> list[str]:
        return expanded(self.state["translations"])

    @property
    def example_count(self) -> int:
        return self.state.get("example_count", len(self._sentences) // 2)

    def _usage(self, saved: _SavedUsage) -> Usage:
        return Usage(
            source=self._sentences[2 * saved.pair].decode(),
            target=self._sentences[2 * saved.pair + 1].decode(),
            source_span=(saved.source_start, saved.source_end),
            target_span=(saved.target_start, saved.target_end),
        )

    def _translation(self, saved: _SavedTranslation) -> Translation:
        usages = [self._usage(_SavedUsage(*row)) for row in saved.examples]
        # A pair that there was no room for is empty.
        return Translation(saved.text, saved.links, saved.probability, [usage for usage in usages if usage.source])

    def _saved(self, numbers: Iterable[int]) -> Iterator[_SavedEntry]:
        """Through one unpacker, since srsly searches the entry points for each that it makes."""
        unpacker = msgpack.Unpacker(raw=False)
        for number in numbers:
            unpacker.feed(self._entries[number])
            yield _SavedEntry(*unpacker.unpack())

    def _entry(self, number: int, saved: _SavedEntry) -> Entry:
        return Entry(
            headword=saved.headword,
            pos=saved.pos,
            count=saved.occurrences,
            ambiguous=saved.ambiguous,
            translations=[self._translation(_SavedTranslation(*row)) for row in saved.translations],
            key=self.keys[number],
            forms=saved.forms,
        )

    def numbered(self, numbers: Sequence[int]) -> list[Entry]:
        return list(map(self._entry, numbers, self._saved(numbers))) if numbers else []

    @cached_property
    def heads(self) -> list[Head]:
        rows = enumerate(self._saved(range(len(self))))
        return [Head(number, self.keys[number], saved.headword, saved.pos) for number, saved in rows]

    @cached_property
    def entries(self) -> list[Entry]:
        return self.numbered(range(len(self)))

    def translated_as(self, wanted: Callable[[str], bool]) -> list[Entry]:
        """The entries with a translation that is `wanted`, without unpacking the rest."""
        texts_by_entry = (texts.split(_SEPARATOR) for texts in self._translation_texts)
        return self.numbered([number for number, texts in enumerate(texts_by_entry) if any(map(wanted, texts))])
