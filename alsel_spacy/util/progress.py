"""Progress on standard error, shown when the `alsel_spacy` logger is at INFO."""

import logging
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

logger = logging.getLogger("alsel_spacy")


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Yield `items` behind a bar on a terminal, or after one line of text in a log."""
    if not logger.isEnabledFor(logging.INFO):
        return items
    from rich import console, progress

    stderr = console.Console(stderr=True)
    if not stderr.is_terminal:
        logger.info(description)
        return items
    return progress.track(items, description, total=total, console=stderr)
