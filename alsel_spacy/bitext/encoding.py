"""Analysed text as integer arrays. Each distinct analysis of a token is stored once, as a `TokenType`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy
import Stemmer
from numpy import ndarray
from spacy.lexeme import Lexeme
from spacy.tokens import Doc

from ..ml.batch import Batch
from ..ml.caching import ArrayCache, cached, distinct, mixed
from ..morphology.clitics import VERBAL
from ..text.english import FUNCTION_WORDS, is_acronym
from ..text.spelling import fold, is_blank
from ..util.counting import counts_of
from ..util.storage import GrowingArray

CONTENT_POS = frozenset(["NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM", "X"])
# Stands for any word of the corpus that must not be kept.
MASKED = "<masked>"
_VISIBLE, _GRAMMAR = ArrayCache("bool"), ArrayCache("int64")
_SNOWBALL = dict(
    pair.split(":")
    for pair in """ca:catalan da:danish de:german el:greek en:english es:spanish fi:finnish fr:french hi:hindi
    hu:hungarian id:indonesian it:italian nb:norwegian nl:dutch pt:portuguese ro:romanian ru:russian sv:swedish
    tr:turkish""".split()
)


class TokenType(NamedTuple):
    """`text` and `lemma` are for showing. `key` is what is aligned: the lemma, folded or stemmed."""

    text: str
    lemma: str
    key: str
    pos: str
    root: str
    grammar: str
    content: bool

    @property
    def word_class(self) -> str:
        """Taggers confuse nouns, names and adjectives, and translators exchange them."""
        return "VERB" if self.pos in VERBAL else "NOUN" if self.pos in CONTENT_POS else self.pos


@cache
def key_function(lang: str) -> Callable[[str], str]:
    if lang not in _SNOWBALL:
        return fold
    stem = Stemmer.Stemmer(_SNOWBALL[lang]).stemWord
    return cached(lambda word: stem(word.lower().replace("’", "'")))


@cached
def _grammar(morph: str) -> str:
    return "".join(re.findall(r"\b(?:Aspect|Number|Voice)=([^|]+)", morph))


def _is_visible(text: str) -> bool:
    return not is_blank(text)


def _kind(lang: str, lexeme: Lexeme, root: str, norm: str, lemma: str, pos: str, morph: str) -> TokenType:
    text = norm if lang == "ar" and lexeme.is_alpha else lexeme.text
    lemma = lemma or (text if lang == "de" else text.lower())
    if text[-1] == "." and text.count(".") == 1 and len(text) > 4:  # spaCy takes "MERS-CoV." for an abbreviation
        text, lemma = text[:-1], lemma.removesuffix(".")
    word = any(map(str.isalpha, text)) and not (lexeme.like_url or lexeme.like_email)
    # A pipeline with no tagger still knows its stop words.
    pos = pos or ("PUNCT" if not word else "PART" if lexeme.is_stop else "X")
    if lang == "en":
        content = word and len(text) > 1 and not FUNCTION_WORDS.intersection((text.lower(), lemma.lower()))
        content = (content and text[0] not in "'’") or (pos == "PROPN" and is_acronym(text, ()))
    else:
        content = word and pos in CONTENT_POS
    return TokenType(text, lemma, key_function(lang)(lemma), pos, root, _grammar(morph), content)


@dataclass
class EncodedText:
    """Sentence `n` has the tokens `starts[n]` to `starts[n + 1]`, less blank ones. `spans` are their characters."""

    types: list[TokenType]
    ids: ndarray
    starts: ndarray
    spans: ndarray

    def __len__(self) -> int:
        return len(self.starts) - 1

    def column(self, value: Callable[[TokenType], object], dtype: str) -> ndarray:
        """A value for each token, worked out once for each kind."""
        return numpy.array(list(map(value, self.types)), dtype=dtype)[self.ids]

    def counts(self) -> ndarray:
        """How many tokens each kind has."""
        return counts_of(self.ids, len(self.types))

    def key_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for kind, n in zip(self.types, self.counts().tolist(), strict=True):
            counts[kind.key] += n
        return counts

    def numbered(self, name: Callable[[TokenType], str], numbers: dict[str, int]) -> ndarray:
        """The number of each token's name. A new name is added to `numbers`."""
        return self.column(lambda kind: numbers.setdefault(name(kind), len(numbers)), "int32")

    def select(self, sentences: Sequence[ndarray]) -> "EncodedText":
        """A side made of these runs of token numbers."""
        places = numpy.concatenate(sentences)
        return EncodedText(self.types, self.ids[places], numpy.cumsum([0, *map(len, sentences)]), self.spans[places])

    def sentence_of(self, tokens: ndarray) -> ndarray:
        return numpy.searchsorted(self.starts, tokens, side="right") - 1

    def types_of(self, first: int, end: int) -> list[TokenType]:
        return list(map(self.types.__getitem__, self.ids[first:end].tolist()))

    def sentence(self, n: int) -> list[TokenType]:
        return self.types_of(self.starts[n], self.starts[n + 1])


