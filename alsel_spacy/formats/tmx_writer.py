"""Segments as a translation memory in TMX 1.4b."""

from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from ..bitext.codes import Code, CodeNumbers, Content
from ..bitext.pairs import Record

CREATION_TOOL = "alsel_spacy"


def _text(text: str) -> str:
    return escape(text, {"\r": "&#13;"})  # which a parser would read as a line feed


def _start_tag(name: str, attributes: dict[str, object]) -> str:
    given = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items() if value)
    return f"<{name}{given}>"


def _couples(content: Content) -> dict[int, int]:
    """For the position of each start that has its end, and of that end, a number that only the two have."""
    couples: dict[int, int] = {}
    unended: dict[str, list[int]] = {}
    for position, part in enumerate(content):
        if not isinstance(part, Code):
            continue
        starts = unended.setdefault(part.link, [])
        if part.role == "start":
            starts.append(position)
        elif part.role == "end" and starts:
            number = len(couples) // 2 + 1
            couples[starts.pop()] = number
            couples[position] = number
    return couples


def _code(code: Code, couple: int | None, match: int | None) -> str:
    attributes: dict[str, object] = {"x": match, "type": code.type}
    if code.role == "alone":
        name = "ph"
    elif code.role == "unknown":
        name = "ut"
        attributes = {"x": match}
    elif not couple:
        name = "it"
        attributes["pos"] = "begin" if code.role == "start" else "end"
    elif code.role == "start":
        name = "bpt"
        attributes["i"] = couple
    else:
        name = "ept"
        attributes = {"i": couple}
    return f"{_start_tag(name, attributes)}{_text(code.native)}</{name}>"


class _Unit:
    """Spells the sides of one unit. TMX's `x` matches each code with one on the other side."""

    def __init__(self) -> None:
        self.numbers = CodeNumbers()
        self.matches: dict[tuple[int, int], int] = {}  # by a code's number, and which use of it on a side

    def seg(self, content: Content) -> str:
        couples = _couples(content)
        uses: Counter[int] = Counter()
        pieces = []
        for position, part in enumerate(content):
            if not isinstance(part, Code):
                pieces.append(_text(part))
                continue
            match = None
            if part.role != "end":
                number = self.numbers.of(part)
                uses[number] += 1
                match = self.matches.setdefault((number, uses[number]), len(self.matches) + 1)
            pieces.append(_code(part, couples.get(position), match))
        return f"<seg>{''.join(pieces)}</seg>"


def write_tmx(records: Iterable[Record], path: Path, languages: tuple[str, str]) -> None:
    header: dict[str, object] = {
        "creationtool": CREATION_TOOL,
        "creationtoolversion": version("alsel_spacy"),
        "segtype": "sentence",
        "o-tmf": CREATION_TOOL,
        "adminlang": "en",
        "srclang": languages[0],
        "datatype": "unknown",
    }
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
        file.write(f"{_start_tag('header', header)}</header>\n<body>\n")
        for record in records:
            unit = _Unit()
            file.write(_start_tag("tu", {"tuid": record.id}) + "\n")
            for language, content in zip(languages, (record.source, record.target), strict=True):
                file.write(f"  <tuv xml:lang={quoteattr(language)}>{unit.seg(content)}</tuv>\n")
            file.write("</tu>\n")
        file.write("</body>\n</tmx>\n")
