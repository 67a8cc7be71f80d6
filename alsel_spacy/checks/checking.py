"""Run the checks on a sentence pair, and report where its translation departs from what they expect."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..alignment.links import Link
from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText
from ..lexicon.glossary import Glossary
from ..lexicon.lexicon import Entry
from . import forbidden, glossary, usual
from .expectation import Expectation
from .phrase_search import PhraseSearch
from .usual import UsualTranslations


class Departure(NamedTuple):
    """`reason` is "glossary", "forbidden" or "usual". `found` is what the translation has instead, if known."""

    pair: int
    source: str
    expected: str
    found: str
    reason: str


def _without_overlaps(expectations: Iterable[Expectation]) -> Iterator[Expectation]:
    """An expectation hides the later ones on any of its tokens."""
    taken: set[int] = set()
    for expectation in expectations:
        tokens = range(expectation.start, expectation.end)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            yield expectation


def _linked_words(target_text: str, links: Iterable[Link], start_char: int, end_char: int) -> str:
    """The target words that are linked to these characters of the source."""
    spans = set()
    for source_start, _, target_start, target_end in links:
        if start_char <= source_start < end_char:
            spans.add((target_start, target_end))
    return " ".join(target_text[start:end] for start, end in sorted(spans))


class Checker:
    def __init__(self, lexicon: Sequence[Entry], glossary: Glossary, target: Analyser) -> None:
        self.glossary = glossary
        self.usual = UsualTranslations(lexicon)
        self.search = PhraseSearch(target)

    def _expectations(self, source: EncodedText, pair: int) -> list[Expectation]:
        """In the order of the source. The glossary hides the usual translation, and a term hides its words."""
        matches = list(self.glossary.matches(source, pair))
        wanted = [*glossary.expectations(matches), *self.usual.expectations(source.sentence(pair))]
        return sorted([*_without_overlaps(wanted), *forbidden.expectations(matches)])

    def departures(
        self, sides: Sequence[EncodedText], pair: int, texts: tuple[str, str], links: Sequence[Link]
    ) -> Iterator[Departure]:
        """`texts` and `links` are those of the sentence pair that has the number `pair` in `sides`."""
        source, target = sides
        source_text, target_text = texts
        spans = source.spans[source.starts[pair] :]
        target_tokens = target.sentence(pair)
        for start, end, translations, reason in self._expectations(source, pair):
            start_char = int(spans[start, 0])
            end_char = int(spans[end - 1, 1])
            words = source_text[start_char:end_char]
            is_present = any(self.search.contains(target_tokens, text) for text in translations)
            if reason == forbidden.REASON:
                if is_present:
                    yield Departure(pair, words, expected="", found=translations[0], reason=reason)
            elif reason == usual.REASON and self.search.contains_derivative(target_tokens, translations[0]):
                continue
            elif translations and not is_present:
                found = _linked_words(target_text, links, start_char, end_char)
                yield Departure(pair, words, expected=" / ".join(translations), found=found, reason=reason)
