"""The forms of words that no rule of affixes gives: broken plurals, the stems of weak verbs, and irregular English."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ..ml.caching import cached
from ..morphology.analyzer import Analysis, analyze
from ..morphology.english_irregular import IRREGULAR
from ..morphology.stem_table import StemTable
from ..morphology.tables import Morpheme, headword, own_headword, unvowelled
from ..text.buckwalter import from_buckwalter
from ..text.english import content_words
from ..text.spelling import LETTERS, normalize

# Each dictionary form with its other forms.
Inflections = dict[str, list[str]]

_ARABIC_WORD = re.compile(f"[{LETTERS}]{{2,}}")
_IMPERFECT = "IV"
# The categories of an active imperfect's stem that can stand with no suffix.
_FREE_IMPERFECT = re.compile(r"IV(-n|_V|_0|_0hAnn|_no-Pref-A)?(_intr)?(_no-Pref-A)?(_yu)?")
_SOUND_SHARE = 0.2
_BEFORE_PRONOUN = ("Nh", "Nuh", "Nah", "Nih")
_FEMININE_PLURALS = ("NAt", "NAt_L")


def _as_a_word(stem: Morpheme) -> str:
    """A stem with the affix that it cannot stand without. An imperfect is the form for "he does"."""
    if stem.category.startswith(_IMPERFECT):
        return "y" + stem.spelling
    if stem.category in _FEMININE_PLURALS:
        return stem.spelling + "At"
    return unvowelled(own_headword(stem))


@cache
def _stems_by_lemma() -> dict[str, list[Morpheme]]:
    found = defaultdict(list)
    for stem, _, is_derived in StemTable():
        if not is_derived:
            found[stem.lemma].append(stem)
    return dict(found)


def _likeliest(word: str) -> list[Analysis]:
    """A word of a dictionary seldom has a clitic but the article: فهم is "understanding" there, and not "so they"."""
    analyses = analyze(word)
    plain = []
    for analysis in analyses:
        has_pronoun = analysis.tag.endswith("+PRO")
        if analysis.prefix.spelling in ("", "Al", "y") and not has_pronoun:
            plain.append(analysis)
    return plain or analyses


def arabic_inflections(texts: Iterable[str]) -> Inflections:
    """For the words in some texts. A word that is not in its dictionary form is among that one's forms."""
    words = set()
    for text in texts:
        for written in text.split():
            words.update(_ARABIC_WORD.findall(normalize(written)))
    forms: dict[str, set[str]] = defaultdict(set)
    for word in words:
        for analysis in _likeliest(word):
            lemma = analysis.stem.lemma
            dictionary_form = from_buckwalter(unvowelled(headword(lemma)))
            forms[dictionary_form].update(
                from_buckwalter(_as_a_word(stem)) for stem in _stems_by_lemma().get(lemma, ())
            )
            forms[dictionary_form].add(word)
    return {lemma: sorted(forms[lemma] - {lemma}) for lemma in sorted(forms)}


def _stems_of(word: str, category: str, english: str) -> list[Morpheme]:
    """Those of the lemma that is spelt as the word, with their frequencies, the commonest first.

    Of several lemmas, one that is glossed as `english` is taken: رَجُل is "man", and رِجْل is "leg".
    """
    own = [analysis for analysis in analyze(word) if normalize(analysis.lemma) == normalize(word)]
    stems = [analysis.stem for analysis in own if analysis.stem.category.startswith(category)]
    if not stems:
        return []
    best = max(stems, key=lambda stem: (english in content_words(stem.gloss), stem.frequency))
    found = _stems_by_lemma().get(best.lemma, ())
    return sorted(found, key=lambda stem: (-stem.frequency, stem.spelling, stem.category))


@cached
def imperfect_of(verb: str, english: str) -> str:
    """The form for "he does", from the one for "he did". Nothing if the verb is not listed."""
    stems = [stem for stem in _stems_of(verb, "PV", english) if _FREE_IMPERFECT.fullmatch(stem.category)]
    return from_buckwalter(_as_a_word(stems[0])) if stems else ""


@cached
def plural_of(noun: str, english: str) -> str:
    """The commonest that is listed, or nothing. A sound plural gets a share of its singular's frequency."""
    plurals = {"": 0.0}
    for stem in reversed(_stems_of(noun, "N", english)):
        category = stem.category
        if not category.startswith("N") or category.startswith(_BEFORE_PRONOUN):
            continue
        drops_feminine_ending = category == "N" and noun.endswith("ة")  # as غرف does
        if category in _FEMININE_PLURALS or drops_feminine_ending or not stem.is_own_lemma:
            is_of_the_feminine = category in _FEMININE_PLURALS and not noun.endswith("ة")
            plurals[from_buckwalter(_as_a_word(stem))] = stem.frequency * (_SOUND_SHARE if is_of_the_feminine else 1)
        elif category.startswith("NapAt" if noun.endswith("ة") else "N/At"):
            plurals[noun.removesuffix("ة") + "ات"] = stem.frequency * _SOUND_SHARE
        elif category.startswith("Nall") and not noun.endswith("ة"):
            plurals[noun + "ين"] = stem.frequency * _SOUND_SHARE
    return max(plurals, key=plurals.__getitem__)


def english_inflections() -> Inflections:
    """For the whole language, which has few."""
    forms = defaultdict(list)
    for lemma_by_form in IRREGULAR.values():
        for form, lemma in lemma_by_form.items():
            if form.isalpha():
                forms[lemma].append(form)
    return dict(forms)
