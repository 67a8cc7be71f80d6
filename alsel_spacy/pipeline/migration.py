"""A proposer's state of format 1, as today's."""

from ..lexicon.glossary import bare_name
from ..lexicon.lexicon import TERM, Lexicon
from ..text.spelling import fold
from ..text.words import split_words
from ..util.state import State


def _required(model: State, lang: str) -> list[str]:
    """Format 1 did not record what its corpus was annotated with, but its entries show it."""
    if "selector" not in model:
        return ["POS"] if model else []
    words = [entry for entry in Lexicon(model["lexicon"]).entries[:200] if entry.pos != TERM]
    required = []
    if any(entry.pos != "X" for entry in words):
        required.append("POS")
    if lang == "ar" and any(fold(form) != entry.key for entry in words for form in entry.forms):
        required.append("LEMMA")
    return required


def _rule(rule: State, lang: str) -> State:
    """Format 1 compiled a hyphenated Arabic term as one word that any of its parts would match."""
    parts, _ = split_words(rule["source"])
    if lang == "ar" and len(rule["words"]) == 1 and len(parts) > 1:
        return rule | {"words": [[bare_name(part), fold(part)] for part in parts]}
    return rule


def upgrade_proposer(state: State, lang: str) -> State:
    return state | {
        "required": _required(state["model"], lang),
        "glossary": [_rule(rule, lang) for rule in state["glossary"]],
    }
