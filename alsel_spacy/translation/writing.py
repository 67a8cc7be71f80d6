"""Write a derivation out: with its numbers, placeholders and tags, Arabic joined, and English cased and spaced."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..mt.joining import grouped, joined
from ..text.spelling import has_arabic
from .literals import in_western_digits
from .source import Source
from .tags import Tag
from .units import CLOSING_QUOTE, CODE, COMMAS, NUMBER, OPENING_QUOTE, PASSED, PAUSES, SENTENCE_ENDS, Form, has_letters

_OPENING = frozenset([OPENING_QUOTE, *"([{"])
_CLOSING = frozenset([CLOSING_QUOTE, *".,:;!?،؛؟…%٪)]}"])
_WESTERN_PUNCTUATION = {"،": ",", "؛": ";", "؟": "?"}
_MARKUP = re.compile(r"&#?\w+;|<[/A-Za-z]")
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|uti|uk|eu|one\b|once)[aeiou]|hour|hones|hono|heir", re.IGNORECASE)
_RANKS = {"أ+": 0, "و+": 1, "ف+": 1, "ب+": 2, "ل+": 2, "ك+": 2, "س+": 2, "ال+": 3}
_PREPOSITIONS = {"ب+": "بـ", "ل+": "لـ", "ك+": "كـ"}


class Step(NamedTuple):
    """Some units of the source, and their translation."""

    units: range
    forms: list[Form]


@dataclass(eq=False)
class _Piece:
    """A form, and the tags that come before it."""

    form: Form
    tags: list[Tag] = field(default_factory=list)

    def write(self, text: str) -> None:
        self.form = self.form._replace(text=text)


def _passed(form: Form, lang: str) -> Form:
    if lang != "ar" and form.key == NUMBER:
        return form._replace(text=in_western_digits(form.text))
    if lang != "ar" and form.text in _WESTERN_PUNCTUATION:
        return form._replace(text=_WESTERN_PUNCTUATION[form.text])
    if lang == "en" and form.text in ("«", "»", "“", "”"):
        return form._replace(text=form.key)
    return form


def _filled(source: Source, step: Step, lang: str) -> Iterator[Form]:
    """A phrase of the table has blanks for what is passed through, in the source's order."""
    passed = (source.units[position].form for position in step.units if source.units[position].form.key in PASSED)
    first = source.units[step.units.start].form if len(step.units) == 1 else None
    forms = (source.units[position].form for position in step.units)
    is_from_arabic = lang != "ar" and has_arabic(source.text)
    latin = {form.key: form.text for form in forms if is_from_arabic and form.text.isascii() and form.pos}
    for form in step.forms:
        if form.key in latin:  # it keeps its own capitals
            form = form._replace(text=latin[form.key])
        if first and first.key == form.key and not has_letters(form.key):  # a sign keeps its own spacing
            form = first
        yield _passed(form if form.text else next(passed), lang)


def _pieces(source: Source, steps: Sequence[Step], lang: str) -> list[_Piece]:
    """The last has no text, and holds the tags that end the segment."""
    walls = list(source.walls)
    block_of = {position: block for block in source.blocks for position in block.units}
    pieces = []
    waiting: list[Tag] = []
    open_block = None
    for step in [*steps, Step(range(len(source.units), len(source.units)), [Form(" ", "", "")])]:
        block = block_of.get(step.units.start)
        if open_block and block != open_block:
            waiting.append(open_block.closing)
        while walls and walls[0].position <= step.units.start:
            waiting.append(walls.pop(0))
        if block and block != open_block:
            waiting.append(block.opening)
        open_block = block
        for form in _filled(source, step, lang):
            pieces.append(_Piece(form, waiting))
            waiting = []
    pieces[-1].write("")
    return pieces


def _is_mark(form: Form) -> bool:
    return form.key != CODE and has_arabic(form.text) and "+" in (form.text[0], form.text[-1])


def _in_order(segments: Sequence[str]) -> list[str]:
    """A word has one proclitic of each rank, in order, whatever phrases they came from."""
    ranked = {_RANKS[text]: text for text in reversed(segments) if text in _RANKS}
    others = [text for text in dict.fromkeys(segments) if text not in _RANKS]
    return [*(ranked[rank] for rank in sorted(ranked)), *others]


