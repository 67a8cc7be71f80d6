"""A lexicon gives dictionary forms. These are the Arabic forms that a sentence may need."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..lexicon.inflections import imperfect_of, plural_of
from ..text.spelling import has_arabic
from .source import Variant
from .units import NUMBER, Form, Unit, fixed_value, key_of

_ARTICLE = Form("ال+", "ال+", "ال+")
_WITHOUT_FEMININE = re.compile("أ...|.*[ةىاء]")
# Of a lemma's forms in the corpus.
_MOST_SEEN_FORMS = 6


def counted(noun: Unit, before: Sequence[Unit]) -> Unit:
    """Arabic has the singular after a number above ten."""
    number = fixed_value(before[-1].form) if before and before[-1].form.key == NUMBER else ""
    return noun._replace(grammar="") if number and not re.fullmatch("[2-9]|10", number) else noun


def _verb_forms(verb: str, source: Unit) -> dict[str, float]:
    grammar = source.grammar
    imperfect = imperfect_of(verb, source.form.lemma)
    if not imperfect:
        return {verb: 1.0}
    if "Tense=Past" in grammar:
        return {verb: 1.0, re.sub("[ىا]$", "", verb) + "ت": 0.7}
    forms = {imperfect: 1.0, "ت" + imperfect[1:]: 0.7}
    if "Mood=Imp" in grammar:  # a label such as "Save" takes the verbal noun, which may be spelt as the verb
        forms[verb] = 2.0
    if "Person=1" in grammar:
        forms[("ن" if "Number=Plur" in grammar else "أ") + imperfect[1:]] = 2.0
    return forms


def _inflections(word: str, source: Unit) -> dict[str, float]:
    if source.pos == "VERB":
        return _verb_forms(word, source)
    if source.pos == "ADJ" and not _WITHOUT_FEMININE.fullmatch(word):
        return {word: 1.0, word + "ة": 0.7}
    if source.pos == "NOUN" and "Number=Plur" in source.grammar:
        return {plural_of(word, source.form.lemma) or word: 1.0}
    return {word: 1.0}


class ArabicVariants:
    """A word's inflections and the forms that the corpus has for it, with the article and without."""

    def __init__(self, seen: Sequence[Form], splits_article: bool) -> None:
        self.splits_article = splits_article
        self.by_lemma: dict[str, list[Form]] = defaultdict(list)
        for form in sorted(seen, key=lambda form: len(form.text)):
            self.by_lemma[form.lemma].append(form)

    def _definite(self, form: Form) -> tuple[Form, ...]:
        if self.splits_article:
            return _ARTICLE, form
        return (form._replace(text=f"ال{form.text}", key=f"ال{form.key}"),)

    def _forms(self, form: Form, source: Unit) -> list[tuple[Form, float]]:
        if source.pos == "VERB" and imperfect_of(form.text, source.form.lemma):
            form = form._replace(pos="VERB")
        inflections = _inflections(form.text, source)
        forms = [(form._replace(text=text, key=key_of(text)), share) for text, share in inflections.items()]
        seen = self.by_lemma.get(form.lemma, [])[:_MOST_SEEN_FORMS]
        return forms + [(other, 0.1) for other in seen if other.text not in (form.text, *inflections)]

    def __call__(self, words: Sequence[Unit], source: Unit) -> list[Variant]:
        forms = tuple(word.form for word in words)
        is_bare = all(has_arabic(form.text) and not form.key.startswith("ال") for form in forms)
        takes_article = is_bare and source.pos in ("NOUN", "ADJ")
        if len(forms) > 1:
            variants = [Variant(forms, 1.0)]
            if takes_article and all(word.pos in ("NOUN", "ADJ") for word in words):
                variants.append(Variant(self._definite_phrase(words), 1.0))
            return variants
        variants = []
        for form, share in self._forms(forms[0], source) if is_bare else [(forms[0], 1.0)]:
            variants.append(Variant((form,), share))
            if takes_article and not form.key.startswith("ال"):
                variants.append(Variant(self._definite(form), share))
        return variants

    def _definite_phrase(self, words: Sequence[Unit]) -> tuple[Form, ...]:
        """The last noun takes the article, and so do the adjectives after it."""
        last_noun = max((n for n, word in enumerate(words) if word.pos == "NOUN"), default=0)
        definite = [form for word in words[last_noun:] for form in self._definite(word.form)]
        return (*(word.form for word in words[:last_noun]), *definite)
