"""Word documents: the parts of a DOCX file that hold its text."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from ..util.errors import InputError
from ..util.progress import logger
from .files import File, check_archive
from .wordprocessing import Story, read_story
from .xml import elements

# What Word's older format and its encrypted files both start with.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
# The kinds of part that are read after the body, in this order, each with the element that holds its text.
_OTHER_PARTS = {
    "diagramData": "datamodel",
    "footnotes": "footnotes",
    "endnotes": "endnotes",
    "header": "hdr",
    "footer": "ftr",
}


class _Relationship(NamedTuple):
    """`kind` is the last word of its type, which strict and transitional OOXML share."""

    kind: str
    part: str


class _Package:
    def __init__(self, name: str, archive: zipfile.ZipFile) -> None:
        check_archive(name, archive)
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise InputError(f"{name} needs a password: save a copy without one")
        self.name = name
        self.archive = archive
        # The names of parts ignore case.
        self.members = {unquote(member).lower(): member for member in archive.namelist()}

    def file(self, part: str) -> File:
        if part not in self.members:
            raise InputError(f"{self.name} is damaged: it lacks {part}")
        return File(f"{self.name}/{part}", partial(self.archive.open, self.members[part]))

    def relationships(self, part: str) -> Iterator[_Relationship]:
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self.members:
            return
        for element in elements(self.file(listing), ["relationship"]):
            kind = element.get("Type", "").rpartition("/")[2]
            target = posixpath.join("/", folder, unquote(element.get("Target", "")))
            yield _Relationship(kind, posixpath.normpath(target).lstrip("/").lower())

    def stories(self, part: str, holder: str) -> list[Story]:
        return [read_story(element) for element in elements(self.file(part), [holder])]


def _number_in(part: str) -> int:
    return int(re.sub(r"[^0-9]", "", part)[:9] or 0)


def _stories(package: _Package) -> list[Story]:
    main = next((part for kind, part in package.relationships("") if kind == "officeDocument"), "")
    stories = package.stories(main, "body") if main else []
    if not stories:
        raise InputError(f"{package.name} is not a Word document")
    related = sorted(package.relationships(main), key=lambda relationship: _number_in(relationship.part))
    if any(kind == "aFChunk" for kind, _ in related):
        logger.warning("%s embeds another file, which is left out: open it in Word and save it again", package.name)
    for wanted, holder in _OTHER_PARTS.items():
        for part in [part for kind, part in related if kind == wanted]:
            # Each section has headers and footers of its own, mostly alike.
            stories += [story for story in package.stories(part, holder) if story not in stories]
    return stories


def read_docx(file: File) -> list[Story]:
    """The body, and then diagrams, footnotes, endnotes, headers and footers."""
    with file.open() as stream:
        data = stream.read()
    if data.startswith(_COMPOUND_FILE) and _ENCRYPTED in data:
        raise InputError(f"{file.name} needs a password: save a copy without one")
    if data.startswith(_COMPOUND_FILE):
        raise InputError(f"{file.name} is in Word's older format: save it as DOCX")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _stories(_Package(file.name, archive))
    except InputError:
        raise
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError(f"{file.name} is not a Word document, or is damaged or cut short") from error


def docx_text(file: File) -> str:
    """A line for each paragraph that has text."""
    text = "".join(f"{paragraph}\n" for story in read_docx(file) for paragraph in story.paragraphs)
    if not text:
        raise InputError(f"{file.name} has no text")
    return text
