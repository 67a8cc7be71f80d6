"""A lexicon gives dictionary forms. These are the forms that a sentence may need, for the decoder to choose among."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..lexicon.inflections import english_inflections
from ..morphology.english_irregular import IRREGULAR
from ..text.spelling import has_arabic
from .units import Form, Unit, key_of

_UNCOUNTABLE = frozenset(
    """advice data equipment evidence furniture information knowledge luggage media people personnel police
    research series sheep software species staff""".split()
)
_UNCHANGED_IN_THE_PAST = frozenset("broadcast cast cost cut hit hurt let put quit read set shut split spread".split())
_OLD_FORMS = frozenset("bare brake brethren clave kine staves sware wrought".split())
_SHORT_SYLLABLE = re.compile(r"(^[^aeiou]*|(?<=.)(?=mit|fer$|cur|trol|gin))[^aeiou]*[aeiou][^aeiouwxy]$")
_ENGLISH = english_inflections()
_ARTICLE = Form("ال+", "ال+", "ال+")
# Of a lemma's forms in the corpus.
_MOST_SEEN_FORMS = 6


class Variant(NamedTuple):
    forms: tuple[Form, ...]
    probability: float


def _irregular(word: str, pos: str) -> list[str]:
    return [form for form in _ENGLISH.get(word, ()) if IRREGULAR[pos].get(form) == word and form not in _OLD_FORMS]


def _with_s(word: str) -> str:
    if re.search(r"(s|x|z|ch|sh|^go|^do)$", word):
        return word + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + "s"


def _before_ending(verb: str) -> str:
    if _SHORT_SYLLABLE.search(verb) and not verb.endswith(("offer", "suffer", "differ", "limit", "vomit")):
        return verb + verb[-1]
    return verb.removesuffix("e")


def _plural(noun: str) -> str:
    return (_irregular(noun, "NOUN") or [_with_s(noun)])[0]


def _past_and_participle(verb: str) -> tuple[str, str]:
    if verb in _UNCHANGED_IN_THE_PAST:
        return verb, verb
    forms = [form for form in _irregular(verb, "VERB") if not form.endswith(("ing", "es"))]
    regular = re.sub(r"(?<=[^aeiou])y$", "i", _before_ending(verb)) + "ed"
    if len(forms) == 1 and forms[0].endswith("wn"):  # show, showed, shown
        return regular, forms[0]
    return (forms[0], forms[:2][-1]) if forms else (regular, regular)


def _verb_forms(verb: str, grammar: str) -> dict[str, float]:
    past, participle = _past_and_participle(verb)
    if "Voice=Pass" in grammar:
        return {participle: 0.6, f"was {participle}": 0.2, f"is {participle}": 0.2}
    if "Aspect=Perf" in grammar:
        return {verb: 0.1, participle: 0.2} | {past: 0.7}
    continuous = (verb if verb.endswith("ee") else _before_ending(verb)) + "ing"
    is_third_singular = "Person=3" in grammar and "Number=Sing" in grammar
    return {verb: 0.5, _with_s(verb): 0.4 if is_third_singular else 0.05, continuous: 0.1}


def _english_head(words: Sequence[Unit], source: Unit) -> int:
    keys = [word.form.key for word in words]
    if source.pos == "VERB":
        return 0
    return keys.index("of", 1) - 1 if "of" in keys[1:] else len(words) - 1


def english_variants(words: Sequence[Unit], source: Unit) -> list[Variant]:
    """`source` is the head of what the words translate."""
    forms = tuple(word.form for word in words)
    place = _english_head(words, source)
    head = words[place]
    text = head.form.text
    shares = {text: 1.0}
    if head.is_content and text.isalpha() and text.islower():
        is_dual = "Number=Dual" in source.grammar and source.form.key.endswith(("ان", "ين"))
        is_plural = (is_dual or "Number=Plur" in source.grammar) and source.form.key != source.form.lemma
        is_countable = head.pos != "ADJ" and text not in _UNCOUNTABLE and not re.search("[^su]s$", text)
        if source.pos == "VERB" and not text.endswith(("ed", "ing")) and text not in IRREGULAR["VERB"]:
            shares = _verb_forms(text, source.grammar)
            head = head._replace(form=head.form._replace(pos="VERB"))
        elif source.pos == "NOUN" and is_plural and is_countable and text not in IRREGULAR["NOUN"]:
            shares = {_plural(text): 1.0}
            if is_dual and len(words) == 1:
                shares[f"two {_plural(text)}"] = 2.0
    variants = []
    for inflected, share in shares.items():
        *auxiliaries, last = inflected.split(" ")
        own = [*(Form(word, word, word) for word in auxiliaries), head.form._replace(text=last, key=key_of(last))]
        variants.append(Variant((*forms[:place], *own, *forms[place + 1 :]), share))
    return variants


class ArabicVariants:
    """The forms that the corpus has for a lemma, the feminine, and the same with the article."""

    def __init__(self, seen: Sequence[Form], splits_article: bool) -> None:
        self.splits_article = splits_article
        self.by_lemma: dict[str, list[Form]] = defaultdict(list)
        for form in sorted(seen, key=lambda form: len(form.text)):
            self.by_lemma[form.lemma].append(form)

    def _definite(self, form: Form) -> tuple[Form, ...]:
        if self.splits_article:
            return _ARTICLE, form
        return (form._replace(text=f"ال{form.text}", key=f"ال{form.key}"),)

    def _inflections(self, form: Form, source: Unit) -> Iterator[tuple[Form, float]]:
        yield form, 1.0
        for other in self.by_lemma.get(form.lemma, [])[:_MOST_SEEN_FORMS]:
            if other.key != form.key:
                yield other, 0.3
        if source.pos == "ADJ" and not form.text.endswith(("ة", "ى", "ا")):
            yield form._replace(text=form.text + "ة", key=form.key + "ة"), 0.7
        elif "Number=Plur" in source.grammar and re.search("ية$|^(ت..ي.|[اإ]...?.?ا.)$", form.text):
            yield form._replace(text=form.text.removesuffix("ة") + "ات", key=form.key.removesuffix("ة") + "ات"), 1.5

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
        for form, share in self._inflections(forms[0], source) if is_bare else [(forms[0], 1.0)]:
            variants.append(Variant((form,), share))
            if takes_article and not form.key.startswith("ال"):
                variants.append(Variant(self._definite(form), share))
        return variants

    def _definite_phrase(self, words: Sequence[Unit]) -> tuple[Form, ...]:
        """The last noun takes the article, and so do the adjectives after it."""
        last_noun = max((n for n, word in enumerate(words) if word.pos == "NOUN"), default=0)
        definite = [form for word in words[last_noun:] for form in self._definite(word.form)]
        return (*(word.form for word in words[:last_noun]), *definite)
