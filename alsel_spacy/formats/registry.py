"""The formats of parallel text: ours, and any that users add."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import catalogue

from ..util.errors import InputError, summary
from .columns import read_table
from .documents import read_documents
from .files import XLIFF_SUFFIXES
from .gettext import read_gettext
from .parallel import read_barred, read_parallel
from .subtitles import read_subtitles
from .tanzil import read_tanzil
from .tmx import read_tmx
from .word_tables import read_word_tables
from .wordfast import read_wordfast
from .xliff import read_xliff

Reader = Callable[..., Iterable[Sequence[str]]]
R = TypeVar("R", bound=Reader)

# Its entry point group is `alsel_formats`.
_registry = catalogue.create("alsel", "formats", entry_points=True)


class Format(NamedTuple):
    name: str
    read: Reader
    suffixes: tuple[str, ...]
    paired: bool


def register_format(name: str, *, suffixes: Iterable[str] = (), paired: bool = False) -> Callable[[R], R]:
    """Decorate a function that yields (source, target) or (source, target, place).

    It takes a file and the options. If each language has a file of its own, the format is `paired`,
    and the function takes the source's file, the target's file and the options.
    """
    if isinstance(suffixes, str):
        suffixes = [suffixes]
    dotted = tuple("." + suffix.lower().removeprefix(".") for suffix in suffixes)

    def register(read: R) -> R:
        _registry.register(name, func=Format(name, read, dotted, paired))
        return read

    return register


def _load_entry_points() -> dict[str, object]:
    """Importing an entry point's module runs its decorator."""
    try:
        return _registry.get_entry_points()
    except Exception as error:
        raise InputError(f"cannot load an entry point of alsel_formats: {summary(error)}") from error


def registered_formats() -> dict[str, Format]:
    """Those registered so far, by name, the earliest first."""
    namespace = tuple(_registry.namespace)
    return {key[-1]: format for key, format in catalogue.REGISTRY.items() if key[:-1] == namespace}


def all_formats() -> dict[str, Format]:
    """With those of installed packages."""
    entry_points = _load_entry_points()
    formats = registered_formats()
    for name in entry_points:
        if name not in formats:
            raise InputError(f"the entry point '{name}' of alsel_formats lacks @register_format(\"{name}\")")
    return formats


register_format("Tmx", suffixes=[".tmx"])(read_tmx)
register_format("Xliff", suffixes=XLIFF_SUFFIXES)(read_xliff)
register_format("Gettext", suffixes=[".po", ".mo"])(read_gettext)
register_format("Wordfast")(read_wordfast)
register_format("Table", suffixes=[".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".jsonl", ".ndjson"])(read_table)
register_format("WordTable")(read_word_tables)
register_format("Barred")(read_barred)
register_format("Parallel", paired=True)(read_parallel)
register_format("Documents", paired=True)(read_documents)
register_format("Tanzil", paired=True)(read_tanzil)
register_format("Subtitles", suffixes=[".srt", ".vtt", ".ass", ".ssa"], paired=True)(read_subtitles)
