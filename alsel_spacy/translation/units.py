"""What the decoder counts as words: Arabic's segments, and any other language's tokens."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..bitext.encoding import CONTENT_POS
from ..bitext.plain_text import STAND_IN
from ..ml.caching import cached
from ..mt.schemes import Scheme, Segment, word_segments
from ..text.english import FUNCTION_WORDS
from ..text.spelling import has_arabic, is_blank, normalize, vowelled

NUMBER = "<number>"
CODE = "<code>"
OPENING_QUOTE = "“"
CLOSING_QUOTE = "”"
# A translation copies these from its source, so phrases hold only their keys.
PASSED = frozenset([NUMBER, CODE, OPENING_QUOTE, CLOSING_QUOTE, *"()[]"])
COMMAS = frozenset(",،")
PAUSES = frozenset(".,:;!?،؛؟")
SENTENCE_ENDS = frozenset(".!?؟")

_NUMBER = re.compile(r"\d+(?:[.,:/]\d+)*")
# COVID-19 and 5th have a number of their own. H1N1 does not.
_PIECE = re.compile(rf"{_NUMBER.pattern}(?=[a-z]*(?:-|$))|[^-]+|-")
_WORD_OR_QUOTE = re.compile(r'[^\s"]+|"')
_CONTRACTION = re.compile(r"n?['’]\w+")
_AFFIXES = re.compile(r"^ال(?=...)|(?:ة|ات|ون|ين|ا|(?<=[^su])s|ed|ing)$")
_VERB_AFFIXES = re.compile(r"^[يت](?=..)|(?:ت|ون|وا|(?<=[^su])s|ed|ing)$")
# What a translation has to show, so that words which differ in it cannot share theirs.
_MEANINGFUL = {"NOUN": re.compile("Number=Plur"), "VERB": re.compile("Aspect=Perf|Tense=Past|Voice=Pass")}
_BEFORE_OPENING_QUOTE = frozenset(["و", "و+", "ل", "ل+", "ب", "ب+", "(", "[", ":"])
_QUOTES = {"«": OPENING_QUOTE, "»": CLOSING_QUOTE, "„": OPENING_QUOTE}
_REDUCED = str.maketrans("أإآى’", "اااي'")
# A heading in title case has at least this many capitals.
_CAPITALS_OF_A_TITLE = 3


class Form(NamedTuple):
    """`text` has any + marks. `key` is what its spellings have in common, and the language model's word.

    Only a content word has a `pos`. A word that is `in_term` has been given its article if it needs one.
    """

    text: str
    key: str
    lemma: str
    joins_left: bool = False
    joins_right: bool = False
    pos: str = ""
    is_feminine: bool = False
    in_term: bool = False

    @property
    def has_article(self) -> bool:
        """Split or not. التهاب has none."""
        return self.key == "ال+" or (self.key.startswith("ال") and not self.lemma.startswith("ال"))

    @property
    def ends_word(self) -> bool:
        return not (self.joins_right or (self.key.endswith("+") and has_arabic(self.key)))

    @property
    def starts_word(self) -> bool:
        is_joined = self.joins_left and self.key not in PAUSES
        return not (is_joined or (self.key.startswith("+") and has_arabic(self.key)))

    @property
    def word_class(self) -> str:
        """The class model's word: a function word itself, or a part of speech with the affixes that agree."""
        if not self.pos:
            return self.key
        affixes = _VERB_AFFIXES if self.pos == "VERB" else _AFFIXES
        found = [f"{affix[0]}-" if affix.start() == 0 else affix[0] for affix in affixes.finditer(self.key)]
        if self.is_feminine and not self.key.endswith(("ة", "ات")):
            found.append("ة")
        return "_".join([self.pos, *found])


class Unit(NamedTuple):
    """`start` and `end` are its characters. An article that was split from a word has none.

    Phrases whose units have the same `family` share their translations. `clitics` are those that were not split off.
    """

    form: Form
    start: int
    end: int
    pos: str
    family: str
    grammar: str = ""
    clitics: tuple[str, ...] = ()

    @property
    def is_content(self) -> bool:
        return bool(self.form.pos)

    @property
    def is_split_article(self) -> bool:
        return self.start == self.end


@cached
def key_of(text: str) -> str:
    if text == STAND_IN:
        return CODE
    key = normalize(text).translate(_REDUCED) or text
    return NUMBER if _NUMBER.fullmatch(key) else _QUOTES.get(key, key)


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _unit(text: str, start: int, end: int, token: Token, tag: str = "") -> Unit:
    key = key_of(text)
    is_word = has_letters(text)
    is_content = is_word and token.pos_ in CONTENT_POS
    if token.lang_ == "en":
        is_acronym = token.pos_ == "PROPN" and len(text) > 1 and text.isupper()
        is_content = is_acronym or (is_word and key not in FUNCTION_WORDS and not _CONTRACTION.fullmatch(text))
    has_lemma = is_content and token.lemma_ and not any(map(str.isdigit, token.text))
    lemma = key_of(token.lemma_) if has_lemma else key
    meaningful = _MEANINGFUL.get(token.pos_)
    features = meaningful.findall(str(token.morph)) if meaningful else []
    family = " ".join([lemma, tag, *features]) if is_content else key.removesuffix("+")
    pos = token.pos_ if is_word or key == NUMBER else "PUNCT"
    is_feminine = pos == "NOUN" and "Gender=Fem" in str(token.morph)
    form = Form(text, key, lemma, pos=pos if is_content else "", is_feminine=is_feminine)
    return Unit(form, start, end, pos, family, str(token.morph) if is_content else "")


