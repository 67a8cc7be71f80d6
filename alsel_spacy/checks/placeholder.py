"""The `placeholder` check: a translation must keep its source's placeholders, tags and addresses, and add none."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, zip_longest

from ..bitext.plain_text import ICU_CHOICE, Code
from ..lexicon.linked_passages import LinkedPassages
from .finding import NOWHERE, Finding

_UNNUMBERED = re.compile(r"%[-+#0-9.lhz]*[sdiufgxc]")
_TRANSLATED_ATTRIBUTE = re.compile(r"""\s(alt|title|placeholder|label|dir|lang)=("[^"]*"|'[^']*')""")
_TAG = re.compile(r"<(?P<closing>/)?(?P<name>\w+)[^<>]*(?<!/)>")
_NONE = Code("", NOWHERE)


def _names(codes: list[Code]) -> list[str]:
    """printf's arguments get their numbers, by which a translation reorders them. An image's description is text."""
    names = []
    argument_numbers = count(1)
    for code in codes:
        name = re.sub(r"\s", "", _TRANSLATED_ATTRIBUTE.sub("", code.text)).replace("'", '"')
        if _UNNUMBERED.fullmatch(name):
            name = f"%{next(argument_numbers)}${name[1:]}"
        names.append(name.lower().replace("/>", ">") if re.fullmatch(r"</?\w+/?>", name) else name)
    return names


def _unmatched(codes: list[Code], others: list[Code]) -> list[Code]:
    """An ICU message has as many branches as its language needs, so there a code may recur any number of times."""
    may_recur = any(ICU_CHOICE.match(code.text) for code in codes)
    other_names = _names(others)
    left = []
    for code, name in zip(codes, _names(codes), strict=True):
        if name not in other_names:
            left.append(code)
        elif not may_recur:
            other_names.remove(name)
    return left


def _first_early_closing(codes: list[Code]) -> Code | None:
    open_tags: Counter[str] = Counter()
    for code in codes:
        if tag := _TAG.fullmatch(code.text):
            open_tags[tag["name"]] += -1 if tag["closing"] else 1
            if open_tags[tag["name"]] < 0:
                return code
    return None


def findings(pair: LinkedPassages) -> Iterator[Finding]:
    source = pair.source.plain.codes
    target = pair.target.plain.codes
    differences = list(zip_longest(_unmatched(source, target), _unmatched(target, source), fillvalue=_NONE))
    early = _first_early_closing(target)
    if early and not differences and not _first_early_closing(source):
        differences.append((_NONE, early))
    for lost, added in differences:
        yield Finding("placeholder", lost.text, lost.text, added.text, lost.span, added.span)
