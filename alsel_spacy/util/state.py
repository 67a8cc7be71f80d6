"""Saved state: one msgpack document with a format version and a checksum, behind spaCy's four serialisers."""

import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import srsly

from .errors import InputError

FORMAT_VERSION = 2
STATE_FILE = "state.msgpack"

State = dict[str, Any]
S = TypeVar("S", bound="Stateful")


class Stateful:
    """Subclasses that learn something override `state` and `restore`. Settings live in the config."""

    def state(self) -> State:
        return {}

    def restore(self, state: State) -> None:
        pass

    def upgrade(self, state: State) -> State:
        """Format 1's state as today's."""
        return state

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        packed = srsly.msgpack_dumps(self.state())
        return srsly.msgpack_dumps({"format": FORMAT_VERSION, "checksum": zlib.crc32(packed), "state": packed})

    def _unpack(self, saved: dict[str, Any]) -> State:
        version = saved["format"]
        if version == 1:
            return self.upgrade(saved["state"])
        if version > FORMAT_VERSION:
            raise InputError(
                f"the saved {type(self).__name__} has format {version} and this release reads up to "
                f"{FORMAT_VERSION}: upgrade alsel_spacy"
            )
        if version != FORMAT_VERSION or zlib.crc32(saved["state"]) != saved["checksum"]:
            raise ValueError("the checksum is wrong")
        return srsly.msgpack_loads(saved["state"])

    def from_bytes(self: S, data: bytes, *, exclude: Iterable[str] = ()) -> S:
        try:
            self.restore(self._unpack(srsly.msgpack_loads(data)))
        except InputError:
            raise
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"the saved {type(self).__name__} is damaged or cut short") from error
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, STATE_FILE).write_bytes(self.to_bytes())

    def from_disk(self: S, path: str | Path, *, exclude: Iterable[str] = ()) -> S:
        return self.from_bytes(Path(path, STATE_FILE).read_bytes())
