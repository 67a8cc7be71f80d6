"""The value of each Arabic and English word for a number."""

import re
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from .spelling import fold


class Use(Enum):
    CARDINAL = "cardinal"
    ORDINAL = "ordinal"
    FRACTION = "fraction"
    MONTH = "month"
    # A word that may stand for a number on the other side, such as "dozen", but need not.
    HINT = "hint"


class NumberWord(NamedTuple):
    value: Decimal
    use: Use


# Arabic's are folded, and have no article or ending.
_CARDINALS = """
0 zero صفر; 1 one once واحد; 2 two twice اثن اثنت; 3 three ثلاث; 4 four اربع; 5 five خمس; 6 six ست; 7 seven سبع;
8 eight ثماني ثمان; 9 nine تسع; 10 ten عشر; 11 eleven; 12 twelve; 13 thirteen; 14 fourteen; 15 fifteen; 16 sixteen;
17 seventeen; 18 eighteen; 19 nineteen; 20 twenty عشرون عشرين; 30 thirty ثلاثون ثلاثين; 40 forty اربعون اربعين;
50 fifty خمسون خمسين; 60 sixty ستون ستين; 70 seventy سبعون سبعين; 80 eighty ثمانون ثمانين; 90 ninety تسعون تسعين;
100 hundred مئه مائه; 200 مئتان مئتين مئتا مئتي مائتان مائتين مائتا مائتي; 1000 thousand الف الاف;
2000 الفان الفين الفي; 1000000 million مليون ملايين; 2000000 مليونان مليونين مليوني;
1000000000 billion مليار مليارات بليون بلايين; 2000000000 ملياران مليارين ملياري;
1000000000000 trillion تريليون ترليون تريليونات; 2 اثنان اثنين اثني اثنتان اثنتين اثنتي
"""
_ORDINALS = """
1 first اول اولي حادي; 2 second ثاني ثان; 3 third ثالث; 4 fourth رابع; 5 fifth خامس; 6 sixth سادس; 7 seventh سابع;
8 eighth ثامن; 9 ninth تاسع; 10 tenth عاشر; 11 eleventh; 12 twelfth; 13 thirteenth; 14 fourteenth; 15 fifteenth;
16 sixteenth; 17 seventeenth; 18 eighteenth; 19 nineteenth; 20 twentieth; 30 thirtieth; 40 fortieth; 50 fiftieth;
100 hundredth
"""
_FRACTIONS = "0.5 half نصف; 0.25 quarter ربع; 0.333 ثلث"
_MONTHS = """
1 january jan يناير; 2 february feb فبراير شباط; 3 march mar مارس اذار; 4 april apr ابريل نيسان; 5 may مايو ايار;
6 june jun يونيو يونيه حزيران; 7 july jul يوليو يوليه تموز; 8 august aug اغسطس اب; 9 september sep sept سبتمبر ايلول;
10 october oct اكتوبر; 11 november nov نوفمبر; 12 december dec ديسمبر
"""
_HINTS = """
1 single احد احدي; 2 double both couple pair dual ii ثنائي ضعف كلا كلتا;
3 thrice trimester trimesters triple trio thirds iii ثلثي ثلثان ثلثين ثلاثي; 4 quarters iv ارباع رباعي;
5 fifths v خماسي اخماس; 6 vi سداسي; 7 vii; 8 viii; 9 ix; 10 decade tens عقد عشرات; 12 dozen noon midnight دزينه;
14 fortnight; 20 twenties عشرينيات عشرينات; 30 thirties ثلاثينيات ثلاثينات; 40 forties اربعينيات اربعينات;
50 fifties خمسينيات خمسينات; 60 sixties ستينيات ستينات; 70 seventies سبعينيات سبعينات;
80 eighties ثمانينيات ثمانينات; 90 nineties تسعينيات تسعينات; 100 hundreds century مئات قرن; 1000 thousands الوف;
1000000 millions; 1000000000 billions
"""
_ROWS = {
    Use.HINT: _HINTS,
    Use.MONTH: _MONTHS,
    Use.FRACTION: _FRACTIONS,
    Use.ORDINAL: _ORDINALS,
    Use.CARDINAL: _CARDINALS,
}
_ARABIC_ENDINGS = ("", "ه", "ا", "ت")
_HUNDREDS = re.compile("(.+?)ي?(مئه|مائه)")


def _table() -> dict[str, NumberWord]:
    table: dict[str, NumberWord] = {}
    for use, rows in _ROWS.items():
        for row in rows.split(";"):
            value, *words = row.split()
            table |= dict.fromkeys(words, NumberWord(Decimal(value), use))
    return table


_TABLE = _table()


def _without_ending(word: str) -> NumberWord | None:
    for ending in _ARABIC_ENDINGS:
        if word.endswith(ending) and word.removesuffix(ending) in _TABLE:
            return _TABLE[word.removesuffix(ending)]
    return None


def number_word(word: str) -> NumberWord | None:
    """For a word without its clitics, in any gender and case."""
    folded = fold(word)
    for letters in (folded, folded.removeprefix("ال")):
        if found := _without_ending(letters):
            return found
        hundreds = _HUNDREDS.fullmatch(letters)
        if hundreds and hundreds[1] in _TABLE:
            return NumberWord(100 * _TABLE[hundreds[1]].value, Use.CARDINAL)
    return None
