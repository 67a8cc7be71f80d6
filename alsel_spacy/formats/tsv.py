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


def tsv_line(cells: Iterable[object]) -> str:
    # Only a leading quote makes a reader take the cell for a quoted one.
    texts = ('"{}"'.format(text.replace('"', '""')) if text[:1] == '"' else text for text in map(as_text, cells))
    return "\t".join(texts) + "\n"
