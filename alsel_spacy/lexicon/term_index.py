"""Find a lexicon's terms in a sentence."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from ..bitext.encoding import TokenType
from ..morphology.verbal_nouns import verb_of
from .arabic_citation import has_article, is_feminine
from .matcher import Match, TermMatcher, longest
from .term_patterns import key_pattern
from .term_words import Word
from .token_roles import PREPOSITIONS_LIKE_PARTICLES

# These follow a noun of either gender, as in الدولة العضو and الشركة الأم.
_APPOSITIVES = ("أم", "أب", "عضو", "طرف", "هدف", "مصدر")
_OBJECT_PRONOUNS = ("me", "us", "him", "them")
_OBJECT_STARTS = ("PRON", "DET", "NUM")
_DESCRIBED = ("NOUN", "PROPN", "ADJ", "PRON", "DET")


def _are_two_phrases(first: TokenType, second: TokenType) -> bool:
    """As in رفضت المحكمة الاستئناف. A noun with the article opens no construct, and its attribute would agree."""
    are_singular_nouns = all(token.pos == "NOUN" and token.grammar == "Sing" for token in (first, second))
    if not are_singular_nouns or second.lemma in _APPOSITIVES or not has_article(first):
        return False
    return is_feminine(first) != second.text.endswith("ة") or bool(verb_of(second.lemma))


def _tokens_between(words: Sequence[Word], start: int, end: int) -> list[TokenType]:
    position = attrgetter("position")
    inside = words[bisect_left(words, start, key=position) : bisect_left(words, end, key=position)]
    return [word.token for word in inside]


def _is_prohibition(before: Sequence[TokenType], verb: TokenType) -> bool:
    """لا تنسى is "unforgettable" only after what it describes, and in full. لا تنس is "do not forget"."""
    is_shortened = verb.lemma.endswith(("ى", "ي")) and not verb.text.endswith("ى")
    return is_shortened or not any(token.pos in _DESCRIBED for token in before)


def _is_clause(before: Sequence[TokenType], verb: TokenType, following: TokenType) -> bool:
    """Whether an English noun and verb have an object: "the bank charged me" has no "bank charge"."""
    if following.text in _OBJECT_PRONOUNS:
        return True
    # In "we had a power cut a week ago", the tagger may be wrong of "cut".
    may_be_subject = not any(token.pos in ("VERB", "AUX", "ADP") for token in before)
    return (may_be_subject or verb.text.endswith("ed")) and following.pos in _OBJECT_STARTS


def _is_one_phrase(words: Sequence[Word], match: Match[str]) -> bool:
    tokens = _tokens_between(words, match.start, match.start + 2)
    if len(tokens) != 2:
        return True
    first, second = tokens
    is_pair = match.end - match.start == 2
    if is_pair and second.pos == "VERB" and first.key == "لا":
        return not _is_prohibition(_tokens_between(words, match.start - 2, match.start), second)
    following = [token for token in _tokens_between(words, match.end, match.end + 1) if token.pos != "PUNCT"]
    is_noun_and_verb = first.pos in ("NOUN", "PROPN") and second.pos == "VERB" and second.text.isascii()
    if is_pair and following and is_noun_and_verb:
        return not _is_clause(_tokens_between(words, 0, match.start), second, following[0])
    # "A sign in the window" has no "sign in".
    if is_pair and following and first.pos == "NOUN" and second.key in PREPOSITIONS_LIKE_PARTICLES:
        return False
    return not _are_two_phrases(first, second)


class TermIndex:
    """`values` are by the terms' keys."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._matcher = TermMatcher((key_pattern(key), value) for key, value in values.items())

    def matches(self, words: Sequence[Word], taken: Iterable[int] = ()) -> list[Match[str]]:
        """The longest terms that leave the `taken` tokens alone, from left to right."""
        return longest([match for match in self._matcher.matches(words) if _is_one_phrase(words, match)], taken)
