"""The Arabic tokeniser, which leaves clitics on their words. The other tokenisers build on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from spacy.attrs import IS_ALPHA, IS_STOP, LIKE_NUM, NORM
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import registry
from spacy.vocab import Vocab

from ..ml.batch import Batch
from ..morphology.user_words import UserLexicon, UserWord, unsplit
from ..morphology.written_words import SPLIT
from ..text.cuts import Cut, Known, Tokens, tokens_of, uncut
from ..text.forms import norm_of, set_form
from ..text.lexical_attributes import is_alpha, is_stop, like_num
from ..text.special_cases import SpecialCases
from ..text.token_batch import batch_of_tokens
from ..text.words import split_words
from ..util import extensions
from ..util.state import State, Stateful
from .component import SET_BY_TOKENIZER

_BATCH_SIZE = 1000
# A batch of long texts ends here, or its vectors would take much memory.
_BATCH_CHARACTERS = 100_000


def _batches(texts: Iterable[str], size: int) -> Iterator[list[str]]:
    batch = []
    characters = 0
    for text in texts:
        batch.append(text)
        characters += len(text)
        if len(batch) >= size or characters >= _BATCH_CHARACTERS:
            yield batch
            batch = []
            characters = 0
    if batch:
        yield batch


def _use_lexical_attributes(vocab: Vocab) -> None:
    """Each Vocab has its own getters, so other Arabic pipelines keep spaCy's."""
    flags = {IS_ALPHA: is_alpha, IS_STOP: is_stop, LIKE_NUM: like_num}
    getters = vocab.lex_attr_getters  # type: ignore[attr-defined]
    # Flags that the user has set since an earlier tokeniser took this Vocab must stay.
    new_flags = {flag: getter for flag, getter in flags.items() if getters.get(flag) is not getter}
    getters.update({NORM: norm_of, **flags})
    for lexeme in vocab:
        if lexeme.norm_ != norm_of(lexeme.text):
            lexeme.norm_ = norm_of(lexeme.text)
        for flag, getter in new_flags.items():
            lexeme.set_flag(flag, getter(lexeme.text))


def _annotate(token: Token, known: Known) -> None:
    if known.form:
        set_form(token, known.form)
    if known.norm:
        token.norm_ = known.norm
    if known.pos or known.lemma:
        extensions.put(token, SET_BY_TOKENIZER, True)
    if known.pos:
        token.pos_ = known.pos
    if known.tag:
        token.tag_ = known.tag
    if known.morph:
        token.set_morph(known.morph)  # type: ignore[attr-defined]
    if known.lemma:
        token.lemma_ = known.lemma
    if known.root:
        extensions.put(token, "root", known.root)
    if known.msa is not None:
        extensions.put(token, "msa", known.msa)


