"""Arabic's and English's function words, which no lexicon of content words has."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from ..lexicon.glossary import Candidates
from .units import key_of

_FILE = Path(__file__).parent / "data" / "function_words.tsv"
# Each further translation is this much as likely.
_FALL = 0.5


@cache
def function_words(source_lang: str, target_lang: str) -> dict[str, Candidates]:
    """By the source's key. A translation is segments with spaces between, or nothing."""
    found: dict[str, Candidates] = defaultdict(list)
    if {source_lang, target_lang} != {"ar", "en"}:
        return {}
    for line in _FILE.read_text("utf-8").splitlines():
        arabic, _, english = line.partition("\t")
        source, target = (arabic, english) if source_lang == "ar" else (english, arabic)
        if source and not line.startswith("#"):
            earlier = found[key_of(source)]
            earlier.append((target, _FALL ** (len(earlier) + 1)))
    return dict(found)
