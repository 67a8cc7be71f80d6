"""The splits that a word's diacritics rule out."""

from ..ml.caching import cached
from ..text.spelling import normalize
from .affix_search import MISSPELT
from .analyzer import Analysis, allowed_by_diacritics, candidates
from .clitics import Split
from .vowels import SUKUN, TANWEEN, Letter, written_letters

# The vowels that each proclitic may have. ل has a sukun in a command after و or ف.
_PROCLITIC_VOWELS = {"ب": ("i",), "ل": ("i", "a", SUKUN)}
_USUAL_PROCLITIC_VOWELS = ("a",)


@cached
def _clitic_counts(tag: str) -> tuple[int, int]:
    """How many clitics a composite tag has before its stem, and after it."""
    tags = tag.split("+")
    after = 0
    while after + 1 < len(tags) and tags[-1 - after] == "PRO" and tags[-2 - after] != "CONJ":
        after += 1
    return len(tags) - 1 - after, after


def _shapes(analyses: list[Analysis]) -> set[tuple[int, int]]:
    return {_clitic_counts(analysis.tag) for analysis in analyses if analysis.lapse != MISSPELT}


def _marks_allow(letters: list[Letter], split: Split) -> bool:
    """Each proclitic has its own vowel, no stem starts with a sukun, and no word with a pronoun has tanween."""
    for proclitic, letter in zip(split.before, letters, strict=False):
        if letter.vowel and letter.vowel not in _PROCLITIC_VOWELS.get(proclitic, _USUAL_PROCLITIC_VOWELS):
            return False
    if split.before and len(split.before) < len(letters):
        first = letters[len(split.before)]
        if first.vowel == SUKUN and first.letter != "l":  # the article's, after ل
            return False
    return not (split.after and any(letter.vowel in TANWEEN for letter in letters))


class Diacritics:
    """What the marks on one word say of its splits."""

    def __init__(self, word: str) -> None:
        self._letters = written_letters(word)
        possible = candidates(normalize(word))
        agreeing = allowed_by_diacritics(word, possible)
        # The lexicon lists a function word with its clitics, or as one, so it counts only for nouns and verbs.
        is_content_word = agreeing and all("NN" in analysis.tag or "VV" in analysis.tag for analysis in agreeing)
        self._contradicted = _shapes(possible) - _shapes(agreeing) if is_content_word and _shapes(agreeing) else set()

    def allow(self, split: Split) -> bool:
        """A word may always stay whole, since it may be a name."""
        if not split.before and not split.after:
            return True
        is_contradicted = (len(split.before), len(split.after)) in self._contradicted
        return not is_contradicted and _marks_allow(self._letters, split)
