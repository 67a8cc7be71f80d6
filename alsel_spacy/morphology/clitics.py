"""Cut a written word into its clitics and stem, and restore the letters that joining them changed."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, normalize
from .analyzer import candidates

# The parts of speech that inflect as verbs.
VERBAL = ("VERB", "AUX")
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
    letters, stem = tuple(map(fold, pieces)), 0
    while stem + 1 < len(letters) and letters[stem] in PROCLITICS:
        stem += 1
    return Split(letters[:stem], letters[stem + 1 :])


def cut(word: str, split: Split) -> list[str] | None:
    """Slices of `word`, each letter with its marks; None if a cut would fall inside a ligature."""
    if not (split.before or split.after):
        return [word]
    plain = normalize(word)
    sizes = [*map(len, split.before), 0, *map(len, split.after)]
    sizes[len(split.before)] = len(plain) - sum(sizes)
    if min(sizes) < 1:
        return None
    ends = list(accumulate(sizes, initial=0))
    if word != plain:
        # The last offset at which the text so far has each number of letters.
        offsets = {len(normalize(word[:n])): n for n in range(len(word) + 1)} | {0: 0}
        ends = [offsets.get(letters, 0) for letters in ends]
        if any(end <= start for start, end in pairwise(ends)):
            return None
    return [word[start:end] for start, end in pairwise(ends)]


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


def restored(word: str, pieces: tuple[str, ...], verb: bool) -> list[tuple[int, str]]:
    """The position and standard spelling of each piece of `word` that is spelt otherwise on its own."""
    split = split_of(pieces)
    at = len(split.before)
    stem = written = normalize(pieces[at]) or pieces[at]
    if split.before[-1:] == ("ل",) and stem.startswith("ل") and not verb and not split.after:
        stem = _after_lam(word, stem)
    elif split.after and not verb and stem in _HOSTS:
        stem = _HOSTS[stem]
    elif split.after and stem[-1] in "وتاؤئ":
        stem = _free_form(word, stem, split, verb)
    changed = [(at, stem)] * (stem != written)
    if "ا" in split.after:
        changed += [(i, "نا") for i in range(at + 1, len(pieces)) if normalize(pieces[i]) == "ا"]
    return changed


def restore(word: str, pieces: tuple[str, ...], verb: bool) -> tuple[str, ...]:
    """The standard spelling of each piece of `word` on its own."""
    changed = dict(restored(word, pieces, verb))
    return tuple(changed.get(i) or normalize(piece) or piece for i, piece in enumerate(pieces))
