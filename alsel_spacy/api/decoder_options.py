"""What `learn` can be told about the decoder."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from ..formats.arpa import read_arpa
from ..formats.text import read_lines
from ..mt.schemes import Scheme
from ..pipeline.translator import translators_of
from ..translation.training import TargetText
from ..util.errors import InputError
from .glossaries import Paths, as_paths


class DecoderOptions(NamedTuple):
    """What is None has its default. `arpa` is a language model to use in place of the one that would be estimated."""

    scheme: Scheme | None = None
    reorder_source: bool | None = None
    target_text: Paths | None = None
    arpa: str | Path | None = None

    def read_text(self, encoding: str | None, *, examples: bool) -> TargetText:
        """At once, so that a mistake in a file is found before the work, not after."""
        if self.arpa and self.target_text:
            raise InputError("target text cannot be added to a ready language model: give one or the other")
        if self.arpa and not examples:
            raise InputError("a ready language model may have what only one segment has: give its text instead")
        lines = list(chain.from_iterable(read_lines(path, encoding) for path in as_paths(self.target_text)))
        return TargetText(lines, read_arpa(self.arpa, encoding) if self.arpa else None)

    def add_translator(self, nlp: Language) -> None:
        """It is disabled, so that choosing words does not wait for whole sentences."""
        given = {"scheme": self.scheme, "reorder_source": self.reorder_source}
        config = {name: value for name, value in given.items() if value is not None}
        if not translators_of(nlp):
            nlp.add_pipe("alsel_translator", "translator", config=config)
            nlp.disable_pipe("translator")
        elif config:
            raise InputError("the config sets the translator's settings itself: leave those options out")
