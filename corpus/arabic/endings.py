"""The case, state and mood that the end of a vowelled word shows. A value in doubt lists the possible ones."""

import re

from alsel_spacy import normalize
from alsel_spacy.morphology.conjugation import agreement
from alsel_spacy.morphology.vowels import TANWEEN, Letter, written_letters

ANY_CASE = "Acc,Gen,Nom"
OBLIQUE = "Acc,Gen"
ANY_MOOD = "Ind,Jus,Sub"

_CASES = {"u": "Nom", "N": "Nom", "a": "Acc", "F": "Acc", "i": "Gen", "K": "Gen"}
_MOODS = {"u": "Ind", "a": "Sub", "o": "Jus"}
# The attached pronouns. ك alone does not show its gender.
_PRONOUNS = {"ي": "1S", "ني": "1S", "نا": "1P", "ا": "1P", "ك": "2S", "كما": "2D", "كم": "2MP", "كن": "2FP"}
_PRONOUNS |= {"ه": "3MS", "ها": "3FS", "هما": "3D", "هم": "3MP", "هن": "3FP"}
_PRONOUNS |= {"أنا": "1S", "انا": "1S", "نحن": "1P", "أنت": "2S", "أنتما": "2D", "أنتم": "2MP", "أنتن": "2FP"}
_PRONOUNS |= {"هو": "3MS", "هي": "3FS", "كمو": "2MP", "همو": "3MP"}
# The shapes of common nouns that take no tanween: plurals such as مدارس and مفاتيح, and words such as أكبر and علماء.
_DIPTOTE = re.compile("..[اآ].ي?[^ة]|أ...?|.{3,}(اء|ان)")


def pronoun_features(text: str) -> dict[str, str] | None:
    code = _PRONOUNS.get(normalize(text))
    return agreement(code) if code else None


def _last_vowel(letters: list[Letter]) -> str:
    if len(letters) > 1 and letters[-2].vowel == "F":
        return "F"
    return letters[-1].vowel if letters else ""


def _suffix_case(plain: str, number: str, letters: list[Letter]) -> str | None:
    """For a dual or a sound masculine plural, whose letters show the case."""
    if number == "Dual":
        return "Nom" if plain.endswith(("ان", "ا")) else OBLIQUE
    if number == "Plur" and plain.endswith(("ون", "ين")) and letters[-1].vowel in ("a", ""):
        return "Nom" if plain.endswith("ون") else OBLIQUE
    return None


def nominal_ending(stem: str, number: str, *, is_name: bool, has_article: bool, has_pronoun: bool) -> dict[str, str]:
    """`stem` is the token that the ending is on."""
    plain = normalize(stem)
    letters = written_letters(stem)
    vowel = _last_vowel(letters)
    may_be_diptote = not has_article and not has_pronoun and (is_name or _DIPTOTE.fullmatch(plain) is not None)
    suffix_case = _suffix_case(plain, number, letters)
    if suffix_case:
        case = suffix_case
    elif (vowel == "a" and may_be_diptote) or (vowel in ("i", "K") and number == "Plur" and plain.endswith("ات")):
        case = OBLIQUE
    else:
        case = ANY_CASE if plain.endswith("ى") else _CASES.get(vowel, ANY_CASE)
    if is_name:
        return {"Case": case}

    if has_article:
        state = "Def"
    elif has_pronoun:
        state = "Cons"
    elif suffix_case:
        state = "Ind" if plain.endswith("ن") else "Cons"
    elif vowel in TANWEEN:
        state = "Ind"
    else:
        state = "Cons" if vowel == "i" or (vowel in ("u", "a") and not may_be_diptote) else "Cons,Ind"
    return {"Case": case, "Definite": state}


def mood_of(stem: str, features: dict[str, str]) -> str:
    """For an imperfect, whose `features` have its subject."""
    plain = normalize(stem)
    is_feminine = features.get("Gender") == "Fem"
    is_singular = features.get("Number") == "Sing"
    if is_feminine and features.get("Number") == "Plur":
        return ANY_MOOD
    has_subject_ending = features.get("Person") != "1" and (
        not is_singular or (is_feminine and features.get("Person") == "2")
    )
    if has_subject_ending:
        return "Ind" if plain.endswith("ن") else "Jus,Sub"
    last = written_letters(stem)[-1]
    if last.vowel == "i" or (last.vowel == "o" and last.letter not in "wy"):
        return "Jus"
    if last.letter in "wy" and last.vowel in ("", "o"):
        return "Ind"
    if last.letter in "AY":
        return "Ind,Sub"
    # A doubled verb has a in the jussive, and a defective one has its stem's vowel.
    if last.vowel == "a" and last.letter not in "wy":
        return "Jus,Sub"
    return _MOODS.get(last.vowel, ANY_MOOD)
