"""Find a table's source and target columns, by its header or else by what is in them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy

from ..bitext.pairs import Options, Pair, with_id
from ..text.languages import language_code
from ..text.spelling import fold, has_arabic
from ..util.errors import InputError
from ..util.progress import logger
from .files import File
from .tables import SAMPLE_ROWS, Row, Table, open_tables
from .tsv import unguarded

_SOURCE_NAMES = {"source", "src", "original", "headword", "term", "المصدر", "الاصل"}
_TARGET_NAMES = {"target", "tgt", "trg", "translation", "الهدف", "الترجمه"}
# Words that a header may have beside a column's name.
_FILLERS = {"", "text", "segment", "sentence", "string", "version", "النص", "نص", "باللغه", "اللغه"}
_FILLERS |= _SOURCE_NAMES | _TARGET_NAMES
_CODE = re.compile(r"([a-z]{2}|ara|arb|eng)([-_][a-z]{2,4})?", re.IGNORECASE)
_ID_HEADER = re.compile(
    r"((segment|seg|string|unit|message|msg|sentence|resource|tu)[ _-]?)?(id|key|identifier|number|no\.?|#)"
    r"|msgctxt|resname|(ال)?(معرف|رقم)( المقطع)?"
)
# Where an apostrophe keeps a spreadsheet from running a cell as a formula.
_GUARDED_SUFFIXES = (".tsv", ".csv")
_HEADER_ROWS = 20
_MIN_PROSE_SHARE = 0.4
# The best two columns' lengths must correlate this much better than the next two's.
_MIN_LEAD = 0.25


class NoColumns(InputError):
    """A table that holds no translations at all, such as a sheet of notes."""


def cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _names(header: str, wanted: set[str]) -> bool:
    """Whether a cell is one of these names and no more: `Arabic text` or `en-US`, but not `I speak English`."""
    bare = re.sub(r"\(.*?\)|(?<=\b[a-zA-Z]{2})[-_][A-Z][A-Za-z]{1,3}\b", " ", header)
    words = set(map(language_code, re.split(r"[\W_]+", fold(bare))))
    if not words & wanted:
        return False
    is_code = bool(_CODE.fullmatch(header)) and language_code(header) in wanted
    return is_code or words <= wanted | _FILLERS


def _named(row: Sequence[str], source_names: set[str], target_names: set[str]) -> tuple[int, int] | None:
    sources = [column for column, header in enumerate(row) if _names(header, source_names)]
    targets = [column for column, header in enumerate(row) if _names(header, target_names)]
    if len(sources) == len(targets) == 1 and sources != targets:
        return sources[0], targets[0]
    return None


def names_both_sides(rows: Sequence[Sequence[str]], options: Options) -> bool:
    """Whether a row near the top names the two languages, or a source and a target."""
    source_lang, target_lang = options.languages
    return any(
        _named(row, {source_lang}, {target_lang}) or _named(row, _SOURCE_NAMES, _TARGET_NAMES)
        for row in rows[:_HEADER_ROWS]
    )


def _only_arabic(text: str) -> bool:
    return has_arabic(text) and not re.search("[A-Za-z]", text)


def _is_pair(row: Sequence[str]) -> bool:
    return len({_only_arabic(text) for text in row if _is_prose(text)}) == 2


def _is_same_language(header: str, below: str) -> bool:
    """Whether a seeming header is only the top of a column of language codes."""
    return header == below or (bool(_CODE.fullmatch(below)) and _names(header, {language_code(below)}))


def _has_given_header(row: Sequence[str], options: Options) -> bool:
    """Whether the user gave the source column by a header, not a number or a letter, and this row has it."""
    if not options.columns:
        return False
    header = options.columns[0].lower()
    return len(header) > 1 and not header.isdecimal() and header in map(str.lower, row)


def _refuse_other_languages(name: str, row: Sequence[str], options: Options) -> None:
    headers = [text for text in row if text.lower() not in ("id", "no")]
    codes = [language_code(text) for text in headers if _CODE.fullmatch(text)]
    if len(codes) == len(row) == 2 and len(set(codes) & set(options.languages)) == 1:
        raise InputError(f"{name} has {' and '.join(codes)}: set --source-lang and --target-lang")


def _refuse_one_language(name: str, row: Sequence[str], options: Options) -> None:
    """Keys beside one language's text would pass for its translation."""
    headers = [text for text in row if not _ID_HEADER.fullmatch(fold(text))]
    if len(row) == 2 and len(headers) == 1 and _names(headers[0], set(options.languages)) and not _is_pair(row):
        raise NoColumns(f"{name} has ids and one language: add a column for the other, or give --columns")


