"""List a learned pipeline's entries, and look words up among them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from spacy.language import Language

from ..alignment.near_words import american
from ..bitext.encoding import CONTENT_POS
from ..lexicon.decisions import ACCEPTED, FORBIDDEN
from ..lexicon.lexicon import TERM, Entry, Translation
from ..lexicon.passages import PassageReader
from ..lexicon.queries import Query
from ..pipeline.proposer import Proposer, proposer_of
from ..text.spelling import has_arabic
from ..util.errors import InputError


def _with_only(entries: Iterable[Entry], is_wanted: Callable[[Translation], bool]) -> Iterator[Entry]:
    for entry in entries:
        if kept := list(filter(is_wanted, entry.translations)):
            yield replace(entry, translations=kept)


def lexicon(
    nlp: Language,
    *,
    min_count: int = 0,
    min_probability: float = 0.0,
    pos: Iterable[str] = (),
    approved: bool = False,
    forbidden: bool = False,
) -> list[Entry]:
    """Words, the commonest first, then terms, the most characteristic first.

    The limits apply to the translations that no glossary has decided on. `approved` keeps only those that one
    accepts, and `forbidden` also lists those that one forbids.
    """
    wanted_pos = {name.upper() for name in pos}
    unknown_pos = wanted_pos - CONTENT_POS - {TERM, "AUX"}
    if unknown_pos:
        choices = ", ".join(sorted({*CONTENT_POS, TERM}))
        raise InputError(f"'{min(unknown_pos)}' is not one of {choices}")

    def is_wanted(translation: Translation) -> bool:
        if translation.status:
            return translation.status == ACCEPTED or forbidden
        return not approved and translation.count >= min_count and translation.probability >= min_probability

    proposer = proposer_of(nlp)
    entries = proposer.glossary.overlay(proposer.trained_model.lexicon.entries)
    return list(_with_only((entry for entry in entries if not wanted_pos or entry.pos in wanted_pos), is_wanted))


def _with_glossary(proposer: Proposer, learned: list[Entry]) -> list[Entry]:
    """Some learned entries and all of the glossary's, as its decisions leave them."""
    glossary = proposer.glossary
    undecided = [entry for entry in learned if not glossary.rules_for(entry)]
    entries = glossary.overlay([*glossary.decided_entries(), *undecided])
    return list(_with_only(entries, lambda translation: translation.status != FORBIDDEN))


def _entries_headed_by(proposer: Proposer, word: str) -> list[Entry]:
    query = Query(word, proposer.reader)
    learned = proposer.trained_model.lexicon
    numbers = [number for number, key in enumerate(learned.keys) if query.may_be(key)]
    entries = _with_glossary(proposer, learned.numbered(numbers))
    entries = [entry for entry in entries if query.may_be(entry.key) or query.may_be(entry.headword)]
    doubts = query.doubts([entry.headword for entry in entries], [(entry.headword, entry.key) for entry in entries])
    found = [entry for entry in entries if entry.headword in doubts]
    return sorted(found, key=lambda entry: (doubts[entry.headword], -entry.count))


def _entries_translated_as(proposer: Proposer, word: str) -> list[Entry]:
    """Those that the corpus translated so most often come first."""
    query = Query(word, PassageReader(proposer.target))
    entries = _with_glossary(proposer, proposer.trained_model.lexicon.translated_as(query.may_be))
    texts = {translation.text for entry in entries for translation in entry.translations}
    doubts = query.doubts(filter(query.may_be, texts))

    def weight(entry: Entry) -> int:
        # A glossary's translation may have a count of 0.
        return sum(found.count + 1 for found in entry.translations if found.text in doubts)

    return sorted(filter(weight, entries), key=weight, reverse=True)


def _entries_for(nlp: Language, word: str) -> list[Entry]:
    proposer = proposer_of(nlp)
    may_be_source = nlp.lang != "ar" or has_arabic(word) or not word.isalpha()
    entries = _entries_headed_by(proposer, word) if may_be_source else []
    return entries or _entries_translated_as(proposer, word)


def lookup(nlp: Language, word: str) -> list[Entry]:
    """The entries for any form of a word or term: of the source language, or else those that it translates.

    A word in British spelling that has none is looked up in the American.
    """
    word = word.strip()
    entries = _entries_for(nlp, word)
    if entries or not (word.isascii() and word.isalpha()):
        return entries
    singular = word.lower().removesuffix("s")
    respelt = american(singular)
    return _entries_for(nlp, respelt) if respelt != singular else []
