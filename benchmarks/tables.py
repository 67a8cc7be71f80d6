"""Figures as Markdown, ready for the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.3f}"
    return str(value)


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    rule = ["---"] * len(header)
    lines = []
    for row in [header, rule, *rows]:
        cells = " | ".join(_cell(value) for value in row)
        lines.append(f"| {cells} |\n")
    return "".join(lines)


def publish(page: str, name: str, table: str) -> None:
    """Print a table, and put it in `page` in place of the one after the comment `<!-- name -->`."""
    print(f"\n{name}\n{table}", flush=True)
    path = Path(page)
    before, marker, after = path.read_text("utf-8").partition(f"<!-- {name} -->\n")
    if not marker:
        raise ValueError(f"{page} has no place for the table '{name}'")
    after_old_table = re.sub(r"\A(\|.*\n)*", "", after)
    path.write_text(before + marker + table + after_old_table, encoding="utf-8")
