"""Find more words for a dialect's lexicon, with no tagged text (Rambow and others, 2005)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from math import log1p, sqrt

from ..learning import learn
from ..morphology.analyzer import analyze
from ..text.spelling import fold, normalize
from ..text.words import split_words
from ..using import lexicon
from .identification import is_word
from .lexicon import Row, shipped_rows
from .readings import UNKNOWN, Piece, Reader

MIN_LINKS, MIN_PROBABILITY = 2, 0.5
MIN_COUNT, MIN_LIKENESS, MIN_SIMILARITY = 5, 0.8, 0.15


def _words(text: str) -> list[str]:
    return [normalize(word) for word in split_words(text)[0] if is_word(word)]


def _reader(dialect: str | None) -> Reader:
    return Reader(shipped_rows(dialect, learned=False))


def _is_unread(reader: Reader, word: str) -> bool:
    return reader.familiarity(word) == UNKNOWN and reader.pieces[word] == [Piece(word, None)]


def _is_one_token(word: str) -> bool:
    return any("+" not in analysis.tag for analysis in analyze(word))


def words_from_parallel_text(pairs: Iterable[Sequence[str]], dialect: str | None = None) -> list[Row]:
    """Rows for the words that nothing reads yet, from (dialect, standard) sentence pairs, by the proposer's links."""
    plain = ([" ".join(_words(text)) for text in pair[:2]] for pair in pairs)
    nlp = learn(filter(all, plain), source_pipeline="blank:ar", target_pipeline="blank:ar", examples=False)
    reader, rows = _reader(dialect), []
    for entry in lexicon(nlp, min_count=MIN_LINKS, min_probability=MIN_PROBABILITY):
        standard = entry.translations[0].text
        if standard.isalpha() and _is_one_token(standard):
            rows += [Row(form, standard) for form in entry.forms if _is_unread(reader, form)]
    return sorted(set(rows))


def _contexts(texts: Iterable[str], standard: Mapping[str, str]) -> dict[str, Counter[str]]:
    """Each word's neighbours, as the `standard` words that they stand for."""
    contexts: dict[str, Counter[str]] = defaultdict(Counter)
    for words in map(_words, texts):
        names = ["", *(fold(standard.get(word, word)) for word in words), ""]
        for before, word, after in zip(names, words, names[2:], strict=False):
            contexts[word].update([f"{before}<", f">{after}"])
    return contexts


def _similarity(one: Counter[str], other: Counter[str]) -> float:
    norms = (sqrt(sum(log1p(n) ** 2 for n in counts.values())) for counts in (one, other))
    return sum(log1p(n) * log1p(other[key]) for key, n in one.items()) / next(norms) / next(norms)


def words_from_untagged_text(
    texts: Iterable[str], standard_texts: Iterable[str], dialect: str | None = None
) -> list[Row]:
    """Rows for common words that nothing reads yet: of the standard words spelt alike, the one in like company."""
    reader = _reader(dialect)
    own, standard = _contexts(texts, reader.words), _contexts(standard_texts, {})
    known = [word for word, seen in standard.items() if seen.total() >= 2 * MIN_COUNT and _is_one_token(word)]

    def found() -> Iterator[Row]:
        for word, seen in own.items():
            if seen.total() >= 2 * MIN_COUNT and _is_unread(reader, word):
                alike = get_close_matches(word, known, 5, MIN_LIKENESS)
                similarity, best = max(((_similarity(seen, standard[x]), x) for x in alike), default=(0, ""))
                if similarity >= MIN_SIMILARITY:
                    yield Row(word, best)

    return sorted(found())
