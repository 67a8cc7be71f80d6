"""The `inconsistent` check: a source that recurs should have the same translation each time."""

import re
from hashlib import blake2b

from ..bitext.pairs import Segment
from ..bitext.plain_text import STAND_IN, without_codes
from ..text.spelling import fold
from .finding import Finding


def _wording(text: str) -> str:
    """Spacing, case, diacritics, the article, shortcut marks and punctuation do not make another."""
    words = re.findall(rf"\w+|[{STAND_IN}?؟/]", fold(without_codes(text).text))
    return " ".join(word.removeprefix("ال") for word in words)


def _digest(*texts: str) -> bytes:
    return blake2b("\n".join(texts).encode(errors="replace"), digest_size=12).digest()


class FirstTranslations:
    def __init__(self) -> None:
        self._by_source: dict[bytes, str] = {}
        self._seen: set[bytes] = set()

    def finding(self, segment: Segment) -> Finding | None:
        """Give it the segments in order. Each other translation is reported where it first comes."""
        _, source, target = segment
        source_wording = _wording(source)
        target_wording = _wording(target)
        both = _digest(source_wording, target_wording)
        if not any(map(str.isalpha, source_wording)) or target_wording in ("", source_wording) or both in self._seen:
            return None
        self._seen.add(both)
        first = self._by_source.setdefault(_digest(source_wording), target)
        if first == target:
            return None
        return Finding("inconsistent", source, first, target, (0, len(source)), (0, len(target)))
