"""A glossary's matches among tokens that were made with placeholders, tags and shortcut marks still in the text."""

from collections.abc import Iterator, Sequence

from ..bitext.encoding import EncodedText
from ..bitext.plain_text import Span, without_codes
from .glossary import Glossary, Ruling
from .matcher import Match
from .passages import PassageReader


class CodedText:
    """`encoded` has the tokens of `texts`, and numbers them through all of them."""

    def __init__(self, texts: Sequence[str], encoded: EncodedText) -> None:
        self.texts = texts
        self.encoded = encoded
        plains = enumerate(map(without_codes, texts))
        self._with_codes = {n: plain for n, plain in plains if plain.text != texts[n]}

    def _tokens(self, sentence: int, span: Span) -> range:
        """Those that have any of these characters."""
        first, end = self.encoded.starts[sentence : sentence + 2].tolist()
        starts, ends = self.encoded.spans[first:end].T
        return range(first + ends.searchsorted(span[0], side="right"), first + starts.searchsorted(span[1]))

    def code_tokens(self) -> set[int]:
        """The tokens that lie inside a code, such as the "name" of {name}."""
        inside = set()
        for sentence, plain in self._with_codes.items():
            for _, (start, end) in plain.codes:
                for token in self._tokens(sentence, (start, end)):
                    token_start, token_end = self.encoded.spans[token]
                    if start <= token_start and token_end <= end:
                        inside.add(token)
        return inside

    def matches(self, glossary: Glossary, reader: PassageReader) -> Iterator[Match[Ruling]]:
        """A text with codes is analysed again without them, as they may stand inside a word."""
        passages = reader.read([self.texts[sentence] for sentence in self._with_codes])
        for sentence, passage in zip(self._with_codes, passages, strict=True):
            for match in glossary.matches(passage.words):
                tokens = self._tokens(sentence, passage.written_span(match.start, match.end))
                yield match._replace(start=tokens.start, end=tokens.stop)
        for sentence, first in enumerate(self.encoded.starts[:-1].tolist()):
            if sentence not in self._with_codes:
                for match in glossary.matches(reader.word_reader.words(self.encoded, sentence)):
                    yield match._replace(start=first + match.start, end=first + match.end)
