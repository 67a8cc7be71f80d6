"""Buckwalter's one-to-one transliteration."""

_ARABIC = "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىي\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652\u0670ٱپچڤگ"
_LATIN = "'|>&<}AbptvjHxd*rzs$SDTZEg_fqklmnhwYyFNKaui~o`{PJVG"

_TO_LATIN = str.maketrans(_ARABIC, _LATIN)
_TO_XML_SAFE = str.maketrans(_ARABIC, _LATIN.translate(str.maketrans("><&", "OIW")))
_TO_ARABIC = str.maketrans(_LATIN + "OIW", _ARABIC + "أإؤ")


def letter_table(old: str = "", new: str = "", *, dropped: str = "") -> dict[int, int | None]:
    """As `str.maketrans`. It lists the letters that stay too, because `translate` is slow to miss one."""
    return {**str.maketrans(_ARABIC + _LATIN, _ARABIC + _LATIN), **str.maketrans(old, new, dropped)}


def to_buckwalter(text: str, *, xml_safe: bool = False) -> str:
    """Transliterate Arabic. `xml_safe` writes O, I and W for أ, إ and ؤ, as the thesis does."""
    return text.translate(_TO_XML_SAFE if xml_safe else _TO_LATIN)


def from_buckwalter(text: str) -> str:
    """Arabic script from either variant of the transliteration."""
    return text.translate(_TO_ARABIC)
