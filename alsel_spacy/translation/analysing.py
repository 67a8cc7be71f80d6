"""Analyse segments without their codes, into units."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText
from ..bitext.pairs import MAX_SENTENCE_CHARS
from ..bitext.plain_text import PlainText
from ..mt.schemes import Scheme
from ..util.errors import InputError
from ..util.zones import memory_zone
from .literals import with_literals
from .tags import plain_of, with_placeholders
from .units import Unit, units_of


def checked_lengths(segments: Iterable[str]) -> Iterator[str]:
    for number, segment in enumerate(segments, 1):
        if any(len(line) > MAX_SENTENCE_CHARS for line in segment.split("\n")):
            raise InputError(f"line {number}: over {MAX_SENTENCE_CHARS:,} characters; put one sentence on a line")
        yield segment


class Analysed(NamedTuple):
    plains: list[PlainText]
    encoded: EncodedText
    units: list[list[Unit]]


def analyse(analyser: Analyser, segments: Sequence[str], scheme: Scheme) -> Analysed:
    plains = list(map(plain_of, segments))
    with memory_zone(analyser.nlp):
        docs = analyser.pipe(plain.text for plain in plains)
        units = []
        for doc, segment, plain in zip(docs, segments, plains, strict=True):
            units.append(with_placeholders(with_literals(units_of(doc, scheme), plain.text), segment, plain))
        return Analysed(plains, analyser.encoder(docs), units)
