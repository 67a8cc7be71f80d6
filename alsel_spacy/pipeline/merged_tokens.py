"""What a token that was merged from several words gets: their translations, in the order of the source.

spaCy keeps a custom attribute under the offset of its token's first character, so a merged token would show only its
first word's value. The other words' values are still in `doc.user_data`, and the getters here gather them.
"""

import re
from functools import partial
from math import prod
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..text.spelling import LETTERS
from ..util import extensions
from ..util.extensions import token_key

# The origin of a translation that is a term's, or is made of several words' translations.
PHRASE = "phrase"
# No tokeniser of ours leaves a space inside a token, or a hyphen on an Arabic word.
_WORD_BREAK = re.compile(rf"\S\s+\S|[{LETTERS}]-|-[{LETTERS}]")
# In characters. It bounds the search for terms inside a long token.
_LONGEST_TERM = 120


class Proposal(NamedTuple):
    """A token's values of the proposer's attributes."""

    translation: str | None = None
    candidates: Any = ()
    origin: str | None = None


def _span_key(name: str, start: int, end: int) -> tuple:
    return "._.", name, start, end


def _stored_for_word(stored: dict, start: int) -> Proposal:
    return Proposal(
        translation=stored.get(token_key("translation", start)),
        candidates=stored.get(token_key("candidates", start), ()),
        origin=stored.get(token_key("origin", start)),
    )


def _phrase(text: str, probability: float) -> Proposal:
    return Proposal(text, [(text, probability)], PHRASE)


def _longest_term_end(stored: dict, start: int, limit: int) -> int | None:
    for end in range(min(limit, start + _LONGEST_TERM), start, -1):
        if stored.get(_span_key("translation", start, end)):
            return end
    return None


def proposal_between(stored: dict, start: int, end: int) -> Proposal:
    """The proposal for some characters of a Doc, from its `user_data`. A term takes the place of its words."""
    parts = []
    offset = start
    while offset < end:
        term_end = _longest_term_end(stored, offset, end)
        if term_end:
            parts.append(_phrase(stored[_span_key("translation", offset, term_end)], 1.0))
        elif token_key("candidates", offset) in stored:
            parts.append(_stored_for_word(stored, offset))
        offset = term_end or offset + 1
    if len(parts) == 1:
        return parts[0]
    translated = [part for part in parts if part.translation]
    if not translated:
        return Proposal()
    text = " ".join(str(part.translation) for part in translated)
    probabilities = [dict(part.candidates).get(part.translation, 1.0) for part in translated]
    return _phrase(text, prod(probabilities))


def has_word_break(text: str) -> bool:
    return _WORD_BREAK.search(text) is not None


def _is_merged(token: Token) -> bool:
    """Whether the token has several written words, or covers a word that had candidates of its own."""
    stored: Any = token.doc.user_data
    text = token.text
    start = token.idx
    if text.isalpha():
        if token_key("candidates", start) in stored:
            return False
    elif has_word_break(text):
        return True
    return any(token_key("candidates", offset) in stored for offset in range(start + 1, start + len(text)))


def proposed(name: str, token: Token) -> Any:
    if not _is_merged(token):
        return extensions.get(token, name)
    stored: Any = token.doc.user_data
    end = token.idx + len(token)
    if _span_key(name, token.idx, end) in stored:
        return stored[_span_key(name, token.idx, end)]
    return getattr(proposal_between(stored, token.idx, end), name)


def _set(name: str, token: Token, value: Any) -> None:
    """A merged token's value is also stored as its span's, which tells it from its first word's."""
    if _is_merged(token):
        stored: Any = token.doc.user_data
        stored[_span_key(name, token.idx, token.idx + len(token))] = value
    extensions.put(token, name, value)


def register_attributes() -> None:
    for name in Proposal._fields:
        extensions.use_accessors(f"token._.{name}", partial(proposed, name), partial(_set, name))


def copy_proposals(unmerged: Doc, merged: Doc) -> None:
    """Give each token of `merged` the proposal for its characters in `unmerged`, which has the same text."""
    stored: Any = unmerged.user_data
    word_ends = {word.idx: word.idx + len(word) for word in unmerged}
    for token in merged:
        end = token.idx + len(token)
        if word_ends.get(token.idx) == end:
            proposal = _stored_for_word(stored, token.idx)
        else:
            proposal = proposal_between(stored, token.idx, end)
        for name, value in proposal._asdict().items():
            if value:
                _set(name, token, value)
