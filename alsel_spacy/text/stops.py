"""Whether one stop ends its sentence, judged by the words on each side of it."""

import re
from typing import NamedTuple

from . import sentence_words as known
from .spelling import INVISIBLE, LETTERS, MARKS, has_arabic, normalize

# How many characters on each side of a stop are read.
CONTEXT = 200

_WORD_CHARACTER = rf"[\w{MARKS}]"
# A word with any stops inside it, as in U.S or ق.م.
_WORD = re.compile(rf"{_WORD_CHARACTER}+(?:[.'’]{_WORD_CHARACTER}+)*")
_DOTTED = re.compile(r"[^\W\d]{1,3}(?:\.[^\W\d]{1,2})+")
# An Arabic proclitic on a Latin word, or a number on its unit: وDr. and 1990م.
_GLUED = re.compile(rf"[{LETTERS}{MARKS}]+(?=[A-Za-z])|[\d.]*\d(?=[^\W\d])")
_LONE_LETTER = re.compile(rf"[^\W\d_](?!{_WORD_CHARACTER})")
_INITIAL = re.compile(r"[^\W\d_]\.")
_PRONOUN_I = re.compile(r"\b[a-z]+ I$")
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_OMISSION = re.compile(r"[.… ]+[)\]]")
_ELLIPSIS = re.compile(r"…|\. ?\.")
_QUOTED_EXCLAMATION = re.compile(r"[!?؟] ?([»”“’\"')\]])$")
_OPENING_MARKS = {"»": "«", "”": "“", "“": "”", "’": "‘", ")": "(", "]": "[", '"': '"', "'": "'"}
_PAUSES = tuple(",،;؛:")
_CONJUNCTIONS = ("و", "ف")


class Stop(NamedTuple):
    # The sentence so far.
    before: str
    # The stop, with any more stops and closing marks.
    marks: str
    # The white space after them.
    gap: str
    after: str
    # Whether the sentence began with a small letter.
    is_uncapitalised: bool


def _last_words(text: str) -> tuple[str, str]:
    """The last two words. The last is empty unless the text ends with it."""
    text = _INVISIBLE.sub("", text)
    tail = " ".join(text.rsplit(maxsplit=2)[-2:])
    words = ["", "", *_WORD.findall(tail)]
    if not text.endswith(words[-1]):
        return "", ""
    if glued := _GLUED.match(words[-1]):
        words[-1:] = [glued.group(), words[-1][glued.end() :]]
    return normalize(words[-2]), normalize(words[-1])


def _first_word(text: str) -> str:
    word = _WORD.search(text)
    return word.group() if word else ""


def _without_proclitic(word: str) -> set[str]:
    return {word.removeprefix(proclitic) for proclitic in known.PROCLITICS if word.startswith(proclitic)}


def _starts_with_opener(text: str) -> bool:
    if _INITIAL.match(text):  # A. A. Milne
        return False
    word = _first_word(text)
    plain = normalize(word)
    if word[:1].isupper():
        return re.split("['’]", plain)[0] in known.ENGLISH_OPENERS
    if plain.startswith(_CONJUNCTIONS) and plain[1:] in known.ARABIC_OPENERS | known.ARABIC_PREPOSITIONS:
        return True
    return plain in known.ARABIC_OPENERS


def _starts_with_continuation(text: str) -> bool:
    word = normalize(_first_word(text))
    is_listed = word in known.ARABIC_PREPOSITIONS or word in known.ARABIC_CONTINUATIONS
    return is_listed or word.startswith(known.ARABIC_CONTINUING_PREFIXES)


def _looks_like_a_start(stop: Stop) -> bool:
    """A capital shows a new sentence. Arabic has none, so there it takes a word that opens sentences."""
    word = _first_word(stop.after)
    if word[:1].isupper() and not has_arabic(stop.before):
        return True
    return _starts_with_opener(stop.after)


def _is_abbreviation(previous: str, word: str) -> bool:
    if word in known.ABBREVIATIONS or word in known.SPELT_INITIALS or _DOTTED.fullmatch(word):
        return True
    if len(word) == 1 and word.isalpha():
        return known.LABELLED.isdisjoint({previous, *_without_proclitic(previous)})
    is_title = not known.TITLES_AFTER_PROCLITICS.isdisjoint(_without_proclitic(word))
    return is_title and f"{previous} {word}" not in known.PHRASES_LIKE_TITLES


def _full_stop_ends(stop: Stop) -> bool:
    previous, word = _last_words(stop.before)
    is_inside_abbreviation = not stop.gap and len(word) <= 2 and _LONE_LETTER.match(stop.after)
    is_before_its_number = word in known.BEFORE_NUMBERS and stop.after[0].isdigit()
    if word in known.TITLES or is_inside_abbreviation or is_before_its_number:
        return False
    is_era_or_unit = previous[-1:].isdigit() and word in known.AFTER_NUMBERS
    if is_era_or_unit:
        return "\n" in stop.gap or not _starts_with_continuation(stop.after)
    if _is_abbreviation(previous, word) and not _PRONOUN_I.search(stop.before):
        is_at_line_end = "\n" in stop.gap and len(word) > 1 and not stop.after[0].islower()
        return is_at_line_end or _starts_with_opener(stop.after)
    return _plain_stop_ends(stop)


def _plain_stop_ends(stop: Stop) -> bool:
    """A small letter carries the sentence on, unless the writer does without capitals."""
    if not stop.after[0].islower():
        return True
    return bool(stop.gap) and (stop.is_uncapitalised or _first_word(stop.after) == "i")


def _quotation_ends(stop: Stop, closing_mark: str) -> bool:
    """Whether a quoted or bracketed ? or ! also ends the sentence around it."""
    lead, opening_mark, _ = stop.before.rpartition(_OPENING_MARKS[closing_mark])
    is_first = not _WORD.search(lead)
    next_words = map(normalize, _WORD.findall(stop.after)[:2])
    names_the_speaker = not known.REPORTING_VERBS.isdisjoint(next_words) and ":" not in stop.after
    if opening_mark and is_first and names_the_speaker:
        return False
    is_direct_speech = is_first or lead.rstrip().endswith(":")
    if is_direct_speech:
        return not _starts_with_continuation(stop.after)
    return _looks_like_a_start(stop)


def ends_sentence(stop: Stop) -> bool:
    is_omission = stop.before.endswith(("(", "[")) and _OMISSION.fullmatch(stop.marks)
    if stop.after.startswith(_PAUSES) or is_omission:
        return False
    if stop.marks == ".":
        return _full_stop_ends(stop)
    quoted = _QUOTED_EXCLAMATION.search(stop.marks)
    is_ellipsis = _ELLIPSIS.match(stop.marks) and not re.search("[!?؟]", stop.marks)
    if not (quoted or is_ellipsis):
        return _plain_stop_ends(stop)
    if stop.after[0].islower():
        return False
    if "\n" in stop.gap:
        return True
    if quoted:
        return _quotation_ends(stop, quoted.group(1))
    return _looks_like_a_start(stop)
