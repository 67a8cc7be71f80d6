"""What a selection model learns from."""

from collections.abc import Sequence
from typing import NamedTuple

from ..util.workers import Workers
from .analysis import Analyser
from .privacy import Segments


class ParallelCorpus(NamedTuple):
    """With `segments`, the pairs are redacted, and a model must keep nothing that only one segment has."""

    pairs: Sequence[tuple[str, str]]
    source: Analyser
    target: Analyser
    workers: Workers
    segments: Segments | None = None
