"""The corpus's own translation of each whole segment.

A file and a user may write the same tag differently, so a segment is also kept with slots in place of its codes.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..bitext.pairs import Draft, Pair, as_pairs, segment_of
from ..text.spelling import INVISIBLE
from ..util.errors import InputError
from .tags import plain_of, role_of

# The memory is held whole, and so are the phrases while they are counted.
MAX_PAIRS = 200_000
# A longer copy of the source is a segment that was left untranslated, and no name.
_LONGEST_NAME = 3
_UNSEEN = re.compile(f"[{INVISIBLE}\u0640]")
_SLOT = re.compile("\0([0-9]+)\0")

Memory = dict[str, str]


class _Slotted(NamedTuple):
    """`parts` are the text around the `codes`. `names` tell the codes apart, a closing tag by what it closes."""

    parts: list[str]
    codes: list[str]
    roles: list[str]
    names: list[tuple[str, int]]

    @property
    def key(self) -> str:
        return "\0".join([*map(_key, self.parts), *self.roles])


def _key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def _slotted(segment: str) -> _Slotted:
    slotted = _Slotted([], [], [], [])
    seen: Counter[str] = Counter()
    opened = []
    done = 0
    for removal in plain_of(segment).removals:
        if not removal.is_code:
            continue
        start, end = removal.span
        name = code = segment[start:end]
        role = role_of(code, removal.replacement)
        if role == "opening":
            opened.append(code)
        elif role == "closing" and opened:
            name += opened.pop()
        slotted.parts.append(segment[done:start])
        slotted.codes.append(code)
        slotted.roles.append(role)
        slotted.names.append((name, seen[name]))
        seen[name] += 1
        done = end
    slotted.parts.append(segment[done:])
    return slotted


def _entries(pair: Pair) -> Memory:
    _, source, target = segment_of(pair)
    is_copy = _key(source) == _key(target)
    if isinstance(pair, Draft) or not _key(source) or not _key(target) or "\0" in source + target:
        return {}
    if is_copy and len(source.split()) > _LONGEST_NAME:
        return {}
    entries = {_key(source): target.strip()}
    own, theirs = _slotted(source), _slotted(target.strip())
    if own.codes and sorted(own.names) == sorted(theirs.names):
        slots = [f"\0{own.names.index(name)}\0" for name in theirs.names]
        entries[own.key] = "".join(part + slot for part, slot in zip(theirs.parts, [*slots, ""], strict=True))
        if "break" not in own.roles:  # only formatting, which the user's text may lack
            entries.setdefault(_key("".join(own.parts)), " ".join("".join(theirs.parts).split()))
    return entries


def recall(memory: Memory, segment: str) -> str | None:
    if "\0" in segment:
        return None
    if _key(segment) in memory:
        return memory[_key(segment)]
    slotted = _slotted(segment)
    if slotted.key not in memory:
        return None
    return _SLOT.sub(lambda slot: slotted.codes[int(slot[1])], memory[slotted.key])


class MemoryRecorder:
    """Sees the pairs as they are given, since cleaning takes out their tags and their repeats."""

    def __init__(self) -> None:
        self._translations: dict[str, list[str]] = defaultdict(list)

    def recording(self, pairs: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
        for count, pair in enumerate(as_pairs(pairs), 1):
            if count > MAX_PAIRS:
                raise InputError(f"the decoder learns from at most {MAX_PAIRS:,} pairs, and this corpus has more")
            for key, translation in _entries(pair).items():
                self._translations[key].append(translation)
            yield pair

    def memory(self) -> Memory:
        """Each segment's commonest translation, or of several the last."""
        return {key: Counter(reversed(found)).most_common(1)[0][0] for key, found in self._translations.items()}
