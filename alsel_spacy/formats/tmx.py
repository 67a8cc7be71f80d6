"""TMX translation memories."""

from collections.abc import Iterator

from ..errors import InputError
from ..text.languages import language_code
from .files import File
from .pairs import Options, Pair
from .xml import children, elements, text_of

_CODES = ("bpt", "ept", "it", "ph", "ut")


def read_tmx(file: File, options: Options) -> Iterator[Pair]:
    seen: set[str] = set()
    for unit in elements(file, ["tu"]):
        texts: dict[str, str] = {}
        for variant in children(unit, "tuv"):
            lang = language_code(variant.get("{http://www.w3.org/XML/1998/namespace}lang") or variant.get("lang", ""))
            texts[lang] = texts.get(lang) or " ".join(text_of(segment, _CODES) for segment in children(variant, "seg"))
        seen.update(texts)
        source, target = (texts.get(lang, "") for lang in options.languages)
        yield Pair(source, target, f"{file.name}, line {unit.sourceline}")
    if not seen.issuperset(options.languages):
        found = ", ".join(sorted(seen)) or "no units"
        raise InputError(
            f"{file.name} has {found}, not {' and '.join(options.languages)}: set --source-lang and --target-lang"
        )
