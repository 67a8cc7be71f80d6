"""Find a table's source and target columns, by its header or else by what is in them."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy

from ..bitext.pairs import Options, Pair
from ..text.languages import language_code
from ..text.spelling import fold, has_arabic
from ..util.errors import InputError
from ..util.progress import logger
from .files import File
from .tables import Table, tables_of

_ROLES = (
    {"source", "src", "original", "headword", "term", "المصدر", "الاصل"},
    {"target", "tgt", "trg", "translation", "الهدف", "الترجمه"},
)
_FILLERS = {
    "",
    "text",
    "segment",
    "sentence",
    "string",
    "version",
    "النص",
    "نص",
    "باللغه",
    "اللغه",
    *_ROLES[0],
    *_ROLES[1],
}
_CODE = re.compile(r"([a-z]{2}|ara|arb|eng)([-_][a-z]{2,4})?", re.IGNORECASE)
_SAMPLE = 2000


class NoColumns(InputError):
    """A table that holds no translations at all, such as a sheet of notes."""


def cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _names(header: str, wanted: set[str]) -> bool:
    """Whether a cell is one of these names and no more: `Arabic text` or `en-US`, but not `I speak English`."""
    bare = re.sub(r"\(.*?\)|(?<=\b[a-zA-Z]{2})[-_][A-Z][A-Za-z]{1,3}\b", " ", header)
    words = set(map(language_code, re.split(r"[\W_]+", fold(bare))))
    return bool(words & wanted) and (
        words <= wanted | _FILLERS or (bool(_CODE.fullmatch(header)) and language_code(header) in wanted)
    )


def _named(row: Sequence[str], names: Sequence[set[str]]) -> tuple[int, int] | None:
    source, target = ([n for n, header in enumerate(row) if _names(header, wanted)] for wanted in names)
    return (source[0], target[0]) if len(source) == len(target) == 1 and source != target else None


def _only_arabic(text: str) -> bool:
    return has_arabic(text) and not re.search("[A-Za-z]", text)


def _is_pair(row: Sequence[str]) -> bool:
    return len({_only_arabic(text) for text in row if _is_prose(text)}) == 2


def _is_same_language(header: str, below: str) -> bool:
    """Whether a seeming header is only the top of a column of language codes."""
    return header == below or (bool(_CODE.fullmatch(below)) and _names(header, {language_code(below)}))


def _header(name: str, table: Table, options: Options) -> tuple[tuple[int, int] | None, int]:
    """The columns that a header names, and the position below it. Nothing below a pair is a header."""
    for position, (number, row) in enumerate(table[:20]):
        named = _named(row, [{lang} for lang in options.languages]) or (None if _is_pair(row) else _named(row, _ROLES))
        below = table[position + 1][1] if position + 1 < len(table) else []
        if named and all(_is_same_language(row[n], cell(below, n)) for n in named):
            break
        given = options.columns and len(options.columns[0]) > 1 and options.columns[0].lower() in map(str.lower, row)
        if named or not number or (given and not (options.columns or "")[0].isdecimal()):
            return named, position + 1
        codes = [language_code(text) for text in row if _CODE.fullmatch(text) and text.lower() not in ("id", "no")]
        if len(codes) == len(row) == 2 and len(set(codes) & set(options.languages)) == 1:
            raise InputError(f"{name} has {' and '.join(codes)}: set --source-lang and --target-lang")
        if _is_pair(row):
            break
    return None, 0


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
    return (
        bool(re.search(r"[^\W\d_]{2}", text))
        and not re.fullmatch(r"\S*(\d|://|_)\S*", text)
        and not _CODE.fullmatch(text)
    )


def _by_content(name: str, table: Table, options: Options, aside: Callable[[str], bool]) -> tuple[int, int]:
    rows = [row for _, row in table[:_SAMPLE]]
    columns = [[cell(row, n) for row in rows] for n in range(max(map(len, rows)))]
    prose = [
        n for n, cells in enumerate(columns) if sum(_is_prose(c) and not aside(c) for c in cells) >= 0.4 * len(rows)
    ]
    if len(filled := [n for n, cells in enumerate(columns) if any(c and not aside(c) for c in cells)]) == 2:
        prose = filled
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
    name: str,
    table: Table,
    options: Options,
    aside: Callable[[str], bool] = lambda _: False,
    default: tuple[int, int] | None = None,
) -> tuple[int, int, int]:
    """The two columns, and the position of the first row below any title and header.

    Cells for which `aside` holds are not text. `default` is the columns of a table whose header names none.
    """
    given = _given(name, table, options.columns) if options.columns else None
    if given and given[0] == given[1]:
        raise InputError("--columns names the same column twice")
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


def read_table(file: File, options: Options) -> Iterator[Pair]:
    found = []
    failures = []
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
