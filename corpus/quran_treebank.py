"""The Qur'an's words cut at their clitics, with Universal Dependencies' parts of speech and features."""

import re
from collections.abc import Sequence

from alsel_spacy import fold, from_buckwalter, normalize
from alsel_spacy.morphology.analyzer import candidates
from alsel_spacy.morphology.clitics import Split, cut
from alsel_spacy.tagging.tagsets import ARABIC

from .arabic.rows import Row
from .quran import Morpheme, QuranWord

_UPOS = {"PN": "PROPN", "ADJ": "ADJ", "SUB": "SCONJ", "COND": "SCONJ", "ACC": "SCONJ"}
_FLAGS = {
    "NOM": "Case=Nom",
    "ACC": "Case=Acc",
    "GEN": "Case=Gen",
    "PERF": "Aspect=Perf",
    "IMPF": "Aspect=Imp",
    "IMPV": "Mood=Imp",
    "MOOD:JUS": "Mood=Jus",
    "MOOD:SUBJ": "Mood=Sub",
}
_LETTERS = {"M": "Gender=Masc", "F": "Gender=Fem", "S": "Number=Sing", "D": "Number=Dual", "P": "Number=Plur"}


def _features(tag: str, morpheme: Morpheme, article: bool) -> dict[str, str]:
    flags = [flag.removeprefix("PRON:") for flag in morpheme.features]
    found = []
    if morpheme.pos == "V":
        found += ["Voice=Pass" if "PASS" in flags else "Voice=Act", *["Mood=Ind"] * ("IMPF" in flags)]
    elif tag == "NN":
        state = "Def" if article else "Ind" if "INDEF" in flags else "Cons"
        found += ["Number=Sing", *[f"Definite={state}"] * (morpheme.pos != "PN")]
    elif tag not in ("PRO", "DEMO", "RELPRO"):
        return {"Polarity": "Neg"} if morpheme.pos in ("NEG", "PRO") else {}
    for flag in flags:
        if re.fullmatch("[123]?[MF]?[SDP]?", flag):
            found += [_LETTERS.get(letter, f"Person={letter}") for letter in flag]
    return dict(pair.split("=") for pair in [*found, *(_FLAGS[flag] for flag in flags if flag in _FLAGS)])


def _letters(form: str) -> str:
    return fold(from_buckwalter(re.sub(r"[\^#:@\"\[;,.!+%\]_-]", "", form)))


def _lemma(word: str, morpheme: Morpheme) -> str:
    """The corpus's lemma, where Buckwalter has it too: its own are in Uthmani spelling, and some are plurals."""
    uthmani = morpheme.feature("LEM").rstrip("2")
    spellings = {_letters(uthmani.replace("`", alef).replace("YA", "Y")) for alef in ("", "A")}
    spellings.add(_letters(uthmani.replace("w`", "A").replace("'aA", "A")))
    return next((normalize(a.lemma) for a in candidates(word) if fold(a.lemma) in spellings), "")


def _split(word: str, parts: Sequence[tuple[str, Morpheme]]) -> Split:
    letters = fold(word)
    count = sum(morpheme.features[0] == "PREFIX" for _, morpheme in parts[:-1])
    after = []
    for _, morpheme in parts[count + 1 :]:
        # Uthmani spelling has ى for ي, leaves out some alefs, and writes a shared ن once.
        clitic = _letters(morpheme.form.replace("`", "A"))
        endings = [clitic + "ي", clitic, clitic[-1:]] if morpheme.feature("PRON") == "1S" else [clitic, clitic[-1:]]
        after.append(next((end for end in endings if letters.endswith(end)), letters[-1]))
    if after == ["نا"] and letters[count:] in ("انا", "منا", "عنا", "لكنا", "لدنا"):
        after = ["ا"]
    if after == ["ني"] and letters[count:] in ("اني", "مني", "عني", "لكني", "لدني"):
        after = ["ي"]
    return Split(tuple(letters[:count]), tuple(after))


def rows_of(word: QuranWord, parts: Sequence[tuple[str, Morpheme]]) -> list[Row]:
    """One row for each piece, or one with no annotation if the word cannot be cut as its morphemes say."""
    future = [("FUT", m) for m in word.morphemes if m.features[-1] == "sa+"]
    parts = sorted([*parts, *future], key=lambda part: word.morphemes.index(part[1]))
    pieces = cut(word.written, _split(word.written, parts)) if parts else None
    if not pieces or len(pieces) != len(parts):
        return [Row(word.written)]
    article = any(morpheme.features[-1] == "Al+" for morpheme in word.morphemes)
    rows = []
    for piece, (tag, morpheme) in zip(pieces, parts, strict=True):
        pos = _UPOS.get(morpheme.pos, ARABIC.pos(tag)) if tag in ("NN", "PART") else ARABIC.pos(tag)
        lemma = _lemma(word.written, morpheme) if tag in ("NN", "VV", "AUX", "NUM") else "هو" * (tag == "PRO")
        pos = "AUX" if morpheme.feature("LEM") in ("kaAna", "l~ayosa") else pos
        root = from_buckwalter(morpheme.feature("ROOT").replace("A", ">"))
        rows.append(Row(piece, lemma, pos, tag, _features(tag, morpheme, article), root))
    return rows
