"""Figures as Markdown, ready for the docs."""

from collections.abc import Iterable, Sequence


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        return f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)

    return "".join(f"| {' | '.join(map(cell, row))} |\n" for row in [header, ["---"] * len(header), *rows])
