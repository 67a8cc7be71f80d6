"""Saved state: one versioned msgpack document, behind spaCy's four serialisers."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import srsly

from .errors import InputError

FORMAT_VERSION = 1
STATE_FILE = "state.msgpack"

State = dict[str, Any]
S = TypeVar("S", bound="Stateful")


class Stateful:
    """Subclasses that learn something override `state` and `restore`. Settings live in the config."""

    def state(self) -> State:
        return {}

    def restore(self, state: State) -> None:
        pass

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({"format": FORMAT_VERSION, "state": self.state()})

    def from_bytes(self: S, data: bytes, *, exclude: Iterable[str] = ()) -> S:
        try:
            saved = srsly.msgpack_loads(data)
            if (version := int(saved["format"])) <= FORMAT_VERSION:
                self.restore(saved["state"])
                return self
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"the saved {type(self).__name__} is damaged or cut short") from error
        raise InputError(
            f"the saved {type(self).__name__} has format {version} and this release reads up to "
            f"{FORMAT_VERSION}: upgrade alsel_spacy"
        )

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, STATE_FILE).write_bytes(self.to_bytes())

    def from_disk(self: S, path: str | Path, *, exclude: Iterable[str] = ()) -> S:
        return self.from_bytes(Path(path, STATE_FILE).read_bytes())
