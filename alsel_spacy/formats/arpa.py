"""Language models in the ARPA format, as KenLM, SRILM and Moses read and write them."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy

from ..translation.language_model import CONTEXT_SHIFT, ROOT, SPECIAL_WORDS, LanguageModel, NGram
from ..util.errors import InputError
from ..util.files import replacing
from .text import lines

_COUNT = re.compile(r"ngram\s+(\d+)\s*=\s*(\d+)")
_SECTION = re.compile(r"\\(\d+)-grams:")
_GAP = re.compile(r"[ \t]+")
# KenLM's probability for a word that is not in a model that has no <unk>.
_ABSENT = -100.0


def _parsed(line: str, length: int) -> NGram:
    log_probability, *fields = _GAP.split(line)
    if len(fields) not in (length, length + 1):
        raise ValueError
    backoff = float(fields[length]) if len(fields) > length else 0.0
    words = tuple("<unk>" if word == "<UNK>" else word for word in fields[:length])
    ngram = NGram(words, max(float(log_probability), _ABSENT), backoff)
    if not math.isfinite(ngram.log_probability + ngram.backoff):
        raise ValueError
    return ngram


def _ngrams(path: str | Path, encoding: str | None) -> Iterator[NGram]:
    declared: Counter[int] = Counter()
    found: Counter[int] = Counter()
    length = 0
    for number, written in enumerate(lines(path, encoding), 1):
        line = written.strip(" \t")
        if line == "\\end\\":
            break
        if section := _SECTION.fullmatch(line):
            length = int(section[1])
        elif not length and (count := _COUNT.fullmatch(line)):
            declared[int(count[1])] = int(count[2])
        elif length and line:
            try:
                yield _parsed(line, length)
            except ValueError:
                raise InputError(f"{path}, line {number}: not a log probability and {length} words") from None
            found[length] += 1
    if not declared.total():
        raise InputError(f"{path} is not a language model in the ARPA format")
    if found != declared:
        raise InputError(f"{path} has {found.total():,} n-grams and declares {declared.total():,}: is it cut short?")


def read_arpa(path: str | Path, encoding: str | None = None) -> LanguageModel:
    rows: dict[tuple[str, ...], NGram] = {(word,): NGram((word,), _ABSENT, 0.0) for word in SPECIAL_WORDS}
    rows.update((ngram.words, ngram) for ngram in _ngrams(path, encoding))
    ngrams = sorted(rows.values(), key=lambda ngram: len(ngram.words))
    words = [ngram.words[0] for ngram in ngrams if len(ngram.words) == 1]
    word_numbers = {word: n for n, word in enumerate(words)}
    numbers: dict[tuple[str, ...], int] = {(): ROOT} | {ngram.words: n for n, ngram in enumerate(ngrams, 1)}
    keys = [-1]
    for ngram in ngrams:
        context, word = ngram.words[:-1], ngram.words[-1]
        if context not in numbers or word not in word_numbers:
            raise InputError(f"{path} has the n-gram '{' '.join(ngram.words)}' without the shorter ones in it")
        keys.append(numbers[context] << CONTEXT_SHIFT | word_numbers[word])
    log_probabilities = numpy.array([0, *(ngram.log_probability for ngram in ngrams)], "float32")
    backoffs = numpy.array([0, *(ngram.backoff for ngram in ngrams)], "float32")
    return LanguageModel(words, numpy.array(keys), log_probabilities, backoffs)


def arpa_lines(model: LanguageModel) -> Iterator[str]:
    counts = Counter(len(ngram.words) for ngram in model.ngrams())
    yield "\\data\\\n"
    yield from (f"ngram {length}={count}\n" for length, count in counts.items())
    for length, ngrams in groupby(model.ngrams(), lambda ngram: len(ngram.words)):
        yield f"\n\\{length}-grams:\n"
        for words, log_probability, backoff in ngrams:
            ending = f"\t{backoff:.9g}" if length < len(counts) else ""
            yield f"{log_probability:.9g}\t{' '.join(words)}{ending}\n"
    yield "\n\\end\\\n"


def write_arpa(model: LanguageModel, path: str | Path) -> None:
    with replacing(Path(path)) as new, new.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(arpa_lines(model))
