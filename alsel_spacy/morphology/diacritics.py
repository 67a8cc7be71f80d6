"""Put a token's inner vowels, article and ending together, and leave out the endings of case and mood."""

import re

from ..ml.caching import cached
from ..text.spelling import normalize
from .lemma_candidates import features_of
from .vowel_queries import NOMINAL, VowelQuery, parts_of
from .vowellings import FINAL_ALEFS, ending_in, marked, with_article, with_ending
from .vowels import SUKUN, written_letters

# The function words that decline as nouns do.
DECLINING_WORDS = ("كل", "بعض", "أي", "غير", "جميع")
# Nouns whose tanween has no alef to show it, and is printed because it makes them adverbs.
ADVERBIAL_NOUNS = ("عادة", "فجأة", "خاصة", "مباشرة", "مساء", "بغتة", "صراحة", "قاطبة", "سواء", "رجاء", "بناء")

_SUFFIX_IN_NUN = re.compile("(ون|ين|ان)$")
_WEAK_LETTERS = ("ا", "ى", "و", "ي")
_PLURAL_PRONOUNS = ("hum", "him", "kum", "tum")
_PRONOUN_IN_HA = re.compile("ه(م|ما|ن)?")


def _helping_vowel(pos: str, vowelling: str) -> str:
    """A sukun cannot stand before hamzat al-wasl."""
    is_plural_pronoun = pos in ("PRON", "VERB", "AUX") and vowelling.endswith(_PLURAL_PRONOUNS)
    return "u" if is_plural_pronoun else "i"


def written(query: VowelQuery, vowelling: str, ending: str, *, is_before_wasl: bool, is_after_i: bool) -> str:
    """The token as it was typed, with the marks that it lacks."""
    parts = parts_of(query)
    if parts is None:
        return query.text
    is_lone_article = query.pos == "DET" and query.norm == "ال"  # as in بالـ Wi-Fi
    if is_lone_article:
        ending = SUKUN
    if is_before_wasl and ending == SUKUN:
        ending = _helping_vowel(query.pos, vowelling)
    letters = with_ending(vowelling, ending)
    if parts.has_article:
        letters = with_article(letters, parts.article)
    if query.pos == "PRON" and _PRONOUN_IN_HA.fullmatch(query.norm):
        letters[0] = letters[0].with_vowel("i" if is_after_i else "u")
    return marked(query.text, letters)


def _verb_shows_mood(plain: str, lemma: str, morph: str) -> bool:
    features = features_of(morph)
    if features.get("Aspect") != "Imp":
        return False
    has_suffix_in_nun = plain.endswith("ن") and (not lemma.endswith("ن") or features.get("Number") != "Sing")
    if has_suffix_in_nun and not (features.get("Person") == "1" and lemma.endswith("ن")):
        return False
    # The last vowel of لم يَأْتِ is its stem's.
    return plain.endswith(_WEAK_LETTERS) or not lemma.endswith(_WEAK_LETTERS)


def _nominal_shows_case(plain: str, lemma: str, pos: str, ending: str) -> bool:
    if _SUFFIX_IN_NUN.search(plain):
        is_inflected_lemma = lemma[:-1] in plain[:-2] and not plain.endswith(lemma)
        if is_inflected_lemma or (pos == "NUM" and ending in ("a", "i")):
            return False
    is_adverb = ending == "F" and plain in ADVERBIAL_NOUNS
    # The tanween of قاضٍ stands for its last letter.
    is_defective = ending == "K" and lemma == plain + "ي"
    return not (is_adverb or is_defective)


@cached
def has_inflectional_ending(vowelled: str, lemma: str, pos: str, morph: str) -> bool:
    """Whether a token's last letter has a vowel of case or mood. A tanween with an alef does not count."""
    letters = written_letters(vowelled)
    if not letters or letters[-1].letter in FINAL_ALEFS or not letters[-1].vowel:
        return False
    plain = normalize(vowelled)
    if pos in ("VERB", "AUX"):
        return _verb_shows_mood(plain, lemma, morph)
    return (pos in NOMINAL or lemma in DECLINING_WORDS) and _nominal_shows_case(plain, lemma, pos, ending_in(letters))


def _without_vowel(text: str, vowelled: str, position: int) -> str:
    letters = list(written_letters(vowelled))
    letters[position] = letters[position]._replace(vowel="")
    return marked(text, letters)


@cached
def without_ending(text: str, vowelled: str) -> str:
    """`vowelled` less its last vowel, unless `text` has it."""
    return _without_vowel(text, vowelled, -1)


@cached
def without_harmony(text: str, vowelled: str) -> str:
    """A pronoun less the vowel of its ه, which follows the ending before it and would give it away."""
    return _without_vowel(text, vowelled, 0) if _PRONOUN_IN_HA.fullmatch(normalize(text)) else vowelled
