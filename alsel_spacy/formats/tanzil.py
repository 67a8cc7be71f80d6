"""The Qur'an and its translations from Tanzil: `sura|verse|text` lines, or XML."""

import html
import re
from collections.abc import Iterator

from ..bitext.pairs import Options, Pair, with_id
from ..text.spelling import fold
from ..util.errors import InputError
from .files import File
from .text import lines

VERSE_LINE = re.compile(r"^(\d{1,3})\|(\d{1,3})\|(.*)", re.MULTILINE)


def _xml_verses(text: str) -> Iterator[tuple[str, str, str]]:
    """By pattern: a comment in the translations' XML is not well formed."""
    for sura, body in re.findall(r'<sura index="(\d+)"(.*?)</sura>', text, re.DOTALL):
        for verse, words in re.findall(r'<aya index="(\d+)" text="([^"]*)"', body):
            yield sura, verse, html.unescape(words)


def parse_verses(text: str) -> dict[tuple[int, int], str]:
    found = VERSE_LINE.findall(text) or _xml_verses(text)
    verses = {(int(sura), int(verse)): words.strip() for sura, verse, words in found}
    for (sura, verse), words in verses.items():
        # The text files open each sura with the basmala, which the translations leave out.
        if verse == 1 and sura > 1 and fold(words).startswith("بسم الله الرحمن الرحيم "):
            verses[sura, verse] = words.split(maxsplit=4)[4]
    return verses


def _read_verses(file: File) -> dict[tuple[int, int], str]:
    verses = parse_verses("\n".join(lines(file)))
    if not verses:
        raise InputError(f"{file.name} has no numbered verses, so it cannot be paired by verse")
    return verses


def read_tanzil(first: File, second: File, options: Options) -> Iterator[Pair]:
    sources = _read_verses(first)
    targets = _read_verses(second)
    for sura, verse in sorted({*sources, *targets}):
        source = sources.get((sura, verse), "")
        target = targets.get((sura, verse), "")
        id = f"{sura}:{verse}"
        yield with_id(Pair(source, target, f"{first.name}, verse {id}"), id)
