"""The tokenisation schemes of El Kholy and Habash (2010), as Ebrahim and others survey them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from spacy.tokens import Doc, Token

from ..morphology.analyzer import candidates
from ..morphology.clitics import PROCLITICS
from ..morphology.written_words import WrittenWord, written_words
from ..text.spelling import MARKS, fold, has_arabic, normalize, vowelled
from ..util import extensions
from ..util.errors import InputError
from . import moses
from .joining import joined

Scheme = Literal["D0", "D1", "D2", "TB", "S2", "D3", "LEM"]
SCHEMES: tuple[Scheme, ...] = get_args(Scheme)

_REDUCED = str.maketrans("أإآى", "اااي")
_MARK = re.compile(f"[{MARKS}]")
_LETTER = re.compile(f".[{MARKS}]*")
_ARTICLE = re.compile(f"ا[{MARKS}]*ل[{MARKS}]*")
_LINKS, _SIGNS = frozenset("-/"), frozenset("#@$€£&_*=~^")
_NO_ARTICLE = frozenset(["الله", "اللهم", "الان"])


class Segment(NamedTuple):
    """`text` has its + marks. `start` and `end` are the characters that it stands for."""

    text: str
    lemma: str
    tag: str
    start: int
    end: int

    @property
    def factored(self) -> str:
        return "|".join(moses.escape(factor) or "_" for factor in (self.text, self.lemma, self.tag))


def reduced(text: str) -> str:
    """Arabic with no diacritics, no hamza on alef, and ي for ى."""
    return _MARK.sub("", text).translate(_REDUCED)


def _written(token: Token) -> str:
    """In standard letters, with its diacritics and any last tatweel, as in هـ. Digits and other scripts stay."""
    text = token.text
    if not (token.is_alpha and has_arabic(text)) or unicodedata.normalize("NFC", text) == vowelled(text):
        return text
    return vowelled(text) + "ـ" * text.endswith("ـ")


def _free(token: Token) -> str:
    """The norm, with the diacritics that the token has."""
    letters, norm = _LETTER.findall(_written(token)), token.norm_
    if normalize(token.text) == norm:
        return _written(token)
    added = len(norm) - len(letters) if norm.endswith(normalize(token.text)) else 0
    marks = [""] * added + [letter[1:] for letter in letters] + [""] * len(norm)
    return "".join(map(str.__add__, norm, marks))


def _segment(tokens: Sequence[Token], text: str, head: Token) -> Segment:
    tag = "+".join(token.tag_ for token in tokens)
    # A ligature such as ﷺ stands for several words.
    text, lemma = ("_".join(x.split()) for x in (text, head.lemma_))
    return Segment(text, lemma, tag, tokens[0].idx, tokens[-1].idx + len(tokens[-1]))


def _has_article(token: Token) -> bool:
    """Not التزام, nor a word whose article is part of it."""
    if token.pos_ not in ("NOUN", "PROPN", "ADJ", "NUM") or fold(token.norm_) in _NO_ARTICLE:
        return False
    found = [a for a in candidates(token.norm_) if "VV" not in a.tag]
    own = [a for a in found if normalize(a.lemma) == token.lemma_] or found
    return any("DET" in a.prefix.tags for a in own) if own else len(token.norm_) > 4


def _split(tokens: Sequence[Token], stem: int, scheme: Scheme, restore: bool) -> list[Segment]:
    conjunction = max((n + 1 for n in range(stem) if tokens[n].tag_ == "CONJ"), default=0)
    first = {"D0": 0, "D1": conjunction}.get(scheme, stem)
    last = stem + 1 if scheme in ("TB", "S2", "D3") else len(tokens)
    before = [_segment([token], f"{_written(token)}+", token) for token in tokens[:first]]
    after = [_segment([token], f"+{_written(token)}", token) for token in tokens[last:]]
    # A stem is spelt as it is alone only where nothing is left on it.
    alone = restore and last - first == 1 and len(tokens) > 1
    text = _free(tokens[stem]) if alone else "".join(map(_written, tokens[first:last]))
    middle = _segment(tokens[first:last], text, tokens[stem])
    if scheme == "S2" and before:
        lemma, tag = "+".join(x.lemma for x in before), "+".join(x.tag for x in before)
        before = [Segment("".join(x.text for x in before), lemma, tag, before[0].start, before[-1].end)]
    if scheme in ("S2", "D3") and not after and (article := _ARTICLE.match(middle.text)) and _has_article(tokens[stem]):
        before.append(Segment(f"{article[0]}+", "ال", "DET", middle.start, middle.start))
        middle = middle._replace(text=middle.text[article.end() :])
    return [*before, middle, *after]


def _runs(doc: Doc) -> Iterator[list[WrittenWord]]:
    """Written words, with any that a space would wrongly part from them: كوفيد-19, 2020م, #وسم, C++."""
    words, run = written_words(doc), list[WrittenWord]()

    def touches(n: int) -> bool:
        left, right = words[n - 1], words[n]
        return right.start == left.start + len(left.pieces) and not doc[right.start - 1].whitespace_

    solid = [word.text in _SIGNS or any(map(str.isalnum, word.text)) for word in words] + [False]
    for n, word in enumerate(words):
        # After Arabic, a + would read as a clitic's mark. A semicolon may end an entity.
        if (
            run
            and run[-1].text.isascii()
            and solid[n - 1]
            and (word.text == "+" or (word.text == ";" and "&" in (x.text for x in run)))
        ):
            solid[n] = touches(n)
        if word.text in _LINKS and run and solid[n - 1] and solid[n + 1] and touches(n) and touches(n + 1):
            solid[n] = True
        if run and not (solid[n - 1] and solid[n] and touches(n)):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _with_rest(segments: list[Segment], rest: Sequence[Token], scheme: Scheme) -> list[Segment]:
    """The segments of a run, from those of its first word."""
    if not rest:
        return segments
    last, text = segments[-1], "".join(map(_written, rest))
    if scheme not in ("D0", "D1") and last.tag in ("CONJ", "PREP") and fold(last.text) in PROCLITICS:
        return [*segments[:-1], last._replace(text=f"{last.text}+"), _segment(rest, text, rest[0])]
    return [*segments[:-1], last._replace(text=last.text + text, end=rest[-1].idx + len(rest[-1]))]


