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


def _respelt(form: Form, text: str) -> Form:
    return form._replace(text=text, key=key_of(text))


def _agreeing(adjective: Form, plural: str) -> Form:
    """A plural in ين is of people. Any other is taken for one of things, whose adjective is feminine."""
    if _WITHOUT_FEMININE.fullmatch(adjective.text):
        return adjective
    return _respelt(adjective, adjective.text + ("ين" if plural.endswith("ين") else "ة"))


def _as_term(forms: Sequence[Form]) -> tuple[Form, ...]:
    return tuple(form._replace(in_term=True) for form in forms)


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
        forms = [(_respelt(form, text), share) for text, share in inflections.items()]
        seen = self.by_lemma.get(form.lemma, [])[:_MOST_SEEN_FORMS]
        return forms + [(other, 0.1) for other in seen if other.text not in (form.text, *inflections)]

    def __call__(self, words: Sequence[Unit], source: Unit, determiner: str = "") -> list[Variant]:
        """`determiner` is the article or a pronoun that the words must have."""
        forms = tuple(word.form for word in words)
        is_bare = all(has_arabic(form.text) and not form.has_article for form in forms)
        takes_article = is_bare and source.pos in ("NOUN", "PROPN", "ADJ")
        if len(forms) > 1 or determiner:
            is_noun_phrase = (
                takes_article and words[0].is_content and all(word.pos in ("NOUN", "ADJ") for word in words[1:])
            )
            if not is_noun_phrase:
                pronoun = [Form(determiner, determiner, determiner)] if determiner.startswith("+") else []
                return [Variant(_as_term([*forms, *pronoun]), 1.0)]
            determiners = [determiner] if determiner else ["", _ARTICLE.text]
            return [Variant(_as_term(self._noun_phrase(words, source, own)), 1.0) for own in determiners]
        variants = []
        for form, share in self._forms(forms[0], source) if is_bare else [(forms[0], 1.0)]:
            variants.append(Variant((form,), share))
            if takes_article and source.pos != "PROPN" and not form.has_article:
                variants.append(Variant(self._definite(form), share))
        return variants

    def _noun_phrase(self, words: Sequence[Unit], source: Unit, determiner: str) -> list[Form]:
        """The first noun takes the plural. The last takes the determiner, and the adjectives after it the article."""
        forms = [word.form for word in words]
        last_noun = max((n for n, word in enumerate(words) if word.pos == "NOUN"), default=0)
        if "Number=Plur" in source.grammar and (plural := plural_of(forms[0].text, source.form.lemma)):
            forms[0] = _respelt(forms[0], plural)
            if last_noun == 0:
                forms[1:] = [_agreeing(form, plural) for form in forms[1:]]
        if not determiner:
            return forms
        noun = forms[last_noun]
        determined = (
            self._definite(noun) if determiner == _ARTICLE.text else (noun, Form(determiner, determiner, determiner))
        )
        adjectives = [part for form in forms[last_noun + 1 :] for part in self._definite(form)]
        return [*forms[:last_noun], *determined, *adjectives]
