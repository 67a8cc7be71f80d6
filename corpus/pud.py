"""Arabic PUD with the thesis's tags, and its tokens joined into written words."""

from collections.abc import Iterator

import conllu

from alsel_spacy import normalize
from alsel_spacy.text.spelling import has_arabic

from .fetch import downloaded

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
_BY_FORM = {"و": "CONJ", "ف": "CONJ", "س": "FUT", "كل": "DET", "بعض": "DET"}


def thesis_tag(token: conllu.Token) -> str:
    return _BY_FORM.get(normalize(token["form"])) or _BY_PENN.get(token["xpos"]) or _BY_UPOS.get(token["upos"], "NN")


def read_sentences() -> list[conllu.TokenList]:
    return conllu.parse(downloaded("arabic-pud").read_text("utf-8"))


def written_words(sentence: conllu.TokenList) -> Iterator[list[conllu.Token]]:
    """The tokens of each written word. PUD marks a clitic only by the lack of a space after it."""
    word: list[conllu.Token] = []
    for token, following in zip(sentence, [*sentence[1:], None], strict=True):
        word.append(token)
        joined = (token["misc"] or {}).get("SpaceAfter") == "No"
        if not (joined and following and has_arabic(token["form"]) and has_arabic(following["form"])):
            yield word
            word = []
