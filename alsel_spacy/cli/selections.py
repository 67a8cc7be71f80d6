"""Translated Docs as lines of output."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..api.using import explain
from ..formats.exports import json_line
from ..formats.tsv import tsv_line
from ..report.interlinear import PAGE_END, page_start, sentence_html
from .printing import place, rounded, words


def _reasons(evidence: dict[str, Any]) -> str:
    return "; ".join(
        f"{name} {x[0]} of {x[1]}" if isinstance(x, list) else f"{name} {x}" for name, x in evidence.items()
    )


@dataclass
class Printer:
    nlp: Language
    format: str
    explain: bool

    def __call__(self, doc: Doc, number: int) -> str:
        if self.format == "html":
            return sentence_html(doc)
        evidence = explain(self.nlp, doc) if self.explain else {}
        return self._table(doc, evidence) if self.format == "table" else self._record(doc, evidence)

    def _table(self, doc: Doc, evidence: dict) -> str:
        rows: list[tuple] = []
        for token in words(doc):
            chosen = token._.translation
            rows.append((token.text, token.tag_, chosen, chosen and token._.candidates[0][1], token._.origin))
            for text, p in token._.candidates[:5] if self.explain else ():
                rows.append(("", "", text, p, _reasons(evidence.get(token.idx, {}).get(text, {}))))
        rows += [(span.text, "TERM", span._.translation, None, None) for span in doc.spans["terms"]]
        return "".join(map(tsv_line, rows)) + "\n"

    def _record(self, doc: Doc, evidence: dict) -> str:
        tokens = [
            place(t)
            | {"translation": t._.translation, "origin": t._.origin, "candidates": rounded(t._.candidates)}
            | ({"evidence": evidence.get(t.idx, {})} if self.explain else {})
            for t in words(doc)
        ]
        terms = [
            {"text": s.text, "start": s.start_char, "end": s.end_char, "translation": s._.translation}
            for s in doc.spans["terms"]
        ]
        return json_line({"text": doc.text, "words": tokens, "terms": terms})


def page(parts: Iterable[str]) -> Iterator[str]:
    parts = iter(parts)
    first = list(islice(parts, 1))  # so that bad input is refused before anything is written
    return chain([page_start()], first, parts, [PAGE_END])
