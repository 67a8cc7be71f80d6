"""Label more text by machine: modern text, with its translation as a check, and diacritized classical text.

A first analyser, trained on gold alone, tags the Arabic. Where the translation uses the gloss of some of a word's
analyses, those settle its tag and lemma. The labels are a model's, and no part of any evaluation.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import cache

import spacy
import Stemmer
from spacy.tokens import Doc, Token

from alsel_spacy import fold, normalize, read_pairs
from alsel_spacy.formats.text import read_lines
from alsel_spacy.morphology.analyzer import MISSPELT, Analysis, candidates
from alsel_spacy.morphology.clitics import Split, cut, split_of
from alsel_spacy.morphology.english_irregular import IRREGULAR
from alsel_spacy.morphology.written_words import written_words
from alsel_spacy.tagging.tagsets import ARABIC, stem_tag
from alsel_spacy.text.english import content_words

from .convert_arabic import FOLDER
from .fetch import downloaded
from .rows import Row, Sentence, write_sentences

_stem = cache(Stemmer.Stemmer("english").stemWord)
_POS = {"ADJ": "ADJ", "NOUN_PROP": "PROPN", "ADV": "ADV"}


def sentence_pairs() -> Iterator[tuple[str, str]]:
    yield from (pair[:2] for pair in read_pairs(*map(downloaded, ("ntrex-ar", "ntrex-en", "tatoeba"))))
    yield from ((line, "") for line in read_lines(downloaded("tashkeela")))
    yield from (pair[:2] for pair in read_pairs(downloaded("tico19")))


def _stems(english: str) -> set[str]:
    return {_stem(IRREGULAR["VERB"].get(w) or IRREGULAR["NOUN"].get(w) or w) for w in content_words(english)}


def _confirmed(analysis: Analysis, translation: set[str]) -> bool:
    return any(stems and stems <= translation for stems in map(_stems, analysis.gloss.split(";")))


def _rows_from(analysis: Analysis, word: str) -> list[Row]:
    tags, letters = analysis.tag.split("+"), fold(word)
    at = tags.index(stem_tag(analysis.tag))
    pronouns = ("هما", "كما", "ها", "هم", "هن", "كم", "كن", "نا", *["ني"] * (tags[at] == "VV"), letters[-1])
    after = tuple(next(p for p in pronouns if letters.endswith(p)) for _ in tags[at + 1 :])
    pieces = cut(word, Split(tuple(letters[:at]), after))
    if not pieces or len(split_of(pieces).before) != at:
        return [Row(word)]
    pos = [_POS.get(analysis.stem.tags[-1], "") if tag == "NN" else "" for tag in tags]
    return [Row(piece, "", p or ARABIC.pos(tag), tag) for piece, p, tag in zip(pieces, pos, tags, strict=True)]


def _label(tokens: Sequence[Token], translation: set[str]) -> list[Row]:
    word, tag = "".join(token.text for token in tokens), "+".join(token.tag_ for token in tokens)
    rows = [Row(token.text, "", token.pos_, token.tag_) for token in tokens]
    analyses = [a for a in candidates(word) if a.lapse != MISSPELT and stem_tag(a.tag) in ("NN", "VV")]
    if stem_tag(tag) not in ("NN", "VV") or not analyses:
        return rows
    confirmed = [a for a in analyses if not a.classical and _confirmed(a, translation)]
    if len({a.tag for a in confirmed}) == 1 and confirmed[0].tag != tag:
        # An English verb often translates a verbal noun, so a noun with a verb's gloss stays in doubt.
        if (stem_tag(tag), stem_tag(confirmed[0].tag)) == ("NN", "VV") and any(a.tag == tag for a in analyses):
            return [Row(word)]
        rows, tag = _rows_from(confirmed[0], word), confirmed[0].tag
    fitting = [a for a in confirmed if a.tag == tag] or [a for a in analyses if a.tag == tag]
    lemmas = {normalize(a.lemma) for a in fitting}
    if not lemmas:
        return [Row(word)]
    return [row._replace(lemma=min(lemmas)) if len(lemmas) == 1 and row.tag in ("NN", "VV") else row for row in rows]


def _sentence(doc: Doc, english: str) -> Sentence:
    translation = _stems(english)
    return [_label(list(doc[i : i + len(pieces)]), translation) for i, _, pieces, _ in written_words(doc)]


def main(teacher: str) -> None:
    nlp = spacy.load(teacher)
    pairs = dict(sentence_pairs())
    write_sentences(FOLDER / "silver.conllu", (_sentence(nlp(ar), en) for ar, en in pairs.items() if ar.strip()))


if __name__ == "__main__":
    main(*sys.argv[1:])
