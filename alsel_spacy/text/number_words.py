"""Arabic cardinals and ordinals in every gender, case and state, with the article and with unsplit proclitics."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple


class _Paradigm(NamedTuple):
    stems: str
    # A hyphen stands for no ending. ت is ة before a pronoun.
    endings: str


_PARADIGMS = (
    _Paradigm("صفر", "- ا"),
    _Paradigm("واحد", "- ا ة"),
    _Paradigm("اثن اثنت إثن إثنت", "ان ين ا ي"),
    _Paradigm("ثلاث أربع خمس ست سبع ثماني تسع عشر", "- ا ة ت"),
    _Paradigm("عشر ثلاث أربع خمس ست سبع ثمان تسع", "ون ين"),
    _Paradigm("مئ مائ", "ة تان تين تا تي ات"),
    _Paradigm("ثلاث ثلث أربع خمس ست سبع ثمان ثماني تسع", "مئة مائة"),
    _Paradigm("ألف مليون مليار بليون تريليون ترليون", "- ا ان ين ي"),
    _Paradigm("عشر مليار تريليون ترليون", "ات"),
    _Paradigm("آلاف ألوف", "- ا"),
    _Paradigm("ثمان ملايين بلايين أولى ثان", "-"),
    _Paradigm("أول حادي ثاني ثالث رابع خامس سادس سابع ثامن تاسع عاشر", "- ا"),
    _Paradigm("حادي ثاني ثالث رابع خامس سادس سابع ثامن تاسع عاشر", "ة"),
)
_CONJUNCTIONS = ("", "و", "ف")
_PREFIXES = ("", "ال", "ب", "بال", "ل", "لل")
# Spellings that the paradigms give, but that are usually other words, such as "I am not" and "Monday".
_OTHER_WORDS = frozenset("لست لستا الاثنين الإثنين بالاثنين للاثنين".split())
_BARE_ALEF = str.maketrans("أآ", "اا")


def _forms() -> Iterator[str]:
    for paradigm in _PARADIGMS:
        for stem, ending in product(paradigm.stems.split(), paradigm.endings.split()):
            form = stem + ending.strip("-")
            # Writers often leave out the hamza, and the dots of ة.
            for spelling in (form, form.translate(_BARE_ALEF)):
                yield spelling
                yield spelling.replace("ة", "ه")


_PREFIXED = {prefix + form for prefix, form in product(_PREFIXES, set(_forms()))} - _OTHER_WORDS
NUMBER_WORDS = frozenset(conjunction + word for conjunction, word in product(_CONJUNCTIONS, _PREFIXED))
