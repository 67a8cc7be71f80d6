"""Compress the large parts of saved state, each apart, so that only those in use are ever expanded."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any

import numpy
import srsly

from .state import State

# Higher levels take several times as long, for a tenth less.
_LEVEL = 3
_BLOCK_SIZE = 128
_LENGTH = numpy.dtype("<u4")


def compressed(value: Any) -> State:
    """For anything that msgpack can save."""
    if not isinstance(value, numpy.ndarray):
        return {"zlib": zlib.compress(srsly.msgpack_dumps(value), _LEVEL)}
    # Every number's first byte, then every second byte, and so on. The high bytes are then long runs of zeros.
    numbers = numpy.ascontiguousarray(value).reshape(-1, 1).view("uint8")
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)
    planes = [compressor.compress(plane.tobytes()) for plane in numbers.T]
    return {"zlib": b"".join([*planes, compressor.flush()]), "dtype": value.dtype.str, "shape": list(value.shape)}


def expanded(saved: Any) -> Any:
    """The value that was `compressed`. One that was saved as it is comes back as it is."""
    if not (isinstance(saved, dict) and isinstance(saved.get("zlib"), bytes)):
        return saved
    data = zlib.decompress(saved["zlib"])
    if "dtype" not in saved:
        return srsly.msgpack_loads(data)
    array = numpy.empty(saved["shape"], saved["dtype"])
    numbers = array.reshape(-1, 1).view("uint8")
    for byte, plane in enumerate(numpy.frombuffer(data, "uint8").reshape(array.itemsize, array.size)):
        numbers[:, byte] = plane
    return array


class CompressedList(Sequence[bytes]):
    """Byte strings in blocks, so that reading one expands only its neighbours. A block starts with their lengths."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._expanded: dict[int, list[bytes]] = {}

    @classmethod
    def of(cls, items: Iterable[bytes]) -> "CompressedList":
        items = iter(items)
        blocks = []
        length = 0
        while block := list(islice(items, _BLOCK_SIZE)):
            lengths = numpy.array(list(map(len, block)), _LENGTH)
            blocks.append(zlib.compress(lengths.tobytes() + b"".join(block), _LEVEL))
            length += len(block)
        return cls({"blocks": blocks, "length": length})

    def __len__(self) -> int:
        return self.state["length"]

    def _block(self, number: int) -> list[bytes]:
        data = zlib.decompress(self.state["blocks"][number])
        lengths = numpy.frombuffer(data, _LENGTH, min(_BLOCK_SIZE, len(self) - number * _BLOCK_SIZE))
        bounds = accumulate(lengths.tolist(), initial=lengths.nbytes)
        return [data[start:end] for start, end in pairwise(bounds)]

    def __getitem__(self, n: Any) -> Any:
        number, place = divmod(range(len(self))[n], _BLOCK_SIZE)
        if (block := self._expanded.get(number)) is None:
            block = self._expanded[number] = self._block(number)
        return block[place]

    def __iter__(self) -> Iterator[bytes]:
        for number in range(len(self.state["blocks"])):
            yield from self._block(number)