def _header(name: str, table: Table, options: Options) -> tuple[tuple[int, int] | None, int]:
    """The columns that a header names, and the position below it. Nothing below a pair is a header."""
    source_lang, target_lang = options.languages
    for position, (number, row) in enumerate(table[:_HEADER_ROWS]):
        named = _named(row, {source_lang}, {target_lang})
        if not named and not _is_pair(row):
            named = _named(row, _SOURCE_NAMES, _TARGET_NAMES)
        below = table[position + 1][1] if position + 1 < len(table) else []
        if named and all(_is_same_language(row[column], cell(below, column)) for column in named):
            break
        is_jsonl_keys = number == 0
        if named or is_jsonl_keys or _has_given_header(row, options):
            return named, position + 1
        _refuse_other_languages(name, row, options)
        if not options.columns:
            _refuse_one_language(name, row, options)
        if _is_pair(row):
            break
    return None, 0


def _given_column(name: str, table: Table, given: str) -> int:
    """The column that the user means by a header, a number or a letter."""
    if not given.isdigit():
        for _, row in table[:_HEADER_ROWS]:
            headers = [header.lower() for header in row]
            if given.lower() in headers:
                return headers.index(given.lower())
    column = -1
    if given.isdecimal():
        column = int(given) - 1
    elif len(given) == 1:
        column = ord(given.upper()) - ord("A")
    if not 0 <= column < max(len(row) for _, row in table):
        raise NoColumns(f"{name} has no column '{given}'")
    return column


def _is_prose(text: str) -> bool:
    has_word = re.search(r"[^\W\d_]{2}", text)
    is_identifier = re.fullmatch(r"\S*(\d|://|_)\S*", text)
    return bool(has_word) and not is_identifier and not _CODE.fullmatch(text)


def _text_columns(columns: list[list[str]], aside: Callable[[str], bool]) -> list[int]:
    """The only two that are filled, or else those that hold enough prose."""
    filled = []
    prose = []
    for column, cells in enumerate(columns):
        texts = [text for text in cells if text and not aside(text)]
        if texts:
            filled.append(column)
        if sum(map(_is_prose, texts)) >= _MIN_PROSE_SHARE * len(cells):
            prose.append(column)
    return filled if len(filled) == 2 else prose


def _is_mostly_arabic(cells: list[str]) -> bool:
    return 2 * sum(map(has_arabic, cells)) > sum(map(bool, cells))


def _by_content(name: str, table: Table, options: Options, aside: Callable[[str], bool]) -> tuple[int, int]:
    rows = [row for _, row in table[:SAMPLE_ROWS]]
    columns = []
    for column in range(max(map(len, rows))):
        columns.append([cell(row, column) for row in rows])
    candidates = _text_columns(columns, aside)
    pairs = list(combinations(candidates, 2))
    if "ar" in options.languages:
        is_arabic = {column: _is_mostly_arabic(columns[column]) for column in candidates}
        pairs = [(left, right) for left, right in pairs if is_arabic[left] != is_arabic[right]]
    if not pairs:
        raise NoColumns(
            f"{name} has no two columns that look like a text and its translation: name them with --columns"
        )

    def fit(pair: tuple[int, int]) -> float:
        """A translation is long where its source is long; a note or a credit is not."""
        lengths = numpy.array([list(map(len, columns[column])) for column in pair])
        return float(numpy.corrcoef(lengths)[0, 1]) if lengths.std(axis=1).all() else 0.0

    best, *others = sorted(pairs, key=fit, reverse=True)
    if others and fit(best) - fit(others[0]) < _MIN_LEAD:
        choices = " or ".join(f"{left + 1},{right + 1}" for left, right in (best, others[0]))
        raise InputError(f"{name}: the text and its translation could be columns {choices}: choose with --columns")
    return best


