"""Rows as tab-separated text that is safe to print, and to open in a spreadsheet."""

import re
from collections.abc import Iterable

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# Text that only looks guarded is guarded too, so that reading takes off no apostrophe of its own.
_FORMULA = re.compile(r"'*\s*[=+@-].")


def as_text(value: object) -> str:
    """A cell on one line. An apostrophe goes before text that a spreadsheet would run as a formula."""
    if isinstance(value, float):
        return f"{value:.3f}"
    text = CONTROLS.sub(" ", "" if value is None else str(value))
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """Without the apostrophe that `as_text` put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _quoted(text: str) -> str:
    """Only a leading quote makes a reader take the cell for a quoted one."""
    if not text.startswith('"'):
        return text
    return '"' + text.replace('"', '""') + '"'


def tsv_line(cells: Iterable[object]) -> str:
    return "\t".join(_quoted(as_text(cell)) for cell in cells) + "\n"
