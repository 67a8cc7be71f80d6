"""What a check asks of a translation."""

from typing import NamedTuple


class Expectation(NamedTuple):
    """The translations that some source tokens must have, or must not. `reason` names the check."""

    start: int
    end: int
    translations: list[str]
    reason: str
