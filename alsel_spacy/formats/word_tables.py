"""Bilingual tables in a Word document: a translator's own, and those that Trados and memoQ export for review."""

import re
from collections.abc import Iterator

from ..bitext.codes import Code, Content
from ..bitext.pairs import Options, Pair, Record, translated, with_id
from ..text.spelling import has_arabic
from ..util.progress import logger
from .columns import BilingualTable, bilingual_tables, cell, names_both_sides
from .documents import aligned_paragraphs
from .docx import read_docx
from .files import File
from .wordprocessing import Rows

# Both tools follow a segment's number with a GUID, in small print.
_REVIEW_ID = re.compile(r"(\d+ ?[a-z]*?)\s*[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_DRAFT_STATUS = re.compile(
    r"draft|not started|not translated|edited|pre-?translated|fragments|machine|.*rejected", re.IGNORECASE
)
# Trados writes <1>bold</1> and <2/>. memoQ writes [1}bold{2] and [3].
_TRADOS_CODE = re.compile(r"(<\d+/?>|</\d+>)")
_MEMOQ_CODE = re.compile(r"(\[\d+[\]}]|\{\d+\])")
# Neither language has much less of a bilingual table's letters than this, even with rows untranslated.
_MIN_SHARE = 0.2
# Cells of over this many characters hold a passage, such as a contract's clauses, and not a segment.
_PASSAGE_CHARS = 2000


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _has_both_scripts(rows: Rows) -> bool:
    """Side by side, and each in earnest: a list of parts in Arabic has a column of Latin codes."""
    arabic = 0
    others = 0
    for row in rows:
        row_arabic = sum(_letters(text) for text in row if has_arabic(text))
        row_others = sum(_letters(text) for text in row if not has_arabic(text))
        if row_arabic and row_others:
            arabic += row_arabic
            others += row_others
    return min(arabic, others) > _MIN_SHARE * sum(_letters(text) for row in rows for text in row)


def holds_translations(file: File, options: Options, alone: bool) -> bool:
    """Whether it has a bilingual table. Among other files, such tables must be most of it."""
    stories = read_docx(file)
    tables = stories[0].tables
    if alone and (options.columns or "ar" not in options.languages):
        return bool(tables)
    bilingual = [rows for rows in tables if names_both_sides(rows, options) or _has_both_scripts(rows)]
    if alone:
        return bool(bilingual)
    in_tables = sum(len(text) for rows in bilingual for row in rows for text in row)
    return 2 * in_tables > sum(map(len, stories[0].paragraphs))


def _code(text: str) -> Code:
    number = text.strip("<>/[]{}")
    if text.startswith("</"):
        return Code("end", number, link=number)
    if text.startswith("{"):  # memoQ numbers an end apart from its start, and nests them
        return Code("end", number)
    if text.endswith(("/>", "]")):
        return Code("alone", number)
    return Code("start", number, link=number if text.startswith("<") else "")


def _content(text: str, codes: re.Pattern[str]) -> Content:
    pieces = codes.split(text)  # texts and codes, in turn
    return [_code(piece) if number % 2 else piece for number, piece in enumerate(pieces)]


def _review_pair(table: BilingualTable, row: list[str], id: str, place: str) -> Pair:
    headers = [header.lower() for header in table.header]
    codes = _TRADOS_CODE if "source segment" in headers else _MEMOQ_CODE
    statuses = [cell(row, column) for column, header in enumerate(headers) if header.endswith("status")]
    source = _content(cell(row, table.source), codes)
    target = _content(cell(row, table.target), codes)
    record = Record(id, source, target, table.extras_in(row))
    return translated(record, place, draft=any(map(_DRAFT_STATUS.match, statuses)))


def _paired_paragraphs(source: str, target: str, options: Options) -> list[tuple[str, str]]:
    sources = source.split("\n")
    targets = target.split("\n")
    if source and target and max(len(source), len(target)) > _PASSAGE_CHARS:
        return aligned_paragraphs(sources, targets, options)
    if len(sources) == len(targets):
        return list(zip(sources, targets, strict=True))
    return [(" ".join(sources), " ".join(targets))]


def _pairs(table: BilingualTable, options: Options) -> Iterator[Pair]:
    for number, row in table.rows:
        place = f"{table.name}, row {number}"
        id = table.id_in(row)
        if review_id := _REVIEW_ID.fullmatch(id):
            yield _review_pair(table, row, review_id[1].strip(), place)
            continue
        for source, target in _paired_paragraphs(cell(row, table.source), cell(row, table.target), options):
            yield with_id(Pair(source, target, place), id, table.extras_in(row))


def read_word_tables(file: File, options: Options) -> Iterator[Pair]:
    for table in bilingual_tables(file, options):
        yield from _pairs(table, options)
    stories = read_docx(file)
    cells = [text for rows in stories[0].tables for row in rows for text in row]
    outside = sum(len(story.paragraphs) for story in stories) - sum(len(text.splitlines()) for text in cells)
    if outside:
        logger.warning("Paragraphs left out as outside the tables of %s: %s", file.name, f"{outside:,}")
