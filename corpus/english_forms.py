"""English word forms with their lemmas, for the lemmatizer, whose treebank lacks most everyday words.

WordNet's lemmas and irregular forms come with spaCy's English pipeline. The regular forms are made here, and kept if
wordfreq has met them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

import spacy
from spacy.tokens import Doc, DocBin

from .english_silver import TEACHER
from .fetch import BUILT
from .general.dictionaries import zipf_frequencies

_MIN_ZIPF = 2.0
# "Physics" is so much commoner than "physic" that it is a word of its own.
_LEAD_OF_OWN_WORD = 1.0
_ENDINGS = {"NOUN": (), "VERB": ("ed", "ing"), "ADJ": ("er", "est")}
_MUST_DOUBLE = re.compile("(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")
_MAY_DOUBLE = re.compile(".*(?:[^aeiou]|qu)[aeiou][^aeiouwxy]|.*l")
_COMPOUND_OF_MAN = re.compile(".{3,}man")
_ENDS_IN_Y = re.compile(".*[^aeiou]y")


def _with_s(lemma: str) -> list[str]:
    if _ENDS_IN_Y.fullmatch(lemma):
        return [lemma[:-1] + "ies"]
    if lemma.endswith(("s", "x", "z", "sh")):
        return [lemma + "es"]
    return [lemma + "s", lemma + "es"] if lemma.endswith(("o", "ch")) else [lemma + "s"]


def _with_ending(lemma: str, ending: str) -> list[str]:
    if lemma.endswith("e"):
        keeps_e = ending == "ing" and lemma.endswith(("ee", "oe", "ye"))
        return [lemma + ending] if keeps_e else [lemma[:-1] + ending]
    if _ENDS_IN_Y.fullmatch(lemma) and ending != "ing":
        return [lemma[:-1] + "i" + ending]
    doubled = lemma + lemma[-1] + ending
    if _MUST_DOUBLE.fullmatch(lemma):
        return [doubled]
    return [lemma + ending, doubled] if _MAY_DOUBLE.fullmatch(lemma) else [lemma + ending]


def _inflections(lemma: str, pos: str) -> list[str]:
    forms = [] if pos == "ADJ" else _with_s(lemma)
    if pos == "NOUN" and _COMPOUND_OF_MAN.fullmatch(lemma):
        forms.append(lemma[:-2] + "en")
    return forms + [form for ending in _ENDINGS[pos] for form in _with_ending(lemma, ending)]


def _lemmas_of_forms(lemmas: set[str], irregular: dict[str, list[str]], pos: str) -> Iterator[tuple[str, str]]:
    """A form of several lemmas gets the commonest."""
    zipf = defaultdict(float, zipf_frequencies("en"))
    readings = defaultdict(set, {form: lemmas.intersection(own) for form, own in irregular.items()})
    for lemma in lemmas:
        for form in _inflections(lemma, pos):
            readings[form].add(lemma)
    for form in sorted(lemmas | readings.keys()):
        if not (form.isalpha() and form.islower() and zipf[form] >= _MIN_ZIPF):
            continue
        lemma = max(sorted(readings[form]), key=zipf.__getitem__, default=form)
        lead = _LEAD_OF_OWN_WORD if pos == "NOUN" and form.endswith(("s", "men")) else 0
        is_own_word = form in lemmas and zipf[form] > zipf[lemma] + lead
        if form in lemmas or readings[form]:
            yield form, form if is_own_word else lemma


def main() -> None:
    teacher = spacy.load(TEACHER, enable=["lemmatizer"])
    lookups = teacher.get_pipe("lemmatizer").lookups  # type: ignore[attr-defined]
    vocab = spacy.blank("en").vocab
    docs = DocBin(["POS", "LEMMA"])
    for pos in _ENDINGS:
        listed = lookups.get_table("lemma_index")[pos.lower()]
        irregular = lookups.get_table("lemma_exc")[pos.lower()]
        lemmas = {lemma for lemma in listed if lemma.isalpha() and len(lemma) > 2}
        forms, own_lemmas = zip(*_lemmas_of_forms(lemmas, irregular, pos), strict=True)
        docs.add(Doc(vocab, list(forms), pos=[pos] * len(forms), lemmas=list(own_lemmas)))
    docs.to_disk(BUILT / "english/forms.spacy")


if __name__ == "__main__":
    main()
