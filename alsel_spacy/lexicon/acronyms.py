"""Tie each acronym to its long form, where the corpus writes "World Health Organization (WHO)"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy

from ..bitext.encoding import EncodedText, TokenType
from ..text.english import FUNCTION_WORDS
from ..util.counting import commonest
from .citation import variant_key
from .lexicon import Entry, Translation

# A long form may have so many tokens for each letter of its acronym.
_TOKENS_PER_LETTER = 2


def _is_acronym(token: TokenType) -> bool:
    return len(token.text) > 1 and token.text.isalpha() and token.text.isupper()


def _long_form(acronym: str, before: Sequence[TokenType]) -> Sequence[TokenType]:
    """The last tokens whose content words have the acronym's letters for initials, or none."""
    for start in reversed(range(len(before))):
        words = [token for token in before[start:] if token.content]
        if before[start].content and "".join([word.text[0] for word in words]).upper() == acronym:
            return before[start:]
    return []


def _definitions(text: EncodedText) -> Iterator[tuple[str, str]]:
    opens_bracket = text.column(lambda token: token.text == "(", "bool")
    for bracket in numpy.flatnonzero(opens_bracket[:-1] & text.column(_is_acronym, "bool")[1:]).tolist():
        acronym = text.types[text.ids[bracket + 1]].text
        sentence_start = int(text.starts[text.sentence_of(numpy.array(bracket))])
        first = max(bracket - _TOKENS_PER_LETTER * len(acronym), sentence_start)
        if tokens := _long_form(acronym, text.types_of(first, bracket)):
            yield acronym, " ".join([token.key for token in tokens])


def long_forms(text: EncodedText) -> dict[str, str]:
    """Each acronym that the text defines, with the keys of its long form."""
    return commonest(_definitions(text))


def is_piece_of(text: str, whole: str) -> bool:
    return variant_key(text) in variant_key(whole)


def with_long_forms_translation(entry: Entry, term: Entry) -> Entry:
    """An acronym's entry, in which the long form's translation takes the place of any piece of itself."""
    whole = term.translations[0].text
    pieces = [found for found in entry.translations if is_piece_of(found.text, whole)]
    others = [found for found in entry.translations if found not in pieces]
    examples = next((piece.examples for piece in pieces), term.translations[0].examples)
    first = Translation(whole, sum(piece.count for piece in pieces), sum(p.probability for p in pieces), examples)
    return replace(entry, translations=sorted([first, *others], key=lambda found: -found.count))


def with_acronym(term: Entry, keys: str, acronyms: Mapping[str, str]) -> Entry:
    """A term whose translation has these `keys`, with that translation's acronym listed too."""
    acronym = acronyms.get(keys)
    if not acronym or any(found.text == acronym for found in term.translations):
        return term
    return replace(term, translations=[*term.translations, Translation(acronym, 0, 0.0)])


def _initials(text: str) -> str:
    return "".join([word[0] for word in text.split() if word.lower() not in FUNCTION_WORDS]).upper()


def long_form_first(term: Entry) -> Entry:
    """A term's translation is "World Health Organization", even where the corpus more often has "WHO"."""
    acronym = term.translations[0].text
    translations = sorted(
        term.translations, key=lambda found: " " not in found.text or _initials(found.text) != acronym
    )
    return replace(term, translations=translations)
