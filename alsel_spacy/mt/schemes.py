"""The tokenisation schemes of El Kholy and Habash (2010), as Ebrahim and others survey them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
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
# These join the words on their two sides into one.
_JOINERS = frozenset("-/")
# These belong to a word that they touch.
_SIGNS = frozenset("#@$€£&_*=~^")
# Words whose article is part of them, folded.
_NO_ARTICLE = frozenset(["الله", "اللهم", "الان"])
_NOMINAL_POS = frozenset(["NOUN", "PROPN", "ADJ", "NUM"])
_STEM_TAGS = frozenset(["NN", "VV", "AUX"])
_SPLITS_ENCLITICS = frozenset(["TB", "S2", "D3"])
_SPLITS_ARTICLE = frozenset(["S2", "D3"])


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
    tatweel = "ـ" if text.endswith("ـ") else ""
    return vowelled(text) + tatweel


def _written_together(tokens: Sequence[Token]) -> str:
    return "".join(map(_written, tokens))


def _free(token: Token) -> str:
    """The token as it is spelt with no clitics, which is its norm, with the diacritics that it has."""
    norm = token.norm_
    plain = normalize(token.text)
    if plain == norm:
        return _written(token)
    marks = [letter[1:] for letter in _LETTER.findall(_written(token))]
    if norm.endswith(plain):  # the norm restores letters at the start, as in ل+ البيت
        marks = [""] * (len(norm) - len(marks)) + marks
    return "".join(letter + mark for letter, mark in zip_longest(norm, marks[: len(norm)], fillvalue=""))


def _end(token: Token) -> int:
    return token.idx + len(token)


def _segment(tokens: Sequence[Token], text: str, head: Token) -> Segment:
    return Segment(
        text="_".join(text.split()),  # a ligature such as ﷺ stands for several words
        lemma="_".join(head.lemma_.split()),
        tag="+".join(token.tag_ for token in tokens),
        start=tokens[0].idx,
        end=_end(tokens[-1]),
    )


def _merged(segments: Sequence[Segment]) -> Segment:
    return Segment(
        text="".join(segment.text for segment in segments),
        lemma="+".join(segment.lemma for segment in segments),
        tag="+".join(segment.tag for segment in segments),
        start=segments[0].start,
        end=segments[-1].end,
    )


def _has_article(token: Token) -> bool:
    """Whether the ال that a token starts with is an article to split. In التزام it is not."""
    if token.pos_ not in _NOMINAL_POS or fold(token.norm_) in _NO_ARTICLE:
        return False
    nominal = [analysis for analysis in candidates(token.norm_) if "VV" not in analysis.tag]
    if not nominal:
        return len(token.norm_) > 4
    own = [analysis for analysis in nominal if normalize(analysis.lemma) == token.lemma_]
    return any("DET" in analysis.prefix.tags for analysis in own or nominal)


def _proclitics_split(tokens: Sequence[Token], stem: int, scheme: Scheme) -> int:
    """How many of the tokens before the stem the scheme splits from it."""
    if scheme == "D0":
        return 0
    if scheme == "D1":
        return max((n + 1 for n in range(stem) if tokens[n].tag_ == "CONJ"), default=0)
    return stem


def _split(tokens: Sequence[Token], stem: int, scheme: Scheme, restore: bool) -> list[Segment]:
    """The segments of one word. With `restore`, a stem with no clitic left on it is spelt as it is alone."""
    first = _proclitics_split(tokens, stem, scheme)
    end = stem + 1 if scheme in _SPLITS_ENCLITICS else len(tokens)
    before = [_segment([token], f"{_written(token)}+", token) for token in tokens[:first]]
    after = [_segment([token], f"+{_written(token)}", token) for token in tokens[end:]]
    kept = tokens[first:end]
    lost_all_clitics = len(kept) == 1 and len(tokens) > 1
    text = _free(tokens[stem]) if restore and lost_all_clitics else _written_together(kept)
    middle = _segment(kept, text, tokens[stem])
    if scheme == "S2" and before:
        before = [_merged(before)]
    if scheme in _SPLITS_ARTICLE and not after:
        article = _ARTICLE.match(middle.text)
        if article and _has_article(tokens[stem]):
            before.append(Segment(f"{article[0]}+", "ال", "DET", middle.start, middle.start))
            middle = middle._replace(text=middle.text[article.end() :])
    return [*before, middle, *after]


def _token_end(word: WrittenWord) -> int:
    return word.start + len(word.pieces)


def _touch(doc: Doc, left: WrittenWord, right: WrittenWord) -> bool:
    return right.start == _token_end(left) and not doc[right.start - 1].whitespace_


def _is_solid(word: WrittenWord) -> bool:
    return word.text in _SIGNS or any(map(str.isalnum, word.text))


def _extends(doc: Doc, run: list[WrittenWord], word: WrittenWord, following: WrittenWord | None) -> bool:
    """Whether a word belongs to the run that it touches."""
    if word.text in _JOINERS:
        return following is not None and _is_solid(following) and _touch(doc, word, following)
    after_latin = run[-1].text.isascii()
    if word.text == "+":  # after Arabic, it would read as a clitic's mark
        return after_latin
    if word.text == ";":  # which may end an entity
        return after_latin and any(earlier.text == "&" for earlier in run)
    return _is_solid(word)


def _runs(doc: Doc) -> Iterator[list[WrittenWord]]:
    """Written words, with any that a space would wrongly separate from them: كوفيد-19, 2020م, #وسم, C++."""
    words = written_words(doc)
    run: list[WrittenWord] = []
    for word, following in zip_longest(words, words[1:]):
        touches = bool(run) and _touch(doc, run[-1], word)
        continues = touches and _is_solid(run[0]) and _extends(doc, run, word, following)
        if run and not continues:
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _with_rest(segments: list[Segment], rest: Sequence[Token], scheme: Scheme) -> list[Segment]:
    """The segments of a run, from those of its first word."""
    if not rest:
        return segments
    *earlier, last = segments
    text = _written_together(rest)
    is_proclitic = last.tag in ("CONJ", "PREP") and fold(last.text) in PROCLITICS
    if is_proclitic and scheme not in ("D0", "D1", "LEM"):
        return [*earlier, last._replace(text=f"{last.text}+"), _segment(rest, text, rest[0])]
    return [*earlier, last._replace(text=last.text + text, end=_end(rest[-1]))]


