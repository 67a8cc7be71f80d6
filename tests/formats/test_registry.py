"""Formats that users add."""

import os

import catalogue
import pytest
from conftest import PAIRS, alsel, assert_refused, blank, write
from spacy.util import registry

from alsel_spacy import InputError, read_lines, read_pairs, register_format

PLUGIN = """
import alsel_spacy

@alsel_spacy.register_format("Arrows", suffixes=[".arrows"])
def read_arrows(file, options):
    for line in alsel_spacy.read_lines(file):
        yield line.split(" => ")
"""


@pytest.fixture(autouse=True)
def forget_formats():
    read_pairs()  # so that our own formats are registered first
    yield
    catalogue.REGISTRY.pop(("alsel", "formats", "Arrows"), None)


def read_arrows(file, options):
    for line in read_lines(file):
        yield line.split(" => ")


def installed(folder, entry_point):
    """An environment that has a package with this entry point."""
    write(folder / "arrows.py", PLUGIN)
    metadata = folder / "arrows-1.0.dist-info"
    metadata.mkdir()
    write(metadata / "METADATA", "Metadata-Version: 2.1\nName: arrows\nVersion: 1.0\n")
    write(metadata / "entry_points.txt", f"[alsel_formats]\n{entry_point}\n")
    paths = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


@pytest.mark.parametrize("suffix", [".arrows", "ARROWS", ".csv", ".json"])
def test_a_format_gets_its_suffix_with_encodings_sides_and_places(tmp_path, suffix):
    register_format("Arrows", suffixes=[suffix])(read_arrows)
    path = write(tmp_path / f"a.{suffix.lstrip('.')}", "door => باب\nbook => كتاب", "cp720")
    assert list(read_pairs(path, encoding="cp720")) == [
        ("باب", "door", f"{path}, pair 1"),
        ("كتاب", "book", f"{path}, pair 2"),
    ]


def test_a_format_with_a_file_for_each_language(tmp_path):
    @register_format("Arrows", suffixes=[".keyed"], paired=True)
    def read_keyed(source, target, options):
        translations = dict(read_arrows(target, options))
        for key, text in read_arrows(source, options):
            yield text, translations[key], f"key {key}"

    english = write(tmp_path / "en.keyed", "2 => book\n1 => door")
    arabic = write(tmp_path / "ar.keyed", "1 => باب\n2 => كتاب")
    assert list(read_pairs(english, arabic)) == [("باب", "door", "key 1"), ("كتاب", "book", "key 2")]


def test_a_row_that_is_no_pair_is_refused(tmp_path):
    register_format("Arrows", suffixes=[".arrows"])(read_arrows)
    with pytest.raises(InputError, match="pair 2: the Arrows reader"):
        list(read_pairs(write(tmp_path / "a.arrows", "باب => door\nكتاب")))


def test_a_config_reads_it(tmp_path):
    register_format("Arrows", suffixes=[".arrows"])(read_arrows)
    corpus = registry.readers.get("alsel.Bitext.v1")(write(tmp_path / "a.arrows", "باب => door"))
    assert [example.reference._.translation for example in corpus(blank())] == ["door"]


def test_the_command_finds_an_installed_format(folder, tmp_path):
    corpus = write(tmp_path / "a.arrows", " => ".join(PAIRS[28]))
    result = alsel("align", folder, corpus, env=installed(tmp_path, "Arrows = arrows:read_arrows"))
    assert {"0-1", "1-3"} <= set(result.stdout.split())  # البيت كبير, The house is big


@pytest.mark.parametrize(("entry_point", "word"), [("Arrows = absent:read", "absent"), ("Darts = arrows", "Darts")])
def test_a_broken_entry_point_gets_one_line(tmp_path, entry_point, word):
    corpus = write(tmp_path / "a.arrows", "باب => door")
    result = alsel("learn", corpus, "-o", tmp_path / "out", env=installed(tmp_path, entry_point))
    assert_refused(result, "alsel_formats", word)
