"""The Qur'an, Arabic PUD and the project's everyday sentences, in one scheme."""

import re
from collections.abc import Iterable, Iterator

import conllu

from alsel_spacy import fold, normalize
from alsel_spacy.morphology.analyzer import candidates
from alsel_spacy.text.spelling import has_arabic
from alsel_spacy.util.counting import commonest

from .. import quran
from ..quran_tags import tag_verse
from ..quran_treebank import rows_of
from . import everyday, pud
from .endings import pronoun_features
from .rows import FOLDER, Row, Sentence, Word, text_of, write_sentences

_FEATURES = ("Aspect", "Case", "Definite", "Gender", "Mood", "Number", "Person", "Polarity", "Voice")
_VERBAL_FEATURES = ("Aspect", "Person", "Voice")
_WELL_FORMED = re.compile(r"(CONJ )?(PREP |COMP |FUT )?\w+( PRO)?")
_CONTENT_TAGS = ("NN", "VV", "AUX", "NUM")


def _pud_lemma(token: conllu.Token) -> str:
    """PUD leaves a dagger alef, and a few whole lemmas, in Buckwalter's letters."""
    lemma = normalize(token["lemma"].replace("`", ""))
    return normalize(token["form"]) if has_arabic(token["form"]) and re.search("[a-z_]", lemma) else lemma


def _pud_row(token: conllu.Token, is_after_lam: bool) -> Row:
    features = {name: value for name, value in (token["feats"] or {}).items() if name in _FEATURES}
    has_article = fold(token["form"]).startswith(("ال", "ل") if is_after_lam else "ال")
    if token["upos"] == "PROPN":
        features.pop("Definite", None)
    elif features.get("Definite") == "Def" and not has_article:
        features["Definite"] = "Cons"
    if token["xpos"] == "NN":
        features = {name: value for name, value in features.items() if name not in _VERBAL_FEATURES}
    return Row(token["form"], _pud_lemma(token), token["upos"], token["xpos"], features)


def pud_sentences() -> Iterator[Sentence]:
    for sentence in pud.read_sentences():
        words = []
        for tokens in pud.written_words(sentence):
            before = ["", *(token["form"] for token in tokens)]
            words.append([_pud_row(token, form == "ل") for token, form in zip(tokens, before, strict=False)])
        if all(_WELL_FORMED.fullmatch(" ".join(row.tag for row in word)) for word in words):
            yield words


def _without_doubtful_noun(word: Word) -> Word:
    """The Qur'an's annotation calls an adjective a noun wherever it is not an attribute."""
    may_be_adjective = any("ADJ" in analysis.stem.tags for analysis in candidates(text_of(word)))
    if not may_be_adjective or word[-1].tag == "PRO":
        return word
    return [row._replace(pos="") if row.pos == "NOUN" and row.tag == "NN" else row for row in word]


def quran_sentences(held_out: bool) -> Iterator[Sentence]:
    for reference, words in quran.read_words().items():
        if quran.is_held_out(reference) == held_out:
            yield [rows_of(word, parts) for word, parts in zip(words, tag_verse(words), strict=True)]


def _in_one_scheme(sentences: Iterable[Sentence], model: list[Sentence]) -> Iterator[Sentence]:
    """Give function words the part of speech and lemma that they have in `model`, and names and pronouns ours."""
    function_words = (row for sentence in model for word in sentence for row in word if row.tag not in _CONTENT_TAGS)
    usual = commonest(((normalize(row.text), row.tag), (row.pos, row.lemma)) for row in function_words)

    adverbs = {normalize(row.text) for sentence in model for word in sentence for row in word if row.pos == "ADV"}

    def aligned(row: Row) -> Row:
        plain = normalize(row.text)
        if row.tag == "PRO" and (features := pronoun_features(row.text)):
            return row._replace(lemma="هو", features=features)
        if row.pos == "PROPN":
            return row._replace(lemma="")
        if row.pos == "ADV" and plain not in adverbs:  # so it is a noun or an adjective that serves as one
            return row._replace(pos="", lemma="", features=None)
        if (plain, row.tag) in usual:
            pos, lemma = usual[plain, row.tag]
            return row._replace(pos=pos, lemma=lemma)
        return row

    for sentence in sentences:
        yield [[aligned(row) for row in word] for word in sentence]


def _without_final_stop(sentence: Sentence) -> Sentence:
    return sentence[:-1] if len(sentence) > 1 and sentence[-1][0].pos == "PUNCT" else sentence


def _without_tree(sentence: Sentence) -> Sentence:
    return [[row._replace(head=None) for row in word] for word in sentence]


def gold_sets() -> dict[str, list[Sentence]]:
    own = list(everyday.sentences(held_out=False))
    verses = ([_without_doubtful_noun(word) for word in verse] for verse in quran_sentences(held_out=False))
    return {
        "everyday": own,
        "quran": list(_in_one_scheme(verses, own)),
        "pud": list(_in_one_scheme(pud_sentences(), own)),
    }


def main() -> None:
    sets = gold_sets()
    for name, sentences in sets.items():
        write_sentences(FOLDER / f"{name}.spacy", sentences, with_roots=name == "quran")
    unpunctuated = (_without_final_stop(_without_tree(sentence)) for sentence in sets["everyday"])
    write_sentences(FOLDER / "everyday-unpunctuated.spacy", unpunctuated)
    write_sentences(FOLDER / "everyday-dev.spacy", everyday.sentences(held_out=True))
    write_sentences(FOLDER / "quran-test.spacy", quran_sentences(held_out=True), with_roots=True)


if __name__ == "__main__":
    main()
