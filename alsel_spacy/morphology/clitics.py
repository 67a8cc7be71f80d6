"""Cut a written word into its clitics and stem, and restore the letters that joining them changed."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import combining

from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, normalize
from .analyzer import Analysis, candidates, frequency
from .special_words import ALWAYS_DEFINITE_AFTER_LAM, FREE_SPELLINGS, SHORTENED_PRONOUNS

# The parts of speech that inflect as verbs.
VERBAL = ("VERB", "AUX")
PROCLITICS = frozenset("اوفبلكست")
# The last letters that a pronoun may have changed.
_CHANGEABLE_ENDS = "وتاؤئ"


class Split(NamedTuple):
    """A word's clitics, in folded letters."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


def split_of(pieces: Sequence[str]) -> Split:
    """The stem is the first piece that is not a one-letter proclitic, or else the last."""
    letters = tuple(map(fold, pieces))
    stem = 0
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
        # The last offset at which the text so far has each number of letters, and no mark follows.
        places = [n for n in range(len(word) + 1) if n == len(word) or not combining(word[n])]
        offsets = {len(normalize(word[:n])): n for n in places} | {0: 0}
        ends = [offsets.get(letters, 0) for letters in ends]
        if any(end <= start for start, end in pairwise(ends)):
            return None
    return [word[start:end] for start, end in pairwise(ends)]


def outside_ligatures(word: str, split: Split) -> Split:
    """`split`, less a ل that is one character with the alef after it, as in وﻷن."""
    if split.before[-1:] == ("ل",) and cut(word, split) is None:
        return Split(split.before[:-1], split.after)
    return split


def _free_verb_in_waw(stem: str, analysis: Analysis | None) -> str:
    """كتبتموه holds كتبتم and كتبوه holds كتبوا, but يدعوه holds يدعو."""
    if stem.endswith("تمو"):
        return stem[:-1]
    is_plural = analysis is None or analysis.suffix.spelling.startswith("w")
    return stem + "ا" if is_plural else stem


def _free_noun_in_ta(stem: str, analysis: Analysis | None) -> str:
    """مدرسته holds مدرسة and حياته holds حياة, but بيته holds بيت."""
    if analysis is None:
        is_feminine = not stem.endswith("ات")
    else:
        has_only_pronoun = len(analysis.suffix.tags) == 1
        is_feminine = "NSUFF_FEM_SG" in analysis.suffix.tags or (has_only_pronoun and analysis.lemma.endswith("اة"))
    return stem[:-1] + "ة" if is_feminine else stem


def _last_letter_by_lemma(stem: str, analysis: Analysis, is_verb: bool) -> str | None:
    """The last letter of a stem with no ending, where its lemma settles it: مستواه holds مستوى."""
    lemma_end = normalize(analysis.lemma)[-1]
    if stem[-1] == "ا" and not is_verb and lemma_end == "ى":
        return "ى"
    if stem[-1] == "ا" and is_verb and from_buckwalter(analysis.stem.spelling)[-1] == "ا":
        return "ى" if lemma_end in "ىي" or "Pass" in analysis.stem.category else "ا"
    if stem[-1] in "ؤئ" and stem[-2:-1] != "ا" and lemma_end in "أءئ":
        return lemma_end
    return None


def _free_form(word: str, stem: str, split: Split, is_verb: bool) -> str:
    """How a stem is spelt when no pronoun follows it."""
    fitting = [a for a in candidates(word) if a.tag.endswith("PRO") and ("VV" in a.tag) == is_verb]
    best = min(fitting, key=lambda a: (a.lapse, a.classical, -frequency(a)), default=None)
    if is_verb and stem.endswith("و"):
        return _free_verb_in_waw(stem, best)
    if not is_verb and stem.endswith("ت"):
        return _free_noun_in_ta(stem, best)
    if best:
        suffix = best.suffix.spelling
        has_no_ending = len(suffix) == len("".join(split.after)) or suffix.startswith("h")
        if has_no_ending and (letter := _last_letter_by_lemma(stem, best, is_verb)):
            return stem[:-1] + letter
    return re.sub("(?<=[او])[ؤئ]$", "ء", stem)


def norm_after_lam(stem: str, lemma: str, *, is_definite: bool) -> str:
    """The norm of a stem in ل that follows the preposition ل. للجنة holds الجنة, اللجنة or لجنة."""
    if not fold(lemma).removeprefix("ال").startswith("ل"):
        return "ا" + stem
    return "ال" + stem if is_definite else stem


def _after_lam(word: str, stem: str) -> str:
    """After ل the article loses its alef, and its lam too before another: للبيت, للغة."""
    if stem in ALWAYS_DEFINITE_AFTER_LAM:
        return "ال" + stem
    nouns = [a for a in candidates(word) if a.tag.endswith("PREP+NN") and not a.classical]
    if not nouns:
        return "ا" + stem
    likeliest = max(nouns, key=frequency)
    may_be_definite = any("DET" in a.prefix.tags for a in nouns if a.stem.lemma == likeliest.stem.lemma)
    if not may_be_definite:
        return stem
    return norm_after_lam(stem, from_buckwalter(likeliest.stem.spelling), is_definite=True)


def _restored_stem(word: str, stem: str, split: Split, is_verb: bool) -> str:
    if not split.after:
        may_hide_article = split.before[-1:] == ("ل",) and stem.startswith("ل") and not is_verb
        return _after_lam(word, stem) if may_hide_article else stem
    if not is_verb and stem in FREE_SPELLINGS:
        return FREE_SPELLINGS[stem]
    if stem[-1] in _CHANGEABLE_ENDS:
        return _free_form(word, stem, split, is_verb)
    return stem


def respelt_pieces(word: str, pieces: tuple[str, ...], is_verb: bool) -> list[tuple[int, str]]:
    """The position and standard spelling of each piece of `word` that is spelt otherwise on its own."""
    split = split_of(pieces)
    position = len(split.before)
    written = normalize(pieces[position]) or pieces[position]
    stem = _restored_stem(word, written, split, is_verb)
    respelt = [] if stem == written else [(position, stem)]
    for i in range(position + 1, len(pieces)):
        if pronoun := SHORTENED_PRONOUNS.get(normalize(pieces[i])):
            respelt.append((i, pronoun))
    return respelt


def restore(word: str, pieces: tuple[str, ...], is_verb: bool) -> tuple[str, ...]:
    """The standard spelling of each piece of `word` on its own."""
    respelt = dict(respelt_pieces(word, pieces, is_verb))
    return tuple(respelt.get(i) or normalize(piece) or piece for i, piece in enumerate(pieces))
