"""The Arabic tokeniser."""

from collections.abc import Callable
from typing import Any

from spacy.attrs import IS_ALPHA, IS_STOP, NORM
from spacy.lang.ar.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..text.forms import _norm, set_form
from ..text.spelling import normalize
from ..text.words import Pieces, split_words
from ..util import extensions
from ..util.state import Stateful


def _is_alpha(text: str) -> bool:
    return normalize(text).isalpha()


def _is_stop(text: str) -> bool:
    return normalize(text) in STOP_WORDS


class Tokenizer(Stateful):
    # The custom attributes that it sets.
    extensions: tuple[str, ...] = ()

    def __init__(self, vocab: Vocab) -> None:
        extensions.register(*self.extensions)
        self.vocab = vocab
        # spaCy's own getters take no word with a diacritic for a word.
        vocab.lex_attr_getters.update({NORM: _norm, IS_ALPHA: _is_alpha, IS_STOP: _is_stop})  # type: ignore[attr-defined]
        for lexeme in vocab:
            if lexeme.norm_ != _norm(lexeme.text):
                lexeme.norm_ = _norm(lexeme.text)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        extensions.register(*self.extensions)

    def pieces(self, text: str) -> Pieces:
        return *split_words(text), []

    def __call__(self, text: str) -> Doc:
        return self.doc_of(self.pieces(text))

    def doc_of(self, pieces: Pieces) -> Doc:
        words, spaces, forms = pieces
        doc = Doc(self.vocab, words, spaces)
        for i, form in forms:
            set_form(doc[i], form)
        return doc


@registry.tokenizers("alsel.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)
