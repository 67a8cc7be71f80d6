"""HTML entities, which exported text often keeps. Only those with their semicolon count: R&D is a word."""

import html
import re

_ENTITY = re.compile(r"&(?:amp;)?(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")


def _decoded(match: re.Match[str]) -> str:
    """Twice, because exporters often escape what is already escaped."""
    return html.unescape(html.unescape(match[0]))


def unescape(text: str) -> str:
    return _ENTITY.sub(_decoded, text) if "&" in text else text


def escaped_offsets(text: str) -> list[int]:
    """For each offset in `unescape(text)`, the offset in `text`."""
    offsets: list[int] = []
    done = 0
    for match in _ENTITY.finditer(text):
        offsets.extend(range(done, match.start()))
        # Each character that the entity stands for points to its start.
        offsets.extend([match.start()] * len(_decoded(match)))
        done = match.end()
    offsets.extend(range(done, len(text) + 1))
    return offsets
