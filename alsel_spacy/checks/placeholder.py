"""The `placeholder` check: a translation must keep its source's placeholders, tags and addresses, and add none."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ..bitext.plain_text import Code
from ..lexicon.linked_passages import LinkedPassages
from .finding import NOWHERE, Finding

_ARGUMENT_NUMBER = re.compile(r"(?<=%)\d+\$")
_TRANSLATED_ATTRIBUTE = re.compile(r"""\s(alt|title|placeholder|label|dir|lang)=("[^"]*"|'[^']*')""")
_NONE = Code("", NOWHERE)


def _name(code: Code) -> str:
    """A translation may number printf's arguments to reorder them, and translates an image's description."""
    name = _TRANSLATED_ATTRIBUTE.sub("", _ARGUMENT_NUMBER.sub("", code.text))
    name = re.sub(r"\s", "", name).replace("'", '"')
    return name.lower().replace("/>", ">") if re.fullmatch(r"</?\w+/?>", name) else name


def _unmatched(codes: list[Code], others: list[Code]) -> list[Code]:
    names = list(map(_name, others))
    left = []
    for code in codes:
        if _name(code) in names:
            names.remove(_name(code))
        else:
            left.append(code)
    return left


def _in_fixed_order(codes: list[Code]) -> list[Code]:
    """printf fills these from left to right."""
    return [code for code in codes if re.fullmatch(r"%[-+#0-9.lhz]*[sdiufgxc]", code.text)]


def _first_out_of_place(source: list[Code], target: list[Code]) -> tuple[Code, Code] | None:
    """Of two sides with the same codes."""
    fixed = [_in_fixed_order(source), _in_fixed_order(target)]
    if len(fixed[0]) == len(fixed[1]):
        for expected, found in zip(*fixed, strict=True):
            if expected.text != found.text:
                return expected, found
    if source and target and target[0].text.startswith("</") and not source[0].text.startswith("</"):
        return source[0], target[0]
    return None


def findings(pair: LinkedPassages) -> Iterator[Finding]:
    source = pair.source.plain.codes
    target = pair.target.plain.codes
    differences = list(zip_longest(_unmatched(source, target), _unmatched(target, source), fillvalue=_NONE))
    if not differences and (out_of_place := _first_out_of_place(source, target)):
        differences.append(out_of_place)
    for lost, added in differences:
        yield Finding("placeholder", lost.text, lost.text, added.text, lost.span, added.span)