class Tokenizer(Stateful):
    # The custom attributes that it sets.
    extensions: tuple[str, ...] = ()
    split_clitics = False
    # Whether `usual_cuts` has anything to say of words that it does not split.
    has_own_cuts = False

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self.special_cases = SpecialCases()
        self.user_lexicon = UserLexicon()
        extensions.register(*self.extensions)
        _use_lexical_attributes(vocab)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        extensions.register(*self.extensions)

    def __call__(self, text: str) -> Doc:
        (tokens,) = self._tokens([text])
        return self._doc(tokens)

    def pipe(self, texts: Iterable[str], batch_size: int | None = None) -> Iterator[Doc]:
        """The same Docs as one call for each text would give, but sooner."""
        if type(self).__call__ is not Tokenizer.__call__:  # a user's subclass
            return map(self, texts)
        return map(self._doc, self._tokens_in_batches(texts, batch_size or _BATCH_SIZE))

    def batch(self, texts: Sequence[str]) -> Batch:
        """What the texts' Docs would hold, with no Docs."""
        batch = batch_of_tokens(self.vocab, list(self._tokens_in_batches(texts, len(texts))))
        for user_data in batch.user_data:
            user_data[SPLIT] = self.split_clitics
        return batch

    def _doc(self, tokens: Tokens) -> Doc:
        doc = Doc(self.vocab, tokens.texts, tokens.spaces)
        for i, known in tokens.known:
            _annotate(doc[i], known)
        if self.split_clitics:
            doc.user_data[SPLIT] = True
        return doc

    def _tokens_in_batches(self, texts: Iterable[str], batch_size: int) -> Iterator[Tokens]:
        return chain.from_iterable(map(self._tokens, _batches(texts, batch_size)))

    def _tokens(self, texts: Sequence[str]) -> list[Tokens]:
        """Each step is done for all the texts before the next, so that its tables stay in the processor's cache."""
        words, spaces = zip(*map(self._words, texts), strict=True)
        if not (self.has_own_cuts or self.split_clitics or self._is_taught):
            return [Tokens(own_words, own_spaces, []) for own_words, own_spaces in zip(words, spaces, strict=True)]
        return list(map(tokens_of, self._cuts(words), spaces))

    def explain(self, text: str) -> list[tuple[str, str]]:
        """The name of the rule that made each token, and the token's text. White space is left out, as in spaCy."""
        words, _ = self._words(text)
        explained: list[tuple[str, str]] = []
        (cuts,) = self._cuts([words])
        for cut in cuts:
            explained += zip(cut.rules, cut.pieces, strict=True)
        return [(rule, piece) for rule, piece in explained if not piece.isspace()]

    def add_special_case(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        """Always tokenise `string` as `substrings`: a dict for each token, with its ORTH and perhaps its NORM."""
        self.special_cases.add(string, substrings)

    def add_words(self, entries: Iterable[UserWord]) -> None:
        self.user_lexicon = UserLexicon([*self.user_lexicon.entries, *entries])
        if any(entry.root for entry in self.user_lexicon.entries) and "token._.root" not in self.extensions:
            self.extensions += ("token._.root",)
            extensions.register("token._.root")

    def usual_cuts(self, texts: Sequence[list[str]]) -> list[list[Cut]]:
        """How each word of each text is cut where the user has not said otherwise."""
        return [list(map(uncut, words)) for words in texts]

    def listed_cut(self, word: str) -> Cut | None:
        """How a word is cut if it is one of the user's."""
        listed = self.user_lexicon.cuts[word]
        if listed and not self.split_clitics:
            return unsplit(listed)
        return listed

    @property
    def _is_taught(self) -> bool:
        return bool(self.special_cases.rules or self.user_lexicon.entries)

    def _words(self, text: str) -> tuple[list[str], list[bool]]:
        words, spaces = split_words(text)
        if self.special_cases.rules:
            return self.special_cases.join(words, spaces)
        return words, spaces

    def _cuts(self, texts: Sequence[list[str]]) -> list[list[Cut]]:
        usual = self.usual_cuts(texts)
        return list(map(self._as_taught, texts, usual)) if self._is_taught else usual

    def _as_taught(self, words: list[str], usual: list[Cut]) -> list[Cut]:
        return [self._taught_cut(word) or cut for word, cut in zip(words, usual, strict=True)]

    def _taught_cut(self, word: str) -> Cut | None:
        if word in self.special_cases.rules:
            return self.special_cases.cut(word)
        return self.listed_cut(word) if self.user_lexicon.entries else None

    def state(self) -> State:
        if not self._is_taught:
            return {}
        words = [entry._asdict() for entry in self.user_lexicon.entries]
        return {"special_cases": self.special_cases.rules, "words": words}

    def restore(self, state: State) -> None:
        self.special_cases = SpecialCases()
        for text, tokens in state.get("special_cases", {}).items():
            self.add_special_case(text, tokens)
        self.user_lexicon = UserLexicon()
        self.add_words(UserWord(**entry) for entry in state.get("words", ()))


@registry.tokenizers("alsel.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)
