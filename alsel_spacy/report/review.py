"""One self-contained page on which to search a lexicon, and accept, reject or correct its entries."""

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.language import Language

from ..formats.glossary_file import VERSION
from ..lexicon.glossary import Glossary, GlossaryRule
from ..lexicon.inflections import arabic_inflections, english_inflections
from ..lexicon.lexicon import Entry, Translation, Usage
from ..pipeline.identity import identity_of
from ..pipeline.proposer import languages_of, proposer_of
from .templates import render

# A headword or a rule's source, and its part of speech.
Name = tuple[str, str]


def _utf16(text: str, span: tuple[int, int]) -> list[int]:
    """Offsets as JavaScript counts them."""
    return [len(text[:offset].encode("utf-16-le")) // 2 for offset in span]


def _entry_data(entries: Sequence[Entry]) -> dict[str, Any]:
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
        row = [entry.headword, entry.pos, entry.count, entry.ambiguous, entry.forms, translations]
        if entry.origin or entry.example:
            row += [entry.origin, entry.example]
        rows.append(row)
    return {"entries": rows, "sentences": list(sentences)}


def _decided_entries(glossary: Glossary, entries: Iterable[Entry]) -> dict[Name, list[Name]]:
    """For each rule, the entries that it decides."""
    decided: dict[Name, list[Name]] = defaultdict(list)
    for entry in entries:
        name = (entry.headword, entry.pos)
        rule_names = [(rule.source, rule.pos) for rule in glossary.rules_for(entry)]
        # A job's term that was not learned has no rules of its own, and only its spelling can match.
        if not rule_names and (entry.origin or entry.example):
            rule_names = [(entry.headword, "")]
        for rule_name in [name, *rule_names]:
            if name not in decided[rule_name]:
                decided[rule_name].append(name)
    return decided


def _rule_data(glossary: Glossary, entries: Iterable[Entry]) -> list[list[Any]]:
    if not glossary.rules:
        return []
    decided = _decided_entries(glossary, entries)
    rows = []
    for rule in glossary.rules:
        names = decided[rule.source, rule.pos]
        rows.append([rule.source, rule.pos, rule.preferred, rule.forbidden, rule.note, names])
    return rows


def _digest(rules: Iterable[GlossaryRule]) -> str:
    """Decisions stored in format 1 name the glossary that they began from by this."""
    rows = []
    for rule in rules:
        rows += [[rule.source, text, "accept", rule.pos] for text in rule.preferred]
        rows += [[rule.source, text, "forbid", rule.pos] for text in rule.forbidden]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


def _searchable_texts(entries: Iterable[Entry], rules: Iterable[GlossaryRule]) -> Iterator[str]:
    for entry in entries:
        yield entry.headword
        yield from (translation.text for translation in entry.translations)
    for rule in rules:
        yield from (rule.source, *rule.preferred, *rule.forbidden, rule.note)


def _inflection_data(languages: Sequence[str], texts: Iterable[str]) -> list[str]:
    """Each dictionary form and then its other forms, with spaces between them."""
    inflections = arabic_inflections(texts)
    if "en" in languages:
        inflections |= english_inflections()
    return [" ".join([lemma, *forms]) for lemma, forms in inflections.items()]


def review_page(nlp: Language, title: str = "lexicon", entries: Iterable[Entry] | None = None) -> str:
    """What was learned, with the pipeline's glossary as the decisions so far, so that a download holds them all.

    `entries`, such as the terms of one job, are listed in place of the lexicon's.
    """
    proposer = proposer_of(nlp)
    glossary = proposer.glossary
    languages = languages_of(nlp)
    learned = proposer.trained_model.lexicon.entries
    listed = learned if entries is None else list(entries)
    data = _entry_data(listed) | {
        "isJob": entries is not None,
        "identity": identity_of(nlp),
        # Tells this page from the next, even if the glossary has been edited back to what it was.
        "written": time.time_ns() // 1000,
        "title": title,
        "languages": languages,
        # A rule goes on deciding the learned entries that a job's page does not list.
        "rules": _rule_data(glossary, [*listed, *learned]),
        "glossaryDigest": _digest(glossary.rules),
        "inflections": _inflection_data(languages, _searchable_texts(listed, glossary.rules)),
        "version": VERSION,
    }
    # With no < in it, no text can close the script element that holds it.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return render("review.html", title=title, data=text)