class Encoder:
    """Turns Docs into an EncodedText."""

    def __init__(self) -> None:
        self._kinds = ArrayCache("object")

    def read(self, docs: Sequence[Doc]) -> tuple[EncodedText, Batch, ndarray]:
        """The side, and where in the batch each of its tokens is."""
        batch = Batch(docs, "IDX", "LENGTH", "ORTH", "NORM", "LEMMA", "POS", "MORPH")
        tokens = numpy.flatnonzero(_VISIBLE(batch["ORTH"], lambda new: map(_is_visible, batch.texts("ORTH", new))))
        roots = batch.extension("root", tokens)
        grammar = _GRAMMAR(batch["MORPH"], lambda new: (hash(_grammar(x)) for x in batch.texts("MORPH", new)))
        keys = mixed(*(batch[name] for name in ("ORTH", "NORM", "LEMMA", "POS")), grammar)[tokens]
        keys, firsts, ids = distinct(mixed(keys, numpy.fromiter(map(hash, roots), "int64", len(roots))))

        def kinds(new: ndarray) -> Iterator[TokenType]:
            places = tokens[firsts[new]]
            lexemes = map(docs[0].vocab.__getitem__, batch["ORTH"][places].tolist())
            columns = (batch.texts(name, places) for name in ("NORM", "LEMMA", "POS", "MORPH"))
            return map(partial(_kind, docs[0].lang_), lexemes, (roots[n] or "" for n in firsts[new].tolist()), *columns)

        spans = numpy.column_stack([batch["IDX"], batch["IDX"] + batch["LENGTH"]]).astype("int32")[tokens]
        return (
            EncodedText(self._kinds(keys, kinds).tolist(), ids, tokens.searchsorted(batch.starts), spans),
            batch,
            tokens,
        )

    def __call__(self, docs: Sequence[Doc]) -> EncodedText:
        return self.read(docs)[0]


def concatenate(shards: Iterable[Sequence[EncodedText]]) -> list[EncodedText]:
    """The two sides of a corpus from those of its shards. The tokens go to disk as they come."""
    numbers: list[dict[TokenType, int]] = [{}, {}]
    ids, spans = ([GrowingArray("int32") for _ in numbers] for _ in range(2))
    lengths: list[list[ndarray]] = [[numpy.zeros(1, "int64")] for _ in numbers]
    for shard in shards:
        for n, (part, known) in enumerate(zip(shard, numbers, strict=True)):
            ids[n].extend(numpy.array([known.setdefault(kind, len(known)) for kind in part.types], "int32")[part.ids])
            spans[n].extend(part.spans)
            lengths[n].append(numpy.diff(part.starts))
    return [
        EncodedText(
            list(numbers[n]), ids[n].read(), numpy.cumsum(numpy.concatenate(lengths[n])), spans[n].read().reshape(-1, 2)
        )
        for n in range(2)
    ]
