"""Convert what format 1 saved to the current format."""

import numpy

from ..bitext.encoding import key_function
from ..lexicon.decisions import Decision
from ..lexicon.lexicon import TERM, Lexicon
from ..selection.columns import FEATURE_COUNT
from ..util.state import State
from .loading import SPACY_VERSIONS

_SAMPLE_ENTRIES = 2000


def _required(model: State, lang: str) -> list[str]:
    """Format 1 did not record what its corpus was annotated with, but its entries show it."""
    if "selector" not in model:
        return ["POS"] if model else []
    sample = Lexicon(model["lexicon"]).entries[:_SAMPLE_ENTRIES]
    words = [entry for entry in sample if entry.pos != TERM]
    if all(entry.pos == "X" for entry in words):
        return []
    key_of = key_function(lang)
    for entry in words:
        # Only a lemmatizer files a form under another key than its own.
        if any(key_of(form) != entry.key for form in entry.forms):
            return ["POS", "LEMMA"]
    return ["POS"]


def _decisions(rules: list[State]) -> list[Decision]:
    """Format 1 saved a glossary as compiled rules."""
    decisions = []
    for rule in rules:
        decisions += [Decision(rule["source"], text, False, rule["pos"]) for text in rule["preferred"]]
        decisions += [Decision(rule["source"], text, True, rule["pos"]) for text in rule["forbidden"]]
    return decisions


def _aliases(lexicon: Lexicon) -> dict[str, str]:
    """Format 1 counted a word under its stem."""
    aliases = {}
    for entry in reversed(lexicon.entries):
        if entry.pos != TERM:
            aliases.update(dict.fromkeys(map(str.lower, [entry.headword, *entry.forms]), entry.key))
    return aliases


def _model(model: State, lang: str) -> State:
    """Format 1 had no general lexicon, so its ranker gives no weight to the features that come from one."""
    if "selector" not in model:
        return model
    selector = model["selector"]
    weights = selector["ranker"]["first"]
    selector |= {
        "ranker": selector["ranker"] | {"first": numpy.pad(weights, [(0, FEATURE_COUNT - len(weights)), (0, 0)])},
        "general_part": 0.0,
        "aliases": _aliases(Lexicon(model["lexicon"])) if lang != "ar" else {},
    }
    return model | {"selector": selector, "general": b""}


def upgrade_proposer(state: State, lang: str) -> State:
    return state | {
        "model": _model(state["model"], lang),
        "required": _required(state["model"], lang),
        "glossary": _decisions(state["glossary"]),
    }


def upgrade_meta(meta: State) -> None:
    """Format 1's meta.json pointed to a file that it lacked, and allowed only the spaCy that had saved it."""
    if "NOTICE.md" in meta.get("license", ""):
        meta["license"] = "The terms listed under sources, and those of any corpus that it was learned from"
        meta["spacy_version"] = SPACY_VERSIONS
