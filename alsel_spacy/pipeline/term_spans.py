"""The group in `doc.spans["terms"]`."""

from collections.abc import Iterable, Iterator
from struct import Struct

import srsly
from spacy.tokens import Doc, Span, SpanGroup

NAME = "terms"
# As spaCy saves a span: id, kb_id, label, start, end, start_char and end_char.
_SAVED_SPAN = Struct(">QQQllll")


class TermSpans(SpanGroup):
    """Spans that stay on their characters when tokens are merged or split, which spaCy's own groups do not.

    A term whose edge has been merged into a longer token is dropped.
    """

    def __init__(self, doc: Doc, spans: Iterable[Span]) -> None:
        self._token_count = len(doc)
        super().__init__(doc, name=NAME, spans=spans)

    def _realign(self) -> None:
        self._token_count = len(self.doc)
        # A span that now ends past the Doc cannot be fetched, so its characters are read from the saved form.
        saved = srsly.msgpack_loads(super().to_bytes())
        places = [_SAVED_SPAN.unpack(packed) for packed in saved["spans"]]
        self.from_bytes(srsly.msgpack_dumps(saved | {"spans": []}))
        for _, kb_id, label, _, _, start_char, end_char in places:
            span = self.doc.char_span(start_char, end_char, label=label, kb_id=kb_id)
            if span is not None:
                self.append(span)

    def __len__(self) -> int:
        if self._token_count != len(self.doc):
            self._realign()
        return super().__len__()

    def __getitem__(self, n: int) -> Span:
        if self._token_count != len(self.doc):
            self._realign()
        return super().__getitem__(n)

    def __iter__(self) -> Iterator[Span]:
        self._realign()
        return super().__iter__()

    def to_bytes(self) -> bytes:
        self._realign()
        return super().to_bytes()
