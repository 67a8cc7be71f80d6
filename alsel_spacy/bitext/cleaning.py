"""Leave out the pairs that would mislead the learner, and say so."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import blake2b

from ..text.spelling import INVISIBLE
from ..util.errors import InputError
from ..util.progress import logger
from ..util.storage import StoredPairs
from .markup import plain_text
from .pairs import Draft, as_pairs
from .relatedness import check_related

_PLACES_SHOWN = 3
_SPACING = re.compile(f"[ {INVISIBLE}]")


@dataclass
class _LeftOut:
    """The pairs left out for one reason."""

    reason: str
    count: int = 0
    places: list[str] = field(default_factory=list)

    def add(self, place: str) -> None:
        self.count += 1
        if self.count <= _PLACES_SHOWN:
            self.places.append(place)

    def __str__(self) -> str:
        more = "; …" if self.count > _PLACES_SHOWN else ""
        return f"{self.reason}: {self.count:,} ({'; '.join(self.places)}{more})"


class _SeenPairs:
    """A 64-bit hash of each pair. They are on disk, so that a corpus of any size takes the same memory."""

    def __init__(self) -> None:
        # With no name, the database is a temporary file that SQLite deletes.
        self.database = sqlite3.connect("")
        self.database.execute("CREATE TABLE seen (hash INTEGER PRIMARY KEY)")

    def add(self, source: str, target: str) -> bool:
        """Whether the pair is new."""
        digest = blake2b(f"{source}\n{target}".encode(), digest_size=8).digest()
        number = int.from_bytes(digest, "big", signed=True)
        try:
            return self.database.execute("INSERT OR IGNORE INTO seen VALUES (?)", [number]).rowcount == 1
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot write to the temporary folder: {error}") from error

    def close(self) -> None:
        self.database.close()


def _comparable(text: str) -> str:
    return unicodedata.normalize("NFC", _SPACING.sub("", text))


def clean_pairs(pairs: Iterable[Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Each distinct translated pair once, as plain text. What was left out is logged at the end."""
    drafts = _LeftOut("as drafts")
    empty = _LeftOut("for an empty side")
    copies = _LeftOut("as untranslated copies")
    repeats = _LeftOut("as repeats")
    kept = 0
    with closing(_SeenPairs()) as seen:
        for pair in as_pairs(pairs):
            source = plain_text(pair.source)
            target = plain_text(pair.target)
            source_key = _comparable(source)
            target_key = _comparable(target)
            if isinstance(pair, Draft):
                drafts.add(pair.place)
            elif not source_key and not target_key:
                continue
            elif not source_key or not target_key:
                empty.add(pair.place)
            elif source_key == target_key:
                copies.add(pair.place)
            elif not seen.add(source_key, target_key):
                repeats.add(pair.place)
            else:
                kept += 1
                yield source, target
    reasons = [str(left_out) for left_out in (empty, drafts, copies, repeats) if left_out.count]
    if reasons and not kept:
        raise InputError(f"the corpus has no pair with text on both sides to learn from. Left out {', '.join(reasons)}")
    for reason in reasons:
        logger.warning("Pairs left out %s", reason)


def clean_corpus(pairs: Iterable[Sequence[str]]) -> StoredPairs:
    """The pairs to learn from. Sides that do not translate each other are refused."""
    stored = StoredPairs(clean_pairs(pairs))
    check_related(stored)
    return stored
