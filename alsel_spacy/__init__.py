"""Arabic for spaCy: learn a bilingual lexicon, and choose each word's translation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .text.buckwalter import from_buckwalter, to_buckwalter
from .text.spelling import fold, normalize

if TYPE_CHECKING:
    from .dialect.extension import words_from_parallel_text, words_from_untagged_text
    from .evaluation import evaluate
    from .formats.bitext import read_pairs
    from .formats.exports import export
    from .learning import learn
    from .morphology.analyzer import analyze
    from .pipelines import load, load_dialect, load_english
    from .preparation.desegmenter import Desegmenter, SegmentTable
    from .preparation.phrase_corpus import phrases
    from .preparation.schemes import segment
    from .preparation.searching import concordance, frequencies
    from .report import gloss, review_page
    from .saving import save
    from .using import align, check, explain, lexicon, lookup, use_glossary
    from .workers import Workers

# Imported on first use: spaCy takes a second, and `alsel --help` should not wait for it.
_MODULES = {
    "Workers": "workers",
    "analyze": "morphology.analyzer",
    "evaluate": "evaluation",
    "export": "formats.exports",
    "learn": "learning",
    "phrases": "preparation.phrase_corpus",
    "read_pairs": "formats.bitext",
    "save": "saving",
    **dict.fromkeys(["load", "load_dialect", "load_english"], "pipelines"),
    "segment": "preparation.schemes",
    **dict.fromkeys(["Desegmenter", "SegmentTable"], "preparation.desegmenter"),
    **dict.fromkeys(["concordance", "frequencies"], "preparation.searching"),
    **dict.fromkeys(["words_from_parallel_text", "words_from_untagged_text"], "dialect.extension"),
    **dict.fromkeys(["gloss", "review_page"], "report"),
    **dict.fromkeys(["align", "check", "explain", "lexicon", "lookup", "use_glossary"], "using"),
}

__all__ = [
    "Desegmenter",
    "InputError",
    "SegmentTable",
    "Workers",
    "align",
    "analyze",
    "check",
    "concordance",
    "evaluate",
    "explain",
    "export",
    "fold",
    "frequencies",
    "from_buckwalter",
    "gloss",
    "learn",
    "lexicon",
    "load",
    "load_dialect",
    "load_english",
    "lookup",
    "normalize",
    "phrases",
    "read_pairs",
    "review_page",
    "save",
    "segment",
    "to_buckwalter",
    "use_glossary",
    "words_from_parallel_text",
    "words_from_untagged_text",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'alsel_spacy' has no attribute '{name}'")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
