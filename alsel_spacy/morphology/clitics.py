"""Cut a written word into its clitics and stem, and restore the letters that joining them changed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, normalize
from .analyzer import candidates

PROCLITICS = frozenset("اوفبلكست")

# Function words as they are spelt before a clitic.
_HOSTS = {"علي": "على", "عل": "على", "إلي": "إلى", "إل": "إلى", "الي": "الى", "لدي": "لدى", "لد": "لدى"}
_HOSTS |= {"م": "من", "ع": "عن", "ف": "في"}


class Split(NamedTuple):
    """A word's clitics, in folded letters."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


def split_of(pieces: Sequence[str]) -> Split:
    """The stem is the first piece that is not a one-letter proclitic, or else the last."""
    letters = [fold(piece) for piece in pieces]
    stem = next((i for i, piece in enumerate(letters) if piece not in PROCLITICS), len(letters) - 1)
    return Split(tuple(letters[:stem]), tuple(letters[stem + 1 :]))


def cut(word: str, split: Split) -> list[str] | None:
    """Slices of `word`, each letter with its marks; None if a cut would fall inside a ligature."""
    if not (split.before or split.after):
        return [word]
    sizes = [len(piece) for piece in (*split.before, "", *split.after)]
    sizes[len(split.before)] = len(normalize(word)) - sum(sizes)
    if min(sizes) < 1:
        return None
    # The last offset at which the text so far has each number of letters.
    offsets = range(len(word) + 1)
    ends = (
        dict(zip(offsets, offsets, strict=True))
        if word == normalize(word)
        else {len(normalize(word[:n])): n for n in offsets}
    )
    pieces, start, letters = [], 0, 0
    for size in sizes:
        letters += size
        if ends.get(letters, 0) <= start:
            return None
        pieces.append(word[start : ends[letters]])
        start = ends[letters]
    return pieces


def _free_form(word: str, stem: str, split: Split, verb: bool) -> str:
    """How a stem is spelt when no pronoun follows it."""
    found = [a for a in candidates(word) if a.tag.endswith("PRO") and ("VV" in a.tag) == verb]
    best = min(found, key=lambda a: (a.lapse, a.classical), default=None)
    if verb and stem.endswith("تمو"):
        return stem[:-1]
    if verb and stem.endswith("و"):
        return stem + "ا" * (not best or best.suffix.spelling.startswith("w"))
    if not verb and stem.endswith("ت"):
        feminine = (
            "NSUFF_FEM_SG" in best.suffix.tags or (best.lemma.endswith("اة") and len(best.suffix.tags) == 1)
            if best
            else not stem.endswith("ات")
        )
        return stem[:-1] + "ة" if feminine else stem
    if (best and len(best.suffix.spelling) == len("".join(split.after))) or (best and best.suffix.spelling[:1] == "h"):
        lemma = normalize(best.lemma)
        if stem[-1] == "ا" and not verb and lemma[-1] == "ى":
            return stem[:-1] + "ى"
        if stem[-1] == "ا" and verb and from_buckwalter(best.stem.spelling)[-1] == "ا":
            return stem[:-1] + "ى" if lemma[-1] == "ى" or "Pass" in best.stem.category or lemma[-1] == "ي" else stem
        if stem[-1] in "ؤئ" and stem[-2:-1] != "ا" and lemma[-1] in "أءئ":
            return stem[:-1] + lemma[-1]
    return re.sub("(?<=[او])[ؤئ]$", "ء", stem)


def _after_lam(word: str, stem: str) -> str:
    """After ل the article loses its alef, and its lam too before another: للبيت, للغة."""
    found = [a for a in candidates(word) if a.tag.endswith("PREP+NN") and not a.classical]
    definite = [a for a in found if "DET" in a.prefix.tags]
    if stem == "له" or (definite and all(a.stem.spelling.startswith("l") for a in definite)):
        return "ال" + stem
    return "ا" + stem if definite or not found else stem


def restore(word: str, pieces: tuple[str, ...], verb: bool) -> tuple[str, ...]:
    """The standard spelling of each piece of `word` on its own."""
    norms = [normalize(piece) or piece for piece in pieces]
    split = split_of(pieces)
    at = len(split.before)
    stem = norms[at]
    if split.before[-1:] == ("ل",) and stem.startswith("ل") and not verb and not split.after:
        stem = _after_lam(word, stem)
    elif split.after and not verb and stem in _HOSTS:
        stem = _HOSTS[stem]
    elif split.after:
        stem = _free_form(word, stem, split, verb)
    norms[at] = stem
    return tuple("نا" if i > at and norm == "ا" else norm for i, norm in enumerate(norms))
