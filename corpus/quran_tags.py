"""The Quranic Arabic Corpus's morphemes in the thesis's tagset. Lemmas are in its extended Buckwalter."""

from collections.abc import Sequence
from typing import NamedTuple

from .quran import Morpheme, QuranWord

# Words that are nouns in the corpus, and have another tag in the thesis.
_NOUN_LEMMAS = {
    "PREP": "qabol baEod Eind bayon duwn taHot fawoq xalof Hawol maE l~adun laday ladaY waraA^'",
    "PART": "<i*aA <i* lam~aA Hayov kul~amaA _#a`n gayor kayof",
    "DET": "kul~ baEoD >aY~ >ay~uhaA >ay~atuhaA",
    "DHUW": "*uw *aA >uwliY >uwla`t",
    "NUM": """>aw~al {vonayon {vonatayon vaAniY vala`v vala`vap vala`vuwn vaAliv >arobaE >arobaEap >arobaEiyn raAbiE
        xamos xamosap xamosiyn xa`misap sit~ap sit~iyn saAdis saboE saboEap saboEuwn saboEiyn vama`niyap vama`niY
        vama`niyn vaAmin tisoE tisoEap tisoEuwn Ea$or Ea$ar Ea$arap Ea$orap Ei$oruwn miA}ap >alof""",
}
_NOUN_TAGS = {lemma: tag for tag, lemmas in _NOUN_LEMMAS.items() for lemma in lemmas.split()}
_NOMINAL = ("N", "PN", "ADJ", "T", "LOC", "IMPN", "INL")
_STEM_TAGS = {"P": "PREP", "REL": "RELPRO", "CONJ": "CONJ", "AMD": "CONJ", "DEM": "DEMO", "PRON": "PRO"}
_SUFFIX_TAGS = {"PRON": "PRO", "P": "PREP"}

_VERBS_OF_PRAISE_AND_BLAME = ("niEoma", "bi}osa")  # نعم، بئس
_AUXILIARIES = ("kaAda", "EasaY")  # كاد، عسى
_AUXILIARIES_BEFORE_VERBS = ("kaAna",)  # كان
_ALWAYS_NOMINAL = (">aY~",)  # أي
_RELATIVES = ("man", "maA", "maA*aA", "{l~a*iY")  # من، ما، ماذا، الذي
_BUT = "la`kin"  # لكن, with or without a shadda


class TaggedMorpheme(NamedTuple):
    tag: str
    morpheme: Morpheme


def _prefix_tag(prefix: Morpheme, stem: Morpheme) -> str:
    letter, _, _ = prefix.features[1].partition(":")
    if letter in ("w", "f"):
        return "CONJ"
    if letter == "A":
        return "QPART"
    if prefix.pos == "P":
        return "PREP"
    if letter == "l" and stem.pos == "V":
        return "COMP"
    if letter == "l" and stem.pos in _NOMINAL:
        return "PREP"
    if prefix.pos == "VOC":
        return "PART"
    return ""


def _verb_tag(lemma: str, before_verb: bool) -> str:
    if lemma in _VERBS_OF_PRAISE_AND_BLAME:
        return "EXVV"
    if lemma in _AUXILIARIES:
        return "AUX"
    if before_verb and lemma in _AUXILIARIES_BEFORE_VERBS:
        return "AUX"
    return "VV"


def _stem_tag(stem: Morpheme, before_verb: bool) -> str:
    lemma = stem.feature("LEM")
    if stem.pos == "V":
        return _verb_tag(lemma, before_verb)
    if stem.pos in _NOMINAL or lemma in _ALWAYS_NOMINAL:
        return _NOUN_TAGS.get(lemma, "NN")
    if stem.pos in ("COND", "INTG") and lemma in _RELATIVES:
        return "RELPRO"
    if lemma.startswith(_BUT):
        return "CONJ"
    return _STEM_TAGS.get(stem.pos, "PART")


def _agreement(verb: Morpheme) -> str:
    """Person, gender and number, as in 3MS."""
    return next(feature for feature in reversed(verb.features) if feature[0] in "123")


def _has_subject_ending(verb: Morpheme) -> bool:
    agreement = _agreement(verb)
    if "PERF" in verb.features:
        return agreement not in ("3MS", "3FS")
    if agreement.startswith("1"):
        return False
    return agreement.endswith(("D", "P")) or agreement == "2FS"


def _is_pronoun_of_same_person(suffix: Morpheme, verb: Morpheme) -> bool:
    person = _agreement(verb)[0]
    return suffix.pos == "PRON" and suffix.feature("PRON").startswith(person)


def tagged_morphemes(morphemes: Sequence[Morpheme], before_verb: bool) -> list[TaggedMorpheme]:
    """The morphemes of a word that have a tag of their own. A verb's subject ending has none."""
    if not morphemes:
        return []
    stems = [morpheme for morpheme in morphemes if morpheme.role == "STEM"]
    stem = stems[0] if stems else morphemes[-1]
    expects_subject = stem.pos == "V" and _has_subject_ending(stem)
    tagged = []
    previous_tag = ""
    for morpheme in morphemes:
        if morpheme.role == "PREFIX":
            tag = _prefix_tag(morpheme, stem)
        elif morpheme.role == "STEM":
            tag = _stem_tag(morpheme, before_verb)
        elif expects_subject and _is_pronoun_of_same_person(morpheme, stem):
            expects_subject = False
            continue
        else:
            tag = _SUFFIX_TAGS.get(morpheme.pos, "")
        is_repeated = tag in ("PART", "PRO") and tag == previous_tag
        if tag and morpheme.form and not is_repeated:
            tagged.append(TaggedMorpheme(tag, morpheme))
            previous_tag = tag
    return tagged


def _starts_with_verb(word: QuranWord) -> bool:
    return bool(word.morphemes) and word.morphemes[0].pos == "V"


def tag_verse(words: Sequence[QuranWord]) -> list[list[TaggedMorpheme]]:
    tagged = []
    for i, word in enumerate(words):
        before_verb = i + 1 < len(words) and _starts_with_verb(words[i + 1])
        tagged.append(tagged_morphemes(word.morphemes, before_verb))
    return tagged


def composite_tags(words: Sequence[QuranWord]) -> list[str]:
    return ["+".join(part.tag for part in parts) for parts in tag_verse(words)]
