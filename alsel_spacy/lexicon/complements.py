"""The Arabic words that are incomplete without what follows them, so that no term ends in one."""

from collections.abc import Callable

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText, TokenType
from ..ml.bits import Bits
from ..text.spelling import fold
from .phrases import PhraseFinder
from .prefix_words import PREFIX_OF
from .token_roles import DIGITS, LINKER, NOUN

# The participles that take each preposition.
_PARTICIPLES = {
    "ب": "مرتبط متعلق معني مصاب خاص متصل مصحوب مزود محيط شبيه معروف مكلف ملحق مليء مسموح",
    "ل": "مسبب مقاوم محول معرض تابع لازم مخصص قابل مماثل مشابه مؤيد معارض مصاحب خاضع مطابق مجاور",
    "عن": "ناجم ناتج مسؤول صادر ناشئ",
    "على": "معتمد قائم مبني قادر محتوي حاصل مترتب",
    "من": "مكون مصنوع مشتق خالي مكتسب مستمد قريب",
    "إلى": "مؤدي مستند هادف رامي",
}
# These nouns make one preposition with the next: وفقا ل is "according to".
_COMPOUND_PREPOSITIONS = {
    "ب": "مقارنة",
    "ل": "وفقا طبقا نظرا تبعا خلافا",
    "عن": "فضلا نيابة عوضا",
    "على": "اعتمادا علاوة",
    "من": "انطلاقا اعتبارا بدءا ابتداء بدلا",
    "إلى": "استنادا وصولا",
}


def _before_own_preposition(text: EncodedText, words: dict[str, str], spelling: Callable[[TokenType], str]) -> ndarray:
    """Which tokens have one of the `words` as their `spelling`, and then its preposition."""
    preposition_numbers = {fold(preposition): number for number, preposition in enumerate(words, 1)}
    wanted = {fold(word): number for number, listed in enumerate(words.values(), 1) for word in listed.split()}
    takes = text.column(lambda token: wanted.get(fold(spelling(token)), 0), "int8")
    following = numpy.roll(text.column(lambda token: preposition_numbers.get(token.key, 0), "int8"), -1)
    return (takes > 0) & (takes == following)


def opens_preposition(side: PhraseFinder) -> Bits:
    return Bits(_before_own_preposition(side.text, _COMPOUND_PREPOSITIONS, lambda token: token.text))


def goes_on(side: PhraseFinder, opens_a_preposition: Bits) -> Bits:
    """Which tokens the next completes, as in المرتبط بالمرض, المشتبه بها, مضاد للفيروسات and لمدة 14 يوما."""
    text = side.text
    is_prefix = text.column(lambda token: token.key in PREFIX_OF, "bool")
    found = is_prefix | text.column(lambda token: token.lemma.startswith("م"), "bool")
    tokens = numpy.flatnonzero(found)
    found[tokens] = (side.at(tokens, 1) == LINKER) & (is_prefix[tokens] | side.is_attached_pronoun[tokens + 2])
    found |= _before_own_preposition(text, _PARTICIPLES, lambda token: token.lemma)
    found |= opens_a_preposition.unpacked()

    is_measure = (side.roles == NOUN) & (side.all_at(-1) == LINKER) & (side.all_at(1) == DIGITS)
    is_measure &= text.column(lambda token: token.text.endswith("ة") and not token.text.startswith("ال"), "bool")
    return Bits(found | is_measure)
