"""The forms in which a dictionary lists the words and phrases of one side of a corpus."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise

from ..bitext.encoding import EncodedText, TokenType
from ..morphology.verbal_nouns import verb_of
from ..text.spelling import fold, normalize
from ..util.counting import mode
from . import arabic_citation

_ARTICLE = "ال"
_SEPARATORS = str.maketrans("", "", " .-\u2010\u2011\u2013")
# A word with a capital is a common one if the corpus has it without one this share as often.
_MIN_LOWER_CASE_SHARE = 0.1
# A segment of at most so many words, all with capitals, is a heading.
_LONGEST_HEADING = 5
_QUANTITIES = frozenset("few many several multiple numerous various hundred thousand million billion dozen".split())
_REGULAR_PLURAL = re.compile("(?<!se)s$")
_PARTICIPLE = re.compile(".{2,}(ed|ing|en)")


def variant_key(text: str) -> str:
    """The same for spellings that differ in case, hamza, articles, hyphens, full stops or spaces."""
    return "".join([fold(word).removeprefix(_ARTICLE) for word in text.lower().split()]).translate(_SEPARATORS)


def _gerund(verb: str) -> str:
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb):
        return f"{verb}{verb[-1]}ing"
    return re.sub("(?<=[^eio])e$", "", verb) + "ing"


def _is_heading(sentence: str) -> bool:
    words = sentence.split()
    return len(words) <= _LONGEST_HEADING and not any(word.islower() and len(word) > 3 for word in words)


class Citer:
    """`known` are lemmas that need not be words of the corpus to be trusted."""

    def __init__(self, text: EncodedText, lang: str, known: Container[str] = ()) -> None:
        self.text = text
        self.lang = lang
        self._counts: Counter[str] = Counter()
        for token, count in zip(text.types, text.counts().tolist(), strict=True):
            self._counts[token.text] += count
        self._attested = {word.lower() for word in self._counts}
        self._attested.update(token.lemma.lower() for token in text.types if token.lemma.lower() in known)

    def _is_common(self, word: str) -> bool:
        return word.istitle() and self._counts[word.lower()] > _MIN_LOWER_CASE_SHARE * self._counts[word]

    def word(self, token: TokenType) -> str:
        """A lemma that is not attested may be a mistake, so the word stands for it."""
        if self.lang == "ar" or " " in token.key:
            return token.lemma
        is_trusted = token.lemma.lower() in self._attested or (
            token.pos == "NOUN" and _REGULAR_PLURAL.search(token.text) is not None
        )
        cited = token.lemma if is_trusted else token.text
        return cited.lower() if self.lang == "en" and self._is_common(cited) else cited

    def in_class(self, tokens: Sequence[TokenType], pos: str) -> str:
        """For forms of one word that translate a word with this part of speech: a verb for a verb, and no other."""
        token = tokens[0]
        if " " in token.key:
            return token.text
        if pos == "ADV" and self.lang == "ar":
            return mode([token.text if token.text == token.lemma + "ا" else token.lemma for token in tokens])
        if suitable := [token for token in tokens if (token.pos == "VERB") == (pos == "VERB")]:
            return mode(list(map(self.word, suitable)))
        if self.lang == "ar" and pos == "VERB" and token.pos == "NOUN":
            return verb_of(token.lemma) or token.lemma
        if self.lang == "en" and pos in ("NOUN", "ADJ"):
            participles = [token.text.lower() for token in tokens if _PARTICIPLE.fullmatch(token.text)]
            if pos == "ADJ" and participles:
                return mode(participles)
            gerund = _gerund(token.lemma.lower())
            return gerund if pos == "NOUN" and gerund in self._attested else self.word(token)
        return mode(list(map(self.word, tokens)))

    def _head(self, tokens: Sequence[TokenType]) -> int:
        if self.lang == "ar":
            return 0
        return next((n for n, token in enumerate(tokens[1:]) if token.pos == "ADP"), len(tokens) - 1)

    def is_plural(self, tokens: Sequence[TokenType]) -> bool:
        head = tokens[self._head(tokens)]
        return head.pos != "VERB" and ("Plur" in head.grammar or "Dual" in head.grammar)

    def can_be_singular(self, tokens: Sequence[TokenType]) -> bool:
        if len(tokens) == 1:
            return True
        if self.lang == "ar":
            return arabic_citation.can_be_singular(tokens)
        is_counted = any(token.pos == "NUM" or token.lemma.lower() in _QUANTITIES for token in tokens)
        return self.lang == "en" and tokens[self._head(tokens)].pos == "NOUN" and not is_counted

    def has_singular(self, tokens: Sequence[TokenType]) -> bool:
        """Whether the corpus has the head in the singular, as it has no singular of معدات or "goods"."""
        lemma = tokens[self._head(tokens)].lemma
        return bool(self._counts[lemma] or self._counts[_ARTICLE + lemma])

    def is_name(self, sentence: str, tokens: Sequence[TokenType]) -> bool:
        """Whether a phrase in Latin letters is a name. Its Arabic translation then keeps its articles."""
        words = [token for token in tokens if token.content]
        if self.lang == "ar" or not words or not all(token.text[0].isupper() for token in words):
            return False
        return any(token.pos == "PROPN" for token in words) and not self._has_capitals_by_place(sentence, tokens)

    def _has_capitals_by_place(self, sentence: str, tokens: Sequence[TokenType]) -> bool:
        capitalised = [token.text for token in tokens if token.text.istitle()]
        if len(capitalised) == 1 and sentence.startswith(capitalised[0]):
            return self._is_common(capitalised[0])
        return _is_heading(sentence) and all(map(self._is_common, capitalised))

    def _latin_words(self, sentence: str, tokens: Sequence[TokenType], *, singular: bool, is_verb: bool) -> list[str]:
        words = [token.text for token in tokens]
        if singular:
            words[self._head(tokens)] = self.word(tokens[self._head(tokens)])
        has_particle = len(tokens) == 2 and tokens[1].pos in ("ADP", "ADV")
        if tokens[0].pos == "VERB" and (is_verb or has_particle):
            words[0] = tokens[0].lemma
        has_name = any(token.pos == "PROPN" for token in tokens)
        if self.lang == "en" and self._has_capitals_by_place(sentence, tokens):
            return [word.lower() if word.istitle() else word for word in words]
        if has_name:
            return words
        pairs = zip(words, tokens, strict=True)
        return [word.lower() if word.istitle() and token.lemma.islower() else word for word, token in pairs]

    def phrase(
        self,
        sentence: str,
        first: int,
        last: int,
        *,
        is_name: bool = False,
        singular: bool = False,
        is_verb: bool = False,
    ) -> str:
        """For the tokens from `first` to `last`, which are in `sentence`."""
        tokens = self.text.types_of(first, last + 1)
        spans = self.text.spans[first : last + 1].tolist()
        if len(tokens) == 1:
            return self.word(tokens[0])
        singular = singular and self.is_plural(tokens)
        if self.lang == "ar":
            written = [sentence[start:end] for start, end in spans]
            words = [word if word.isascii() else normalize(word) for word in written]
            if tokens[-1].text.endswith("ة"):  # written ت before a pronoun, which is not in the phrase
                words[-1] = re.sub("ت$", "ة", words[-1])
            words = arabic_citation.cited_words(words, tokens, is_name=is_name, singular=singular)
        else:
            words = self._latin_words(sentence, tokens, singular=singular, is_verb=is_verb)
        gaps = ["", *(" " * (end < start) for (_, end), (start, _) in pairwise(spans))]
        return "".join(map(str.__add__, gaps, words))
