"""Write any parallel text as a translation memory or a table, and say what could not be kept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..bitext.codes import Code, Content, words_in
from ..bitext.pairs import Draft, Pair, Record, as_pairs, record_of
from ..formats.table_writer import write_tsv, write_xlsx
from ..formats.tmx_writer import write_tmx
from ..formats.tsv import CONTROLS
from ..formats.xml import NOT_XML
from ..text.languages import language_code
from ..util.errors import InputError
from ..util.files import replacing
from ..util.progress import logger

_WRITERS = {".tmx": write_tmx, ".tsv": write_tsv, ".xlsx": write_xlsx}
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")
# Half of a surrogate pair, which a Python string may hold, is in no encoding.
_NOT_IN_XML = re.compile(f"{NOT_XML.pattern}|[\ud800-\udfff]")
_NOT_IN_TSV = re.compile(f"{CONTROLS.pattern}|{_NOT_IN_XML.pattern}")


@dataclass
class Conversion:
    """How many pairs were written. By reason, how many were left out, and how many were written with a loss."""

    written: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    changed: Counter[str] = field(default_factory=Counter)


def _why_left_out(pair: Pair, source: str, target: str) -> str:
    if isinstance(pair, Draft):
        return "as drafts"
    if not source or not target:
        return "for an empty side"
    return "as untranslated copies" if source == target else ""


def _without(unwritable: re.Pattern[str], content: Content) -> Content:
    parts: list[str | Code] = []
    for part in content:
        if isinstance(part, Code):
            parts.append(part._replace(native=_NOT_IN_XML.sub(" ", part.native)))
        else:
            parts.append(unwritable.sub(" ", part))
    return parts


class _Converter:
    def __init__(self, suffix: str) -> None:
        self.holds_codes = suffix == ".tmx"
        self.unwritable = _NOT_IN_TSV if suffix == ".tsv" else _NOT_IN_XML
        self.conversion = Conversion()
        self.first_places: dict[str, str] = {}

    def count(self, counts: Counter[str], reason: str, pair: Pair) -> None:
        counts[reason] += 1
        self.first_places.setdefault(reason, pair.place)

    def losses(self, record: Record) -> Iterator[str]:
        parts = [record.id, *record.source, *record.target]
        if any(isinstance(part, str) and self.unwritable.search(part) for part in parts):
            yield "with a space for a tab, break or control character"
        if not self.holds_codes and any(isinstance(part, Code) and part.native for part in parts):
            yield "with numbered tags for the codes that TMX would keep"
        for extra in record.extras:
            yield f"without their {extra}"

    def records(self, pairs: Iterable[Sequence[str]]) -> Iterator[Record]:
        for pair in as_pairs(pairs):
            record = record_of(pair)
            source = _without(self.unwritable, record.source)
            target = _without(self.unwritable, record.target)
            if not any(source) and not any(target):  # a blank line
                continue
            if reason := _why_left_out(pair, words_in(source), words_in(target)):
                self.count(self.conversion.left_out, reason, pair)
                continue
            for loss in self.losses(record):
                self.count(self.conversion.changed, loss, pair)
            self.conversion.written += 1
            yield Record(self.unwritable.sub(" ", record.id), source, target)

    def described(self, counts: Counter[str]) -> list[str]:
        return [f"{reason}: {count:,} (first at {self.first_places[reason]})" for reason, count in counts.items()]


def _language_tag(language: str) -> str:
    """With any region, by which translation tools match a memory to a project."""
    for tag in (language.replace("_", "-"), language_code(language)):
        if _LANGUAGE_TAG.fullmatch(tag):
            return tag
    raise InputError(f"'{language}' is not a language code: give one such as ar or en-GB")


def convert(
    pairs: Iterable[Sequence[str]], output: str | Path, *, languages: tuple[str, str] = ("ar", "en")
) -> Conversion:
    """Write (source, target) pairs as TMX, TSV or XLSX, by the suffix of `output`.

    Pairs from `read_pairs` keep their ids, placeholders and inline codes. Drafts, untranslated copies and pairs
    with an empty side are left out. What is left out or changed is logged, and counted in the result.
    """
    output = Path(output)
    suffix = output.suffix.lower()
    if suffix not in _WRITERS:
        raise InputError(f"cannot tell what to write to {output}: end its name in .tmx, .tsv or .xlsx")
    source_tag, target_tag = map(_language_tag, languages)
    if language_code(source_tag) == language_code(target_tag):
        raise InputError(f"the source and the target are both '{language_code(source_tag)}'")
    converter = _Converter(suffix)
    conversion = converter.conversion
    with replacing(output) as path:
        _WRITERS[suffix](converter.records(pairs), path, (source_tag, target_tag))
        left_out = converter.described(conversion.left_out)
        if not conversion.written:
            reasons = f". Left out {', '.join(left_out)}" if left_out else ""
            raise InputError(f"the corpus has no translated pair to write{reasons}")
    for reason in left_out:
        logger.warning("Pairs left out %s", reason)
    for loss in converter.described(conversion.changed):
        logger.warning("Pairs written %s", loss)
    return conversion