def _token_units(token: Token) -> Iterator[Unit]:
    has_digit = any(map(str.isdigit, token.text))
    for piece in (_PIECE if has_digit else _WORD_OR_QUOTE).finditer(token.text):
        yield _unit(piece[0], token.idx + piece.start(), token.idx + piece.end(), token)


def _segment_units(segment: Segment, tokens: Sequence[Token]) -> Iterator[Unit]:
    head = next((token for token in tokens if token.lemma_ == segment.lemma), tokens[0])
    if segment.start == segment.end:
        yield Unit(Form("ال+", "ال+", "ال+"), segment.start, segment.end, f"DET {head.pos_}", "ال")
    elif len(tokens) == 1 and not has_arabic(segment.text):
        yield from _token_units(head)
    else:
        unit = _unit(segment.text.replace("_", " "), segment.start, segment.end, head, segment.tag)
        marked = [f"{token.norm_}+" if token.i < head.i else f"+{token.norm_}" for token in tokens if token != head]
        yield unit._replace(clitics=tuple(map(key_of, marked)))


def _arabic_units(doc: Doc, scheme: Scheme) -> Iterator[Unit]:
    starts = [token.idx for token in doc]
    for _, segments in word_segments(doc, scheme, whole_runs=False):
        for segment in segments:
            first = bisect(starts, segment.start) - 1
            end = bisect(starts, segment.end - 1)
            yield from _segment_units(segment, list(doc[first : max(end, first + 1)]))


def _touch(left: Unit, right: Unit) -> bool:
    return left.end == right.start


def _with_spacing(units: list[Unit]) -> list[Unit]:
    """A sign that touches a word, an ending such as 's, and the th of 5th join it in a translation too."""
    units = list(units)
    for n, (left, right) in enumerate(pairwise(units[:])):
        if not _touch(left, right):
            continue
        is_suffix = left.form.key == NUMBER and right.form.text.isascii() and right.form.text.isalpha()
        if _is_sign(right) or _CONTRACTION.fullmatch(right.form.text) or is_suffix:
            units[n + 1] = right._replace(form=right.form._replace(joins_left=right.form.key not in PASSED))
        if (_is_sign(left) or left.form.key.endswith("'")) and not _is_sign(right):
            units[n] = left._replace(form=units[n].form._replace(joins_right=left.form.key not in PASSED))
    return units


def _is_sign(unit: Unit) -> bool:
    return not any(map(str.isalnum, unit.form.text))


def _opens(units: Sequence[Unit], n: int, is_open: bool) -> bool:
    """A quote belongs to the word that it touches, and otherwise they open and close in turn."""
    touches_left = n > 0 and _touch(units[n - 1], units[n]) and units[n - 1].form.key not in _BEFORE_OPENING_QUOTE
    touches_right = n + 1 < len(units) and _touch(units[n], units[n + 1]) and not _is_sign(units[n + 1])
    if touches_left != touches_right:
        return touches_right
    return not is_open and n + 1 < len(units)


def _with_paired_quotes(units: list[Unit]) -> list[Unit]:
    """A quote's shape says little: Arabic is often typed with them the other way round."""
    is_open = False
    paired = []
    for n, unit in enumerate(units):
        if unit.form.key in ('"', OPENING_QUOTE, CLOSING_QUOTE):
            is_open = _opens(units, n, is_open)
            key = OPENING_QUOTE if is_open else CLOSING_QUOTE
            unit = unit._replace(form=Form(unit.form.text, key, key), family=key)
        paired.append(unit)
    return paired


def units_of(doc: Doc, scheme: Scheme) -> list[Unit]:
    if doc.lang_ == "ar":
        units = list(_arabic_units(doc, scheme))
    else:
        units = [unit for token in doc if not is_blank(token.text) for unit in _token_units(token)]
    return _with_spacing(_with_paired_quotes(units))


def _is_title(units: Sequence[Unit]) -> bool:
    words = [unit.form.text for unit in units if unit.is_content]
    return len(words) >= _CAPITALS_OF_A_TITLE and all(word[0].isupper() for word in words)


def phrase_forms(units: Sequence[Unit]) -> list[Form]:
    """As a phrase holds them: without a capital that only opens a sentence, and without what is passed through."""
    forms = []
    is_title = _is_title(units)
    opens_sentence = True
    for unit in units:
        form = unit.form
        is_plain_word = unit.pos != "PROPN" and form.text != "I" and form.text == form.text.capitalize()
        if form.key in PASSED:
            form = Form("", form.key, form.key)
        elif is_plain_word and (opens_sentence or is_title):
            form = form._replace(text=form.text.lower())
        elif has_arabic(form.text):
            form = form._replace(text=vowelled(form.text))
        if has_letters(unit.form.text) or form.key in SENTENCE_ENDS:
            opens_sentence = form.key in SENTENCE_ENDS
        forms.append(form)
    return forms


@cached
def fixed_value(form: Form) -> str:
    """What a translation must have too, if anything: a number, a code, a bracket, a symbol, or a name such as H1N1."""
    if form.key == NUMBER:
        return "".join(filter(str.isdigit, normalize(form.text)))
    is_symbol = any(unicodedata.category(char) in ("Sm", "So") for char in form.key) and not has_letters(form.key)
    if form.key in PASSED or is_symbol or any(map(str.isdigit, form.key)):
        return form.key
    return ""


def fixed_values(forms: Sequence[Form]) -> list[str]:
    return [value for value in map(fixed_value, forms) if value]
