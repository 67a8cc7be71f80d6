"""Figures as Markdown, ready for the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        return f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)

    return "".join(f"| {' | '.join(map(cell, row))} |\n" for row in [header, ["---"] * len(header), *rows])


def publish(page: str, name: str, table: str) -> None:
    """Print a table, and put it in `page` in place of the one after the comment `<!-- name -->`."""
    print(f"\n{name}\n{table}", flush=True)
    before, marker, after = Path(page).read_text("utf-8").partition(f"<!-- {name} -->\n")
    if not marker:
        raise ValueError(f"{page} has no place for the table '{name}'")
    Path(page).write_text(before + marker + table + re.sub(r"\A(\|.*\n)*", "", after), encoding="utf-8")
