"""Look for translations in a target, in any inflection."""

from collections.abc import Iterable
from dataclasses import replace

from ..lexicon.matcher import Match, TermMatcher
from ..lexicon.passages import Passage, PassageReader
from ..lexicon.term_patterns import written_patterns
from ..lexicon.term_words import Word, spelling_name
from ..morphology.verbal_nouns import verb_of
from ..text.spelling import fold, has_arabic

_MOST_INTRUDERS = 2


def _may_intrude(word: Word) -> bool:
    return word.token.pos in ("ADJ", "NOUN", "PROPN") or word.token.text == "ل"


class TranslationFinder:
    def __init__(self, translations: Iterable[str], reader: PassageReader) -> None:
        texts = sorted(set(translations))
        self.terms = dict(zip(texts, reader.read(texts), strict=True))
        patterns = ((pattern, text) for text, term in self.terms.items() for pattern in written_patterns(term))
        self._matcher = TermMatcher(patterns)

    def surely_in(self, target: Passage) -> list[Match[str]]:
        return self._matcher.matches(target.words)

    def possibly_in(self, target: Passage) -> list[Match[str]]:
        """In Arabic an adjective or a possessor may stand inside a term, as in التتبع الصارم للمخالطين."""
        matches = self._matcher.matches(target.words, lenient=True)
        if not has_arabic(target.plain.text):
            return matches
        words = [replace(word, is_optional=True) if _may_intrude(word) else word for word in target.words]
        interrupted = self._matcher.matches(words, lenient=True)
        return matches + [match for match in interrupted if match not in matches and self._is_close(match)]

    def _is_close(self, match: Match[str]) -> bool:
        return match.end - match.start <= len(self.terms[match.value].tokens) + _MOST_INTRUDERS


def has_verb_or_verbal_noun(target: Passage, translation: str) -> bool:
    """Whether the target has إلغاء for ألغى, or سجل الدخول for تسجيل الدخول. Either may translate a verb."""
    first, *rest = translation.split()
    names = set().union(*(word.naming.names for word in target.words))
    if not names.issuperset(map(spelling_name, rest)):
        return False
    verbs = {fold(first), fold(verb_of(first))}
    for token in target.tokens:
        verb = token.lemma if token.pos == "VERB" else verb_of(token.lemma)
        if verb and fold(verb) in verbs:
            return True
    return False
