"""Arabic for spaCy: learn a bilingual lexicon, and choose each word's translation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .text.buckwalter import from_buckwalter, to_buckwalter
from .text.spelling import fold, normalize

if TYPE_CHECKING:
    from .evaluation import evaluate
    from .learning import learn, lexicon, lookup
    from .pipelines import load, load_english
    from .saving import save

# These need spaCy, which takes a second to import; `alsel --help` should not wait for it.
_MODULES = {
    "evaluate": "evaluation",
    "learn": "learning",
    "lexicon": "learning",
    "lookup": "learning",
    "load": "pipelines",
    "load_english": "pipelines",
    "save": "saving",
}

__all__ = [
    "InputError",
    "evaluate",
    "fold",
    "from_buckwalter",
    "learn",
    "lexicon",
    "load",
    "load_english",
    "lookup",
    "normalize",
    "save",
    "to_buckwalter",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'alsel_spacy' has no attribute '{name}'")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
