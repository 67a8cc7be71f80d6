"""Arabic for spaCy: learn a bilingual lexicon, and choose each word's translation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .text.buckwalter import from_buckwalter, to_buckwalter
from .text.spelling import fold, normalize
from .util.errors import InputError

if TYPE_CHECKING:
    from .api.aligning import align
    from .api.checking import check
    from .api.concordance import bilingual_concordance, concordance
    from .api.converting import convert
    from .api.counting import frequencies
    from .api.decoder_options import DecoderOptions
    from .api.diacritics import diacritize
    from .api.dialect_words import words_from_parallel_text, words_from_untagged_text
    from .api.entries import lexicon, lookup
    from .api.evaluation import evaluate
    from .api.explaining import explain
    from .api.glossaries import use_glossary
    from .api.learning import learn
    from .api.phrases import phrases
    from .api.saving import save
    from .api.terms import terms
    from .api.translating import drafts, language_model, translate
    from .api.words import add_words
    from .bitext.pairs import segment_of
    from .formats.arpa import read_arpa, write_arpa
    from .formats.bitext import read_pairs
    from .formats.exports import export
    from .formats.job import read_job
    from .formats.registry import register_format
    from .formats.text import read_lines
    from .morphology.analyzer import analyze
    from .mt.desegmenter import Desegmenter, SegmentTable
    from .mt.schemes import segment
    from .pipeline.loading import load, load_dialect, load_english, load_general
    from .report import gloss, review_page
    from .report.findings import findings_page
    from .util.workers import Workers

# The folder `lexicon` would hide the function. Python binds it here only on its first import.
import_module(".lexicon", __name__)
del globals()["lexicon"]

# Imported on first use: spaCy takes a second, and `alsel --help` should not wait for it.
_MODULES = {
    "DecoderOptions": "api.decoder_options",
    "Desegmenter": "mt.desegmenter",
    "SegmentTable": "mt.desegmenter",
    "Workers": "util.workers",
    "add_words": "api.words",
    "align": "api.aligning",
    "analyze": "morphology.analyzer",
    "bilingual_concordance": "api.concordance",
    "check": "api.checking",
    "concordance": "api.concordance",
    "convert": "api.converting",
    "diacritize": "api.diacritics",
    "drafts": "api.translating",
    "evaluate": "api.evaluation",
    "explain": "api.explaining",
    "export": "formats.exports",
    "findings_page": "report.findings",
    "frequencies": "api.counting",
    "gloss": "report",
    "language_model": "api.translating",
    "learn": "api.learning",
    "lexicon": "api.entries",
    "load": "pipeline.loading",
    "load_dialect": "pipeline.loading",
    "load_english": "pipeline.loading",
    "load_general": "pipeline.loading",
    "lookup": "api.entries",
    "phrases": "api.phrases",
    "read_arpa": "formats.arpa",
    "read_job": "formats.job",
    "read_lines": "formats.text",
    "read_pairs": "formats.bitext",
    "register_format": "formats.registry",
    "review_page": "report",
    "save": "api.saving",
    "segment": "mt.schemes",
    "segment_of": "bitext.pairs",
    "terms": "api.terms",
    "translate": "api.translating",
    "use_glossary": "api.glossaries",
    "words_from_parallel_text": "api.dialect_words",
    "words_from_untagged_text": "api.dialect_words",
    "write_arpa": "formats.arpa",
}

__all__ = [
    "DecoderOptions",
    "Desegmenter",
    "InputError",
    "SegmentTable",
    "Workers",
    "add_words",
    "align",
    "analyze",
    "bilingual_concordance",
    "check",
    "concordance",
    "convert",
    "diacritize",
    "drafts",
    "evaluate",
    "explain",
    "export",
    "findings_page",
    "fold",
    "frequencies",
    "from_buckwalter",
    "gloss",
    "language_model",
    "learn",
    "lexicon",
    "load",
    "load_dialect",
    "load_english",
    "load_general",
    "lookup",
    "normalize",
    "phrases",
    "read_arpa",
    "read_job",
    "read_lines",
    "read_pairs",
    "register_format",
    "review_page",
    "save",
    "segment",
    "segment_of",
    "terms",
    "to_buckwalter",
    "translate",
    "use_glossary",
    "words_from_parallel_text",
    "words_from_untagged_text",
    "write_arpa",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'alsel_spacy' has no attribute '{name}'")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