def _stem(tokens: Sequence[Token], usual: int) -> int:
    """A dialect has clitics that do not look like any, so there the tags decide."""
    if len(tokens) == 1 or all(extensions.get(token, "msa") is None for token in tokens):
        return usual
    return next((n for n, token in enumerate(tokens) if token.tag_ in _STEM_TAGS), usual)


def _run_segments(doc: Doc, run: list[WrittenWord], scheme: Scheme) -> tuple[str, list[Segment]]:
    first = run[0]
    tokens = list(doc[first.start : _token_end(first)])
    rest = list(doc[_token_end(first) : _token_end(run[-1])])
    word = _written_together(tokens + rest)
    stem = _stem(tokens, first.stem)
    if scheme == "LEM":
        lemma = _segment(tokens, tokens[stem].lemma_ or word, tokens[stem])
        return word, _with_rest([lemma], rest, scheme)
    for restore in (True, False):
        segments = _with_rest(_split(tokens, stem, scheme, restore), rest, scheme)
        if joined([segment.text for segment in segments]) == word:
            return word, segments
    return word, [_segment(tokens + rest, word, tokens[stem])]


def word_segments(doc: Doc, scheme: Scheme, *, whole_runs: bool = True) -> Iterator[tuple[str, list[Segment]]]:
    """Each written word with its segments. A stem stays as written where the rules could not join it back.

    With `whole_runs`, words that touch, as in كوفيد-19, are one.
    """
    if scheme not in SCHEMES:
        raise InputError(f"'{scheme}' is not one of the schemes {', '.join(SCHEMES)}")
    runs = _runs(doc) if whole_runs else ([word] for word in written_words(doc))
    for run in runs:
        yield _run_segments(doc, run, scheme)


def segment(doc: Doc, scheme: Scheme = "TB", *, reduce: bool = False, factored: bool = False) -> str:
    """One line of segments with spaces between. `factored` writes each as form|lemma|tag, escaped for Moses."""
    texts = []
    for _, segments in word_segments(doc, scheme):
        for piece in segments:
            if reduce:
                piece = piece._replace(text=reduced(piece.text), lemma=reduced(piece.lemma))
            texts.append(piece.factored if factored else piece.text)
    return " ".join(texts)
