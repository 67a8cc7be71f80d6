"""The forms of words that no rule of affixes gives: broken plurals, the stems of weak verbs, and irregular English."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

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
_FEMININE_PLURALS = ("NAt", "NAt_L")


def _as_a_word(stem: Morpheme) -> str:
    """A stem with the affix that it cannot stand without. An imperfect is the form for "he does"."""
    if stem.category.startswith(_IMPERFECT):
        return "y" + stem.spelling
    if stem.category in _FEMININE_PLURALS:
        return stem.spelling + "At"
    return unvowelled(own_headword(stem))


@cache
def _forms_by_lemma() -> dict[str, set[str]]:
    """In Buckwalter's letters."""
    stems = Stems()
    forms = defaultdict(set)
    for spelling in stems.spellings:
        for stem in stems[spelling]:
            forms[stem.lemma].add(_as_a_word(stem))
    return dict(forms)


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
            forms[dictionary_form].update(map(from_buckwalter, _forms_by_lemma().get(lemma, ())))
            forms[dictionary_form].add(word)
    return {lemma: sorted(forms[lemma] - {lemma}) for lemma in sorted(forms)}


def english_inflections() -> Inflections:
    """For the whole language, which has few."""
    forms = defaultdict(list)
    for lemma_by_form in IRREGULAR.values():
        for form, lemma in lemma_by_form.items():
            if form.isalpha():
                forms[lemma].append(form)
    return dict(forms)
