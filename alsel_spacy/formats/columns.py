"""Find a table's source and target columns, by its header or else by what is in them."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy

from ..errors import InputError
from ..progress import logger
from ..text.languages import language_code
from ..text.spelling import has_arabic
from .files import File
from .pairs import Options, Pair
from .tables import Table, tables_of

_ROLES = (
    {"source", "src", "original", "headword", "term", "المصدر", "الاصل"},
    {"target", "tgt", "trg", "translation", "الهدف", "الترجمه"},
)
_ASIDES = re.compile(r"\b(notes?|comments?|id|lang|language|status|file|count|length|ملاحظات)\b", re.IGNORECASE)
_SAMPLE = 2000


class NoColumns(InputError):
    """A table that holds no translations at all, such as a sheet of notes."""


def cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _words(header: str) -> set[str]:
    text = re.sub(r"[\W_]+", " ", header)
    return set() if _ASIDES.search(text) or len(text.split()) > 4 else set(map(language_code, text.split()))


def _named(row: Sequence[str], names: Sequence[set[str]]) -> tuple[int, int] | None:
    source, target = ([n for n, header in enumerate(row) if _words(header) & wanted] for wanted in names)
    return (source[0], target[0]) if len(source) == len(target) == 1 and source != target else None


def _given(name: str, table: Table, columns: Sequence[str]) -> tuple[int, int]:
    def number(column: str) -> int:
        for _, row in table[:20]:
            if column.lower() in (headers := [header.lower() for header in row]) and not column.isdigit():
                return headers.index(column.lower())
        n = int(column) - 1 if column.isdecimal() else ord(column.upper()) - ord("A") if len(column) == 1 else -1
        if not 0 <= n < max(len(row) for _, row in table):
            raise NoColumns(f"{name} has no column '{column}'")
        return n

    return number(columns[0]), number(columns[1])


def _is_prose(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text)) and not re.fullmatch(r"\S*(\d|://|_)\S*", text)


def _by_content(name: str, table: Table, options: Options, aside: Callable[[str], bool]) -> tuple[int, int]:
    rows = [row for _, row in table[:_SAMPLE]]
    columns = [[cell(row, n) for row in rows] for n in range(max(map(len, rows)))]
    prose = [
        n for n, cells in enumerate(columns) if sum(_is_prose(c) and not aside(c) for c in cells) >= 0.4 * len(rows)
    ]
    arabic = [n for n in prose if 2 * sum(map(has_arabic, columns[n])) > sum(map(bool, columns[n]))]
    pairs = [
        (a, b)
        for a in prose
        for b in prose
        if a < b and ("ar" not in options.languages or (a in arabic) != (b in arabic))
    ]
    if not pairs:
        raise NoColumns(
            f"{name} has no two columns that look like a text and its translation: name them with --columns"
        )

    def fit(pair: tuple[int, int]) -> float:
        """A translation is long where its source is long; a note or a credit is not."""
        lengths = numpy.array([[len(text) for text in columns[n]] for n in pair])
        return float(numpy.corrcoef(lengths)[0, 1]) if lengths.std(axis=1).all() else 0.0

    best, *others = sorted(pairs, key=fit, reverse=True)
    if others and fit(best) - fit(others[0]) < 0.25:
        options_ = " or ".join(f"{a + 1},{b + 1}" for a, b in (best, others[0]))
        raise InputError(f"{name}: the text and its translation could be columns {options_}: choose with --columns")
    return best


def find_columns(
    name: str, table: Table, options: Options, aside: Callable[[str], bool] = lambda _: False
) -> tuple[int, int, int]:
    """The two columns, and the position of the first row below any title and header."""
    given = _given(name, table, options.columns) if options.columns else None
    for position, (number, row) in enumerate(table[:20]):
        named = _named(row, [{lang} for lang in options.languages]) or _named(row, _ROLES)
        # The pair العربية / Arabic, or مصدر / source, names one column twice and so is not taken for a header.
        if (
            named
            or not number
            or (
                given
                and not any(map(str.isdecimal, options.columns or ()))
                and cell(row, given[0]).lower() == (options.columns or "x")[0].lower()
            )
        ):
            return *(given or named or _by_content(name, table[position + 1 :], options, aside)), position + 1
    source, target = given or _by_content(name, table, options, aside)
    if "ar" in options.languages:  # a header of other names has one script in both columns
        for position, (_, row) in enumerate(table[:5]):
            if cell(row, source) and cell(row, target):
                return source, target, (position + 1) * (has_arabic(row[source]) == has_arabic(row[target]))
    return source, target, 0


def read_table(file: File, options: Options) -> Iterator[Pair]:
    found, failures = [], []
    for name, table in tables_of(file):
        try:
            found.append((name, table, *find_columns(name, table, options)))
        except NoColumns as error:
            failures.append(error)
    if not found:
        raise failures[0] if failures else InputError(f"{file.name} is empty")
    for failure in failures:
        logger.warning("Left out: %s", failure)
    for name, table, source, target, first in found:
        width = max(map(len, (row for _, row in table[max(first - 1, 0) : first + 1])))
        for number, row in table[first:]:
            if file.suffix == ".csv" and len(row) > width and any(row[width:]):
                raise InputError(
                    f"{name}, row {number}: more cells than the rows above; put quotation marks round its text"
                )
            yield Pair(cell(row, source), cell(row, target), f"{name}, row {number}")
