"""One self-contained page on which to search a lexicon, and accept, reject or correct its entries."""

import hashlib
import json
import time
from collections.abc import Iterable
from typing import Any

from spacy.language import Language

from ..formats.glossary_file import VERSION
from ..lexicon.glossary import Glossary
from ..lexicon.lexicon import Entry, Translation, Usage
from ..pipeline.identity import identity_of
from ..pipeline.proposer import languages_of, proposer_of
from .templates import render


def _utf16(text: str, span: tuple[int, int]) -> list[int]:
    """Offsets as JavaScript counts them."""
    return [len(text[:offset].encode("utf-16-le")) // 2 for offset in span]


def _data(entries: Iterable[Entry]) -> dict[str, Any]:
    """Rows, not objects, and each sentence pair once, to keep the page small."""
    sentences: dict[tuple[str, str], int] = {}

    def example_row(usage: Usage) -> list[int]:
        number = sentences.setdefault((usage.source, usage.target), len(sentences))
        source_span = _utf16(usage.source, usage.source_span)
        target_span = _utf16(usage.target, usage.target_span)
        return [number, *source_span, *target_span]

    def translation_row(translation: Translation) -> list[Any]:
        examples = [example_row(usage) for usage in translation.examples]
        return [translation.text, translation.count, round(translation.probability, 3), examples]

    rows = []
    for entry in entries:
        translations = [translation_row(translation) for translation in entry.translations]
        rows.append([entry.headword, entry.pos, entry.count, entry.ambiguous, entry.forms, translations])
    return {"entries": rows, "sentences": list(sentences)}


def _decisions(glossary: Glossary) -> list[list[str]]:
    rows = []
    for rule in glossary.rules:
        rows += [[rule.source, text, "accept", rule.pos] for text in rule.preferred]
        rows += [[rule.source, text, "forbid", rule.pos] for text in rule.forbidden]
    return rows


def review_page(nlp: Language, title: str = "lexicon", entries: Iterable[Entry] | None = None) -> str:
    """What was learned, with the pipeline's glossary as the decisions so far, so that a download holds them all.

    `entries`, such as the terms of one job, are listed in place of the lexicon's.
    """
    proposer = proposer_of(nlp)
    data = _data(proposer.trained_model.lexicon.entries if entries is None else entries)
    decisions = _decisions(proposer.glossary)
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
