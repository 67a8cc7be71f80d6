"""A small pattern language over tags: `head=~VV NUM|DET? obj=~NN`.

An element is `[name=]tags[?*+]`. Its tags are parted by `|`; `~NN` also takes NN with any clitics.
"""

import re
from collections.abc import Iterator, Sequence

from ..errors import InputError
from ..memo import Memo

_ELEMENT = re.compile(r"(?:([a-z][a-z:]*)=)?(~?[A-Z_]\S*?)([?*+]?)")


MAX_ELEMENTS = 12


def _fits(tag: str, wanted: Sequence[str]) -> bool:
    return any(one[1:] in tag.split("+") if one.startswith("~") else one == tag for one in wanted)


class Pattern:
    """A regular expression over one character a word, whose bits say which elements the word's tag fits."""

    def __init__(self, source: str) -> None:
        elements = [_ELEMENT.fullmatch(text) for text in source.split()]
        if not 0 < len(elements) <= MAX_ELEMENTS:
            raise InputError(f"the pattern '{source}' needs between 1 and {MAX_ELEMENTS} elements")
        self.names: list[str] = []
        self.required = 0
        self._tags: list[list[str]] = []
        parts = []
        for bit, element in enumerate(elements):
            if not element or (element[1] and element[3]):
                raise InputError(f"cannot read element {bit + 1} of '{source}': write name=TAG|TAG or TAG?")
            name, tags, repeat = element.groups()
            one = f"[{''.join(chr(0x100 + n) for n in range(2 ** len(elements)) if n >> bit & 1)}]"
            parts.append(f"({one})" if name else one + repeat)
            self._tags.append(tags.split("|"))
            self.names += [name] if name else []
            self.required += repeat in ("", "+")
        self._longest = re.compile("".join(parts))
        self._overlapping = re.compile(f"(?={self._longest.pattern})")
        self._characters = Memo(self._character)

    def _character(self, tag: str) -> str:
        return chr(0x100 + sum(_fits(tag, wanted) << bit for bit, wanted in enumerate(self._tags)))

    def captures(self, tags: Sequence[str]) -> Iterator[list[tuple[str, int]]]:
        """The named elements' positions, for a match starting at each word in turn."""
        for match in self._overlapping.finditer("".join(map(self._characters.__getitem__, tags))):
            yield [(name, match.start(n)) for n, name in enumerate(self.names, 1)]

    def spans(self, tags: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Matches from left to right that do not overlap."""
        matches = self._longest.finditer("".join(map(self._characters.__getitem__, tags)))
        return (match.span() for match in matches if match[0])
