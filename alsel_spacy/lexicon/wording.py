"""A phrase of the corpus as a dictionary lists it."""

from collections.abc import Sequence
from itertools import pairwise

from ..bitext.encoding import EncodedText, TokenType
from ..text.spelling import fold, normalize

_ARTICLE = "ال"
_SEPARATORS = str.maketrans("", "", " -\u2010\u2011\u2013")


def variant_key(text: str) -> str:
    """The same for spellings that differ in case, hamza, articles, hyphens or spaces."""
    return "".join([fold(word).removeprefix(_ARTICLE) for word in text.lower().split()]).translate(_SEPARATORS)


def is_plural(tokens: Sequence[TokenType], lang: str) -> bool:
    return any(number in _head(tokens, lang).grammar for number in ("Plur", "Dual"))


def _head(tokens: Sequence[TokenType], lang: str) -> TokenType:
    if lang == "ar":
        return next((token for token in tokens if token.content), tokens[0])
    before_prepositions = (before for before, token in pairwise(tokens) if token.pos == "ADP")
    return next(before_prepositions, tokens[-1])


def _is_noun_with_adjectives(tokens: Sequence[TokenType]) -> bool:
    """Such a phrase is whole without its articles, as a construct or a name is not."""
    return tokens[0].pos in ("NOUN", "ADJ") and all(token.pos == "ADJ" or token.key == "غير" for token in tokens[1:])


def _without_article(word: str, lemma: str) -> str:
    has_own_article = fold(lemma).startswith(_ARTICLE) and not fold(word).startswith(_ARTICLE * 2)
    return word if has_own_article else word.removeprefix(_ARTICLE)


def _arabic(rest: str, tokens: Sequence[TokenType], is_name: bool) -> str:
    """`rest` is the text after the first token, which is taken from its norm in case a clitic was cut from it."""
    first, *others = tokens
    if len(tokens) == 2 and first.key in ("غير", "عديم") and others[0].pos == "ADJ":
        return f"{first.lemma} {others[0].lemma}"
    if not is_name and _is_noun_with_adjectives(tokens):
        return " ".join([_without_article(token.text, token.lemma) for token in tokens])
    start = first.lemma if first.pos == "VERB" else first.text
    is_described = first.pos in ("NOUN", "ADJ") and others[0].pos == "ADP"
    if is_described and not is_name:
        start = first.lemma if first.pos == "ADJ" else _without_article(first.text, first.lemma)
    return " ".join([word if word.isascii() else normalize(word) for word in (start + rest).split()])


def _latin(sentence: str, spans: Sequence[Sequence[int]], tokens: Sequence[TokenType]) -> str:
    """A verb at the start loses its inflection, and a common word its capital."""
    text = ""
    has_name = any(token.pos == "PROPN" for token in tokens)
    previous_end = spans[0][0]
    for token, (start, end) in zip(tokens, spans, strict=True):
        word = sentence[start:end]
        if not text and token.pos == "VERB" and tokens[1].pos not in ("NOUN", "PROPN", "ADJ", "PUNCT"):
            word = token.lemma
        elif token.lemma.islower() and word.istitle() and not has_name:
            word = word.lower()
        text += word if start == previous_end else f" {word}"
        previous_end = end
    return text.removesuffix(".")


def wording(sentence: str, text: EncodedText, first: int, last: int, lang: str, *, is_name: bool = False) -> str:
    """For the tokens of `text` from `first` to `last`, which are in `sentence`."""
    tokens = text.types_of(first, last + 1)
    spans = text.spans[first : last + 1].tolist()
    if len(tokens) == 1:
        return tokens[0].lemma
    if lang == "ar":
        return _arabic(sentence[spans[0][1] : spans[-1][1]], tokens, is_name)
    return _latin(sentence, spans, tokens)


def names_something(tokens: Sequence[TokenType]) -> bool:
    """Whether a phrase in Latin letters is a name. Its Arabic translation then keeps its articles."""
    words = [token for token in tokens if token.content]
    return bool(words) and all(token.pos == "PROPN" and token.text[0].isupper() for token in words)
