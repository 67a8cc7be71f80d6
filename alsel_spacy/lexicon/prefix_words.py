"""The English prefixes that Arabic says with a word of their own, as in أعاد بناء, إلغاء تثبيت and مضاد حيوي."""

import re
from typing import NamedTuple

from ..bitext.encoding import EncodedText, TokenType
from ..ml.bits import Bits


class PrefixWord(NamedTuple):
    """`keys` are those of the Arabic verb and of its verbal noun, and `lookalikes` what the analyser may give them."""

    english: re.Pattern[str]
    keys: tuple[str, ...]
    lookalikes: tuple[str, ...] = ()

    def is_on(self, word: TokenType) -> bool:
        return self.english.match(word.key) is not None


PREFIX_WORDS = (
    # Some short forms of أعاد are taken for أعد, "prepare".
    PrefixWord(re.compile("re"), ("اعاد", "اعاده"), ("اعد",)),
    # Not "understand" or "unite", nor "undo", which is إلغاء alone.
    PrefixWord(re.compile("un(?!der|i[^n]|do)|de(?=activ|select|regist)"), ("الغي", "الغاء")),
)
# The keys of the Arabic words that translate only an English prefix: إعادة is not "reset", though إلغاء is "undo".
PREFIX_OF = {"اعاده": "re", "مضاد": "anti", "شبه": "semi"}


def may_be_verbal_noun(token: TokenType) -> bool:
    """فتح is spelt like its verb, and the tagger may take it for that."""
    return token.pos == "NOUN" or (token.pos == "VERB" and token.text == token.lemma and len(token.text) == 3)


class PrefixFlags(NamedTuple):
    """For each token of a text: whether it is the prefix's word, and whether it may be."""

    is_word: Bits
    may_be_word: Bits

    @classmethod
    def of(cls, text: EncodedText, prefix: PrefixWord) -> "PrefixFlags":
        is_word = text.column(lambda token: token.key in prefix.keys, "bool")
        looks_like_word = text.column(lambda token: token.key in prefix.lookalikes, "bool")
        return cls(Bits(is_word), Bits(is_word | looks_like_word))
