"""The workflow's fetcher and converters."""

import hashlib

import pytest

from corpus.fetch import fetch
from corpus.quran import match_words, parse_morphology, parse_verses
from corpus.quran_glosses import WordFamilies
from corpus.quran_tags import composite_tags


def test_fetch_checks_the_hash(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"data")
    source = {"file": "a.txt", "url": (tmp_path / "a.txt").as_uri(), "sha256": hashlib.sha256(b"data").hexdigest()}
    fetch(source, tmp_path / "by-url", None)
    assert (tmp_path / "by-url").read_bytes() == b"data"
    with pytest.raises(SystemExit, match="SHA-256"):
        fetch(source | {"sha256": "0" * 64}, tmp_path / "bad", tmp_path)
    with pytest.raises(SystemExit, match="cannot fetch"):
        fetch(source | {"url": (tmp_path / "gone").as_uri()}, tmp_path / "bad", None)
    assert not (tmp_path / "bad").exists()


def test_verses_are_read_past_a_malformed_comment():
    xml = '<!-- a -- b --><quran><sura index="3" name=""><aya index="7" text="&quot;Peace&quot;"/></sura></quran>'
    assert parse_verses(xml) == {(3, 7): '"Peace"'}


def test_vocatives_stand_apart_and_subject_endings_have_no_tag():
    rows = [
        "(1:1:1:1) yaA VOC PREFIX|ya+",
        "(1:1:1:2) rijaAlu N STEM|POS:N|LEM:rajul",
        "(1:1:2:1) wa CONJ PREFIX|w:CONJ+",
        "(1:1:2:2) katabo V STEM|POS:V|PERF|LEM:kataba|1P",
        "(1:1:2:3) naA PRON SUFFIX|PRON:1P",
        "(1:1:2:4) hu PRON SUFFIX|PRON:3MS",
    ]
    morphology = parse_morphology("\r\n".join(rows).replace(" ", "\t"))
    words = list(match_words((1, 1), "يا رجال وكتبناه", morphology[1, 1]))
    assert composite_tags(words) == ["PART", "NN", "CONJ+VV+PRO"]


def test_a_gloss_counts_where_the_translation_confirms_it():
    gloss, verse = "(they) sought the (good) path", "He seeketh a good road"
    assert WordFamilies([gloss, verse]).accepted(gloss, verse) == ["seeketh", "sought"]
