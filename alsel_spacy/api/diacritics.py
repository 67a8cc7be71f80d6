"""Text with its diacritics."""

import re
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc, Token

from ..bitext.analysis import Analyser
from ..morphology.diacritics import has_inflectional_ending, without_ending, without_harmony
from ..pipeline.loading import load
from ..text.spelling import MARKS
from ..util import extensions
from ..util.errors import InputError

_MY = "ي"
_MARK = re.compile(f"[{MARKS}]")


@cache
def _shipped() -> Language:
    return load()


def components_after_diacritizer(nlp: Language) -> list[str]:
    """They add no marks, and one that merges tokens would spoil them. A pipeline with no diacritizer is refused."""
    names = nlp.pipe_names
    for place in reversed(range(len(names))):
        if "token._.vowelled" in nlp.get_pipe_meta(names[place]).assigns:
            return names[place + 1 :]
    raise InputError("this pipeline has no diacritizer")


def _vowelled(token: Token) -> str:
    return extensions.get(token, "vowelled") or token.text


def _loses_ending(token: Token) -> bool:
    # The kasra of كِتَابِي belongs to the pronoun.
    is_before_my = not token.whitespace_ and token.i + 1 < len(token.doc) and token.nbor().norm_ == _MY
    return not is_before_my and has_inflectional_ending(_vowelled(token), token.lemma_, token.pos_, str(token.morph))


def _without_endings(doc: Doc) -> str:
    parts = []
    is_after_lost_ending = False
    for token in doc:
        text = _vowelled(token)
        loses_ending = _loses_ending(token)
        if loses_ending:
            text = without_ending(token.text, text)
            loses_ending = text != _vowelled(token)  # a typed ending stays
        elif is_after_lost_ending:
            text = without_harmony(token.text, text)
        parts.append(text + token.whitespace_)
        is_after_lost_ending = loses_ending and not token.whitespace_
    return "".join(parts)


def diacritize(text: str | Doc, nlp: Language | None = None, *, endings: bool = True) -> str:
    """The text with the diacritics that its context calls for. Nothing else changes, and typed marks stay.

    A string is analysed by `nlp`, or else by the shipped analyser.
    Without `endings`, those of case and mood are left out.
    """
    if isinstance(text, str):
        nlp = nlp or _shipped()
        unused = components_after_diacritizer(nlp)
        stages = [stage for name, stage in nlp.pipeline if name not in unused]
        docs = Analyser.of(nlp, stages).without_syntax().pipe(text.splitlines(keepends=True))
        return "".join([diacritize(doc, endings=endings) for doc in docs])
    if len(text) and not any(extensions.get(token, "vowelled") for token in text):
        raise InputError("this Doc has not been through a diacritizer")
    vowelled = "".join([_vowelled(token) + token.whitespace_ for token in text])
    if _MARK.sub("", vowelled) != _MARK.sub("", text.text_with_ws):
        raise InputError("this Doc's tokens were merged or split after the diacritizer ran: pass doc.text instead")
    return vowelled if endings else _without_endings(text)