def _arabic_word(forms: Sequence[Form]) -> Form | None:
    """A clitic with no Arabic word to join is written apart, or left out if it cannot stand alone."""
    stems = [form for form in forms if not _is_mark(form)]
    if stems and has_arabic(stems[0].text) and stems[0].key not in PASSED:
        has_pronoun = forms[-1].text.startswith("+")
        is_nominal = stems[0].pos not in ("", "VERB", "ADV") and stems[0].key != "الله"
        if stems[0].in_term:
            forms = [form for form in forms if form.in_term or form.text != "ال+"]
        texts = _in_order([form.text for form in forms])
        if has_pronoun or stems[0].has_article or not is_nominal:
            texts = [text for text in texts if text != "ال+"]
        return stems[0]._replace(text=joined(texts))
    if not stems and any(form.text in ("ب+", "ل+") for form in forms) and forms[-1].text.startswith("+"):
        return forms[0]._replace(text=joined([form.text for form in forms if form.text != "ال+"]))
    proclitics = [form.text for form in forms if _is_mark(form) and form.text.endswith("+") and form.text != "ال+"]
    written = "".join(text.removesuffix("+") for text in proclitics[:-1])
    written += "".join(_PREPOSITIONS.get(text, text.removesuffix("+")) for text in proclitics[-1:])
    if stems:
        return stems[0]._replace(text=written + stems[0].text)
    return forms[0]._replace(text=written, joins_right=True) if written else None


def _joined_arabic(pieces: Sequence[_Piece]) -> list[_Piece]:
    """A tag that would fall inside a word goes to one of its edges."""
    words = []
    waiting: list[Tag] = []
    done = 0
    for group in grouped("x" if piece.form.key == CODE else piece.form.text for piece in pieces):
        own = pieces[done : done + len(group)]
        done += len(group)
        inside = [tag for piece in own[1:] for tag in piece.tags]
        opening = list(takewhile(lambda tag: tag.role != "closing", inside))
        waiting += own[0].tags + opening
        form = _arabic_word([piece.form for piece in own]) if own[0].form.text else own[0].form
        if form:
            words.append(_Piece(form, waiting))
            waiting = []
        waiting += inside[len(opening) :]
    return words


def _restore_english(pieces: list[_Piece]) -> None:
    """Of two articles in a row the second stays, and "a" fits the word after it."""
    for piece, following in list(pairwise(pieces)):
        if {piece.form.text, following.form.text} <= {"a", "an", "the"}:
            following.tags[:0] = piece.tags
            pieces.remove(piece)
    for piece, following in pairwise(pieces):
        if piece.form.text in ("a", "an") and following.form.text[:2].islower() and following.form.key != CODE:
            piece.write("an" if _VOWEL_SOUND.match(following.form.text) else "a")


def _capitalise(pieces: Sequence[_Piece]) -> None:
    opens_sentence = True
    for piece in pieces:
        form = piece.form
        if opens_sentence and form.key != CODE and form.text.islower():
            piece.write(form.text[0].upper() + form.text[1:])
        if has_letters(form.key) or form.key in SENTENCE_ENDS:
            opens_sentence = form.key in SENTENCE_ENDS and not form.joins_right


def _gap(left: Form | None, right: Form, tags: Sequence[Tag], segment: str) -> str:
    """What goes between two words. A space comes after the tags that close, and a break brings its own."""
    is_tight = not (left and right.text) or left.joins_right or left.key in _OPENING
    is_tight = is_tight or right.joins_left or right.key in _CLOSING
    if left and CODE in (left.key, right.key) and left.text + right.text in segment:  # as in %s/%s
        is_tight = True
    closing = len(list(takewhile(lambda tag: tag.role == "closing", tags)))
    texts = [tag.text for tag in tags]
    if not is_tight and not any(tag.role == "break" for tag in tags):
        texts.insert(closing, " ")
    gap = ""
    for text in texts:
        gap += text.removeprefix(" ") if gap.endswith(" ") else text
    return gap


def _drop_stray_punctuation(pieces: list[_Piece], source: Source) -> None:
    """A phrase may bring the comma that it had in the corpus to the start, or next to another."""
    previous = "" if source.units[0].form.key in PAUSES else "."
    for piece, following in pairwise(pieces):
        key = piece.form.key
        is_before_a_stop = key in COMMAS and following.form.key in PAUSES
        if (
            key in PAUSES
            and not piece.tags
            and ((previous in PAUSES and key in (*COMMAS, ";", "؛")) or is_before_a_stop)
        ):
            pieces.remove(piece)
        else:
            previous = key


def written(source: Source, steps: Sequence[Step], lang: str) -> str:
    pieces = _pieces(source, steps, lang)
    _drop_stray_punctuation(pieces, source)
    if lang == "ar":
        pieces = _joined_arabic(pieces)
    else:
        for piece in pieces:
            if _is_mark(piece.form):
                piece.write(piece.form.text.strip("+"))
        if lang == "en":
            _restore_english(pieces)
        _capitalise(pieces)
    is_markup = bool(_MARKUP.search(source.text)) and (bool(source.blocks or source.walls) or "&" in source.text)
    parts = []
    previous = None
    for piece in pieces:
        form = piece.form
        parts.append(_gap(previous, form, piece.tags, source.text))
        parts.append(html.escape(form.text, quote=False) if is_markup and form.key != CODE else form.text)
        previous = form
    return "".join(parts) or source.text.strip()