def find_columns(
    name: str,
    table: Table,
    options: Options,
    aside: Callable[[str], bool] = lambda _: False,
    default: tuple[int, int] | None = None,
) -> tuple[int, int, int]:
    """The two columns, and the position of the first row below any title and header.

    Cells for which `aside` holds are not text. `default` is the columns of a table whose header names none.
    """
    given = None
    if options.columns:
        source, target = (_given_column(name, table, column) for column in options.columns)
        if source == target:
            raise InputError("--columns names the same column twice")
        given = (source, target)
    named, first = _header(name, table, options)
    source, target = given or named or default or _by_content(name, table[first:] or table, options, aside)
    if first or "ar" not in options.languages:
        return source, target, first
    # A title or a header of other names has one script in both columns, and so may a row such as "PCR, PCR test".
    for position, (number, row) in enumerate(table[:3]):
        texts = cell(row, source), cell(row, target)
        if all(texts) and (all(map(_only_arabic, texts)) or not any(map(has_arabic, texts))):
            logger.warning("%s, row %d is taken for a header: %s", name, number, ", ".join(texts))
            first = position + 1
        elif all(texts):
            break
    return source, target, first


def _id_column(header: Sequence[str], text_columns: tuple[int, int]) -> int | None:
    """A column that only numbers the rows gives way to one of keys."""
    names = {column: fold(name) for column, name in enumerate(header) if column not in text_columns}
    found = [column for column, name in names.items() if _ID_HEADER.fullmatch(name)]
    return min(found, key=lambda column: names[column] in ("#", "no", "no."), default=None)


class BilingualTable(NamedTuple):
    """The rows below any header, which can be read once, and the columns of the source, the target and the ids."""

    name: str
    header: list[str]
    rows: Iterator[Row]
    source: int
    target: int
    ids: int | None

    def id_in(self, row: Sequence[str]) -> str:
        return "" if self.ids is None else cell(row, self.ids)

    def extras_in(self, row: Sequence[str]) -> tuple[str, ...]:
        used = (self.source, self.target, self.ids)
        has_more = any(text for column, text in enumerate(row) if column not in used)
        return ("other columns",) if has_more else ()


def _bilingual_table(name: str, rows: Iterator[Row], options: Options) -> BilingualTable:
    top = list(islice(rows, _HEADER_ROWS + SAMPLE_ROWS))
    source, target, first = find_columns(name, top, options)
    header = top[first - 1][1] if first else []
    sample = top[first : first + SAMPLE_ROWS]
    # Each table of a file may have its Arabic on another side.
    arabic_sources = sum(has_arabic(cell(row, source)) for _, row in sample)
    arabic_targets = sum(has_arabic(cell(row, target)) for _, row in sample)
    if options.is_backward(arabic_sources, arabic_targets):
        source, target = target, source
    return BilingualTable(name, header, chain(top[first:], rows), source, target, _id_column(header, (source, target)))


def bilingual_tables(file: File, options: Options) -> Iterator[BilingualTable]:
    """The columns of all are found before the first is given. The file is closed after the last."""
    found = []
    failures = []
    with open_tables(file) as tables:
        for name, rows in tables:
            try:
                found.append(_bilingual_table(name, rows, options))
            except NoColumns as error:
                failures.append(error)
        if not found:
            raise failures[0] if failures else InputError(f"{file.name} is empty")
        for failure in failures:
            logger.warning("Left out: %s", failure)
        yield from found


def read_table(file: File, options: Options) -> Iterator[Pair]:
    for table in bilingual_tables(file, options):
        width = 0
        for number, row in table.rows:
            width = width or max(len(table.header), len(row))  # the first row sets it
            place = f"{table.name}, row {number}"
            if file.suffix == ".csv" and len(row) > width and any(row[width:]):
                raise InputError(f"{place}: more cells than the rows above; put quotation marks round its text")
            cells = list(map(unguarded, row)) if file.suffix in _GUARDED_SUFFIXES else row
            pair = Pair(cell(cells, table.source), cell(cells, table.target), place)
            yield with_id(pair, table.id_in(cells), table.extras_in(cells))
