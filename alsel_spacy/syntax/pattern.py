"""A small pattern language over tags: `head=~VV NUM|DET? obj=~NN`.

An element is `[name=]tags[?*+]`. Its tags are parted by `|`; `~NN` also takes NN with any clitics.
"""

import re
from collections.abc import Iterator, Sequence

from ..errors import InputError

_ELEMENT = re.compile(r"(?:([a-z][a-z:]*)=)?(~?[A-Z_]\S*?)([?*+]?)")


def _tag_regex(tag: str) -> str:
    if tag.startswith("~"):
        return rf"(?:[^\s+]+\+)*{re.escape(tag[1:])}(?:\+[^\s+]+)*"
    return re.escape(tag)


class TagSequence:
    """Tags as one string for a regular expression to run over, with a space after each."""

    def __init__(self, tags: Sequence[str]) -> None:
        self.text = "".join(f"{tag or '_'} " for tag in tags)
        self.index = {0: 0} | {space.end(): n for n, space in enumerate(re.finditer(" ", self.text), 1)}


class Pattern:
    def __init__(self, source: str) -> None:
        self.names: list[str] = []
        self.required = 0
        parts = []
        for text in source.split() or [source]:
            element = _ELEMENT.fullmatch(text)
            if not element or (element[1] and element[3]):
                raise InputError(f"cannot read '{text}' in the pattern '{source}': write name=TAG|TAG or TAG?")
            name, tags, repeat = element.groups()
            one = f"(?:{'|'.join(map(_tag_regex, tags.split('|')))}) "
            parts.append(f"({one})" if name else f"(?:{one}){repeat}")
            self.names += [name] if name else []
            self.required += repeat in ("", "+")
        self._longest = re.compile(rf"(?<!\S){''.join(parts)}")
        self._overlapping = re.compile(f"(?={self._longest.pattern})")

    def captures(self, tags: TagSequence) -> Iterator[list[tuple[str, int]]]:
        """The named elements' positions, for a match starting at each word in turn."""
        for match in self._overlapping.finditer(tags.text):
            yield [(name, tags.index[match.start(n)]) for n, name in enumerate(self.names, 1)]

    def spans(self, tags: TagSequence) -> Iterator[tuple[int, int]]:
        """Matches from left to right that do not overlap."""
        for match in self._longest.finditer(tags.text):
            if match[0]:
                yield tags.index[match.start()], tags.index[match.end()]
