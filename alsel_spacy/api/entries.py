"""List a learned pipeline's entries, and look words up among them."""

from collections.abc import Iterable
from dataclasses import replace

from spacy.language import Language

from ..alignment.hints import readings
from ..bitext.analysis import Analyser
from ..bitext.encoding import CONTENT_POS
from ..lexicon.glossary import phrase_key
from ..lexicon.lexicon import TERM, Entry
from ..ml.caching import cached
from ..pipeline.proposer import languages_of, proposer_of
from ..text.english import uninflected
from ..text.spelling import fold, has_arabic
from ..util.errors import InputError


def lexicon(nlp: Language, *, min_count: int = 0, min_probability: float = 0.0, pos: Iterable[str] = ()) -> list[Entry]:
    """Words, the commonest first, then terms, the most characteristic first. The limits apply to translations."""
    wanted_pos = {name.upper() for name in pos}
    unknown_pos = wanted_pos - CONTENT_POS - {TERM, "AUX"}
    if unknown_pos:
        choices = ", ".join(sorted({*CONTENT_POS, TERM}))
        raise InputError(f"'{min(unknown_pos)}' is not one of {choices}")
    entries = []
    for entry in proposer_of(nlp).lexicon:
        if wanted_pos and entry.pos not in wanted_pos:
            continue
        kept = [
            translation
            for translation in entry.translations
            if translation.count >= min_count and translation.probability >= min_probability
        ]
        if kept:
            entries.append(replace(entry, translations=kept))
    return entries


def _possible_keys(analyser: Analyser, text: str) -> list[str]:
    """The keys that a word or phrase may have, the likeliest first."""
    tokens = analyser.encode([text]).sentence(0)
    content_positions = [position for position, token in enumerate(tokens) if token.content]
    if content_positions:
        tokens = tokens[content_positions[0] : content_positions[-1] + 1]
    keys = [" ".join(token.key for token in tokens), phrase_key(analyser.lang, text), fold(text)]
    if analyser.lang == "ar":
        keys += readings(text)
    return list(dict.fromkeys(keys))


def _is_form_of(analyser: Analyser, text: str, entry: Entry) -> bool:
    """An English key is a stem, which "medical" shares with "medication"."""
    if " " in entry.key:
        return True
    spellings = [text, *(token.lemma for token in analyser.encode([text]).sentence(0) if token.content)]
    return not set(map(uninflected, spellings)).isdisjoint(map(uninflected, [entry.headword, *entry.forms]))


def _entries_headed_by(nlp: Language, word: str) -> list[Entry]:
    proposer = proposer_of(nlp)
    analyser = proposer.source(nlp).without_syntax()
    keys = _possible_keys(analyser, word)
    entries = proposer.entries(lambda key, translations: key in keys)
    if nlp.lang == "en":
        entries = [entry for entry in entries if _is_form_of(analyser, word, entry)]
    return sorted(entries, key=lambda entry: keys.index(entry.key))


def _entries_translated_as(nlp: Language, word: str) -> list[Entry]:
    """Those that the corpus translated so most often come first."""
    proposer = proposer_of(nlp)
    _, target_lang = languages_of(nlp)
    keys = _possible_keys(proposer.target, word)

    @cached
    def matches(translation: str) -> bool:
        return phrase_key(target_lang, translation) in keys

    def weight(entry: Entry) -> int:
        # A glossary's translation may have a count of 0.
        return sum(found.count + 1 for found in entry.translations if matches(found.text))

    entries = proposer.entries(lambda key, translations: any(map(matches, translations)))
    return sorted(entries, key=weight, reverse=True)


def lookup(nlp: Language, word: str) -> list[Entry]:
    """The entries for any form of a word or term: of the source language, or else those that it translates."""
    word = word.strip()
    may_be_source = nlp.lang != "ar" or has_arabic(word) or not word.isalpha()
    entries = _entries_headed_by(nlp, word) if may_be_source else []
    return entries or _entries_translated_as(nlp, word)
