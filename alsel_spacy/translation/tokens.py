"""Analysed text as integer arrays. Each distinct analysis of a token is stored once, as a `Kind`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy
import snowballstemmer
from numpy import ndarray
from spacy.tokens import Doc, Token

from ..component import get_columns
from ..memo import Bounded
from ..storage import GrowingArray
from ..text.english import FUNCTION_WORDS, is_acronym
from ..text.spelling import fold, is_blank

CONTENT_POS = frozenset(["NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM", "X"])
_GRAMMAR = ("Aspect", "Number", "Voice")
_SNOWBALL = dict(
    pair.split(":")
    for pair in """ca:catalan da:danish de:german el:greek en:english es:spanish fi:finnish fr:french hi:hindi
    hu:hungarian id:indonesian it:italian nb:norwegian nl:dutch pt:portuguese ro:romanian ru:russian sv:swedish
    tr:turkish""".split()
)


class Kind(NamedTuple):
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
        return "VERB" if self.pos in ("VERB", "AUX") else "NOUN" if self.pos in CONTENT_POS else self.pos


@cache
def key_function(lang: str) -> Callable[[str], str]:
    if lang not in _SNOWBALL:
        return fold
    stem = snowballstemmer.stemmer(_SNOWBALL[lang]).stemWord
    return lru_cache(maxsize=100_000)(lambda word: stem(word.lower().replace("’", "'")))


def kind_of(token: Token) -> Kind:
    lang = token.doc.lang_
    text = token.norm_ if lang == "ar" and token.is_alpha else token.text
    lemma = token.lemma_ or (text if lang == "de" else text.lower())
    if text.count(".") == 1 and text[-1] == "." and len(text) > 4:  # spaCy takes "MERS-CoV." for an abbreviation
        text, lemma = text[:-1], lemma.removesuffix(".")
    word = any(char.isalpha() for char in text) and not (token.like_url or token.like_email)
    # A pipeline with no tagger still knows its stop words.
    pos = token.pos_ or ("PUNCT" if not word else "PART" if token.is_stop else "X")
    if lang == "en":
        content = word and len(text) > 1 and not FUNCTION_WORDS.intersection((text.lower(), lemma.lower()))
        content = (content and text[0] not in "'’") or (pos == "PROPN" and is_acronym(text, ()))
    else:
        content = word and pos in CONTENT_POS
    grammar = "".join(value for name in _GRAMMAR for value in token.morph.get(name, []))
    return Kind(text, lemma, key_function(lang)(lemma), pos, token._.root, grammar, content)


@dataclass
class Side:
    """Sentence `n` has the tokens `starts[n]` to `starts[n + 1]`, less blank ones. `spans` are their characters."""

    kinds: list[Kind]
    ids: ndarray
    starts: ndarray
    spans: ndarray

    def __len__(self) -> int:
        return len(self.starts) - 1

    def column(self, value: Callable[[Kind], object], dtype: str) -> ndarray:
        """A value for each token, worked out once for each kind."""
        return numpy.array([value(kind) for kind in self.kinds], dtype=dtype)[self.ids]

    def numbered(self, name: Callable[[Kind], str], numbers: dict[str, int]) -> ndarray:
        """The number of each token's name. A new name is added to `numbers`."""
        return self.column(lambda kind: numbers.setdefault(name(kind), len(numbers)), "int32")

    def select(self, sentences: Sequence[ndarray]) -> "Side":
        """A side made of these runs of token numbers."""
        places = numpy.concatenate(sentences)
        return Side(self.kinds, self.ids[places], numpy.cumsum([0, *map(len, sentences)]), self.spans[places])

    def sentence_of(self, tokens: ndarray) -> ndarray:
        return numpy.searchsorted(self.starts, tokens, side="right") - 1

    def sentence(self, n: int) -> list[Kind]:
        return [self.kinds[i] for i in self.ids[self.starts[n] : self.starts[n + 1]].tolist()]


class Encoder:
    """Turns Docs into a Side."""

    def __init__(self) -> None:
        self._kinds: Bounded[tuple[int, ...], Kind | tuple[()]] = Bounded()

    def __call__(self, docs: Iterable[Doc]) -> Side:
        numbers: dict[Kind, int] = {}
        ids, starts, spans = list[int](), [0], list[int]()
        for doc in docs:
            offsets, lengths, *columns = get_columns(doc, "IDX", "LENGTH", "ORTH", "NORM", "LEMMA", "POS", "MORPH")
            for i, row in enumerate(zip(*columns, strict=True)):
                kind = self._kinds.get(row)
                if kind is None:
                    kind = self._kinds.keep(row, () if is_blank(doc[i].text) else kind_of(doc[i]))
                if kind:
                    ids.append(numbers.setdefault(kind, len(numbers)))
                    spans += offsets[i], offsets[i] + lengths[i]
            starts.append(len(ids))
        arrays = numpy.array(ids, "int32"), numpy.array(starts, "int64"), numpy.array(spans, "int32").reshape(-1, 2)
        return Side(list(numbers), *arrays)


def concatenate(shards: Iterable[Sequence[Side]]) -> list[Side]:
    """The two sides of a corpus from those of its shards. The tokens go to disk as they come."""
    numbers: list[dict[Kind, int]] = [{}, {}]
    ids, spans = ([GrowingArray("int32") for _ in numbers] for _ in range(2))
    lengths: list[list[ndarray]] = [[numpy.zeros(1, "int64")] for _ in numbers]
    for shard in shards:
        for n, (part, known) in enumerate(zip(shard, numbers, strict=True)):
            ids[n].extend(numpy.array([known.setdefault(kind, len(known)) for kind in part.kinds], "int32")[part.ids])
            spans[n].extend(part.spans)
            lengths[n].append(numpy.diff(part.starts))
    return [
        Side(
            list(numbers[n]), ids[n].read(), numpy.cumsum(numpy.concatenate(lengths[n])), spans[n].read().reshape(-1, 2)
        )
        for n in range(2)
    ]
