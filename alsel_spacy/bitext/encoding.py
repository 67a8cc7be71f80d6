"""Analysed text as integer arrays. Each distinct analysis of a token is stored once, as a `TokenType`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy
import Stemmer
from numpy import ndarray
from spacy.attrs import IS_ALPHA, LIKE_EMAIL, LIKE_URL
from spacy.lexeme import Lexeme
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..ml.batch import Batch, DocBatch
from ..ml.caching import ArrayCache, cached, cached_large, distinct, mixed
from ..morphology.clitics import VERBAL
from ..text.english import DEGREES_OF_THEIR_OWN, FUNCTION_WORDS, MEANINGFUL_ADVERBS, is_acronym
from ..text.spelling import fold, is_blank
from ..util.counting import counts_of
from ..util.parts import stretches
from ..util.storage import GrowingArray, release

CONTENT_POS = frozenset(["NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM", "X"])
# Stands for any word of the corpus that must not be kept.
MASKED = "<masked>"
_VISIBLE = ArrayCache("bool")
_GRAMMAR = ArrayCache("int64")
_SNOWBALL = {
    "ca": "catalan",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hi": "hindi",
    "hu": "hungarian",
    "id": "indonesian",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "tr": "turkish",
}


class TokenType(NamedTuple):
    """`text` and `lemma` are for showing. `key` is what is aligned: the lemma, folded or stemmed.

    Where the key is a stem, `lemma_key` tells its lemmas apart, as "medical" and "medication".
    """

    text: str
    lemma: str
    key: str
    pos: str
    root: str
    grammar: str
    content: bool
    lemma_key: str = ""

    @property
    def lexeme(self) -> str:
        """What the forms of one dictionary word have in common."""
        return self.lemma_key or self.key

    @property
    def word_class(self) -> str:
        """Taggers confuse nouns, names and adjectives, and translators exchange them."""
        if self.pos in VERBAL:
            return "VERB"
        if self.pos in CONTENT_POS:
            return "NOUN"
        return self.pos


@cache
def key_function(lang: str) -> Callable[[str], str]:
    if lang not in _SNOWBALL:
        return fold
    stem = Stemmer.Stemmer(_SNOWBALL[lang]).stemWord
    return cached_large(lambda word: stem(word.lower().replace("’", "'")))


@cached
def _grammar(morph: str) -> str:
    return "".join(re.findall(r"\b(?:Aspect|Number|Voice)=([^|]+)", morph))


def _is_visible(text: str) -> bool:
    return not is_blank(text)


def _is_english_content(text: str, lemma: str, pos: str) -> bool:
    if pos == "ADV" and text.lower() in MEANINGFUL_ADVERBS:
        return True
    is_function_word = text.lower() in FUNCTION_WORDS or lemma.lower() in FUNCTION_WORDS
    is_contraction = text[0] in "'’"
    return len(text) > 1 and not is_function_word and not is_contraction


def _flag(vocab: Vocab, flag: int, text: str) -> bool:
    """What the word's lexeme has, or would have. None is added."""
    if text in vocab:
        return vocab[text].check_flag(flag)
    return vocab.lex_attr_getters[flag](text)  # type: ignore[attr-defined]


def _guessed_pos(lexeme: Lexeme, is_word: bool) -> str:
    """A pipeline with no tagger still knows its stop words."""
    if not is_word:
        return "PUNCT"
    return "PART" if lexeme.is_stop else "X"


def _token_type(vocab: Vocab, root: str, written: str, norm: str, lemma: str, pos: str, morph: str) -> TokenType:
    lang = vocab.lang
    text = norm if lang == "ar" and _flag(vocab, IS_ALPHA, written) else written
    has_lemma = bool(lemma)
    if not lemma:
        lemma = text if lang == "de" else text.lower()
    if lang == "en" and text.lower() in DEGREES_OF_THEIR_OWN:
        lemma = text.lower()
    # spaCy takes "MERS-CoV." for an abbreviation.
    has_full_stop = text.endswith(".") and text.count(".") == 1 and len(text) > 4
    if has_full_stop:
        text = text.removesuffix(".")
        lemma = lemma.removesuffix(".")
    is_address = _flag(vocab, LIKE_URL, written) or _flag(vocab, LIKE_EMAIL, written)
    is_word = any(map(str.isalpha, text)) and not is_address
    pos = pos or _guessed_pos(vocab[written], is_word)
    if lang == "en":
        content = (is_word and _is_english_content(text, lemma, pos)) or (pos == "PROPN" and is_acronym(text))
        if content and pos != "PROPN" and text[0].isupper() and text[-1].isdigit():
            pos = "NOUN"  # the tagger knows nothing of a code such as COVID-19
    else:
        content = is_word and pos in CONTENT_POS
    lemma_key = lemma.lower() if has_lemma and lang in _SNOWBALL else ""
    return TokenType(text, lemma, key_function(lang)(lemma), pos, root, _grammar(morph), content, lemma_key)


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
        """A value for each token, worked out once for each type."""
        return numpy.array(list(map(value, self.types)), dtype=dtype)[self.ids]

    def counts(self) -> ndarray:
        """How many tokens each type has."""
        counts = numpy.zeros(len(self.types), "int64")
        for stretch in stretches(len(self.ids)):
            counts += counts_of(self.ids[stretch], len(counts))
            release(self.ids)
        return counts

    def counts_by(self, name: Callable[[TokenType], str]) -> ndarray:
        """For each type, how many tokens have its name."""
        numbers = self.type_numbers(name, {})
        return numpy.bincount(numbers, self.counts()).astype("int64")[numbers]

    def key_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for word, n in zip(self.types, self.counts().tolist(), strict=True):
            counts[word.key] += n
        return counts

    def type_numbers(self, name: Callable[[TokenType], str], numbers: dict[str, int]) -> ndarray:
        """The number of each type's name. A new name is added to `numbers`."""
        return numpy.array([numbers.setdefault(name(word), len(numbers)) for word in self.types], "int32")

    def numbered(self, name: Callable[[TokenType], str], numbers: dict[str, int]) -> ndarray:
        """The same for each token."""
        return self.type_numbers(name, numbers)[self.ids]

    def select(self, sentences: Sequence[ndarray]) -> "EncodedText":
        """A side made of these runs of token numbers."""
        places = numpy.concatenate(sentences)
        return EncodedText(self.types, self.ids[places], numpy.cumsum([0, *map(len, sentences)]), self.spans[places])

    def sentence_of(self, tokens: ndarray) -> ndarray:
        return numpy.searchsorted(self.starts, tokens, side="right") - 1

    def sentence_around(self, token: int) -> range:
        """The tokens of the sentence that has this one."""
        sentence = int(self.sentence_of(numpy.array(token)))
        return range(*self.starts[sentence : sentence + 2].tolist())

    def types_of(self, first: int, end: int) -> list[TokenType]:
        return list(map(self.types.__getitem__, self.ids[first:end].tolist()))

    def sentence(self, n: int) -> list[TokenType]:
        return self.types_of(self.starts[n], self.starts[n + 1])


