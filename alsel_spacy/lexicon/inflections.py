"""The forms of words that no rule of affixes gives: broken plurals, the stems of weak verbs, and irregular English."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ..ml.caching import cached
from ..morphology.analysis_features import is_own_lemma
from ..morphology.analyzer import Analysis, analyze
from ..morphology.english_irregular import IRREGULAR
from ..morphology.stems import Stems, own_headword
from ..morphology.tables import Morpheme, headword, unvowelled
from ..text.buckwalter import from_buckwalter
from ..text.spelling import LETTERS, normalize

# Each dictionary form with its other forms.
Inflections = dict[str, list[str]]

_ARABIC_WORD = re.compile(f"[{LETTERS}]{{2,}}")
_IMPERFECT = "IV"
# The categories of an active imperfect's stem that can stand with no suffix.
_FREE_IMPERFECT = re.compile(r"IV(-n|_V|_0|_0hAnn|_no-Pref-A)?(_intr)?(_no-Pref-A)?(_yu)?")
_BEFORE_PRONOUN = ("h", "hy", "h_L", "hy_L")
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
    stems = Stems()
    found = defaultdict(list)
    for spelling in stems.spellings:
        for stem in stems[spelling]:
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


def _stems_of(word: str, category: str) -> list[Morpheme]:
    """Those of each lemma that is spelt as the word and has a category that starts so, the likeliest first."""
    stems = []
    for analysis in analyze(word):
        is_bare = not analysis.prefix.spelling and normalize(analysis.lemma) == normalize(word)
        if is_bare and analysis.stem.category.startswith(category):
            stems += _stems_by_lemma().get(analysis.stem.lemma, [])
    return stems


@cached
def imperfect_of(verb: str) -> str:
    """The form for "he does", from the one for "he did". Nothing if the verb is not listed."""
    stems = [stem for stem in _stems_of(verb, "PV") if _FREE_IMPERFECT.fullmatch(stem.category)]
    return from_buckwalter(_as_a_word(stems[0])) if stems else ""


@cached
def plurals_of(noun: str) -> list[str]:
    """Those that are listed for a singular."""
    plurals = []
    stems = [stem for stem in _stems_of(noun, "N") if not stem.category.endswith(_BEFORE_PRONOUN)]
    # A masculine noun's ات may be the plural of its feminine.
    for stem in sorted(stems, key=lambda stem: stem.category in _FEMININE_PLURALS and not noun.endswith("ة")):
        if stem.category in _FEMININE_PLURALS or (stem.category.startswith("N") and not is_own_lemma(stem)):
            plurals.append(from_buckwalter(_as_a_word(stem)))
        elif stem.category.startswith("N/At") or (noun.endswith("ة") and stem.category.startswith("NapAt")):
            plurals.append(noun.removesuffix("ة") + "ات")
        elif stem.category.startswith(("Nall", "N/ap")) and not noun.endswith("ة"):
            plurals.append(noun + "ين")
    return list(dict.fromkeys(plurals))


def english_inflections() -> Inflections:
    """For the whole language, which has few."""
    forms = defaultdict(list)
    for lemma_by_form in IRREGULAR.values():
        for form, lemma in lemma_by_form.items():
            if form.isalpha():
                forms[lemma].append(form)
    return dict(forms)
