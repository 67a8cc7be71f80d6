"""The corpus's own translation of each whole segment."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..bitext.pairs import as_pairs, segment_of
from ..text.spelling import INVISIBLE
from ..util.errors import InputError

# The memory is held whole, and so are the phrases while they are counted.
MAX_PAIRS = 200_000
_UNSEEN = re.compile(f"[{INVISIBLE}\u0640]")


def memory_key(segment: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", segment)).split())


class MemoryRecorder:
    """Sees the pairs as they are given, since cleaning takes out their tags and their repeats."""

    def __init__(self) -> None:
        self._translations: dict[str, list[str]] = defaultdict(list)

    def recording(self, pairs: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
        for count, pair in enumerate(as_pairs(pairs), 1):
            if count > MAX_PAIRS:
                raise InputError(f"the decoder learns from at most {MAX_PAIRS:,} pairs, and this corpus has more")
            if pair.target.strip():
                _, source, target = segment_of(pair)
                for key, translation in {memory_key(pair.source): pair.target, memory_key(source): target}.items():
                    if key and key != memory_key(translation):
                        self._translations[key].append(translation.strip())
            yield pair

    def memory(self) -> dict[str, str]:
        """Each segment's commonest translation, or of several the latest."""
        return {key: Counter(reversed(found)).most_common(1)[0][0] for key, found in self._translations.items()}
