"""XLIFF 1.2 and 2, with what Trados, memoQ and Phrase add to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..bitext.codes import Code, Content
from ..bitext.pairs import Options, Pair, Record, swapped, translated
from ..text.languages import language_code
from .files import File
from .inline import Definitions, content_of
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
_PHRASE_CODE = re.compile(r"(\{(?:\d+|[biu_^]+)>|<(?:\d+|[biu_^]+)\}|\{(?:\d+|j)\})")
_INDENTATION = re.compile(r"[ \t]*\n[ \t]+")
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class _Segment(NamedTuple):
    id: str
    source: Content
    target: Content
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


def _within(unit_id: str, segment_id: str) -> str:
    return "/".join(filter(None, [unit_id, segment_id]))


def _marked_segments(side: list[Element]) -> dict[str, Element]:
    marks = [mark for element in side for mark in descendants(element, "mrk")]
    return {_segment_id(mark.get("mid", "")): mark for mark in marks if mark.get("mtype") == "seg"}


def _version_1_segments(unit: Element, definitions: Definitions) -> Iterator[_Segment]:
    """Tools keep a paragraph as one unit, and mark its sentences on both sides."""
    sources = children(unit, "seg-source") or children(unit, "source")
    targets = children(unit, "target")
    draft = _is_draft(unit, targets)
    statuses = descendants(unit, "seg")
    draft_ids = {_segment_id(seg.get("id", "")) for seg in statuses if seg.get("conf") in _TRADOS_DRAFTS}
    source_marks = _marked_segments(sources)
    target_marks = _marked_segments(targets)
    unit_id = unit.get("id", "")
    # Trados numbers its segments through the document, and shows those numbers. Others start again in each unit.
    is_trados = bool(statuses)
    if not (source_marks and target_marks):
        id = next(iter(source_marks), unit_id) if is_trados else unit_id
        source = content_of(sources, definitions)
        target = content_of(targets, definitions)
        yield _Segment(id, source, target, draft or bool(draft_ids), unit.sourceline)
        return
    for mid, mark in source_marks.items():
        id = mid if is_trados else _within(unit_id, mid if len(source_marks) > 1 else "")
        source = content_of([mark], definitions)
        target = content_of([target_marks[mid]], definitions) if mid in target_marks else ()
        yield _Segment(id, source, target, draft or mid in draft_ids, unit.sourceline)


def _version_2_segments(unit: Element) -> Iterator[_Segment]:
    definitions = {data.get("id"): (data.text or "", data.text or "") for data in descendants(unit, "data")}
    segments = children(unit, "segment")
    for number, segment in enumerate(segments, 1):
        position = str(number) if len(segments) > 1 else ""
        id = _within(unit.get("id", ""), segment.get("id", position))
        source = content_of(children(segment, "source"), definitions)
        target = content_of(children(segment, "target"), definitions)
        # The default state is "initial" too, but a file that states none does not track them.
        yield _Segment(id, source, target, segment.get("state") == "initial", segment.sourceline)


def _phrase_code(text: str) -> Code:
    name = text.strip("{}<>")
    if text.endswith(">"):
        return Code("start", name, link=name)
    if text.startswith("<"):
        return Code("end", name, link=name)
    return Code("alone", name)


def _with_phrase_codes(content: Content) -> Content:
    parts: list[str | Code] = []
    for part in content:
        if isinstance(part, Code):
            parts.append(part)
            continue
        pieces = _PHRASE_CODE.split(part)  # texts and codes, in turn
        parts += [_phrase_code(piece) if number % 2 else piece for number, piece in enumerate(pieces)]
    return parts


def _without_indentation(content: Content) -> Content:
    return [_INDENTATION.sub(" ", part) if isinstance(part, str) else part for part in content]


def _trados_definition(tag: Element) -> tuple[str, str]:
    texts = {name_of(child): "".join(child.itertext()) for child in tag}
    return texts.get("bpt") or texts.get("ph") or texts.get("st", ""), texts.get("ept", "")


def _units(file: File) -> Iterator[tuple[Element, Iterator[_Segment]]]:
    definitions: Definitions = {}  # Trados spells out each code in the file's header
    for element in elements(file, ["tag-defs", "trans-unit", "unit"]):
        name = name_of(element)
        if name == "tag-defs":
            definitions = {tag.get("id"): _trados_definition(tag) for tag in children(element, "tag")}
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
        keeps_spaces = _inherited(unit, _XML_SPACE) == "preserve"
        extras = ("notes",) if any(name_of(child) in ("note", "notes") for child in unit) else ()
        for id, source, target, draft, line in segments:
            if from_phrase:
                source = _with_phrase_codes(source)
                target = _with_phrase_codes(target)
            if not keeps_spaces:
                source = _without_indentation(source)
                target = _without_indentation(target)
            pair = translated(Record(id, source, target, extras), f"{file.name}, line {line}", draft)
            yield swapped(pair) if backward else pair
