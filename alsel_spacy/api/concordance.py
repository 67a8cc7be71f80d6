"""Each use of a word or phrase: in a text, with its context (Zeroual, 2018, chapter 5), or in a memory."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..bitext.analysis import Analyser
from ..bitext.encoding import Encoder
from ..bitext.pairs import Pair, as_pairs, segment_of, whole
from ..bitext.plain_text import Span, without_codes
from ..lexicon.lexicon import Usage
from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.passages import PassageReader
from ..lexicon.search_query import SearchQuery, needs_analysis
from ..lexicon.term_words import WordReader
from ..morphology.written_words import written_words
from ..pipeline.loading import load_general
from ..text.spelling import has_arabic
from ..util.shipped import analyser_for
from ..util.workers import Workers
from .aligning import PAIRS_PER_BATCH
from .linking import SegmentLinker

By = Literal["lemma", "root"]


class Hit(NamedTuple):
    """Written words with the text around them."""

    before: str
    word: str
    after: str


class TextSearch:
    """`nlp` analyses the query, which needs none if it is a root or one Arabic word."""

    def __init__(self, query: str, by: By, lang: str, nlp: Language | None = None) -> None:
        reader = PassageReader(Analyser.of(nlp or analyser_for(lang))) if needs_analysis(query, by) else None
        self._query = SearchQuery(query, by, reader)
        self._word_reader = reader.word_reader if reader else WordReader(lang)
        self._encoder = Encoder()

    def hits(self, doc: Doc, width: int) -> Iterator[Hit]:
        """With `width` words or marks on each side, from the same Doc."""
        encoded = self._encoder([doc])
        places = self._query.places(self._word_reader.words(encoded, 0))
        if not places:
            return
        text = doc.text
        words = written_words(doc)
        starts = [doc[word.start].idx for word in words]
        ends = [start + len(word.text) for start, word in zip(starts, words, strict=True)]
        word_numbers = [bisect(starts, start) - 1 for start in encoded.spans[:, 0].tolist()]
        for first, last in dict.fromkeys((word_numbers[start], word_numbers[end - 1]) for start, end in places):
            before = text[starts[max(first - width, 0)] : starts[first]]
            after = text[ends[last] : ends[min(last + width, len(words) - 1)]]
            yield Hit(before.strip(), text[starts[first] : ends[last]], after.strip())


def concordance(docs: Iterable[Doc], query: str, by: By = "lemma", width: int = 5) -> Iterator[tuple[int, Hit]]:
    """Each hit, with its Doc's number from 1."""
    search_in = cache(lambda lang: TextSearch(query, by, lang))
    search_in("ar" if has_arabic(query) or by == "root" else "en")  # so that a bad query is refused at once
    return ((number, hit) for number, doc in enumerate(docs, 1) for hit in search_in(doc.lang_).hits(doc, width))


@dataclass
class _MemorySearch:
    linker: SegmentLinker
    query: SearchQuery
    in_source: bool

    def _has_it(self, pairs: list[Pair]) -> list[Pair]:
        """Only the query's side is analysed."""
        reader = self.linker.source if self.in_source else self.linker.target
        segments = map(segment_of, pairs)
        plains = [without_codes(segment.source if self.in_source else segment.target) for segment in segments]
        encoded = reader.encode(plains)
        return [pair for n, pair in enumerate(pairs) if self.query.places(reader.word_reader.words(encoded, n))]

    def _usages(self, linked: LinkedPassages) -> Iterator[Usage]:
        oriented = linked if self.in_source else linked.flipped()
        for start, end in self.query.places(oriented.source.words):
            translation = oriented.counterpart(start, end)
            spans: list[Span] = [oriented.source.written_span(start, end), (0, 0)]
            if translation:
                spans[1] = oriented.target.written_span(translation.start, translation.stop)
            source_span, target_span = spans if self.in_source else reversed(spans)
            yield Usage(linked.source.written, linked.target.written, source_span, target_span)

    def usages(self, pairs: list[Pair]) -> list[tuple[Pair, Usage]]:
        found = self._has_it(pairs)
        linked = self.linker.link(list(map(segment_of, found))) if found else []
        return [(pair, usage) for pair, each in zip(found, linked, strict=True) for usage in self._usages(each)]


def bilingual_concordance(
    pairs: Iterable[Sequence[str]],
    query: str,
    nlp: Language | None = None,
    by: By = "lemma",
    workers: Workers | None = None,
) -> Iterator[tuple[Pair, Usage]]:
    """Each use of a word or phrase of either language, with its translation's characters, and with its pair.

    `nlp` finds the translation, and gives the order of the two sides. It is the general ar-en if left out.
    """
    linker = SegmentLinker(nlp or load_general())
    in_source = has_arabic(query) == (linker.source.lang == "ar") or "ar" not in (
        linker.source.lang,
        linker.target.lang,
    )
    search = _MemorySearch(linker, SearchQuery(query, by, linker.source if in_source else linker.target), in_source)
    batches = minibatch(map(whole, as_pairs(pairs)), PAIRS_PER_BATCH)
    found = (workers or Workers()).processes(_MemorySearch.usages, search, batches)
    return (item for batch in found for item in batch)
