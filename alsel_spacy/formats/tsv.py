"""Rows as tab-separated text that is safe to print, and to open in a spreadsheet."""

import re
from collections.abc import Iterable

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def as_text(value: object) -> str:
    """A cell on one line. An apostrophe goes before text that a spreadsheet would run as a formula."""
    if isinstance(value, float):
        return f"{value:.3f}"
    text = _CONTROLS.sub(" ", "" if value is None else str(value))
    return f"'{text}" if re.match(r"\s*[=+@-].", text) else text


def _quoted(text: str) -> str:
    """Only a leading quote makes a reader take the cell for a quoted one."""
    if not text.startswith('"'):
        return text
    return '"' + text.replace('"', '""') + '"'


def tsv_line(cells: Iterable[object]) -> str:
    return "\t".join(_quoted(as_text(cell)) for cell in cells) + "\n"
