"""TMX translation memories."""

from collections.abc import Iterator

from ..bitext.codes import Content, words_in
from ..bitext.pairs import Options, Pair, Record, RecordedPair
from ..text.languages import language_code
from ..text.spelling import has_arabic
from ..util.errors import InputError
from .files import File
from .inline import content_of
from .xml import Element, attribute, children, elements, name_of


def _contents(unit: Element) -> dict[str, Content]:
    """The first text in each language."""
    contents: dict[str, Content] = {}
    for variant in children(unit, "tuv"):
        lang = language_code(attribute(variant, "lang"))
        if lang not in contents or not words_in(contents[lang]):
            contents[lang] = content_of(children(variant, "seg"))
    return contents


def _extras(unit: Element) -> tuple[str, ...]:
    names = [name_of(element) for element in unit.iterdescendants()]
    extras = []
    if names.count("tuv") > 2:
        extras.append("other languages or variants")
    if "note" in names or "prop" in names or unit.get("creationdate") or unit.get("changedate"):
        extras.append("notes, dates or properties")
    return tuple(extras)


def read_tmx(file: File, options: Options) -> Iterator[Pair]:
    seen: set[str] = set()
    source_lang, target_lang = options.languages
    for unit in elements(file, ["tu"]):
        contents = _contents(unit)
        seen.update(contents)
        sides = contents.get(source_lang, ()), contents.get(target_lang, ())
        record = Record(unit.get("tuid", ""), *sides, _extras(unit))
        source = words_in(record.source)
        target = words_in(record.target)
        # A copy is no translation. Its script tells which side is the original.
        if source == target and has_arabic(source) == (source_lang == "ar"):
            target = ""
        elif source == target:
            source = ""
        yield RecordedPair(Pair(source, target, f"{file.name}, line {unit.sourceline}"), record)
    if not seen.issuperset(options.languages):
        found = ", ".join(sorted(seen)) or "no units"
        raise InputError(
            f"{file.name} has {found}, not {' and '.join(options.languages)}: set --source-lang and --target-lang"
        )
