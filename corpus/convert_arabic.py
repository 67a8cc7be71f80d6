"""Write the Qur'an and Arabic PUD in one scheme, for the shipped analyser to learn from."""

import re
from collections.abc import Iterator

import conllu

from alsel_spacy import fold, normalize
from alsel_spacy.text.spelling import has_arabic

from . import pud, quran
from .fetch import BUILT
from .quran_tags import tag_verse
from .quran_treebank import rows_of
from .rows import Row, Sentence, write_sentences

FOLDER = BUILT / "arabic"
_FEATURES = ("Aspect", "Case", "Definite", "Gender", "Mood", "Number", "Person", "Polarity", "Voice")
_WELL_FORMED = re.compile(r"(CONJ )?(PREP |COMP |FUT )?\w+( PRO)?")


def _lemma(token: conllu.Token) -> str:
    """PUD leaves a dagger alef, and a few whole lemmas, in Buckwalter's letters."""
    lemma = normalize(token["lemma"].replace("`", ""))
    return normalize(token["form"]) if has_arabic(token["form"]) and re.search("[a-z_]", lemma) else lemma


def _row(token: conllu.Token, after_lam: bool) -> Row:
    features = {name: value for name, value in (token["feats"] or {}).items() if name in _FEATURES}
    article = fold(token["form"]).startswith(("ال", "ل") if after_lam else "ال")
    if token["upos"] == "PROPN":
        features.pop("Definite", None)
    elif features.get("Definite") == "Def" and not article:
        features["Definite"] = "Cons"
    if token["xpos"] == "NN":
        features = {name: value for name, value in features.items() if name not in ("Aspect", "Person", "Voice")}
    lemma = "هو" if token["xpos"] == "PRO" else _lemma(token)
    return Row(token["form"], lemma, token["upos"], token["xpos"], features)


def pud_sentences() -> Iterator[Sentence]:
    for sentence in pud.read_sentences():
        words = [
            [_row(token, i > 0 and word[i - 1]["form"] == "ل") for i, token in enumerate(word)]
            for word in pud.written_words(sentence)
        ]
        if all(_WELL_FORMED.fullmatch(" ".join(row.tag for row in word)) for word in words):
            yield words


def quran_sentences(held_out: bool) -> Iterator[Sentence]:
    for reference, words in quran.read_words().items():
        if quran.is_held_out(reference) == held_out:
            yield [rows_of(word, parts) for word, parts in zip(words, tag_verse(words), strict=True)]


def main() -> None:
    write_sentences(FOLDER / "gold.conllu", [*quran_sentences(held_out=False), *pud_sentences()])
    write_sentences(FOLDER / "quran-test.conllu", quran_sentences(held_out=True))


if __name__ == "__main__":
    main()