def _stem(tokens: Sequence[Token], usual: int) -> int:
    """A dialect has clitics that do not look like any, so there the tags decide."""
    if len(tokens) == 1 or all(extensions.get(token, "msa") is None for token in tokens):
        return usual
    return next((n for n, token in enumerate(tokens) if token.tag_ in ("NN", "VV", "AUX")), usual)


def word_segments(doc: Doc, scheme: Scheme) -> Iterator[tuple[str, list[Segment]]]:
    """Each written word with its segments. A stem stays as written where the rules could not join it back."""
    if scheme not in SCHEMES:
        raise InputError(f"'{scheme}' is not one of the schemes {', '.join(SCHEMES)}")
    for run in _runs(doc):
        (start, _, pieces, stem), end = run[0], run[-1].start + len(run[-1].pieces)
        tokens, rest = list(doc[start : start + len(pieces)]), list(doc[start + len(pieces) : end])
        word, stem = "".join(map(_written, tokens + rest)), _stem(tokens, stem)
        if scheme == "LEM":
            yield word, _with_rest([_segment(tokens, tokens[stem].lemma_ or word, tokens[stem])], rest, "D0")
            continue
        attempts = (_with_rest(_split(tokens, stem, scheme, restore), rest, scheme) for restore in (True, False))
        found = next((found for found in attempts if joined([segment.text for segment in found]) == word), None)
        yield word, found or [_segment(tokens + rest, word, tokens[stem])]


def segment(doc: Doc, scheme: Scheme = "TB", *, reduce: bool = False, factored: bool = False) -> str:
    """One line of segments parted by spaces. `factored` writes each as form|lemma|tag, escaped for Moses."""
    segments = (segment for _, found in word_segments(doc, scheme) for segment in found)
    if reduce:
        segments = (s._replace(text=reduced(s.text), lemma=reduced(s.lemma)) for s in segments)
    return " ".join(s.factored if factored else s.text for s in segments)
