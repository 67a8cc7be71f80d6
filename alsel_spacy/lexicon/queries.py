"""Tell which headwords or translations a user's query is a form of."""

from collections.abc import Iterable

from ..bitext.encoding import key_function
from .matcher import Pattern, TermMatcher
from .passages import PassageReader
from .term_patterns import key_pattern, own_words, written_patterns
from .term_words import parts_of, spelling_name


class Query:
    """Its clitics and articles do not count."""

    def __init__(self, text: str, reader: PassageReader) -> None:
        self.reader = reader
        (self.passage,) = reader.read([text])
        self._key_of = key_function(reader.lang)
        words = own_words(self.passage)
        self._content = [word.position for word in words if word.token.content] or [word.position for word in words]
        self._keys = set()
        for word in words:
            for name in word.whole | word.naming.names:
                self._keys |= {name, self._key_of(name.removeprefix("="))}
        self._keys.add(self._key_of("".join(word.naming.text for word in words)))

    def may_be(self, text: str) -> bool:
        """A quick test of a key, a headword or a translation, by its first word."""
        first_word, *rest = text.split() or [""]
        if len(rest) > len(self.passage.words) + 1:
            return False
        first_part, *_ = parts_of(first_word) or [""]
        return not self._keys.isdisjoint([first_part, self._key_of(first_part), spelling_name(first_part)])

    def doubts(self, texts: Iterable[str], keys: Iterable[tuple[str, str]] = ()) -> dict[str, int]:
        """Those of the texts that the query is a form of, each with the match's doubt. Some may have `keys` too."""
        distinct = sorted(set(texts))
        terms: list[tuple[Pattern, str]] = []
        for text, term in zip(distinct, self.reader.read(distinct), strict=True):
            terms += [(pattern, text) for pattern in written_patterns(term)]
        terms += [(key_pattern(key), text) for text, key in keys if " " in key or self.reader.lang != "en"]
        doubts: dict[str, int] = {}
        for start, end, text, doubt in TermMatcher(terms).matches(self.passage.words, lenient=True):
            if self._content and start <= self._content[0] and self._content[-1] < end:
                doubts[text] = min(doubt, doubts.get(text, doubt))
        return doubts
