"""A segment that is ready to translate: its units, its tags, and what is offered for them beside the phrase table."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .tags import Tag
from .units import Form, Unit

Origin = Literal["lexicon", "term", "function_word", "transliteration", "copy", "glossary"]


class Offer(NamedTuple):
    """A translation of the units from `start` to `end`."""

    start: int
    end: int
    forms: tuple[Form, ...]
    probability: float
    origin: Origin


class Demand(NamedTuple):
    """What the glossary says of the units from `start` to `end`. A translation is its words."""

    start: int
    end: int
    preferred: list[tuple[Form, ...]]
    forbidden: list[tuple[Form, ...]]


@dataclass
class Source:
    """`expected` has, for a unit's position, the lemmas that the selector gives it in this context."""

    text: str
    units: list[Unit]
    tags: list[Tag] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    demands: list[Demand] = field(default_factory=list)
    expected: dict[int, dict[str, float]] = field(default_factory=dict)

    def reordered(self, order: list[int]) -> "Source":
        """With the units in another order. It stays as it is if that would break up a tag's words or a term."""
        places = {old: new for new, old in enumerate(order)}

        def moved(start: int, end: int) -> dict[str, int] | None:
            found = [places[position] for position in range(start, end)]
            is_whole = max(found) - min(found) + 1 == len(found)
            return {"start": min(found), "end": max(found) + 1} if is_whole else None

        demands = [demand._replace(**span) for demand in self.demands if (span := moved(*demand[:2]))]  # type: ignore[arg-type]
        if self.tags or len(demands) < len(self.demands):
            return self
        offers = [offer._replace(**span) for offer in self.offers if (span := moved(*offer[:2]))]  # type: ignore[arg-type]
        expected = {places[position]: lemmas for position, lemmas in self.expected.items()}
        return Source(self.text, [self.units[position] for position in order], [], offers, demands, expected)
