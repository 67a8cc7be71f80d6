"""Make the entries of a corpus's terms."""

from collections.abc import Sequence
from typing import NamedTuple

from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import TokenType
from ..text.spelling import fold
from ..util.counting import mode
from .citation import Citer
from .entries import is_ambiguous, merge_translations
from .examples import ExampleFinder, Occurrence
from .lexicon import TERM, Entry, Translation
from .term_finder import LONGEST, Occurrences, TermFinder

# How many occurrences decide a wording: more where it must recur, since many may be one repeated segment.
_WORDING_SAMPLE = 12
_PRIVATE_WORDING_SAMPLE = 50
# A term that is plural in so many occurrences, and never singular, is listed so: "human rights".
_ALWAYS_PLURAL = 10


class Term(NamedTuple):
    """An entry, with the tokens of one occurrence of its commonest translation."""

    entry: Entry
    source_tokens: list[TokenType]
    target_tokens: list[TokenType]

    @property
    def target_key(self) -> str:
        return " ".join([token.key for token in self.target_tokens])


class _Wording(NamedTuple):
    source: str
    target: str


class _TermWriter:
    def __init__(self, corpus: ParallelCorpus, citers: Sequence[Citer], finder: ExampleFinder) -> None:
        self.segments = corpus.segments
        self.source, self.target = citers
        self.finder = finder

    def _tokens(self, occurrence: Occurrence) -> tuple[list[TokenType], list[TokenType]]:
        first, last, target_first, target_last = occurrence
        return self.source.text.types_of(first, last + 1), self.target.text.types_of(target_first, target_last + 1)

    def _is_plural(self, occurrence: Occurrence) -> bool:
        source_tokens, target_tokens = self._tokens(occurrence)
        return self.source.is_plural(source_tokens) and self.target.is_plural(target_tokens)

    def _wording(self, occurrence: Occurrence, *, keeps_plural: bool) -> _Wording:
        first, last, target_first, target_last = occurrence
        source_tokens, target_tokens = self._tokens(occurrence)
        source, target, _, _ = self.finder.usage(occurrence)
        is_name = self.source.is_name(source, source_tokens) or self.target.is_name(target, target_tokens)
        sides = ((self.source, source_tokens), (self.target, target_tokens))
        plurals = [(citer, tokens) for citer, tokens in sides if citer.is_plural(tokens)]
        can_be_singular = all(citer.can_be_singular(tokens) for citer, tokens in plurals)
        is_countable = len(plurals) == len(sides) or all(citer.has_singular(tokens) for citer, tokens in plurals)
        singular = can_be_singular and is_countable and not (is_name or keeps_plural)
        is_verb = source_tokens[0].pos == target_tokens[0].pos == "VERB"
        return _Wording(
            self.source.phrase(source, first, last, is_name=is_name, singular=singular, is_verb=is_verb),
            self.target.phrase(target, target_first, target_last, is_name=is_name, singular=singular, is_verb=is_verb),
        )

    def _commonest(self, texts: list[str], occurrences: Occurrences) -> str:
        """In a private corpus it must be in two distinct segments, and there may be none."""
        if self.segments:
            pairs = self.source.text.sentence_of(occurrences.source_first[: len(texts)]).tolist()
            recurring = self.segments.recurring_texts(zip(map(fold, texts), pairs, strict=True))
            texts = [text for text in texts if fold(text) in recurring]
        return mode(texts) if texts else ""

    def _usual_wording(self, occurrences: Occurrences) -> _Wording:
        sample = occurrences.head(_PRIVATE_WORDING_SAMPLE if self.segments else _WORDING_SAMPLE)
        keeps_plural = len(sample) >= _ALWAYS_PLURAL and all(map(self._is_plural, sample))
        sources, targets = zip(*(self._wording(each, keeps_plural=keeps_plural) for each in sample), strict=True)
        return _Wording(self._commonest(list(sources), occurrences), self._commonest(list(targets), occurrences))

    def term(self, count: int, groups: Sequence[Occurrences]) -> Term | None:
        """`groups` has the occurrences of each translation, the commonest first."""
        headword = ""
        translations = []
        for group in groups:
            source, text = self._usual_wording(group)
            headword = headword or source
            if text:
                examples = self.finder.examples(group.head(self.finder.occurrences_needed))
                translations.append(Translation(text, group.total, group.total / count, examples))
            elif not translations:  # a rarer translation must not pass for the usual one
                return None
        if not headword:
            return None
        (first,) = groups[0].head(1)
        source_tokens, target_tokens = self._tokens(first)
        key = " ".join(token.key for token in source_tokens)
        translations = merge_translations(translations)
        entry = Entry(headword, TERM, count, is_ambiguous(translations), translations, key)
        return Term(entry, source_tokens, target_tokens)


def find_terms(
    corpus: ParallelCorpus, finder: TermFinder, citers: Sequence[Citer], example_finder: ExampleFinder
) -> list[Term]:
    """The corpus's terms, the shortest first."""
    writer = _TermWriter(corpus, citers, example_finder)
    terms = []
    for size in range(2, LONGEST + 1):
        for count, translations in finder.terms(size):
            term = writer.term(count, translations)
            if term:
                terms.append(term)
    return terms
