"""Words that are spelt in the other language rather than translated: names, and words already in its script."""

from ..bitext.encoding import TokenType
from .model import Candidates
from .ranking_kernels import MAX_CANDIDATES

# A candidate with no more probability than this is not shown.
NEGLIGIBLE = 0.005
# A name is transliterated if no candidate is this likely, and its spellings share this part of the doubt.
SURE_OF_NAME = 0.6
_SPELLINGS_PART = 0.8


def is_in_latin_letters(word: TokenType) -> bool:
    return word.content and word.text.isascii()


def with_spellings(offered: Candidates, spellings: Candidates) -> Candidates:
    part = _SPELLINGS_PART * (1 - sum(probability for _, probability in offered))
    merged = dict(offered)
    for text, probability in spellings:
        merged[text] = merged.get(text, 0) + part * probability
    likely = [(text, probability) for text, probability in merged.items() if probability > NEGLIGIBLE]
    return sorted(likely, key=lambda candidate: -candidate[1])[:MAX_CANDIDATES]
