"""Arabic spelling, from what people type and PDFs hold to one standard form."""

import re
import unicodedata

from ..ml.caching import cached
from .buckwalter import letter_table
from .uthmani import in_standard_spelling

# Character classes, for use inside [] in a pattern.
VOWEL_MARKS = "\u064b-\u0652"
MARKS = "\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08ca-\u08e1\u08e3-\u08ff"
INVISIBLE = "\u00ad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"
LETTERS = (
    "\u0621-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06ee\u06ef\u06fa-\u06fc\u0750-\u077f\u08a0-\u08c9"
    "\ufb50-\ufbb1\ufbd3-\ufd3d\ufd50-\ufdc7\ufdf0-\ufdf9\ufe70-\ufefc"
)

_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "01234567890123456789")
# Persian and Urdu letters, Arabic separators and the Qur'an's own marks, as their usual forms.
_VARIANTS = str.maketrans("کڪیېےھہۃٱ٫٬\u08f0\u08f1\u08f2\u06e1", "ككيييههةا.,\u064b\u064c\u064d\u0652") | _DIGITS
_FOLDS = letter_table("أإآىة", "ااايه")
_ORNAMENT = re.compile(f"[{INVISIBLE}\u0640]|(?![{VOWEL_MARKS}\u0653-\u0655\u0670])[{MARKS}]")
_ISOLATED_MARK = re.compile(f" (?=[{MARKS}])")
_MARK = re.compile(f"[{MARKS}]")
# The ligature holds its own alef, but many fonts draw it without.
_ALEF_BEFORE_ALLAH = re.compile("[اٱ\ufe8d\ufe8e](?=\ufdf2)")
# Standard letters alone, with none three times in a row.
_PLAIN = re.compile(r"(?!.*(.)\1\1)[ء-غف-ي]+")
_LETTER = re.compile(f"[{LETTERS}]")
# Three of a letter can be real (تتتابع, وووري), but not of a long vowel, nor at the end of a word.
_STRETCH = re.compile(r"(?<=.)([اوي])\1{2,}|([ء-ي])\2{3,}|([ء-ي])\3\3$")


def vowelled(text: str) -> str:
    """Standard letters with their diacritics in Unicode's order, and no ornaments."""
    text = _ALEF_BEFORE_ALLAH.sub("", text)
    text = unicodedata.normalize("NFKD", text)
    text = _ISOLATED_MARK.sub("", text)
    text = text.translate(_VARIANTS)
    text = _ORNAMENT.sub("", text)
    text = text.replace("ى\u0654", "ئ")  # which Unicode does not compose
    return unicodedata.normalize("NFC", text)


@cached
def normalize(text: str) -> str:
    """The standard spelling: no diacritics, tatweel, invisible marks, ligatures, stretched letters or Uthmani forms."""
    if _PLAIN.fullmatch(text):
        return text
    if not text.isascii():
        text = _MARK.sub("", vowelled(in_standard_spelling(text)))
    text = text.lower()
    if _STRETCH.search(text):
        return _STRETCH.sub(r"\1\2\3", text)
    return text


@cached
def fold(text: str) -> str:
    """`normalize`, and the letters that writers confuse made one: أ إ آ as ا, ى as ي, ة as ه."""
    return normalize(text).translate(_FOLDS)


def has_arabic(text: str) -> bool:
    return _LETTER.search(text) is not None


@cached
def is_blank(text: str) -> bool:
    """Whether a token holds no word or punctuation: space, direction marks or a lone pause mark."""
    return not normalize(text).strip() and "\u0640" not in text  # a tatweel alone is a dash
