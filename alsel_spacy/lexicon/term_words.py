"""A sentence as the words that terms are matched against, each with the names that a term may know it by.

A name is a token's key, or a spelling, which starts with "=". A hyphenated token is one word for each of its parts.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from ..bitext.encoding import EncodedText, TokenType
from ..ml.caching import LIMIT_OF_LARGE, Memo, cached_large
from ..morphology.analysis_features import feminine_lemma
from ..morphology.analyzer import analyze
from ..morphology.clitics import VERBAL
from ..morphology.english_irregular import IRREGULAR
from ..text.english import ACRONYMS_LIKE_WORDS, FUNCTION_WORDS, NAMES_LIKE_WORDS
from ..text.spelling import fold, has_arabic, normalize
from .prefixes import possible_stems

Names = frozenset[str]

HYPHENS = "-\u2010\u2011\u2012\u2013\u2212"
_PART_BOUNDARY = re.compile(rf"[{HYPHENS}]+|(?<=[^\W\d_])(?=\d)|(?<=\d)(?=[^\W\d_])")
_ARTICLES = ("a", "an", "the")
_POSSESSIVES = ("'s", "’s", "'", "’")
_QUOTES = frozenset('"«»“”')
_ARABIC_ENDING = re.compile("(?<=...)(ات|ان|ين|ون|ا)$")
# Buckwalter's category of the nouns that take every ending.
_PERSONS = "Nall"
# In a longer word, capitals are for emphasis.
_LONGEST_ACRONYM = 4
_NONE: Names = frozenset()
# One object for equal sets. The forms of a word have most of theirs in common.
_SHARED: Memo[Names, Names] = Memo(frozenset, LIMIT_OF_LARGE)


@dataclass(slots=True)
class Naming:
    """`spelt` is the word as written, and `lemmas` as analysed here. `guesses` are for a word that the analyser does
    not know, and `readings` are what a known one could be in another context.
    """

    text: str
    spelt: Names
    lemmas: Names = _NONE
    guesses: Names = _NONE
    readings: Names = _NONE
    names: Names = field(init=False)

    def __post_init__(self) -> None:
        self.names = _SHARED[self.spelt.union(self.lemmas, self.guesses, self.readings)]


@dataclass(slots=True)
class Word:
    """`position` is its token's. A term may pass over a word that `is_optional`, such as a possessive pronoun.

    `whole` names it with the letters that were cut from it as clitics, in case they were none.
    """

    position: int
    token: TokenType
    naming: Naming
    is_optional: bool = False
    joins_next: bool = False
    whole: Names = _NONE


_DASH = Naming("-", frozenset(["=-"]))


def parts_of(text: str) -> list[str]:
    if text.isalpha():
        return [text]
    return [part for part in _PART_BOUNDARY.split(text) if part]


def spelling_name(word: str) -> str:
    letters = normalize(word).replace("’", "'")
    return "=" + fold(letters.removeprefix("ال") if len(letters) > 3 else letters)


def lemma_name(lemma: str) -> str:
    return "=" + fold(lemma).replace("’", "'")


def _arabic_naming(text: str, lemmas: set[str]) -> Naming:
    guesses = set()
    for stem in possible_stems(text):
        guesses |= {fold(stem), spelling_name(stem)}
    analyses = analyze(text)
    if not analyses:
        guesses |= {_ARABIC_ENDING.sub("", name) for name in (spelling_name(text), *guesses)}
    own = [analysis for analysis in analyses if not analysis.prefix.spelling.strip("Al")]
    feminines = list(filter(feminine_lemma, own))
    if any(analysis.lemma.endswith("ة") for analysis in own):  # مكتبة is no form of مكتب, but مدرسة may be a teacher
        own = [analysis for analysis in own if analysis not in feminines or analysis.stem.category == _PERSONS]
    else:
        guesses |= {lemma_name(analysis.lemma) for analysis in feminines}
    readings = {lemma_name(analysis.lemma) for analysis in own}
    tiers = ([spelling_name(text)], lemmas, guesses, readings)
    return Naming(text, *[_SHARED[frozenset(names)] for names in tiers])


def _singulars(word: str) -> set[str]:
    if not word.endswith("s"):
        return set()
    return {word[:-1], re.sub("ies$", "y", word), re.sub("(?<=[sxzh])es$", "", word)}


def _bare_verbs(word: str) -> set[str]:
    stem = re.sub("(?<=...)(ed|ing)$", "", word)
    if stem == word:
        return set()
    return {stem, f"{stem}e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)}


class WordReader:
    """`everyday` are the language's common lemmas, which tell PIN from "pin" while PDF is "pdf"."""

    def __init__(self, lang: str, everyday: Container[str] = ()) -> None:
        self.lang = lang
        self._everyday = everyday
        self._namings = Memo(self._name_parts, LIMIT_OF_LARGE)

    def _is_everyday(self, word: str) -> bool:
        is_irregular = any(word in forms for forms in IRREGULAR.values())
        return word in FUNCTION_WORDS or word in self._everyday or is_irregular

    def acronym(self, text: str) -> str:
        """The text less any plural ending, if only its capitals tell it from an everyday word."""
        letters = text.removesuffix("s").replace(".", "")
        if not (letters.isupper() and 2 <= len(letters) <= _LONGEST_ACRONYM):
            return ""
        return letters if any(map(self._is_everyday, {letters.lower(), *_singulars(letters.lower())})) else ""

    def _english_naming(self, text: str, lemmas: set[str], token: TokenType) -> Naming:
        if acronym := self.acronym(text):
            emphasised = () if acronym in ACRONYMS_LIKE_WORDS else {text.lower(), *_singulars(text.lower())}
            return Naming(
                text, frozenset([f"={acronym}"]), frozenset([token.key]), frozenset(map(lemma_name, emphasised))
            )
        word = "and" if text == "&" else text.lower()
        spelt = {spelling_name(word)}
        if text in NAMES_LIKE_WORDS and token.pos not in VERBAL:
            spelt.add(f"={text}")
        readings = {forms[word] for forms in IRREGULAR.values() if word in forms}
        readings |= _singulars(word) | _bare_verbs(word)
        guesses = _bare_verbs(word) | _singulars(word) if token.pos == "VERB" else _singulars(word)
        if self._is_everyday(word) or self._is_everyday(token.lemma.lower()) or text.isupper():
            guesses = set()
        return Naming(
            text,
            frozenset(spelt),
            frozenset(lemmas),
            frozenset(map(lemma_name, guesses)),
            frozenset(map(lemma_name, readings)),
        )

    def _name_parts(self, token: TokenType) -> list[Naming]:
        texts = parts_of(token.text)
        lemmas = parts_of(token.lemma)
        keys = parts_of(token.key)
        if not len(texts) == len(lemmas) == len(keys):
            lemmas = texts
            keys = list(map(fold, texts))
        namings = []
        for text, lemma, key in zip(texts, lemmas, keys, strict=True):
            names = {key if self.lang != "ar" else fold(key), lemma_name(lemma)}
            if has_arabic(text):
                namings.append(_arabic_naming(text, names))
            elif self.lang in ("en", "ar"):
                namings.append(self._english_naming(text, names, token))
            else:  # there may be no lemmatizer, and a stem is the nearest thing
                namings.append(Naming(text, frozenset([spelling_name(text)]), frozenset([key, f"={key}"])))
        return namings

    def _is_optional(self, tokens: Sequence[TokenType], position: int, touches: bool) -> bool:
        token = tokens[position]
        if token.text in _QUOTES:
            return True
        if self.lang == "en" and token.text.lower() in _ARTICLES:  # but not in "vitamin A", or "the bank an account"
            return position == 0 or (token.text != "A" and tokens[position - 1].pos not in ("NOUN", "PROPN"))
        if self.lang == "en":
            return token.text in _POSSESSIVES
        return touches and token.pos == "PRON"

    def _token_words(self, tokens: Sequence[TokenType], touches: Sequence[bool]) -> list[Word]:
        """`touches` says of each token whether it starts where the one before ends."""
        words: list[Word] = []
        for position, token in enumerate(tokens):
            namings = self._namings[token]
            is_optional = self._is_optional(tokens, position, touches[position])
            for naming in namings:
                words.append(Word(position, token, naming, is_optional, naming is not namings[-1]))
            if not namings:  # a hyphen
                following = tokens[position + 1].text if position + 1 < len(tokens) else ""
                if words and touches[position] and touches[position + 1]:
                    words[-1].joins_next = True
                elif not following.isdigit():
                    words.append(Word(position, token, _DASH))
        return words

    def words(self, text: EncodedText, sentence: int) -> list[Word]:
        tokens = text.sentence(sentence)
        spans = text.spans[text.starts[sentence] : text.starts[sentence + 1]]
        touches = [False, *(spans[1:, 0] == spans[:-1, 1]).tolist(), False]
        words = self._token_words(tokens, touches)
        if words:
            words[-1].joins_next = False
        is_shouted = self.lang != "ar" and _is_shouted(tokens)
        for word in words:
            position = word.position
            if self.lang != "ar":
                if word.naming.text.isupper() and is_shouted:
                    word.whole = frozenset([spelling_name(word.token.text), lemma_name(word.token.lemma)])
            elif word.token.content and (touches[position] or touches[position + 1]):
                before = tokens[position - 1].text if touches[position] else ""
                has_pronoun = touches[position + 1] and tokens[position + 1].pos == "PRON"
                word.whole = _with_clitics(before, word.token.text, tokens[position + 1].text if has_pronoun else "")
        return words


def _is_shouted(tokens: Sequence[TokenType]) -> bool:
    words = [token.text for token in tokens if token.text.isalpha()]
    return len(words) > 1 and all(map(str.isupper, words))


@cached_large
def _with_clitics(before: str, stem: str, pronoun: str) -> Names:
    """بريان may be a name, though ريان is one too; and حسابي may be "my account" or "arithmetical"."""
    spellings = []
    if len(before) == 1 and before.isalpha():
        spellings.append(before + stem)
    if pronoun:
        spellings.append(re.sub("ة$", "ت", stem) + pronoun)
    return _SHARED[frozenset(map(spelling_name, spellings))]
