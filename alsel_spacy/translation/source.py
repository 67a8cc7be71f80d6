"""A segment that is ready to translate: its units, its tags, and what is offered for them beside the phrase table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from .tags import Block, Tag
from .units import Form, Unit

Origin = Literal["lexicon", "term", "function_word", "transliteration", "copy", "glossary"]


class Variant(NamedTuple):
    """An inflection of a translation, and its share of the translation's probability."""

    forms: tuple[Form, ...]
    probability: float


class Offer(NamedTuple):
    units: range
    forms: tuple[Form, ...]
    probability: float
    origin: Origin


class Demand(NamedTuple):
    """What the glossary says of some units. Their preferred translations are among the offers."""

    units: range
    has_preferred: bool
    forbidden: list[tuple[Form, ...]]


def _moved(units: range, places: dict[int, int]) -> range:
    """Where the units are now, or nothing if they are no longer together."""
    found = [places[position] for position in units]
    stretch = range(min(found), max(found) + 1)
    return stretch if len(stretch) == len(units) else range(0)


def _moves(order: Sequence[int]) -> Iterator[dict[int, int]]:
    """The new places of each shortest stretch that is only reordered within itself."""
    move = {}
    for new, old in enumerate(order):
        move[old] = new
        if max(move) == new:
            yield move
            move = {}


@dataclass
class Source:
    """`expected` has, for a unit's position, the lemmas that the selector gives it in this context."""

    text: str
    units: list[Unit]
    blocks: list[Block] = field(default_factory=list)
    walls: list[Tag] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    demands: list[Demand] = field(default_factory=list)
    expected: dict[int, dict[str, float]] = field(default_factory=dict)

    def _allows(self, move: dict[int, int], places: dict[int, int]) -> bool:
        crosses_a_wall = any(min(move) < tag.position <= max(move) for tag in self.walls)
        wholes = [block.units for block in self.blocks] + [demand.units for demand in self.demands]
        return not crosses_a_wall and all(_moved(units, places | move) for units in wholes)

    def reordered(self, order: Sequence[int]) -> "Source":
        """With the units in another order, except where that would break up a tag's words or a term."""
        places = {old: old for old in order}
        for move in _moves(order):
            if len(move) > 1 and self._allows(move, places):
                places.update(move)
        offers = [offer._replace(units=_moved(offer.units, places)) for offer in self.offers]
        return replace(
            self,
            units=[self.units[position] for position in sorted(places, key=places.__getitem__)],
            blocks=[block._replace(units=_moved(block.units, places)) for block in self.blocks],
            offers=[offer for offer in offers if offer.units],
            demands=[demand._replace(units=_moved(demand.units, places)) for demand in self.demands],
            expected={places[position]: lemmas for position, lemmas in self.expected.items()},
        )
