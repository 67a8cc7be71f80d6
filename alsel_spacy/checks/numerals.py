"""The numbers of a segment, in any digits or spelt out."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from ..bitext.encoding import TokenType
from ..lexicon.passages import Passage
from ..morphology.clitics import VERBAL
from ..text.number_values import NumberWord, Use, number_word
from ..text.spelling import fold, has_arabic, normalize

# What a number may be: "1,5" is one value or two.
Reading = tuple[Decimal, ...]

_DIGITS = re.compile(
    r"""
    (?P<fraction> (?<![\d/]) \d / \d (?![\d/]) | [¼½¾⅓⅔] )
    | (?P<telephone> (?<![\d.,]) (?=(?:\d[ \u00a0-]?){9}) \d+ (?:[ \u00a0-]\d+)+ (?![\d.,]\d|\d) )
    | \d{1,3} (?:[ \u00a0\u202f']\d{3})+ (?![\d.,]\d|\d)
    | (?<![A-Za-z\d.)]) \.\d+
    | \d+ (?:[.,٫٬،]\d+)*
    """,
    re.VERBOSE,
)
_JOINER = re.compile(r"[\s\u2010\u2011-]*(?P<and>and|و)?\s*(a\s)?")
_IN_A_CODE = re.compile(r"(?:[A-Za-z]|[^\W\d_]{2}\s?[\u2010\u2011-]\s?)$")
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "million": 10**6, "b": 10**9, "bn": 10**9, "billion": 10**9}
_SCALES = (100, 10**3, 10**6, 10**9, 10**12)
_LONGEST_NUMERAL = 40
# What a fraction may be on the other side: minutes, a percentage, or its denominator.
_FRACTION_AS = {Decimal("0.5"): (30, 50), Decimal("0.25"): (15, 25, 45, 4), Decimal("0.333"): (20, 40, 3)}
# As in "one of", "one's" and "half-time".
_AFTER_NO_COUNT = ("of", "'s", "’s", "-", "dozen")
_MARKS = {
    "am": re.compile(r"(:\d\d)?\s?(a\.?m\b|صباحا|فجرا|ص\b)"),
    "pm": re.compile(r"(:\d\d)?\s?(p\.?m\b|مساء|عصرا|م\b)"),
}
_MINUS_BEFORE = re.compile(r"((^|[\s(])[-−]|(minus|سالب|ناقص)\s)$")
_MINUS_AFTER = re.compile(r"[^.,،\d]{0,16}(below|تحت الصفر|دون الصفر)")
_LEVANTINE_MONTHS = {"كانون الثاني": 1, "تشرين الاول": 10, "تشرين الثاني": 11, "كانون الاول": 12}


class Firmness(IntEnum):
    """A translation must have a STATED number. A LOOSE one it may leave out, but not change."""

    HINTED = 0
    LOOSE = 1
    STATED = 2


class Numeral(NamedTuple):
    """`start` and `end` are its characters in the plain text, and `readings` has the likeliest first.

    `mark` is "am", "pm" or "minus", where the text says so. A "dash" after it may be Arabic's minus sign.
    """

    start: int
    end: int
    readings: list[Reading]
    firmness: Firmness
    in_digits: bool = False
    mark: str = ""

    @property
    def value(self) -> Decimal:
        return self.readings[0][0]


def _digit_readings(written: str, in_arabic: bool) -> list[Reading]:
    """Arabic texts write a decimal point or a comma, and part thousands with either."""
    digits = normalize(written).replace("،", ",")
    groups = re.split(r"\D", digits)
    readings: list[Reading] = []
    is_grouped = re.fullmatch(
        r"[1-9]\d{0,2}(?P<mark>\D)\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,](?P<part>\d+))?", digits
    )
    if is_grouped:
        whole = groups[:-1] if is_grouped["part"] else groups
        readings.append((Decimal(f"{''.join(whole)}.{is_grouped['part'] or 0}"),))
    if re.fullmatch(r"\d*\.\d+|\d+", digits) or (re.fullmatch(r"\d+,\d+", digits) and (in_arabic or not readings)):
        readings.insert(0 if "." in digits else len(readings), (Decimal(digits.replace(",", ".")),))
    if not readings or (not is_grouped and "," in digits) or " " in digits:
        readings.append(tuple(map(Decimal, filter(None, groups))))
    return readings


def _fraction_readings(written: str) -> list[Reading]:
    """It may as well be a day and a month."""
    numerator, denominator = map(Decimal, re.split(r"\D", normalize(written)))
    parts = (numerator, denominator)
    return [(round(numerator / denominator, 3),), parts] if 0 < numerator < denominator else [parts]


def _telephone_readings(written: str) -> list[Reading]:
    groups = re.split(r"\D", normalize(written))
    return [(Decimal("".join(groups)[:_LONGEST_NUMERAL]),), tuple(map(Decimal, groups))]


def _mark(before: str, after: str) -> str:
    if (_MINUS_BEFORE.search(before) and not re.search(r"\d\s*[-−]$", before)) or _MINUS_AFTER.match(after):
        return "minus"
    if re.match(r"[-−](?!\w)", after):
        return "dash"
    return next((name for name, mark in _MARKS.items() if mark.match(normalize(after))), "")


def _other_values(value: Decimal, before: str, after: str) -> Iterator[Decimal]:
    """5 pm is 17:00, the 1960s are the sixties, and $5m is five million."""
    suffix = re.match(r"\s?([A-Za-z.]*)", after)
    letters = suffix[1].lower().replace(".", "") if suffix else ""
    if value <= 24 and (re.match(r":\d\d", after) or letters == "pm"):
        yield value - 12 if value > 12 else value + 12
    if after.startswith(("s", "'s", "’s")) and value % 10 == 0:
        yield value % 100
    if letters in _SHORT_SCALES:
        yield value * _SHORT_SCALES[letters]
    if re.search(r"\d[/.-]\d\d?[/.-]$|\d{4}[/–-]$", before) and value < 100:
        yield from (value + 1900, value + 2000)


def _in_digits(text: str) -> Iterator[Numeral]:
    in_arabic = has_arabic(text)
    for found in _DIGITS.finditer(text):
        before = text[max(found.start() - 8, 0) : found.start()]
        after = text[found.end() : found.end() + 30]
        if found["fraction"]:
            readings = _fraction_readings(found[0])
        elif found["telephone"]:
            readings = _telephone_readings(found[0])
        else:
            readings = _digit_readings(found[0][:_LONGEST_NUMERAL], in_arabic)
        value = readings[0][0]
        readings += [(other,) for other in _other_values(value, before, after)]
        if value == 0 and before.endswith(":"):
            firmness = Firmness.HINTED
        elif value == 1 or _IN_A_CODE.search(before):  # "1 metre" is just متر
            firmness = Firmness.LOOSE
        else:
            firmness = Firmness.STATED
        yield Numeral(*found.span(), readings, firmness, in_digits=True, mark=_mark(before, after))


def _word_firmness(word: NumberWord, token: TokenType, previous: str, following: str) -> Firmness:
    is_undated_month = word.use is Use.MONTH and not (previous.isdigit() or following.isdigit())
    counts_nothing = word.value <= 2 and (following in _AFTER_NO_COUNT or previous.lower() in ("the", "these", "those"))
    if word.use is Use.HINT or token.pos in (*VERBAL, "PRON") or is_undated_month or counts_nothing:
        return Firmness.HINTED
    # With the article it is an ordinal, or says again what is known.
    is_cardinal = word.use is Use.CARDINAL and not token.text.startswith("ال")
    is_firm = token.text.lower() in ("two", "twice") or (word.value > 2 and word.value not in _SCALES)
    is_a_measure = word.use is Use.FRACTION and following in ("a", "an")
    return Firmness.STATED if is_a_measure or (is_cardinal and is_firm) else Firmness.LOOSE


def _in_words(passage: Passage) -> Iterator[Numeral]:
    texts = ["", *(token.text for token in passage.tokens), ""]
    for n, (token, (start, end)) in enumerate(zip(passage.tokens, passage.spans, strict=True)):
        previous, following = texts[n], texts[n + 2]
        word = number_word(token.text)
        if month := _LEVANTINE_MONTHS.get(fold(f"{previous} {token.text}")):
            yield Numeral(start, end, [(Decimal(month),)], Firmness.HINTED)
        elif word:
            readings: list[Reading] = [
                (word.value,),
                *((Decimal(other),) for other in _FRACTION_AS.get(word.value, ())),
            ]
            yield Numeral(start, end, readings, _word_firmness(word, token, previous, following))
        elif "Dual" in token.grammar and token.pos == "NOUN":
            is_a_known_pair = token.text.startswith("ال")  # such as the hands
            yield Numeral(start, end, [(Decimal(2),)], Firmness.HINTED if is_a_known_pair else Firmness.LOOSE)


def _is_fraction(numeral: Numeral) -> bool:
    return numeral.value in _FRACTION_AS and not numeral.in_digits


def _is_scale(numeral: Numeral) -> bool:
    return numeral.value in _SCALES and not numeral.in_digits


def _continues(run: Sequence[Numeral], numeral: Numeral, text: str) -> bool:
    """As in "two hundred and five", خمسة وعشرون, أحد عشر and "1.5 million"."""
    last = run[-1]
    joiner = _JOINER.fullmatch(text, last.end, numeral.start)
    if not joiner or (last.firmness is Firmness.HINTED and last.value != 1):
        return False
    if _is_fraction(numeral):
        return bool(joiner["and"])
    if last.value >= 100 and not last.in_digits:
        return numeral.value != last.value and (bool(joiner["and"]) or not numeral.in_digits)
    if numeral.firmness is Firmness.HINTED or numeral.in_digits:
        return False
    if _is_scale(numeral):
        return not joiner["and"]
    if fold(text[last.start : last.end]) == "اول":  # the first ten, and not the eleventh
        return False
    is_arabic = has_arabic(text[numeral.start : numeral.end])
    units, tens = (last.value, numeral.value) if is_arabic else (numeral.value, last.value)
    return not last.in_digits and 0 < units < 10 and tens % 10 == 0 and 10 <= tens < 100


def _total(run: Sequence[Numeral], first: Decimal) -> Decimal:
    """With `first` as the value of the first."""
    total = Decimal(0)
    current = first
    scale = Decimal(1)
    if first >= 1000 and not run[0].in_digits:
        total, current = first, Decimal(0)
        scale = Decimal(10) ** first.adjusted()
    for numeral in run[1:]:
        if _is_fraction(numeral):
            current += scale * numeral.value
        elif not _is_scale(numeral):
            current += numeral.value
        elif numeral.value == 100:
            current = (current or 1) * numeral.value
        else:
            scale = numeral.value
            total += (current or 1) * scale
            current = Decimal(0)
    return total + current


def _joined(run: Sequence[Numeral]) -> Numeral:
    first = run[0]
    if len(run) == 1:
        return first
    readings: list[Reading] = [
        (_total(run, reading[0]),) for reading in first.readings[: 1 if _is_fraction(first) else None]
    ]
    if len(run) == 2 and _is_fraction(run[1]):  # السابعة والنصف is 7:30
        readings.append((first.value, run[1].readings[1][0]))
    firmness = Firmness.STATED if any(map(_is_scale, run)) else max(numeral.firmness for numeral in run)
    return Numeral(first.start, run[-1].end, readings, firmness, first.in_digits)


def _with_shared_scale(numeral: Numeral, following: Sequence[Numeral], text: str) -> Numeral:
    """The 2 of "2 to 3 million"."""
    if not _is_scale(following[-1]) or len(text[numeral.end : following[0].start].split()) > 1:
        return numeral
    return numeral._replace(readings=[*numeral.readings, (numeral.value * following[-1].value,)])


def numerals_in(passage: Passage, *, spelt_out: bool) -> list[Numeral]:
    text = passage.plain.text
    runs: list[list[Numeral]] = []
    in_words = _in_words(passage) if spelt_out else ()
    for numeral in sorted([*_in_digits(text), *in_words]):
        if runs and _continues(runs[-1], numeral, text):
            runs[-1].append(numeral)
        else:
            runs.append([numeral])
    numerals = list(map(_joined, runs))
    for n, following in enumerate(runs[1:]):
        numerals[n] = _with_shared_scale(numerals[n], following, text)
    return numerals


def tokens_of(numeral: Numeral, passage: Passage) -> range:
    first = bisect_left(passage.spans, numeral.start + 1, key=lambda span: span[1])
    end = bisect_left(passage.spans, numeral.end, key=lambda span: span[0])
    return range(first, end)
