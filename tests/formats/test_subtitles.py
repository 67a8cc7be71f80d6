"""Subtitles as subtitle sites have them."""

import random

import pysubs2
import pytest
from conftest import write

from alsel_spacy import InputError, read_pairs

ARABIC = [(1000, 4000, "جاء الولد."), (5000, 8000, "نام.")]
ENGLISH = [(1000, 4000, "The boy came."), (5000, 8000, "He slept.")]
PAIRS = [("جاء الولد.", "The boy came."), ("نام.", "He slept.")]


def read(*paths):
    return [pair[:2] for pair in read_pairs(*paths)]


def saved(path, cues):
    file = pysubs2.SSAFile()
    file.events = [pysubs2.SSAEvent(start=start, end=end, text=text) for start, end, text in cues]
    file.save(str(path))
    return path


@pytest.mark.parametrize(
    "cues",
    [
        "00:01.000 --> 00:04.000\nThe<00:01.500><c> boy</c><00:02.000> came.\n\n00:05.000 --> 00:08.000\nHe slept.",
        "00:01.000 --> 00:04.000 line:0\n \n<v Ali>The boy came.\n00:05.000 --> 00:08.000\nHe&lrm; slept.",
        "00:01.000 --> 00:04.000\nThe boy came.\n \ntwo\n00:05.000 --> 00:08.000\nHe slept.",
        "00:01.000 --> 00:04.990\n \nThe<00:02.000> boy came.\n\n00:04.990 --> 00:05.000\nThe boy came.\n \n\n"
        "00:05.000 --> 00:08.000\nThe boy came.\nHe<00:06.000> slept.",
    ],
    ids=["timed words", "padding", "spaces between cues", "rolling"],
)
def test_webvtt(tmp_path, cues):
    assert read(saved(tmp_path / "ar.srt", ARABIC), write(tmp_path / "en.vtt", f"WEBVTT\n\n{cues}\n")) == PAIRS


def test_substation_headers_layers_and_drawings_are_not_words(tmp_path):
    arabic = [*ARABIC, (1000, 4000, r"{\blur3}جاء الولد."), (1000, 4000, r"{\p1}m 0 0 l 9 9")]
    assert read(saved(tmp_path / "1.ass", ENGLISH), saved(tmp_path / "2.ass", arabic)) == PAIRS


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ([r"من جاء؟ -\N.الولد -", "...ثم نام"], ["من جاء؟ الولد.", "ثم نام..."]),
        (["- جاء الولد.", "...ثم نام."], ["جاء الولد.", "...ثم نام."]),
    ],
)
def test_punctuation_is_put_in_reading_order(tmp_path, typed, meant):
    arabic = [(start, end, text) for (start, end, _), text in zip(ARABIC, typed, strict=True)]
    assert [pair[0] for pair in read(saved(tmp_path / "ar.srt", arabic), saved(tmp_path / "en.srt", ENGLISH))] == meant


def film(seed, word, speed=1, offset=0):
    """300 cues, whose starts are off by up to a fifth of a second, as another subtitler's would be."""
    chance = random.Random(seed)
    hand = random.Random(word)
    cues = []
    time = 1000
    for number in range(300):
        length = chance.randint(1200, 4000)
        start = round(time * speed) + offset + hand.randint(-200, 200)
        cues.append((start, start + length, f"{word} {number}."))
        time += length + chance.randint(500, 3000)
    return cues


@pytest.mark.parametrize(("speed", "offset"), [(1, 0), (1, 4000), (1, 95_000), (25 / 23.976, 0), (23.976 / 24, 30_000)])
def test_another_releases_clock(tmp_path, speed, offset):
    files = saved(tmp_path / "ar.srt", film(0, "مشهد")), saved(tmp_path / "en.srt", film(0, "Scene", speed, offset))
    assert read(*files) == [(f"مشهد {n}.", f"Scene {n}.") for n in range(300)]


@pytest.mark.parametrize("seed", range(1, 6))
def test_another_films_subtitles_are_refused(tmp_path, seed):
    with pytest.raises(InputError, match="same film"):
        read(saved(tmp_path / "ar.srt", film(0, "مشهد")), saved(tmp_path / "en.srt", film(seed, "Scene")))
