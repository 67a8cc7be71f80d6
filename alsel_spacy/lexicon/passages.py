"""Text that is analysed without its codes, and ready to be searched for terms."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText, TokenType
from ..bitext.plain_text import PlainText, Span, without_codes
from ..util.zones import memory_zone
from .term_words import Word, WordReader


class Passage(NamedTuple):
    """`spans` are the tokens' characters in `plain.text`."""

    written: str
    plain: PlainText
    tokens: list[TokenType]
    spans: list[list[int]]
    words: list[Word]

    def plain_span(self, start: int, end: int) -> Span:
        return self.spans[start][0], self.spans[end - 1][1]

    def written_span(self, start: int, end: int) -> Span:
        """Where the tokens from `start` to `end` are in the text as it was written."""
        return self.plain.written_span(*self.plain_span(start, end))

    def quote(self, start: int, end: int) -> str:
        return self.plain.text[slice(*self.plain_span(start, end))]


class PassageReader:
    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser.without_syntax()
        self.lang = analyser.lang

    @cached_property
    def word_reader(self) -> WordReader:
        return WordReader(self.lang, self.analyser.everyday_counts)

    def passages(self, texts: Sequence[str], plains: Sequence[PlainText], encoded: EncodedText) -> list[Passage]:
        passages = []
        for n, (text, plain) in enumerate(zip(texts, plains, strict=True)):
            spans = encoded.spans[encoded.starts[n] : encoded.starts[n + 1]].tolist()
            passages.append(Passage(text, plain, encoded.sentence(n), spans, self.word_reader.words(encoded, n)))
        return passages

    def encode(self, plains: Sequence[PlainText]) -> EncodedText:
        with memory_zone(self.analyser.nlp):
            return self.analyser.encode([plain.text for plain in plains])

    def read(self, texts: Sequence[str]) -> list[Passage]:
        if not texts:
            return []
        plains = [without_codes(text) for text in texts]
        return self.passages(texts, plains, self.analyser.encode([plain.text for plain in plains]))
