"""Look for translations in a target, in any inflection."""

from collections.abc import Iterable

from ..lexicon.matcher import Match, TermMatcher
from ..lexicon.passages import Passage, PassageReader
from ..lexicon.term_patterns import written_patterns
from ..lexicon.term_words import spelling_name
from ..morphology.verbal_nouns import verb_of
from ..text.spelling import fold


class TranslationFinder:
    def __init__(self, translations: Iterable[str], reader: PassageReader) -> None:
        texts = sorted(set(translations))
        self.terms = dict(zip(texts, reader.read(texts), strict=True))
        patterns = ((pattern, text) for text, term in self.terms.items() for pattern in written_patterns(term))
        self._matcher = TermMatcher(patterns)

    def surely_in(self, target: Passage) -> list[Match[str]]:
        return self._matcher.matches(target.words)

    def possibly_in(self, target: Passage) -> list[Match[str]]:
        return self._matcher.matches(target.words, lenient=True)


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
