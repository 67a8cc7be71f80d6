"""One self-contained page on which to search a lexicon, and accept, reject or correct its entries."""

import hashlib
import json
import time
from typing import Any

from spacy.language import Language

from ..formats.glossary_file import VERSION
from ..lexicon.lexicon import Entry, Usage
from ..pipeline.identity import identity_of
from ..pipeline.proposer import languages_of, proposer_of
from .templates import render


def _utf16(text: str, span: tuple[int, int]) -> list[int]:
    """Offsets as JavaScript counts them."""
    return [len(text[:offset].encode("utf-16-le")) // 2 for offset in span]


def _data(entries: list[Entry]) -> dict[str, Any]:
    sentences: dict[tuple[str, str], int] = {}

    def example(usage: Usage) -> list[int]:
        number = sentences.setdefault(usage[:2], len(sentences))
        return [number, *_utf16(usage.source, usage.source_span), *_utf16(usage.target, usage.target_span)]

    rows = [
        [
            e.headword,
            e.pos,
            e.count,
            e.ambiguous,
            e.forms,
            [[t.text, t.count, round(t.probability, 3), [*map(example, t.examples)]] for t in e.translations],
        ]
        for e in entries
    ]
    return {"entries": rows, "sentences": list(sentences)}


def review_page(nlp: Language, title: str = "lexicon") -> str:
    """What was learned, with the pipeline's glossary as the decisions so far, so that a download holds them all."""
    proposer = proposer_of(nlp)
    data = _data(proposer.trained_model.lexicon.entries)
    decisions = [
        [rule.source, text, verdict, rule.pos]
        for rule in proposer.glossary.rules
        for verdict, texts in (("accept", rule.preferred), ("forbid", rule.forbidden))
        for text in texts
    ]
    data |= {
        "identity": identity_of(nlp),
        # Tells this page from the next, even if the glossary has been edited back to what it was.
        "written": time.time_ns() // 1000,
        "title": title,
        "languages": languages_of(nlp),
        "decisions": decisions,
        # Decisions stored in format 1 name the glossary that they began from by this digest.
        "glossaryDigest": hashlib.sha256(json.dumps(decisions).encode()).hexdigest()[:16],
        "version": VERSION,
    }
    # With no < in it, no text can close the script element that holds it.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return render("review.html", title=title, data=text)
