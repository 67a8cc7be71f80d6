"""The Qur'an's words cut at their clitics, with Universal Dependencies' parts of speech and features."""

import re
from collections.abc import Sequence

from alsel_spacy import fold, from_buckwalter, normalize
from alsel_spacy.morphology.analyzer import candidates
from alsel_spacy.morphology.clitics import Split, cut
from alsel_spacy.morphology.conjugation import agreement
from alsel_spacy.tagging.tagsets import ARABIC

from .arabic.rows import Row
from .quran import Morpheme, QuranWord
from .quran_tags import TaggedMorpheme

_UPOS = {"PN": "PROPN", "ADJ": "ADJ", "SUB": "SCONJ", "COND": "SCONJ", "ACC": "SCONJ"}
_FLAG_FEATURES = {
    "NOM": {"Case": "Nom"},
    "ACC": {"Case": "Acc"},
    "GEN": {"Case": "Gen"},
    "PERF": {"Aspect": "Perf"},
    "IMPF": {"Aspect": "Imp"},
    "IMPV": {"Mood": "Imp"},
    "MOOD:JUS": {"Mood": "Jus"},
    "MOOD:SUBJ": {"Mood": "Sub"},
}
# Person, gender and number, as in 3MS.
_AGREEMENT = re.compile("[123]?[MF]?[SDP]?")
_PRONOUN_TAGS = ("PRO", "DEMO", "RELPRO")
# The corpus's PRO is the particle of prohibition.
_NEGATIVE_PARTICLES = ("NEG", "PRO")
_TAGS_WITH_LEMMAS = ("NN", "VV", "AUX", "NUM")
_PRONOUN_LEMMA = "هو"
_COPULAS = ("kaAna", "l~ayosa")  # كان، ليس
# In these words one ن ends the stem and starts the pronoun. The stem keeps it.
_SHARED_NUN = {
    "نا": ("انا", "منا", "عنا", "لكنا", "لدنا"),
    "ني": ("اني", "مني", "عني", "لكني", "لدني"),
}
_UTHMANI_MARKS = re.compile(r"[\^#:@\"\[;,.!+%\]_-]")


def _definiteness(noun: Morpheme, has_article: bool) -> str:
    if has_article:
        return "Def"
    if "INDEF" in noun.features:
        return "Ind"
    return "Cons"


def _features(part: TaggedMorpheme, has_article: bool) -> dict[str, str]:
    morpheme = part.morpheme
    flags = [flag.removeprefix("PRON:") for flag in morpheme.features]
    # The corpus leaves out the indicative and the singular, so they are set first and may be replaced.
    features = {}
    if morpheme.pos == "V":
        features["Voice"] = "Pass" if "PASS" in flags else "Act"
        if "IMPF" in flags:
            features["Mood"] = "Ind"
    elif part.tag == "NN":
        features["Number"] = "Sing"
        if morpheme.pos != "PN":
            features["Definite"] = _definiteness(morpheme, has_article)
    elif part.tag not in _PRONOUN_TAGS:
        return {"Polarity": "Neg"} if morpheme.pos in _NEGATIVE_PARTICLES else {}

    for flag in flags:
        if _AGREEMENT.fullmatch(flag):
            features.update(agreement(flag))
    for flag in flags:
        features.update(_FLAG_FEATURES.get(flag, {}))
    return features


def _letters(form: str) -> str:
    """The folded Arabic letters of a form in the corpus's extended Buckwalter."""
    return fold(from_buckwalter(_UTHMANI_MARKS.sub("", form)))


def _lemma(word: QuranWord, part: TaggedMorpheme) -> str:
    """The corpus's lemma, where Buckwalter has it too: its own are in Uthmani spelling, and some are plurals."""
    if part.tag == "PRO":
        return _PRONOUN_LEMMA
    if part.tag not in _TAGS_WITH_LEMMAS:
        return ""
    uthmani = part.morpheme.feature("LEM").rstrip("2")
    # Today a dagger alef (`) is left out, or is a full alef, which may replace a waw as in صلاة.
    spellings = {
        _letters(uthmani.replace("`", "").replace("YA", "Y")),
        _letters(uthmani.replace("`", "A").replace("YA", "Y")),
        _letters(uthmani.replace("w`", "A").replace("'aA", "A")),
    }
    for analysis in candidates(word.written):
        if fold(analysis.lemma) in spellings:
            return normalize(analysis.lemma)
    return ""


def _upos(part: TaggedMorpheme) -> str:
    if part.morpheme.feature("LEM") in _COPULAS:
        return "AUX"
    if part.tag in ("NN", "PART") and part.morpheme.pos in _UPOS:
        return _UPOS[part.morpheme.pos]
    return ARABIC.pos(part.tag)


def _enclitic(letters: str, morpheme: Morpheme) -> str:
    """A suffix as the word spells it. Uthmani spelling has ى for ي, and leaves out some letters."""
    clitic = _letters(morpheme.form.replace("`", "A"))
    endings = [clitic, clitic[-1:]]
    if morpheme.feature("PRON") == "1S":
        endings.insert(0, clitic + "ي")
    for ending in endings:
        if letters.endswith(ending):
            return ending
    return letters[-1]


def _split(word: str, parts: Sequence[TaggedMorpheme]) -> Split:
    letters = fold(word)
    # Each proclitic is one letter.
    stem_index = sum(part.morpheme.role == "PREFIX" for part in parts[:-1])
    enclitics = [_enclitic(letters, part.morpheme) for part in parts[stem_index + 1 :]]
    if len(enclitics) == 1 and letters[stem_index:] in _SHARED_NUN.get(enclitics[0], ()):
        enclitics = [enclitics[0].removeprefix("ن")]
    return Split(tuple(letters[:stem_index]), tuple(enclitics))


def _with_future_particle(word: QuranWord, parts: Sequence[TaggedMorpheme]) -> list[TaggedMorpheme]:
    """The thesis gives س no tag, but it is a token in Universal Dependencies."""
    all_parts = list(parts)
    for morpheme in word.morphemes:
        if morpheme.features[-1] == "sa+":
            all_parts.append(TaggedMorpheme("FUT", morpheme))
    return sorted(all_parts, key=lambda part: word.morphemes.index(part.morpheme))


def rows_of(word: QuranWord, parts: Sequence[TaggedMorpheme]) -> list[Row]:
    """One row for each piece, or one with no annotation if the word cannot be cut as its morphemes say."""
    parts = _with_future_particle(word, parts)
    pieces = cut(word.written, _split(word.written, parts)) if parts else None
    if not pieces or len(pieces) != len(parts):
        return [Row(word.written)]
    has_article = any(morpheme.features[-1] == "Al+" for morpheme in word.morphemes)
    rows = []
    for piece, part in zip(pieces, parts, strict=True):
        row = Row(
            text=piece,
            lemma=_lemma(word, part),
            pos=_upos(part),
            tag=part.tag,
            features=_features(part, has_article),
            root=from_buckwalter(part.morpheme.feature("ROOT").replace("A", ">")),
        )
        rows.append(row)
    return rows
