"""The Qur'an and its translations from Tanzil: `sura|verse|text` lines, or XML."""

import html
import re
from collections.abc import Iterator

from ..bitext.pairs import Options, Pair
from ..text.spelling import fold
from ..util.errors import InputError
from .files import File
from .text import lines

VERSE_LINE = re.compile(r"^(\d{1,3})\|(\d{1,3})\|(.*)", re.MULTILINE)


def parse_verses(text: str) -> dict[tuple[int, int], str]:
    """By pattern: a comment in the translations' XML is not well formed."""
    found = VERSE_LINE.findall(text) or [
        (sura, verse, html.unescape(words))
        for sura, body in re.findall(r'<sura index="(\d+)"(.*?)</sura>', text, re.DOTALL)
        for verse, words in re.findall(r'<aya index="(\d+)" text="([^"]*)"', body)
    ]
    verses = {(int(sura), int(verse)): words.strip() for sura, verse, words in found}
    for (sura, verse), words in verses.items():
        # The text files open each sura with the basmala, which the translations leave out.
        if verse == 1 and sura > 1 and fold(words).startswith("بسم الله الرحمن الرحيم "):
            verses[sura, verse] = words.split(maxsplit=4)[4]
    return verses


def read_tanzil(first: File, second: File, options: Options) -> Iterator[Pair]:
    sources, targets = (parse_verses("\n".join(lines(file))) for file in (first, second))
    if not (sources and targets):
        raise InputError(
            f"{(second if sources else first).name} has no numbered verses, so it cannot be paired by verse"
        )
    for verse in sorted({*sources, *targets}):
        yield Pair(sources.get(verse, ""), targets.get(verse, ""), f"{first.name}, verse {verse[0]}:{verse[1]}")
