"""Gettext catalogues give a program's words, and none of its syntax."""

import polib
import pytest
from conftest import write

from alsel_spacy import read_pairs


def read(path):
    return [pair[:2] for pair in read_pairs(path)]


@pytest.mark.parametrize(
    ("message", "translation", "english", "arabic"),
    [
        ("Sent:%lu %-5.2f", "أرسل:%lu %-5.2f", "Sent:", "أرسل:"),
        ("%1$s of %(user_name)s", "%(user_name)s من %1$s", "of", "من"),
        ("Open {0} {name!r} ${file} %1", "افتح {0} {name!r} ${file} %1", "Open", "افتح"),
        ('<a href="%s">Close</a><br>it', '<a href="%s">أغلق</a>ه', "Close it", "أغلقه"),
        ("5% of 100%% sure", "%5 من", "5% of 100% sure", "%5 من"),
        ("copy <file>", "انسخ <ملف>", "copy <file>", "انسخ <ملف>"),
        ("E&xit", "خ&روج", "Exit", "خروج"),
        ("Save _as", "احفظ باسم (_A)", "Save as", "احفظ باسم"),
        ("_Rename", "_سم", "Rename", "سم"),
        ("R&D", "بحث وتطوير", "R&D", "بحث وتطوير"),
        ("Set user_name", "اضبط user_name", "Set user_name", "اضبط user_name"),
        ("_Open %s", "_Open %s", "Open", ""),
    ],
)
@pytest.mark.parametrize("suffix", ["po", "mo"])
def test_messages(tmp_path, suffix, message, translation, english, arabic):
    catalogue = polib.POFile()
    catalogue.metadata = {"Language": "ar", "Content-Type": "text/plain; charset=UTF-8"}
    catalogue.append(polib.POEntry(msgid=message, msgstr=translation))
    catalogue.append(polib.POEntry(msgid="_Quit", msgstr="أنه"))
    catalogue.append(polib.POEntry(msgid="translator-credits", msgstr="سلمى <salma@example.org>"))
    path = tmp_path / f"a.{suffix}"
    (catalogue.save if suffix == "po" else catalogue.save_as_mofile)(path)
    assert sorted(read(path)) == sorted([(arabic, english), ("أنه", "Quit")])


def test_gettext_needs_no_space_after_a_mark(tmp_path):
    text = (
        '#,fuzzy\n#~msgid "old"\n#~msgstr "قديم"\n\n'
        '#checked\n#.note\n#:a.c:1\nmsgid"door"\nmsgstr"باب"\n\n'
        '#,fuzzy\n#|msgid "lock"\nmsgid "key"\nmsgstr "قفل"\n#the end\n'
    )
    door, key = read_pairs(write(tmp_path / "a.po", text))
    assert door[:2] == ("باب", "door")
    assert (key.target, key.full[:2]) == ("", ("قفل", "key"))
