"""The `usual` check: a term that the corpus nearly always translates in one way should be translated so."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..bitext.encoding import TokenType
from ..lexicon.lexicon import Entry, Lexicon
from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.matcher import Match, Pattern, TermMatcher, longest
from ..lexicon.noun_phrases import NOUNS
from ..lexicon.passages import Passage, PassageReader
from ..lexicon.term_patterns import key_pattern
from ..lexicon.term_words import lemma_name
from .finding import Finding
from .quoting import about_tokens
from .translations import TranslationFinder

# The corpus is firm if a translation has this many of a term's occurrences, and this share of them.
FIRM_COUNT = 4
FIRM_SHARE = 0.9
# A noun is a term if its English is this many times as common in the corpus as in everyday text.
TERM_KEYNESS = 30
# So many letters in common make a word a derivative of another: "infect" of "infectious".
_SHARED_START = 5


def _is_firm(entry: Entry) -> bool:
    return entry.translations[0].count >= max(FIRM_COUNT, FIRM_SHARE * entry.count)


def _firm_terms(entries: Sequence[Entry], everyday: Mapping[str, int]) -> Iterator[Entry]:
    """`everyday` has the counts of English lemmas, if either side is English."""
    corpus_size = sum(entry.count for entry in entries if " " not in entry.key)
    scale = corpus_size / (sum(everyday.values()) or 1)
    for entry in filter(_is_firm, entries):
        usual_count = max(everyday.get(text.lower(), 0) for text in (entry.headword, entry.translations[0].text))
        is_characteristic = entry.count >= TERM_KEYNESS * scale * (usual_count + 1)
        if " " in entry.key or (entry.pos in NOUNS and is_characteristic):
            yield entry


def _pattern(entry: Entry, lang: str) -> Pattern:
    if lang == "en" and entry.headword.isalpha():  # its key is a stem, which other words share
        return Pattern((frozenset([lemma_name(entry.headword), f"={entry.headword}"]),))
    return key_pattern(entry.key)


def _are_related(first: TokenType, second: TokenType) -> bool:
    if first.key == second.key or (first.root and first.root == second.root):
        return True
    words = [first.lemma.lower(), second.lemma.lower()]
    needed = min(_SHARED_START, *map(len, words)) - first.lemma.endswith(("ء", "ة"))
    return needed >= 3 and words[0][:needed] == words[1][:needed]


def _has_its_words(target: Passage, translation: Passage) -> bool:
    """Whether each of a translation's words is there, in any order, or a word that is derived from it."""
    wanted = [token for token in translation.tokens if token.content]
    return all(any(_are_related(token, other) for other in target.tokens) for token in wanted)


class UsualTerms:
    def __init__(self, lexicon: Lexicon, source: PassageReader, target: PassageReader) -> None:
        everyday = source.analyser.everyday_counts or target.analyser.everyday_counts
        entries = list(_firm_terms(lexicon.entries, everyday))
        # A longer term hides its words, whether or not the corpus is firm about it.
        phrases = [entry for entry in lexicon.entries if " " in entry.key and not _is_firm(entry)]
        self._matcher = TermMatcher((_pattern(entry, source.lang), entry) for entry in entries + phrases)
        texts = [translation.text for entry in entries for translation in entry.translations]
        self._finder = TranslationFinder(texts, target)

    def _is_checked(self, term: Match[Entry], source: Passage) -> bool:
        token = source.tokens[term.start]
        is_that_noun = token.pos in NOUNS and token.text.isupper() == term.value.headword.isupper()
        return _is_firm(term.value) and (term.end - term.start > 1 or is_that_noun)

    def findings(self, pair: LinkedPassages, decided: Iterable[int]) -> Iterator[Finding]:
        """`decided` are the source's tokens that the glossary has a say on."""
        present = {match.value for match in self._finder.possibly_in(pair.target)}
        for term in longest(self._matcher.matches(pair.source.words), decided):
            start, end, entry, _ = term
            if not self._is_checked(term, pair.source):
                continue
            usual = entry.translations[0].text
            is_attested = any(translation.text in present for translation in entry.translations)
            if is_attested or _has_its_words(pair.target, self._finder.terms[usual]):
                continue
            # With no noun in its place, it may be a pronoun, or understood.
            found = pair.counterpart(start, end)
            anothers = {j for i, j in pair.links if not start <= i < end and pair.source.tokens[i].content}
            if any(pair.target.tokens[j].pos in NOUNS and j not in anothers for j in found):
                yield about_tokens("usual", pair, range(start, end), found, usual)
