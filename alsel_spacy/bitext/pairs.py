"""What every bilingual reader takes and gives."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..util.errors import InputError
from .codes import CodeNumbers, Content, Implied, with_tags, words_in

MAX_SENTENCE_CHARS = 20_000


class Pair(NamedTuple):
    """`place` says where it is, for messages."""

    source: str
    target: str
    place: str


class Segment(NamedTuple):
    """A pair as its file has it, with its own id if it has one. Inline codes are <g id="1">…</g> and <x id="2"/>."""

    id: str
    source: str
    target: str


class Record(NamedTuple):
    """What a reader found in the file, before it made plain words of it.

    `extras` names what else the file has for this segment, such as "notes", which is not converted.
    `other_forms` are a plural message's further forms, which are only checked.
    """

    id: str
    source: Content
    target: Content
    extras: tuple[str, ...] = ()
    other_forms: tuple["Record", ...] = ()

    def swapped(self) -> "Record":
        other_forms = tuple(form.swapped() for form in self.other_forms)
        return self._replace(source=self.target, target=self.source, other_forms=other_forms)


class RecordedPair(Pair):
    """A pair of which the file says more than its words."""

    record: Record

    def __new__(cls, pair: Pair, record: Record) -> "RecordedPair":
        recorded = super().__new__(cls, *pair)
        recorded.record = record
        return recorded

    def __reduce__(self) -> tuple[type, tuple[Pair, Record]]:
        return RecordedPair, (Pair(*self), self.record)


class Draft(Pair):
    """A translation that nobody has confirmed. Its target is empty, so it teaches nothing; `full` has both sides."""

    full: Pair

    def __new__(cls, full: Pair) -> "Draft":
        draft = super().__new__(cls, full.source, "", full.place)
        draft.full = full
        return draft

    def __reduce__(self) -> tuple[type, tuple[Pair]]:
        return Draft, (self.full,)


def whole(pair: Pair) -> Pair:
    """Both sides, of a draft too."""
    return pair.full if isinstance(pair, Draft) else pair


class OtherForm(RecordedPair):
    """One of a pair's `other_forms`."""

    def __reduce__(self) -> tuple[type, tuple[Pair, Record]]:
        return OtherForm, (Pair(*self), self.record)


def with_other_forms(pair: Pair) -> Iterator[Pair]:
    yield pair
    for form in record_of(pair).other_forms:
        yield OtherForm(Pair(words_in(form.source), words_in(form.target), pair.place), form)


def record_of(pair: Pair) -> Record:
    pair = whole(pair)
    if isinstance(pair, RecordedPair):
        return pair.record
    return Record("", [pair.source], [pair.target])


def segment_of(pair: Pair) -> Segment:
    """The pair with all that was dropped from it: placeholders, codes, and a target that is a draft or a copy."""
    pair = whole(pair)
    if not isinstance(pair, RecordedPair):
        return Segment("", pair.source, pair.target)
    source = [part for part in pair.record.source if not isinstance(part, Implied)]
    target = [part for part in pair.record.target if not isinstance(part, Implied)]
    numbers = CodeNumbers()
    return Segment(pair.record.id, with_tags(source, numbers), with_tags(target, numbers))


def with_id(pair: Pair, id: str, extras: tuple[str, ...] = ()) -> Pair:
    if not id and not extras:
        return pair
    return RecordedPair(pair, Record(id, [pair.source], [pair.target], extras))


def swapped(pair: Pair) -> Pair:
    if isinstance(pair, Draft):
        return Draft(swapped(pair.full))
    other_way = Pair(pair.target, pair.source, pair.place)
    if isinstance(pair, RecordedPair):
        return RecordedPair(other_way, pair.record.swapped())
    return other_way


def translated(record: Record, place: str, draft: bool = False, words: tuple[str, str] | None = None) -> Pair:
    """A segment from a translation tool, where a copy of the original is no translation.

    `words` are the two sides as plain words, where that takes more than dropping their codes.
    """
    original, translation = words or (words_in(record.source), words_in(record.target))
    if translation == original:
        translation = ""
    pair = RecordedPair(Pair(original, translation, place), record)
    return Draft(pair) if draft and original and translation else pair


class Options(NamedTuple):
    """`columns` are the source's and the target's in a table, by header, number or letter."""

    languages: tuple[str, str] = ("ar", "en")
    columns: tuple[str, str] | None = None

    def is_backward(self, arabic_sources: int, arabic_targets: int) -> bool:
        """Whether the Arabic, by how many texts have any, is mostly on the other side than `languages` has it."""
        if self.languages.count("ar") != 1:
            return False
        if self.languages[0] == "ar":
            return arabic_sources < arabic_targets
        return arabic_sources > arabic_targets


def as_pairs(pairs: Iterable[Sequence[str]]) -> Iterator[Pair]:
    """Pairs that are known to be of a length that can be aligned, each with its place."""
    for number, given in enumerate(pairs, 1):
        pair = given if isinstance(given, Pair) else Pair(given[0], given[1], f"line {number}")
        source, target, place = whole(pair)
        if max(len(source), len(target)) > MAX_SENTENCE_CHARS:
            advice = "put one sentence on a line, or use --sentence-align"
            raise InputError(f"{place}: over {MAX_SENTENCE_CHARS:,} characters; {advice}")
        yield pair