def _type_keys(batch: Batch, tokens: ndarray, roots: Sequence[str | None]) -> ndarray:
    """A hash for each of these tokens, of everything that its TokenType depends on."""
    grammar = _GRAMMAR(batch["MORPH"], lambda new: (hash(_grammar(morph)) for morph in batch.texts("MORPH", new)))
    keys = mixed(batch["ORTH"], batch["NORM"], batch["LEMMA"], batch["POS"], grammar)
    root_hashes = numpy.fromiter(map(hash, roots), "int64", len(roots))
    return mixed(keys[tokens], root_hashes)


class Encoder:
    """Turns Docs, or a batch that has none, into an EncodedText."""

    def __init__(self) -> None:
        self._types = ArrayCache("object")

    def read(self, docs: Sequence[Doc]) -> tuple[EncodedText, DocBatch, ndarray]:
        """The encoded text, the batch, and where in the batch each encoded token is."""
        batch = DocBatch(docs, "IDX", "LENGTH", "SPACY", "ORTH", "NORM", "LEMMA", "POS", "MORPH")
        encoded, places = self.read_batch(batch, docs[0].vocab)
        return encoded, batch, places

    def read_batch(self, batch: Batch, vocab: Vocab) -> tuple[EncodedText, ndarray]:
        visible = _VISIBLE(batch["ORTH"], lambda new: map(_is_visible, batch.texts("ORTH", new)))
        tokens = numpy.flatnonzero(visible)
        roots = batch.extension("root", tokens)
        keys, firsts, ids = distinct(_type_keys(batch, tokens, roots))

        def new_types(new: ndarray) -> Iterator[TokenType]:
            examples = firsts[new]
            places = tokens[examples]
            columns = [batch.texts(name, places) for name in ("ORTH", "NORM", "LEMMA", "POS", "MORPH")]
            for example, *values in zip(examples.tolist(), *columns, strict=True):
                yield _token_type(vocab, roots[example] or "", *values)

        spans = numpy.column_stack([batch["IDX"], batch["IDX"] + batch["LENGTH"]])
        encoded = EncodedText(
            types=self._types(keys, new_types).tolist(),
            ids=ids,
            starts=tokens.searchsorted(batch.starts),
            spans=spans.astype("int32")[tokens],
        )
        return encoded, tokens

    def __call__(self, docs: Sequence[Doc]) -> EncodedText:
        return self.read(docs)[0]


class _GrowingText:
    """An EncodedText that is built part by part. The tokens go to disk as they come."""

    def __init__(self) -> None:
        self.numbers: dict[TokenType, int] = {}
        self.ids = GrowingArray("int32")
        self.spans = GrowingArray("int32")
        self.lengths = [numpy.zeros(1, "int64")]
        # One object for equal strings, which each part has its own copies of.
        self.strings: dict[Any, Any] = {}

    def _number(self, word: TokenType) -> int:
        number = self.numbers.get(word)
        if number is None:
            number = self.numbers[TokenType._make(map(self.strings.setdefault, word, word))] = len(self.numbers)
        return number

    def extend(self, part: EncodedText) -> None:
        self.ids.extend(part.column(self._number, "int32"))
        self.spans.extend(part.spans)
        self.lengths.append(numpy.diff(part.starts))

    def read(self) -> EncodedText:
        starts = numpy.cumsum(numpy.concatenate(self.lengths))
        return EncodedText(list(self.numbers), self.ids.read(), starts, _narrowed(self.spans.read()).reshape(-1, 2))


def _narrowed(offsets: ndarray) -> ndarray:
    """In half the room, unless a sentence is very long."""
    narrow = GrowingArray("int16")
    with narrow.file:
        for stretch in stretches(len(offsets)):
            if offsets[stretch].max() > numpy.iinfo("int16").max:
                return offsets
            narrow.extend(offsets[stretch])
            release(offsets)
        return narrow.read()


def concatenate(shards: Iterable[Sequence[EncodedText]]) -> list[EncodedText]:
    """The two sides of a corpus from those of its shards."""
    source = _GrowingText()
    target = _GrowingText()
    for source_part, target_part in shards:
        source.extend(source_part)
        target.extend(target_part)
    return [source.read(), target.read()]
