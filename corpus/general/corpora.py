"""The sentence pairs that the general lexicon learns from, Arabic first."""

import re
from collections.abc import Iterator
from itertools import islice

from alsel_spacy import read_lines, read_pairs
from alsel_spacy.bitext.cleaning import clean_pairs

from ..fetch import downloaded
from .written import written_sentences

# Notes on the Bible are most of the text, and would decide every word's senses if they counted as the rest does.
SCRIPTURE = ("aquifer-notes", "aquifer-questions")
EVERYDAY = ("general-tatoeba", "general-mediawiki", "xc-translate")
WRITTEN = ("written",)
# These also teach the first ranker of a learned model, with the general lexicon of the others behind it.
LIKE_USERS = ("arabic-pud", "flores", "medical", "news")

# The rest of NTREX, and these lines of every 300 of TICO-19, are test sets.
_NEWS_LINES = 1600
_MEDICAL_BLOCK = 300
_MEDICAL_TEST = range(150, 200)
_TREEBANK_PAIR = re.compile(r"^# text = (.*)\n(?:#.*\n)*?# text_en = (.*)", re.MULTILINE)


def _raw_pairs(name: str) -> Iterator[tuple[str, ...]]:
    if name == "written":
        return iter(written_sentences())
    if name == "arabic-pud":
        return iter(_TREEBANK_PAIR.findall(downloaded(name).read_text("utf-8")))
    if name == "flores":
        return zip(read_lines(downloaded("flores-arb")), read_lines(downloaded("flores-eng")), strict=True)
    if name == "news":
        pairs = read_pairs(downloaded("ntrex-ar"), downloaded("ntrex-en"))
        return ((pair.source, pair.target) for pair in islice(pairs, _NEWS_LINES))
    if name == "medical":
        numbered = enumerate(read_pairs(downloaded("tico19")))
        return ((pair.source, pair.target) for n, pair in numbered if n % _MEDICAL_BLOCK not in _MEDICAL_TEST)
    return (tuple(line.split("\t")) for line in read_lines(downloaded(name)))


def pairs_of(name: str) -> list[tuple[str, str]]:
    return list(clean_pairs(_raw_pairs(name)))
