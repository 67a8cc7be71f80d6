"""Sources that are joined from an archive, and those that only a local folder can supply."""

import gzip
import hashlib
import io
import json
import tarfile

import pytest
from conftest import ROOT

from corpus.fetch import SOURCES, fetch

BOOKS = "repository-83aa32f/data/raw/arabic_ebooks_kids"
LOCAL_ONLY = [name for name, source in SOURCES.items() if "url" not in source and "pypi" not in source]


def tar(files, compression):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def debian_package(files):
    package = b"!<arch>\n"
    for name, data in {"debian-binary": b"2.0\n", "control.tar": b"odd", "data.tar.xz": tar(files, "xz")}.items():
        package += f"{name:48}{len(data):<10}`\n".encode() + data + b"\n" * (len(data) % 2)
    return package


def fetched(name, archive, expected, folder):
    (folder / "archive").write_bytes(archive)
    mock = {"url": (folder / "archive").as_uri(), "sha256": hashlib.sha256(expected.encode()).hexdigest()}
    fetch(SOURCES[name] | mock, folder / "joined", None)
    return (folder / "joined").read_bytes().decode()


def test_books_are_joined_in_order(tmp_path):
    files = {f"{BOOKS}/book_0002.txt": "ثان\n", f"{BOOKS}/README.md": "Books", f"{BOOKS}/book_0001.txt": "أول\n"}
    expected = "أول\n\nثان\n"
    assert fetched("hindawi-children", tar(files, "gz"), expected, tmp_path) == expected


def test_messages_are_paired_by_their_keys(tmp_path):
    arabic = {"@metadata": {}, "save": "حفظ\n الصفحة", "edit": "تعديل", "again": "تعديل", "old": "قديم", "sign": "$1%"}
    english = {"@metadata": {}, "edit": "Edit", "again": "Edit", "save": "Save page", "sign": "$1%"}
    package = debian_package({"./i18n/ar.json": json.dumps(arabic), "./i18n/en.json": json.dumps(english)})
    expected = "تعديل\tEdit\nحفظ الصفحة\tSave page\n"
    assert fetched("general-mediawiki", package, expected, tmp_path) == expected


@pytest.mark.parametrize("name", ["hindawi-children", "general-mediawiki"])
@pytest.mark.parametrize(
    "archive",
    [b"<html>", tar({"other.txt": "x"}, "gz"), tar({f"{BOOKS}/book_0001.txt": "x"}, "gz"), debian_package({})[:-20]],
    ids=["a web page", "other files", "other books", "cut short"],
)
def test_a_wrong_archive_is_refused_in_one_line(name, archive, tmp_path):
    with pytest.raises(SystemExit, match=r"\A.*ALSEL_DATA.*\Z"):
        fetched(name, archive, "أول\n", tmp_path)
    assert not (tmp_path / "joined").exists()


@pytest.mark.parametrize("name", LOCAL_ONLY)
def test_a_source_with_no_address_says_what_to_supply(name, tmp_path):
    source = SOURCES[name] | {"sha256": hashlib.sha256(b"data").hexdigest()}
    with pytest.raises(SystemExit, match=f"ALSEL_DATA to a folder that holds {source['file']}"):
        fetch(source, tmp_path / "fetched", tmp_path)
    supplied = tmp_path / f"{source['file']}.gz"
    supplied.parent.mkdir(parents=True, exist_ok=True)
    supplied.write_bytes(gzip.compress(b"data"))
    fetch(source, tmp_path / "fetched", tmp_path)
    assert (tmp_path / "fetched").read_bytes() == b"data"
    assert f"| `{name}` | `{source['file']}` |" in (ROOT / "docs/workflows.md").read_text("utf-8")


def test_no_address_is_a_page_that_lists_a_folder():
    assert not [name for name, source in SOURCES.items() if "/tree/" in source.get("url", "")]
