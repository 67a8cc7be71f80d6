"""Build the sources that are published as many files, each from the bytes of one pinned archive."""

import gzip
import io
import json
import re
import tarfile
from collections.abc import Callable

_AR_MAGIC = b"!<arch>\n"
# The header of each member of an `ar` archive, which is what a Debian package is.
_AR_HEADER = 60
_AR_SIZE = slice(48, 58)
_ARABIC_LETTER = re.compile("[ء-ي]")


def _members(archive: bytes, pattern: str) -> dict[str, bytes]:
    """The files of a tar archive whose paths match, read in memory."""
    members = {}
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in tar:
            is_wanted = member.isfile() and re.fullmatch(pattern, member.name)
            if is_wanted and (file := tar.extractfile(member)):
                members[member.name] = file.read()
    if not members:
        raise ValueError("the archive has none of its parts")
    return members


def _debian_data(package: bytes) -> bytes:
    """The tar archive of the files that a Debian package installs."""
    if not package.startswith(_AR_MAGIC):
        raise ValueError("the download is not a Debian package")
    offset = len(_AR_MAGIC)
    while offset < len(package):
        header = package[offset : offset + _AR_HEADER]
        size = int(header[_AR_SIZE])
        offset += _AR_HEADER
        if header.startswith(b"data.tar"):
            return package[offset : offset + size]
        offset += size + size % 2
    raise ValueError("the Debian package has no data")


def hindawi_books(archive: bytes) -> bytes:
    """The books in the order of their numbers, with a blank line between them."""
    books = _members(archive, r"[^/]+/data/raw/arabic_ebooks_kids/book_\d+\.txt")
    return b"\n".join(books[name] for name in sorted(books))


def mediawiki_messages(package: bytes) -> bytes:
    """Each message that is translated into Arabic letters, with its English: sorted, and without repeats."""
    catalogues = _members(_debian_data(package), r".*/(ar|en)\.json")
    lines = set()
    for path, content in catalogues.items():
        english_path = path.removesuffix("ar.json") + "en.json"
        if english_path not in catalogues:
            continue
        english = json.loads(catalogues[english_path])
        for key, arabic in json.loads(content).items():
            is_message = isinstance(arabic, str) and isinstance(english.get(key), str)
            if is_message and _ARABIC_LETTER.search(arabic):
                sides = [" ".join(side.split()) for side in (arabic, english[key])]
                lines.add("\t".join(sides))
    return "".join(f"{line}\n" for line in sorted(lines)).encode()


def freedict_articles(package: bytes) -> bytes:
    (articles,) = _members(_debian_data(package), r".*\.dict\.dz").values()
    return gzip.decompress(articles)


# By the name that a source gives as its `join`.
JOINS: dict[str, Callable[[bytes], bytes]] = {
    "hindawi_books": hindawi_books,
    "mediawiki_messages": mediawiki_messages,
    "freedict_articles": freedict_articles,
}
