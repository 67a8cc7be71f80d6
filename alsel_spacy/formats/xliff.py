"""XLIFF 1.2 and 2, with what Trados, memoQ and Phrase add to it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..bitext.pairs import Options, Pair, swapped, translated
from ..text.languages import language_code
from .files import File
from .inline import PLACEHOLDER, plain, text_of
from .xml import Element, attribute, children, descendants, elements, name_of

_CONFIRMED_STATES = {"translated", "reviewed", "signed-off", "final"}
_DRAFT_STATE = re.compile(r"new|initial|needs-.*|(x-)?(draft|rejected|fuzzy).*")
_DRAFT_QUALIFIER = re.compile(r"fuzzy-match|leveraged-mt|(mt|tm)-suggestion|rejected-.*")
_TRADOS_DRAFTS = {"Draft", "RejectedTranslation", "RejectedSignOff"}
_MEMOQ_DRAFTS = {
    "NotStarted",
    "PreTranslated",
    "PartiallyEdited",
    "AssembledFromFragments",
    "MachineTranslated",
    "Rejected",
}
# Phrase writes its codes as text: {b>bold<b} and {1>linked<1} in pairs, and {2} or {j} alone.
_PHRASE_PAIRED = re.compile(r"\{(\d+|[biu_^]+)>|<(\d+|[biu_^]+)\}")
_PHRASE_STANDALONE = re.compile(r"\{(\d+|j)\}")


class _Segment(NamedTuple):
    source: str
    target: str
    draft: bool
    line: int


def _inherited(unit: Element, *names: str) -> str:
    """An attribute of the unit, or else of the nearest group or file round it."""
    for element in [unit, *unit.iterancestors()]:
        for name in names:
            if element.get(name):
                return element.get(name)
    return ""


def _is_draft(unit: Element, targets: list[Element]) -> bool:
    """Whether an XLIFF 1.2 unit says that its translation is not confirmed."""
    if unit.get("approved") == "yes":
        return False
    if attribute(unit, "status") in _MEMOQ_DRAFTS or attribute(unit, "confirmed") in ("0", "false"):
        return True
    for target in targets:
        state = target.get("state", "")
        if _DRAFT_STATE.fullmatch(state):
            return True
        if state not in _CONFIRMED_STATES and _DRAFT_QUALIFIER.fullmatch(target.get("state-qualifier", "")):
            return True
    return False


def _segment_id(text: str) -> str:
    return text.replace("_x0020_", " ")  # Trados escapes the space in a split segment's id


def _marked_segments(side: list[Element]) -> dict[str, Element]:
    marks = [mark for element in side for mark in descendants(element, "mrk")]
    return {_segment_id(mark.get("mid", "")): mark for mark in marks if mark.get("mtype") == "seg"}


def _text(side: list[Element], definitions: Mapping[str, str]) -> str:
    return " ".join(text_of(element, definitions) for element in side)


def _version_1_segments(unit: Element, definitions: Mapping[str, str]) -> Iterator[_Segment]:
    """Tools keep a paragraph as one unit, and mark its sentences on both sides."""
    sources = children(unit, "seg-source") or children(unit, "source")
    targets = children(unit, "target")
    draft = _is_draft(unit, targets)
    statuses = descendants(unit, "seg")
    draft_ids = {_segment_id(seg.get("id", "")) for seg in statuses if seg.get("conf") in _TRADOS_DRAFTS}
    source_marks = _marked_segments(sources)
    target_marks = _marked_segments(targets)
    if not (source_marks and target_marks):
        draft = draft or bool(draft_ids)
        yield _Segment(_text(sources, definitions), _text(targets, definitions), draft, unit.sourceline)
        return
    for mid, mark in source_marks.items():
        target = text_of(target_marks[mid], definitions) if mid in target_marks else ""
        yield _Segment(text_of(mark, definitions), target, draft or mid in draft_ids, unit.sourceline)


def _version_2_segments(unit: Element) -> Iterator[_Segment]:
    definitions = {data.get("id"): data.text or "" for data in descendants(unit, "data")}
    for segment in children(unit, "segment"):
        source = _text(children(segment, "source"), definitions)
        target = _text(children(segment, "target"), definitions)
        # The default state is "initial" too, but a file that states none does not track them.
        yield _Segment(source, target, segment.get("state") == "initial", segment.sourceline)


def _without_phrase_codes(text: str) -> str:
    text = _PHRASE_PAIRED.sub("", text)
    return plain(_PHRASE_STANDALONE.sub(PLACEHOLDER, text))


def _units(file: File) -> Iterator[tuple[Element, Iterator[_Segment]]]:
    definitions: dict[str, str] = {}  # Trados spells out each code in the file's header
    for element in elements(file, ["tag-defs", "trans-unit", "unit"]):
        name = name_of(element)
        if name == "tag-defs":
            definitions = {tag.get("id"): "".join(tag.itertext()) for tag in children(element, "tag")}
        elif name == "trans-unit":
            yield element, _version_1_segments(element, definitions)
        else:
            yield element, _version_2_segments(element)


def read_xliff(file: File, options: Options) -> Iterator[Pair]:
    for unit, segments in _units(file):
        source_lang = language_code(_inherited(unit, "source-language", "srcLang"))
        target_lang = language_code(_inherited(unit, "target-language", "trgLang"))
        wanted = {source_lang, target_lang} <= {"", *options.languages}
        if not wanted or _inherited(unit, "translate") == "no":
            continue
        from_phrase = file.suffix == ".mxliff" or any("memsource.com" in uri for uri in unit.nsmap.values())
        backward = source_lang == options.languages[1] or target_lang == options.languages[0]
        for source, target, draft, line in segments:
            if from_phrase:
                source = _without_phrase_codes(source)
                target = _without_phrase_codes(target)
            pair = translated(source, target, f"{file.name}, line {line}", draft)
            yield swapped(pair) if backward else pair
