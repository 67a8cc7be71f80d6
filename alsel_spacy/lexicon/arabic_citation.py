"""An Arabic phrase as a dictionary lists it: nominative, and with no article that it does not need."""

from collections.abc import Sequence
from itertools import takewhile

from ..bitext.encoding import TokenType
from ..text.spelling import fold

_ARTICLE = "ال"
_FEMININES = frozenset("أرض أذن بئر حرب دار رجل ريح ساق سن شمس عين قدم كأس نار نفس يد أم بنت أخت".split())
# Their singulars mean something else.
_ONLY_PLURAL = frozenset("معدات بيانات مواصلات إعدادات مستلزمات".split())


def _head_and_attributes(tokens: Sequence[TokenType]) -> int:
    """How many tokens the first word and its adjectives are."""
    return 1 + len(list(takewhile(lambda token: token.pos == "ADJ" or token.key == "غير", tokens[1:])))


def _without_article(token: TokenType) -> str:
    has_own_article = fold(token.lemma).startswith(_ARTICLE) and not fold(token.text).startswith(_ARTICLE * 2)
    return token.text if has_own_article else token.text.removeprefix(_ARTICLE)


def _nominative(word: str, token: TokenType) -> str:
    ending = fold(word).removeprefix(_ARTICLE).removeprefix(fold(token.lemma))
    if fold(word) == fold(token.lemma):
        return token.lemma
    if ending == "ا":
        return word[:-1]
    if "Plur" in token.grammar and ending in ("ين", "ي"):
        return word.removesuffix(ending) + ending.replace("ي", "و")
    return word


def is_feminine(noun: TokenType) -> bool:
    return noun.lemma.endswith(("ة", "ى", "اء")) or noun.lemma in _FEMININES


def can_be_singular(tokens: Sequence[TokenType]) -> bool:
    """Not if a later adjective may describe the first word, and would have to change."""
    if _without_article(tokens[0]) in _ONLY_PLURAL:
        return False
    has_late_adjective = any(token.pos == "ADJ" for token in tokens[_head_and_attributes(tokens) :])
    return tokens[0].pos == "NOUN" and (is_feminine(tokens[0]) or not has_late_adjective)


def _agreeing(adjective: TokenType, noun: TokenType) -> str:
    if adjective.pos != "ADJ" or not is_feminine(noun):
        return adjective.lemma
    word = _without_article(adjective)
    return word if word.endswith(("ة", "ى", "اء")) else adjective.lemma + "ة"


def cited_words(words: Sequence[str], tokens: Sequence[TokenType], *, is_name: bool, singular: bool) -> list[str]:
    """`words` are the tokens as written."""
    head = tokens[0]
    size = _head_and_attributes(tokens)
    rest = list(words[size:])
    if head.pos == "VERB" or (head.pos == "ADJ" and size == 1):
        return [head.lemma, *words[1:]]
    if head.key in ("غير", "عديم") and size == len(tokens) == 2:
        return [head.lemma, tokens[1].lemma]
    if head.pos not in ("NOUN", "ADJ"):
        return [words[0] if words[0].isascii() else head.text, *words[1:]]
    own = tokens[:size]
    if singular and not is_name:
        return [head.lemma, *(_agreeing(adjective, head) for adjective in own[1:]), *rest]
    needs_article = is_name or (bool(rest) and tokens[size].pos != "ADP")
    return [*(_nominative(token.text if needs_article else _without_article(token), token) for token in own), *rest]
