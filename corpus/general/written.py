"""The sentence pairs, terms and set phrases that were written for this project, in `corpus/bilingual/`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from alsel_spacy import fold, normalize, read_lines
from alsel_spacy.bitext.analysis import Analyser
from alsel_spacy.lexicon.known_terms import KnownTerm, phrase_key
from alsel_spacy.selection.set_phrases import MARKS, set_phrase_key

from .listed import COMMON, FULL_WEIGHT, Headword, Pair

_FOLDER = Path(__file__).parent.parent / "bilingual"
# With no article, the ي of فحص سريري could be read as "my".
_FINAL_NISBA = re.compile("(?<= )(?!ال)([ء-ي]{2,}ي)$")
_KASRATAN = "\u064d"
_PHRASE_MARKS = f"(){MARKS}"


def _rows(kind: str) -> list[tuple[str, ...]]:
    paths = sorted((_FOLDER / kind).glob("*.tsv"))
    return [tuple(line.split("\t")) for path in paths for line in read_lines(path)]


def written_sentences() -> list[tuple[str, ...]]:
    return _rows("sentences")


def _headwords(texts: Sequence[str], analyser: Analyser) -> list[Headword]:
    """Out of context, one Arabic word is better left whole than analysed."""
    encoded = analyser.encode([_FINAL_NISBA.sub(r"ال\1", text) for text in texts])
    headwords = []
    for n, text in enumerate(texts):
        tokens = encoded.sentence(n)
        key = phrase_key(tokens)
        lexeme = " ".join(token.lexeme for token in tokens)
        if analyser.lang == "ar" and " " not in text:
            key = lexeme = fold(text)
        elif tokens[-1].pos == "ADJ" and tokens[-1].lemma == tokens[-1].text + "ي":
            text += _KASRATAN
        headwords.append(Headword(text, key, lexeme, COMMON))
    return headwords


def written_terms(arabic: Analyser, english: Analyser) -> list[Pair]:
    """Arabic first. A row weighs less for each earlier one that has either of its sides."""
    arabic_texts, english_texts, classes = zip(*dict.fromkeys(_rows("terms")), strict=True)
    sources = _headwords(list(map(normalize, arabic_texts)), arabic)
    targets = _headwords(english_texts, english)
    earlier: Counter[str] = Counter()
    pairs = []
    for source, target, word_class in zip(sources, targets, classes, strict=True):
        rank = earlier[source.key] + earlier[target.key]
        pairs.append(Pair(source, target, "VERB" if word_class == "VERB" else "NOUN", FULL_WEIGHT / (1 + rank / 2)))
        earlier.update([source.key, target.key])
    return pairs


def set_phrases(analyser: Analyser) -> dict[str, str]:
    """From the analyser's language, as `SetPhrases` takes them. A phrase's first row has its translation."""
    phrases: dict[str, str] = {}
    for row in _rows("phrases"):
        source, target = row if analyser.lang == "ar" else row[::-1]
        words = source.strip(_PHRASE_MARKS)
        # One written word is translated as any other is.
        if " " in words and not source.startswith("("):
            key = set_phrase_key(analyser.encode([words]).sentence(0))
            phrases.setdefault(source.replace(words, key), target.strip(_PHRASE_MARKS))
    return phrases


def known_terms(pairs: Sequence[Pair]) -> dict[str, KnownTerm]:
    terms: dict[str, KnownTerm] = {}
    for source, target, _, _ in pairs:
        if " " in source.key:
            term = terms.setdefault(source.key, KnownTerm(source.text, {}))
            term.translations.setdefault(target.key, target.text)
    return terms
