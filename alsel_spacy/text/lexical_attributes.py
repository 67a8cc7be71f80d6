"""What an Arabic token's letters alone tell: `is_alpha`, `is_stop` and `like_num`.

spaCy's own getters know no diacritics, split clitics or Arabic separators.
"""

from spacy.lang.lex_attrs import like_num as is_in_digits

from .number_words import NUMBER_WORDS
from .spelling import normalize
from .stop_words import STOP_WORDS


def is_alpha(text: str) -> bool:
    return normalize(text).isalpha()


def is_stop(text: str) -> bool:
    return normalize(text) in STOP_WORDS


def like_num(text: str) -> bool:
    plain = normalize(text).replace("\u2044", "/")  # the fraction slash of ½
    return plain in NUMBER_WORDS or is_in_digits(plain)
