"""Translated Docs as lines of output."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..api.explaining import explain
from ..formats.exports import json_line
from ..formats.tsv import tsv_line
from ..report.interlinear import PAGE_END, page_start, sentence_html
from .printing import rounded, token_record, words

_CANDIDATES_SHOWN = 5


def _reasons(evidence: dict[str, Any]) -> str:
    reasons = []
    for name, value in evidence.items():
        if isinstance(value, list):
            reasons.append(f"{name} {value[0]} of {value[1]}")
        else:
            reasons.append(f"{name} {value}")
    return "; ".join(reasons)


def _candidate_rows(token: Token, evidence: dict[str, Any]) -> list[tuple]:
    return [
        ("", "", text, probability, _reasons(evidence.get(text, {})))
        for text, probability in token._.candidates[:_CANDIDATES_SHOWN]
    ]


def _term_record(term: Span) -> dict[str, Any]:
    return {"text": term.text, "start": term.start_char, "end": term.end_char, "translation": term._.translation}


@dataclass
class Printer:
    nlp: Language
    format: str
    explain: bool

    def __call__(self, doc: Doc, number: int) -> str:
        if self.format == "html":
            return sentence_html(doc)
        evidence = explain(self.nlp, doc) if self.explain else {}
        if self.format == "table":
            return self._table(doc, evidence)
        return self._record(doc, evidence)

    def _table(self, doc: Doc, evidence: dict) -> str:
        rows: list[tuple] = []
        for token in words(doc):
            translation = token._.translation
            probability = token._.candidates[0][1] if translation else None
            rows.append((token.text, token.tag_, translation, probability, token._.origin))
            if self.explain:
                rows += _candidate_rows(token, evidence.get(token.idx, {}))
        for term in doc.spans["terms"]:
            rows.append((term.text, "TERM", term._.translation, None, None))
        return "".join(map(tsv_line, rows)) + "\n"

    def _record(self, doc: Doc, evidence: dict) -> str:
        records = []
        for token in words(doc):
            record = token_record(token)
            record["translation"] = token._.translation
            record["origin"] = token._.origin
            record["candidates"] = rounded(token._.candidates)
            if self.explain:
                record["evidence"] = evidence.get(token.idx, {})
            records.append(record)
        terms = [_term_record(term) for term in doc.spans["terms"]]
        return json_line({"text": doc.text, "words": records, "terms": terms})


def page(parts: Iterable[str]) -> Iterator[str]:
    parts = iter(parts)
    first = list(islice(parts, 1))  # so that bad input is refused before anything is written
    return chain([page_start()], first, parts, [PAGE_END])
