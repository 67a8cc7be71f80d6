"""The general lexicon's knowledge, as it stands behind a learned model. `corpus/general/build.py` writes it."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy
import srsly
from numpy import ndarray

from ..alignment.hints import Hints
from ..bitext.encoding import EncodedText, TokenType
from ..lexicon.term_index import TermIndex
from ..util.shipped import FOLDER
from ..util.state import State
from .features import FeatureExtractor, PreparedText
from .ranking_kernels import ABSENT
from .selector import Selector
from .set_phrases import SetPhrases
from .speller import Speller

# What a learned model keeps a copy of, and what only the general lexicon itself needs.
KNOWLEDGE = "knowledge.msgpack"
DICTIONARY = "dictionary.msgpack"
DIRECTIONS = ("ar-en", "en-ar")
# A less likely candidate is not passed on.
_NEGLIGIBLE = 0.005
# Alone it meets text that is unlike its corpora, where its ranker is too sure. See `Selector.doubt`.
_DOUBT_ALONE = 0.12


def folder_of(languages: Sequence[str]) -> Path:
    return FOLDER / "general" / "-".join(languages)


@cache
def _shipped(folder: Path) -> bytes:
    return (folder / KNOWLEDGE).read_bytes()


def shipped_knowledge(languages: Sequence[str]) -> bytes:
    """Nothing for any other pair of languages than Arabic and English."""
    return _shipped(folder_of(languages)) if "-".join(languages) in DIRECTIONS else b""


def shipped_model(languages: Sequence[str]) -> State:
    """The state of the general lexicon's own model, which has no other behind it."""
    knowledge = srsly.msgpack_loads(shipped_knowledge(languages))
    own_parts = ("hints", "selector", "words", "spellings", "terms", "set_phrases", "transliterator")
    state = {name: knowledge[name] for name in own_parts}
    state["selector"]["doubt"] = _DOUBT_ALONE
    return state | srsly.read_msgpack(folder_of(languages) / DICTIONARY) | {"languages": languages, "general": b""}


def sentence_hashes(source: EncodedText) -> ndarray:
    hashes = source.column(lambda token: zlib.crc32(token.key.encode()), "uint32")
    sentences = (hashes[first:end].tobytes() for first, end in pairwise(source.starts.tolist()))
    return numpy.fromiter(map(zlib.crc32, sentences), "uint32", len(source))


class General:
    def __init__(self, state: State, *, context: bool = True, glosses: bool = True) -> None:
        self._state = state
        self.hints = Hints(**state["hints"])
        if not glosses:
            self.hints = self.hints.without_glosses()
        self._selector = Selector.from_state(state["selector"], self.hints, None, context=context, backoff=True)
        self._speller = Speller(self._selector.extractor, state["words"], state["spellings"])

    @classmethod
    def unpack(cls, knowledge: bytes, *, context: bool, glosses: bool) -> "General":
        return cls(srsly.msgpack_loads(knowledge), context=context, glosses=glosses)

    @property
    def vocabulary(self) -> list[str]:
        return self._selector.extractor.vocabulary

    def added_to(self, hints: Hints) -> Hints:
        """A learned model's hints, with what its aligner may take from here."""
        return replace(hints, listed=self.hints.listed, priors=self._state["priors"])

    @property
    def first_ranker(self) -> State:
        """A ranker that has learned, on other corpora, how far to trust this knowledge."""
        return self._state["first_ranker"]

    @cached_property
    def terms(self) -> TermIndex:
        return TermIndex(self._state["terms"])

    @property
    def set_phrases(self) -> SetPhrases:
        return SetPhrases(self._state["set_phrases"])

    @property
    def known_terms(self) -> State:
        """As `KnownTerms` takes them."""
        return self._state["known_terms"]

    @property
    def transliterator(self) -> State:
        return self._state["transliterator"]

    def is_new(self, source: EncodedText) -> ndarray:
        """Which sentences it has not learned from."""
        return ~numpy.isin(sentence_hashes(source), self._state["sentences"])

    @property
    def extractor(self) -> FeatureExtractor:
        return self._selector.extractor

    def candidates(self, prepared: PreparedText, tokens: ndarray) -> tuple[ndarray, ndarray]:
        _, targets, _, probabilities = self._selector.rank(prepared, tokens)
        is_passed_on = (targets < len(self.vocabulary)) & (probabilities > _NEGLIGIBLE)
        return numpy.where(is_passed_on, targets, ABSENT), probabilities

    def spell(self, token_type: TokenType, key: str) -> str:
        return self._speller.unlinked(token_type, key)
