"""Read the project's own sentences, in corpus/everyday/. Its README has the format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from alsel_spacy import fold, normalize
from alsel_spacy.morphology.clitics import VERBAL
from alsel_spacy.morphology.conjugation import agreement
from alsel_spacy.text.spelling import has_arabic

from .endings import mood_of, nominal_ending, pronoun_features
from .rows import Row, Sentence

FOLDER = Path(__file__).parents[1] / "everyday"
# One sentence in so many is kept for development.
HELD_OUT_EVERY = 12

_TAGS = {"ADP": "PREP", "CCONJ": "CONJ", "DET": "DET", "NUM": "NUM", "PRON": "PRO", "PUNCT": "PU", "X": "UN"}
_TAGS |= {"PART": "PART", "SCONJ": "PART", "INTJ": "PART", "VERB": "VV", "AUX": "VV"}
# The words whose tag in the thesis's tagset is not the usual one for their part of speech.
_SPECIAL_TAGS = {
    ("ADV", "PART"): "الآن كيف أين متى لماذا ربما فقط",
    ("ADV", "DEMO"): "هنا هناك هنالك هكذا كذلك",
    ("DET", "DEMO"): "هذا ذلك",
    ("PRON", "RELPRO"): "الذي من ما ماذا مما عما فيما كم مهما",
    ("AUX", "FUT"): "س",
    ("AUX", "PART"): "سوف",
    ("PART", "QPART"): "أ",
    ("NOUN", "DHUW"): "ذو",
    ("ADJ", "DHUW"): "ذو",
    ("ADJ", "NUM"): "أول ثاني ثالث رابع خامس سادس سابع ثامن تاسع عاشر",
}
_TAG_BY_LEMMA = {(pos, lemma): tag for (pos, tag), lemmas in _SPECIAL_TAGS.items() for lemma in lemmas.split()}
_NEGATIONS = ("لا", "لم", "لن", "ما")
_VERB = re.compile(r"(?P<form>[PIC])(?P<subject>[123][mf]?[sdp])(?P<passive>-pass)?")


class _Line(NamedTuple):
    number: str
    text: str
    pos: str
    lemma: str
    inflection: str
    head: str
    relation: str
    entity: str = "O"

    @property
    def joins_next(self) -> bool:
        return self.text.endswith("+") and has_arabic(self.text)

    @property
    def token(self) -> str:
        return self.text.removesuffix("+") if self.joins_next else self.text


def _tag(line: _Line, following: _Line | None) -> str:
    is_before_verb = following is not None and following.pos in VERBAL
    if line.lemma == "ل" and line.joins_next and is_before_verb:
        return "COMP"
    if line.lemma == "كان" and is_before_verb:
        return "AUX"
    return _TAG_BY_LEMMA.get((line.pos, line.lemma)) or _TAGS.get(line.pos, "NN")


def _verb_features(line: _Line, code: re.Match[str]) -> dict[str, str]:
    features = agreement(code["subject"])
    features["Voice"] = "Pass" if code["passive"] else "Act"
    if code["form"] == "C":
        return features | {"Mood": "Imp"}
    if code["form"] == "P":
        return features | {"Aspect": "Perf"}
    return features | {"Aspect": "Imp", "Mood": mood_of(line.token, features)}


def _nominal_features(line: _Line, previous: _Line | None) -> dict[str, str]:
    features = agreement(line.inflection) if line.inflection != "_" else {"Gender": "Fem,Masc", "Number": "Sing"}
    letters = fold(line.token)
    is_after_lam = previous is not None and previous.joins_next and previous.lemma == "ل"
    lemma_has_lam = fold(line.lemma).startswith(("ل", "ال"))
    if is_after_lam:
        has_article = letters.startswith("ل") and (not lemma_has_lam or "\u0651" in line.token[:3])
    else:
        has_article = letters.startswith("الال" if fold(line.lemma).startswith("ال") else "ال")
    ending = nominal_ending(
        line.token,
        features["Number"],
        is_name=line.pos == "PROPN",
        has_article=has_article,
        has_pronoun=line.joins_next,
    )
    if previous is not None and previous.pos == "ADP":
        ending["Case"] = "Gen"
    return features | ending


def _features(line: _Line, previous: _Line | None) -> dict[str, str] | None:
    if line.pos in VERBAL:
        code = _VERB.fullmatch(line.inflection)
        return _verb_features(line, code) if code else None
    if line.pos in ("NOUN", "ADJ", "PROPN"):
        return _nominal_features(line, previous)
    if line.lemma == "هو":
        return pronoun_features(line.token)
    if line.pos == "PART" and line.lemma in _NEGATIONS:
        return {"Polarity": "Neg"}
    return None if line.pos in ("DET", "PRON", "NUM", "ADV") else {}


def sentence_of(block: str) -> Sentence:
    lines = [_Line(*line.split(" ")) for line in block.strip().split("\n")]
    words: list[list[Row]] = [[]]
    for previous, line, following in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        row = Row(
            text=line.token,
            lemma=normalize(line.lemma) if has_arabic(line.lemma) else line.lemma,
            pos=line.pos,
            tag=_tag(line, following),
            features=_features(line, previous),
            head=int(line.head),
            relation=line.relation,
            entity=line.entity,
        )
        words[-1].append(row)
        if not line.joins_next:
            words.append([])
    return [word for word in words if word]


def sentences(held_out: bool) -> Iterator[Sentence]:
    for path in sorted(FOLDER.glob("*.txt")):
        for n, block in enumerate(path.read_text("utf-8").strip().split("\n\n"), 1):
            if (n % HELD_OUT_EVERY == 0) == held_out:
                yield sentence_of(block)
