"""The Arabic tokeniser."""

from collections.abc import Callable

from spacy.attrs import IS_ALPHA, IS_STOP, NORM
from spacy.lang.ar.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..component import set_columns
from ..state import Stateful
from .spelling import normalize
from .words import split_words


def _norm(text: str) -> str:
    return normalize(text) or text


def _is_alpha(text: str) -> bool:
    return normalize(text).isalpha()


def _is_stop(text: str) -> bool:
    return normalize(text) in STOP_WORDS


class Tokenizer(Stateful):
    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        # spaCy's own getters take no word with a diacritic for a word.
        vocab.lex_attr_getters.update({NORM: _norm, IS_ALPHA: _is_alpha, IS_STOP: _is_stop})  # type: ignore[attr-defined]

    def pieces(self, text: str) -> tuple[list[str], list[bool], list[str]]:
        """The tokens' texts, whether a space follows each, and their norms."""
        words, spaces = split_words(text)
        return words, spaces, [_norm(word) for word in words]

    def __call__(self, text: str) -> Doc:
        words, spaces, norms = self.pieces(text)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        return set_columns(doc, NORM=list(map(self.vocab.strings.add, norms)))


@registry.tokenizers("alsel.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)
