"""The Quranic Arabic Corpus's morphemes in the thesis's tagset. Lemmas are in its extended Buckwalter."""

from collections.abc import Sequence

from .quran import Morpheme, QuranWord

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
_STEM_TAGS = {"P": "PREP", "REL": "RELPRO", "CONJ": "CONJ", "AMD": "CONJ", "DEM": "DEMO", "PRON": "PRO"}
_NOMINAL = ("N", "PN", "ADJ", "T", "LOC", "IMPN", "INL")


def _prefix_tag(prefix: Morpheme, stem: Morpheme) -> str:
    letter = prefix.features[1].partition(":")[0]
    if letter in ("w", "f"):
        return "CONJ"
    if letter == "A" or prefix.pos == "P":
        return "QPART" if letter == "A" else "PREP"
    if letter == "l":
        return "COMP" if stem.pos == "V" else "PREP" if stem.pos in _NOMINAL else ""
    return "PART" if prefix.pos == "VOC" else ""


def _stem_tag(stem: Morpheme, before_verb: bool) -> str:
    lemma = stem.feature("LEM")
    if stem.pos == "V":
        if lemma in ("niEoma", "bi}osa"):
            return "EXVV"
        return "AUX" if lemma in ("kaAda", "EasaY") or (lemma == "kaAna" and before_verb) else "VV"
    if stem.pos in _NOMINAL or lemma == ">aY~":
        return _NOUN_TAGS.get(lemma, "NN")
    if stem.pos in ("COND", "INTG") and lemma in ("man", "maA", "maA*aA", "{l~a*iY"):
        return "RELPRO"
    return "CONJ" if lemma.startswith("la`kin") else _STEM_TAGS.get(stem.pos, "PART")


def _person(verb: Morpheme) -> str:
    return next(feature for feature in reversed(verb.features) if feature[0] in "123")


def _has_subject_ending(verb: Morpheme) -> bool:
    person = _person(verb)
    if "PERF" in verb.features:
        return person not in ("3MS", "3FS")
    return person[0] != "1" and (person[-1] in "DP" or person == "2FS")


def tagged_morphemes(morphemes: Sequence[Morpheme], before_verb: bool) -> list[tuple[str, Morpheme]]:
    """The morphemes that have a tag of their own, each with it."""
    stem = next((m for m in morphemes if m.features[0] == "STEM"), morphemes[-1])
    subject = stem.pos == "V" and _has_subject_ending(stem)
    tagged: list[tuple[str, Morpheme]] = []
    for morpheme in morphemes:
        if morpheme.features[0] == "PREFIX":
            tag = _prefix_tag(morpheme, stem)
        elif morpheme.features[0] == "STEM":
            tag = _stem_tag(morpheme, before_verb)
        elif subject and morpheme.pos == "PRON" and morpheme.feature("PRON")[0] == _person(stem)[0]:
            tag, subject = "", False
        else:
            tag = {"PRON": "PRO", "P": "PREP"}.get(morpheme.pos, "")
        if tag and morpheme.form and not (tag in ("PART", "PRO") and tagged and tagged[-1][0] == tag):
            tagged.append((tag, morpheme))
    return tagged


def tag_verse(words: Sequence[QuranWord]) -> list[list[tuple[str, Morpheme]]]:
    verbs = [bool(word.morphemes) and word.morphemes[0].pos == "V" for word in words[1:]] + [False]
    return [tagged_morphemes(w.morphemes, verb) if w.morphemes else [] for w, verb in zip(words, verbs, strict=True)]


def composite_tags(words: Sequence[QuranWord]) -> list[str]:
    return ["+".join(tag for tag, _ in parts) for parts in tag_verse(words)]
