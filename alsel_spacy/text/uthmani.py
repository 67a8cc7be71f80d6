"""Respell a word of the Qur'an's Uthmani text as standard Arabic spells it. Only its own marks set off a rule."""

import re

_FATHA = "\u064e"
_DAMMA = "\u064f"
_KASRA = "\u0650"
_SHADDA = "\u0651"
_SUKUN = "[\u0652\u06e1]"
_MADDA = "\u0653"
_HAMZA_ABOVE = "\u0654"
_DAGGER_ALEF = "\u0670"
_SILENT = "[\u06df\u06e0]"
_SMALL_YA = "[\u06e6\u06e7]"
_VOWELS = "[\u064b-\u0652\u06e1\u08f0-\u08f2]"
_MARKS = "[\u064b-\u0655\u0670\u06d6-\u06ed\u08f0-\u08f2]"
_TATWEEL = "\u0640"
_PROCLITICS = f"^(?:[أوفبلك]{_VOWELS}){{0,3}}"

_SIGNS = re.compile(f"[ٱ{_DAGGER_ALEF}{_MADDA}{_HAMZA_ABOVE}\u06df-\u06e7]|ء{_FATHA}ا|{_FATHA}آ[ءئؤ]")
# Standard spelling too leaves the long a of these words unwritten. It would stand at the hyphen.
_WITH_UNWRITTEN_ALEF = "ه-ذ ه-ؤ ه-كذ ه-هن ذ-لك ل-كن ول-ئك لل-ه إل-ه رحم-ن ط-ه طه- لله-"


def _with_any_marks(letters: str) -> str:
    return "".join(f"{letter}[{_TATWEEL}\u064b-\u0653\u06df\u06e1]*" for letter in letters)


def _unwritten_alef(word: str) -> tuple[str, str]:
    before, after = word.split("-")
    return f"({_with_any_marks(before)}){_DAGGER_ALEF}{_MADDA}?(?={_VOWELS}*{_with_any_marks(after)})", r"\1"


# In order.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        *map(_unwritten_alef, _WITH_UNWRITTEN_ALEF.split()),
        # A madda only lengthens: جَآءَ.
        (f"(?<={_FATHA})(?:ا{_MADDA}(?=$|{_MARKS}*$)|(?:آ|ا{_MADDA})(?=[ءئؤ]|.{_VOWELS}?{_SHADDA}))", "ا"),
        # A hamza with no seat: شَيْـًٔا, يَسْـَٔلُ.
        (f"{_TATWEEL}({_VOWELS}*){_HAMZA_ABOVE}", f"{_TATWEEL}{_HAMZA_ABOVE}\\1"),
        (f"((?:[يى]{_MARKS}*)|(?<=..){_KASRA}{_SHADDA}?){_TATWEEL}{_HAMZA_ABOVE}", r"\1ئ"),
        (f"{_TATWEEL}{_HAMZA_ABOVE}{_FATHA}{_TATWEEL}?[ا{_DAGGER_ALEF}]", "آ"),
        (f"{_TATWEEL}{_HAMZA_ABOVE}(?=[{_DAMMA}{_KASRA}])", "ئ"),
        (f"{_TATWEEL}{_HAMZA_ABOVE}", "أ"),
        # A long a: ٱلصَّلَوٰةَ, هَدَىٰكُمْ, ٱلْكِتَٰبُ.
        (f"(?<=[{_FATHA}{_SHADDA}])و{_DAGGER_ALEF}(?:ا{_SILENT})?", "ا"),
        (f"ى{_DAGGER_ALEF}{_MADDA}?(?={_MARKS}*[ء-ي])", "ا"),
        (f"(?<![ىي]){_TATWEEL}?{_DAGGER_ALEF}{_MADDA}?(?!{_MARKS}*[ىا]{_MARKS}*$)", "ا"),
        (f"({_PROCLITICS}(?:[ٱا]?ل{_SUKUN})?|ق{_DAMMA}ر{_SUKUN})ء{_FATHA}ا", r"\1آ"),
        # A hamza that has another seat: إِسْرَٰٓءِيلَ, جَزَٰٓؤُا۟.
        (f"(?<=ا)ء(?={_KASRA}[يى])", "ئ"),
        (f"(?<=ا)ؤ({_VOWELS})ا{_SILENT}", r"ء\1"),
        # A long i, but not that of a pronoun: إِبْرَٰهِـۧمَ, يُحْىِۦ.
        (f"{_TATWEEL}{_SMALL_YA}", "ي"),
        (f"[ىي]{_KASRA}{_SMALL_YA}", f"ي{_KASRA}ي"),
        # ٱلَّيْل and ٱلَّٰتِى have one ل for two.
        (f"ٱل(?={_VOWELS}+(?:ي{_SUKUN}ل|ا[تئ]))", "الل"),
    )
]


def in_standard_spelling(word: str) -> str:
    """The word keeps its vowels."""
    if not _SIGNS.search(word):
        return word
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word
