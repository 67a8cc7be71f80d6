"""Conjugate a verb as the eastern dialects do: with no dual, no feminine plural and no mood endings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .tree import Node

_PERFECT_ENDINGS = {"1s": "ت", "1p": "نا", "2ms": "ت", "2fs": "تي", "2p": "توا", "3ms": "", "3fs": "ت", "3p": "وا"}
_PREFIXES = {"1s": "ا", "1p": "ن", "2ms": "ت", "2fs": "ت", "2p": "ت", "3ms": "ي", "3fs": "ت", "3p": "ي"}
_IMPERFECT_ENDINGS = {"2fs": "ي", "2p": "وا", "3p": "وا"}
_STANDARD_ENDINGS = re.compile("(?<=..)(ون|وا|ين|ان|ن|ا|ي)$")
_WEAK_ENDS = ("ا", "ى", "ي", "و")
# A hollow verb has this before its last letter, and loses it before a consonant: قال, قلت.
_HOLLOW = re.compile("(?<=.)ا(?=.$)")
_DOUBLED_LENGTH = 2


class Stems(NamedTuple):
    """The perfect for "he", and the others with no affix: كتب, كتب, اكتب."""

    perfect: str
    imperfect: str
    imperative: str


def subject_of(node: Node) -> str:
    """The person, gender and number of a verb or pronoun, as far as the dialects tell them apart: 1s, 2fs, 3p."""
    person = node.features.get("Person", "3")
    if node.features.get("Number", "Sing") != "Sing":
        return f"{person}p"
    if person == "1":
        return "1s"
    return f"{person}fs" if node.features.get("Gender") == "Fem" else f"{person}ms"


def _own_imperfect_stem(verb: Node) -> str:
    stem = verb.text.replace("آ", "أأ")[1:]
    return _STANDARD_ENDINGS.sub("", stem) if subject_of(verb) in _IMPERFECT_ENDINGS else stem


def imperfect_stems(nodes: Iterable[Node]) -> dict[str, str]:
    """Each lemma's usual stem, from the forms that show it whole: يقول and يرمي, but not يقل or يرمون."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for node in nodes:
        is_active_indicative = node.features.get("Mood") == "Ind" and node.features.get("Voice") == "Act"
        if is_active_indicative and subject_of(node) not in _IMPERFECT_ENDINGS:
            counts[node.lemma][_own_imperfect_stem(node)] += 1
    return {lemma: stems.most_common(1)[0][0] for lemma, stems in counts.items()}


def standard_stems(verb: Node, usual_stem: str | None) -> Stems:
    """For a verb that the dialect shares with standard Arabic."""
    if verb.features.get("Mood") != "Imp":
        return Stems(verb.lemma, usual_stem or _own_imperfect_stem(verb), "")
    has_ending = subject_of(verb) in _IMPERFECT_ENDINGS
    own = _STANDARD_ENDINGS.sub("", verb.text) if has_ending else verb.text
    # Without vowels, وقّع "sign" has the lemma of وقع "fall", whose stem is قع.
    if not usual_stem or own.startswith("و"):
        return Stems(verb.lemma, "", own)
    has_alef = own.startswith(("ا", "أ")) and not usual_stem.startswith("أ")
    return Stems(verb.lemma, usual_stem, f"ا{usual_stem}" if has_alef else usual_stem)


def _perfect(stem: str, subject: str) -> str:
    ending = _PERFECT_ENDINGS[subject]
    stem = re.sub("أ$", "ا", stem)
    if subject == "3ms":
        return stem
    if subject.startswith("3"):
        return re.sub("[اى]$", "", stem) + ending
    if stem.endswith(_WEAK_ENDS):
        return f"{stem[:-1]}ي{ending}"
    if len(stem) == _DOUBLED_LENGTH:
        return f"{stem}ي{ending}"
    stem = _HOLLOW.sub("", stem)
    return stem + ending.removeprefix(stem[-1]) if subject == "1p" else stem + ending


def _with_ending(stem: str, subject: str) -> str:
    ending = _IMPERFECT_ENDINGS.get(subject, "")
    stem = re.sub("^أ|أ$", "ا", stem)
    return stem[:-1] + ending if ending and stem.endswith(_WEAK_ENDS) else stem + ending


def conjugated(stems: Stems, verb: Node) -> str:
    """The form that has the features of `verb`."""
    subject = subject_of(verb)
    if verb.features.get("Mood") == "Imp":
        return _with_ending(stems.imperative, subject)
    if verb.features.get("Aspect") == "Perf":
        return _perfect(stems.perfect, subject)
    form = _PREFIXES[subject] + _with_ending(stems.imperfect, subject)
    return re.sub("^اا", "ا", form)
