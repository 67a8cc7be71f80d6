"""TMX translation memories."""

from collections.abc import Iterator

from ..bitext.pairs import Options, Pair
from ..text.languages import language_code
from ..text.spelling import has_arabic
from ..util.errors import InputError
from .files import File
from .inline import text_of
from .xml import Element, attribute, children, elements


def _texts(unit: Element) -> dict[str, str]:
    """The first text in each language."""
    texts: dict[str, str] = {}
    for variant in children(unit, "tuv"):
        lang = language_code(attribute(variant, "lang"))
        if not texts.get(lang):
            texts[lang] = " ".join(map(text_of, children(variant, "seg")))
    return texts


def read_tmx(file: File, options: Options) -> Iterator[Pair]:
    seen: set[str] = set()
    source_lang, target_lang = options.languages
    for unit in elements(file, ["tu"]):
        texts = _texts(unit)
        seen.update(texts)
        source = texts.get(source_lang, "")
        target = texts.get(target_lang, "")
        # A copy is no translation. Its script tells which side is the original.
        if source == target and has_arabic(source) == (source_lang == "ar"):
            target = ""
        elif source == target:
            source = ""
        yield Pair(source, target, f"{file.name}, line {unit.sourceline}")
    if not seen.issuperset(options.languages):
        found = ", ".join(sorted(seen)) or "no units"
        raise InputError(
            f"{file.name} has {found}, not {' and '.join(options.languages)}: set --source-lang and --target-lang"
        )
