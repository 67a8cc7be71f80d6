"""Arabic PUD with the thesis's tags, and its tokens joined into written words."""

from collections.abc import Iterator

import conllu

from alsel_spacy import fold
from alsel_spacy.morphology.clitics import VERBAL
from alsel_spacy.text.spelling import has_arabic, normalize

from ..fetch import downloaded

_BY_PENN = {"PDEM": "DEMO", "REL": "RELPRO", "WP": "RELPRO", "WRB": "PART", "PDT": "NN"}
_BY_UPOS = {
    "ADP": "PREP",
    "AUX": "VV",
    "CCONJ": "CONJ",
    "DET": "DET",
    "NUM": "NUM",
    "PART": "PART",
    "PRON": "PRO",
    "PUNCT": "PU",
    "SCONJ": "PART",
    "SYM": "PU",
    "VERB": "VV",
}
# Function words, folded, that PUD classes otherwise than the Qur'an's tags do, or not always alike.
_FUNCTION_WORDS = {
    ("CONJ", "CCONJ"): "و ف ثم لكن او",
    ("PART", "SCONJ"): "ان اذا اذ لو لولا عندما بينما كلما حيث كي حينما بعدما مثلما طالما ريثما لما كان",
    ("PART", "PART"): "غير",
    ("DET", "DET"): "كل بعض",
    ("FUT", "AUX"): "س",
    ("VV", "AUX"): "ليس ليست",
    ("DHUW", "NOUN"): "ذو ذات ذوي",
}
_BY_FORM = {form: pair for pair, forms in _FUNCTION_WORDS.items() for form in forms.split()}
_ORDINALS = frozenset("اول ثاني ثالث رابع خامس سادس سابع ثامن تاسع عاشر".split())


def tag_and_pos(token: conllu.Token, following: conllu.Token | None) -> tuple[str, str]:
    form, upos, penn = fold(token["form"]), token["upos"], token["xpos"]
    before_verb = following is not None and following["upos"] in VERBAL
    if form == "ل" and before_verb:
        return "COMP", "SCONJ"
    if fold(token["lemma"]) == "كان" and upos in VERBAL and penn == "VBC":
        return "AUX" if before_verb else "VV", "AUX"
    if form in _BY_FORM and upos not in ("VERB", "PROPN"):
        return _BY_FORM[form]
    if upos == "ADJ" and fold(token["lemma"]) in _ORDINALS:
        return "NUM", upos
    # PUD calls the common nouns in a name proper nouns.
    common = penn == "PDT" or (upos, penn) == ("PROPN", "NN")
    return _BY_PENN.get(penn) or _BY_UPOS.get(upos, "NN"), "NOUN" if common else "DET" if penn == "PDEM" else upos


def read_sentences() -> Iterator[conllu.TokenList]:
    """The sentences, with the thesis's tag as XPOS."""
    for sentence in conllu.parse(downloaded("arabic-pud").read_text("utf-8")):
        for token, following in zip(sentence, [*sentence[1:], None], strict=True):
            token["form"] = token["form"] if normalize(token["form"]) else "-"  # tatweel used as a dash
            token["xpos"], token["upos"] = tag_and_pos(token, following)
        yield sentence


def written_words(sentence: conllu.TokenList) -> Iterator[list[conllu.Token]]:
    """The tokens of each written word. PUD marks a clitic only by the lack of a space after it."""
    word: list[conllu.Token] = []
    for token, following in zip(sentence, [*sentence[1:], None], strict=True):
        word.append(token)
        joined = (token["misc"] or {}).get("SpaceAfter") == "No"
        letters = following and all(has_arabic(t["form"]) and t["xpos"] != "PU" for t in (token, following))
        if not (joined and letters):
            yield word
            word = []
