"""A lexicon gives dictionary forms. These are the English forms that a sentence may need."""

import re
from collections.abc import Sequence

from ..lexicon.inflections import english_inflections
from ..morphology.english_irregular import IRREGULAR
from .source import Variant
from .units import Form, Unit, key_of

_UNCOUNTABLE = frozenset(
    """advice data equipment evidence furniture information knowledge luggage media people personnel police
    research series sheep software species staff""".split()
)
_UNCHANGED_IN_THE_PAST = frozenset("broadcast cast cost cut hit hurt let put quit read set shut split spread".split())
_OLD_FORMS = frozenset("bare brake brethren clave kine staves sware wrought".split())
_SHORT_SYLLABLE = re.compile(r"(^[^aeiou]*|(?<=.)(?=mit|fer$|cur|trol|gin))[^aeiou]*[aeiou][^aeiouwxy]$")
# A lexicon may give one of these for a verb.
_NOT_A_BARE_VERB = re.compile(r".*([^e]ed|[aeiou].*ing|..[st]ion|[^p]ly|ness|ity|ful|ous|[st]ive|ible)")
_ENGLISH = english_inflections()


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
        is_bare_verb = not _NOT_A_BARE_VERB.fullmatch(text) and text not in IRREGULAR["VERB"]
        if source.pos == "VERB" and is_bare_verb:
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
