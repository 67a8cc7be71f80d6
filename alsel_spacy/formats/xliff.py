"""XLIFF 1.2 and 2.0."""

from collections.abc import Iterator

from ..text.languages import language_code
from .files import File
from .pairs import Options, Pair
from .xml import Element, children, elements, text_of

_CODES = ("bpt", "ept", "it", "ph", "x", "bx", "ex", "sc", "ec", "cp")
_UNTRANSLATED = ("new", "needs-translation")


def _languages(unit: Element) -> list[str]:
    declared = {name: value for element in unit.iterancestors() for name, value in element.attrib.items()}
    names = [("source-language", "srcLang"), ("target-language", "trgLang")]
    return [language_code(declared.get(old) or declared.get(new, "")) for old, new in names]


def _segments(unit: Element) -> Iterator[tuple[str, str]]:
    """Tools keep a paragraph as one unit, and mark its sentences on both sides."""
    sources, targets = children(unit, "seg-source") or children(unit, "source"), children(unit, "target")
    targets = [target for target in targets if target.get("state") not in _UNTRANSLATED]
    marked = [
        {mark.get("mid"): mark for element in side for mark in element.iter() if mark.get("mtype") == "seg"}
        for side in (sources, targets)
    ]
    parts = [([mark], [marked[1][n]] if n in marked[1] else []) for n, mark in marked[0].items()]
    for pair in parts if all(marked) else [(sources, targets)]:
        source, target = (" ".join(text_of(element, _CODES) for element in side) for side in pair)
        yield source, target


def read_xliff(file: File, options: Options) -> Iterator[Pair]:
    for unit in elements(file, ["trans-unit", "segment"]):
        languages = _languages(unit)
        wanted = all(lang in ("", *options.languages) for lang in languages)
        if wanted and unit.get("translate") != "no":
            for source, target in _segments(unit):
                texts = source, "" if target == source else target  # a copy of the source is no translation
                first, second = texts[::-1] if languages[0] == options.languages[1] else texts
                yield Pair(first, second, f"{file.name}, line {unit.sourceline}")
