"""Find more words for a dialect's lexicon, with no tagged text (Rambow and others, 2005)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import partial
from math import hypot, log1p, prod

from ..dialect.identification import is_word
from ..dialect.lexicon import Row, shipped_rows
from ..dialect.readings import UNKNOWN, Piece, Reader
from ..morphology.analyzer import analyze
from ..text.spelling import fold, normalize
from ..text.words import split_words
from .entries import lexicon
from .learning import learn

# A translation needs this many links, or fewer if it is spelt somewhat alike.
LINKS, LINKS_IF_ALIKE, MIN_PROBABILITY = 4, 2, 0.5
# A word is the dialect's own if it is this many times commoner there than in the standard text.
RATIO = 10
MIN_COUNT, MIN_LIKENESS, MIN_SIMILARITY = 4, 0.7, 0.1
_MERGED = str.maketrans("ثذظصق", "تدضزء", "ؤئ")


def _words(text: str) -> list[str]:
    return [normalize(word) for word in split_words(text)[0] if is_word(word)]


def _reader(dialect: str | None) -> Reader:
    return Reader(shipped_rows(dialect, learned=False))


def _is_unread(reader: Reader, word: str) -> bool:
    return reader.pieces[word] == [Piece(word, None)]


def _is_one_token(word: str) -> bool:
    return any("+" not in analysis.tag for analysis in analyze(word))


def _likeness(word: str, other: str) -> float:
    return SequenceMatcher(None, fold(word).removeprefix("ال"), fold(other).removeprefix("ال")).ratio()


def _consonants(word: str) -> str:
    """With one letter for the sounds that dialects merge."""
    return re.sub("^ال|[اوي]|ه$", "", fold(word)).translate(_MERGED)


def _may_stand_for(word: str, standard: str) -> bool:
    """One token for one token, and not merely the same word with a clitic or an ending."""
    clitic = re.match("[وفبلك]ال|لل", word) or word.startswith("ال") != standard.startswith("ال")
    return not clitic and fold(standard) not in fold(word) and _is_one_token(standard)


def words_from_parallel_text(pairs: Iterable[Sequence[str]], dialect: str | None = None) -> list[Row]:
    """Rows for the dialect's own words, from (dialect, standard) sentence pairs, by the proposer's links."""
    plain = [sides for pair in pairs if all(sides := [" ".join(_words(text)) for text in pair[:2]])]
    # With examples, or the words of a single segment would be left out.
    nlp = learn(plain, source_pipeline="blank:ar", target_pipeline="blank:ar")
    reader, rows = _reader(dialect), []
    in_standard = Counter(fold(word).removeprefix("ال") for _, text in plain for word in text.split())
    for entry in lexicon(nlp, min_count=LINKS_IF_ALIKE, min_probability=MIN_PROBABILITY):
        best = entry.translations[0]
        if entry.count <= RATIO * in_standard[entry.key.removeprefix("ال")]:
            continue
        for word in filter(partial(_is_unread, reader), entry.forms):
            unknown, alike = reader.familiarity(word) == UNKNOWN, _likeness(word, best.text) >= MIN_LIKENESS
            enough = best.count >= (LINKS_IF_ALIKE if unknown and alike else LINKS if unknown else 2 * LINKS)
            if enough and reader.familiarity(word) < 1 and _may_stand_for(word, best.text):
                rows.append(Row(word, best.text))
    return sorted(rows)


def _contexts(texts: Iterable[str], standard: Mapping[str, str]) -> dict[str, Counter[str]]:
    """Each word's neighbours, as the `standard` words that they stand for."""
    contexts: dict[str, Counter[str]] = defaultdict(Counter)
    for words in map(_words, texts):
        names = ["", *(fold(standard.get(word, word)) for word in words), ""]
        for before, word, after in zip(names, words, names[2:], strict=False):
            contexts[word].update([f"{before}<", f">{after}"])
    return contexts


def _similarity(one: Counter[str], other: Counter[str]) -> float:
    lengths = prod(hypot(*map(log1p, counts.values())) for counts in (one, other))
    return sum(log1p(n) * log1p(other[key]) for key, n in one.items()) / lengths


def words_from_untagged_text(
    texts: Iterable[str], standard_texts: Iterable[str], dialect: str | None = None
) -> list[Row]:
    """Rows for common words that nothing reads yet: of the standard words spelt alike, the one in like company."""
    reader = _reader(dialect)
    own, standard = _contexts(texts, reader.words), _contexts(standard_texts, {})
    alike = defaultdict(list)
    for word in filter(_is_one_token, standard):
        alike[_consonants(word)].append(word)
    rows = []
    for word, seen in own.items():
        common = seen.total() >= 2 * MIN_COUNT and word not in standard and len(_consonants(word)) > 2
        if common and reader.familiarity(word) == UNKNOWN and _is_unread(reader, word):
            found = (
                x for x in alike[_consonants(word)] if _may_stand_for(word, x) and _likeness(word, x) >= MIN_LIKENESS
            )
            similarity, best = max(((_similarity(seen, standard[x]), x) for x in found), default=(0, ""))
            if similarity >= MIN_SIMILARITY:
                rows.append(Row(word, best))
    return sorted(rows)
