"""Find more words for a dialect's lexicon, with no tagged text (Rambow and others, 2005)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from math import hypot, log1p

from ..dialect.identification import is_word
from ..dialect.lexicon import Row, shipped_rows
from ..dialect.readings import UNKNOWN, Piece, Reader
from ..morphology.analyzer import analyze
from ..text.spelling import fold, normalize
from ..text.words import split_words
from .entries import lexicon
from .learning import learn

# A translation needs this many links, or fewer if it is spelt somewhat alike.
LINKS = 4
LINKS_IF_ALIKE = 2
MIN_PROBABILITY = 0.5
# A word is the dialect's own if it is this many times commoner there than in the standard text.
RATIO = 10
# In untagged text, a word must occur this often.
MIN_COUNT = 4
# How alike two words must be in their spelling, and in their neighbours.
MIN_LIKENESS = 0.7
MIN_SIMILARITY = 0.1
_MERGED = str.maketrans("ثذظصق", "تدضزء", "ؤئ")


def _words(text: str) -> list[str]:
    return [normalize(word) for word in split_words(text)[0] if is_word(word)]


def _reader(dialect: str | None) -> Reader:
    return Reader(shipped_rows(dialect, learned=False))


def _is_unread(reader: Reader, word: str) -> bool:
    return reader.pieces[word] == [Piece(word, None)]


def _is_one_token(word: str) -> bool:
    return any("+" not in analysis.tag for analysis in analyze(word))


def _without_article(word: str) -> str:
    return fold(word).removeprefix("ال")


def _is_alike(word: str, other: str) -> bool:
    return SequenceMatcher(None, _without_article(word), _without_article(other)).ratio() >= MIN_LIKENESS


def _consonants(word: str) -> str:
    """With one letter for the sounds that dialects merge."""
    return re.sub("^ال|[اوي]|ه$", "", fold(word)).translate(_MERGED)


def _may_stand_for(word: str, standard: str) -> bool:
    """One token for one token, and not merely the same word with a clitic or an ending."""
    clitic = re.match("[وفبلك]ال|لل", word) or word.startswith("ال") != standard.startswith("ال")
    return not clitic and fold(standard) not in fold(word) and _is_one_token(standard)


def _links_needed(reader: Reader, word: str, standard: str) -> int:
    if reader.familiarity(word) != UNKNOWN:
        return 2 * LINKS
    return LINKS_IF_ALIKE if _is_alike(word, standard) else LINKS


def words_from_parallel_text(pairs: Iterable[Sequence[str]], dialect: str | None = None) -> list[Row]:
    """Rows for the dialect's own words, from (dialect, standard) sentence pairs, by the proposer's links."""
    plain_pairs = []
    standard_counts: Counter[str] = Counter()
    for pair in pairs:
        dialect_words = _words(pair[0])
        standard_words = _words(pair[1])
        if dialect_words and standard_words:
            plain_pairs.append((" ".join(dialect_words), " ".join(standard_words)))
            standard_counts.update(map(_without_article, standard_words))
    # With examples, or the words of a single segment would be left out.
    nlp = learn(plain_pairs, source_pipeline="blank:ar", target_pipeline="blank:ar")
    reader = _reader(dialect)
    rows = []
    for entry in lexicon(nlp, min_count=LINKS_IF_ALIKE, min_probability=MIN_PROBABILITY):
        if entry.count <= RATIO * standard_counts[entry.key.removeprefix("ال")]:
            continue
        best = entry.translations[0]
        for word in entry.forms:
            is_new = _is_unread(reader, word) and reader.familiarity(word) < 1
            if not is_new or best.count < _links_needed(reader, word, best.text):
                continue
            if _may_stand_for(word, best.text):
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


def _length(counts: Counter[str]) -> float:
    return hypot(*map(log1p, counts.values()))


def _similarity(one: Counter[str], other: Counter[str]) -> float:
    """The cosine of the log counts."""
    product = sum(log1p(count) * log1p(other[key]) for key, count in one.items())
    return product / (_length(one) * _length(other))


def words_from_untagged_text(
    texts: Iterable[str], standard_texts: Iterable[str], dialect: str | None = None
) -> list[Row]:
    """Rows for common unknown words: of the standard words spelt alike, the one with the most similar neighbours."""
    reader = _reader(dialect)
    dialect_contexts = _contexts(texts, reader.words)
    standard_contexts = _contexts(standard_texts, {})
    by_consonants = defaultdict(list)
    for word in filter(_is_one_token, standard_contexts):
        by_consonants[_consonants(word)].append(word)
    rows = []
    for word, context in dialect_contexts.items():
        count = context.total() // 2  # each use has two neighbours
        consonants = _consonants(word)
        if count < MIN_COUNT or word in standard_contexts or len(consonants) <= 2:
            continue
        if reader.familiarity(word) != UNKNOWN or not _is_unread(reader, word):
            continue
        scored = [
            (_similarity(context, standard_contexts[standard]), standard)
            for standard in by_consonants[consonants]
            if _may_stand_for(word, standard) and _is_alike(word, standard)
        ]
        similarity, best = max(scored, default=(0, ""))
        if similarity >= MIN_SIMILARITY:
            rows.append(Row(word, best))
    return sorted(rows)
