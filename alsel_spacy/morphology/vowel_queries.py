"""What the diacritizer is asked about a token, and what follows from that alone."""

import re
from typing import NamedTuple

from ..ml.caching import cached, cached_large
from ..text.buckwalter import to_buckwalter
from ..text.spelling import normalize
from .vowellings import Vowelled, completed
from .vowels import Letter, written_letters

NOMINAL = ("NOUN", "PROPN", "ADJ", "NUM", "X")

_ARTICLE = "ال"
_ARABIC_LETTERS = re.compile("[ء-غف-يپچڤگ]+")
_SHORTEST_CORE = 2


class VowelQuery(NamedTuple):
    """A token to vowel.

    If it is the stem of a written word, `word` is that word, in which it starts at letter `before`, and `after`
    counts its pronouns. For a clitic, `word` is empty. `neighbour` is the word or part of speech beside it that
    may settle a homograph.
    """

    text: str
    norm: str
    lemma: str
    pos: str
    morph: str
    word: str = ""
    before: int = 0
    after: int = 0
    neighbour: str = ""


class Parts(NamedTuple):
    """A token's letters in Buckwalter's. `article` is what is written of it, which is nothing in ل + لغة."""

    has_article: bool
    article: str
    core: str


def _has_article(query: VowelQuery) -> bool:
    if query.after or not query.norm.startswith(_ARTICLE) or len(query.norm) < len(_ARTICLE) + _SHORTEST_CORE:
        return False
    if query.pos in ("PROPN", "X") or query.norm.startswith(_ARTICLE * 2):
        return True
    # Only the lemma shows that التزام has no article.
    return query.pos in (*NOMINAL, "ADV", "DET") and not query.lemma.startswith((_ARTICLE, "إل", "أل", "آل"))


def parts_of(query: VowelQuery) -> Parts | None:
    """None for a token that is not an Arabic word."""
    return _parts(query.text, len(query.norm), _has_article(query))


@cached_large
def _parts(text: str, norm_length: int, has_article: bool) -> Parts | None:
    plain = normalize(text)
    if not _ARABIC_LETTERS.fullmatch(plain):
        return None
    letters = to_buckwalter(plain)
    article_length = len(plain) - norm_length + len(_ARTICLE)
    if has_article and 0 <= article_length <= len(_ARTICLE):
        return Parts(True, letters[:article_length], letters[article_length:])
    return Parts(False, "", letters)


def core_letters(text: str, parts: Parts) -> tuple[Letter, ...]:
    """The marks on the core of a token, less the shadda that is the article's. Empty if its letters are stretched."""
    letters = written_letters(text)[len(parts.article) :]
    if len(letters) != len(parts.core):
        return ()
    if parts.has_article:
        letters[0] = letters[0]._replace(is_doubled=False)
    return tuple(letters)


def typed_marks(text: str, parts: Parts) -> tuple[Letter, ...]:
    """`core_letters`, or nothing for a token that was typed with no marks, as most are."""
    return () if text == normalize(text) else core_letters(text, parts)


def vowels_in(text: str, parts: Parts) -> Vowelled | None:
    """What a vowelled spelling of a token shows."""
    letters = core_letters(text, parts)
    return completed(letters) if letters else None


@cached
def inflection_of(morph: str) -> str:
    """The features that bear on the inner vowels."""
    return "|".join(re.findall(r"\b(?:Aspect|Gender|Number|Person|Voice)=[^|]+|Mood=Imp", morph))


def inner_query(query: VowelQuery) -> VowelQuery:
    """Without the case and mood, which would only make the same query look new."""
    return query._replace(morph=inflection_of(query.morph))
