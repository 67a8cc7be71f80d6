"""What `learn` can be told about the decoder."""

from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from ..formats.arpa import read_arpa
from ..formats.text import read_lines
from ..mt.schemes import SCHEMES, Scheme
from ..pipeline.translator import translators_of
from ..text.spelling import has_arabic
from ..translation.language_model import SPECIAL_WORDS
from ..translation.training import TargetText
from ..translation.units import has_letters, key_of
from ..util.errors import InputError
from .glossaries import Paths, as_paths

_MOST_UNUSABLE = 0.05


def _check_script(path: str | Path, texts: list[str], lang: str) -> None:
    worded = list(filter(has_letters, texts))
    if sum(has_arabic(text) != (lang == "ar") for text in worded) > len(worded) / 2:
        raise InputError(f"{path} is not in the target's language, '{lang}'")


class DecoderOptions(NamedTuple):
    """What is None has its default. `arpa` is a language model to use in place of the one that would be estimated."""

    scheme: Scheme | None = None
    reorder_source: bool | None = None
    target_text: Paths | None = None
    arpa: str | Path | None = None

    def read_text(self, lang: str, encoding: str | None, *, examples: bool) -> TargetText:
        """At once, so that a mistake in a file is found before the work, not after. `lang` is the target's."""
        if self.arpa and self.target_text:
            raise InputError("target text cannot be added to a ready language model: give one or the other")
        if self.arpa and not examples:
            raise InputError("a ready language model may have what only one segment has: give its text instead")
        lines = []
        for path in as_paths(self.target_text):
            own = read_lines(path, encoding)
            _check_script(path, own, lang)
            lines += own
        if not self.arpa:
            return TargetText(lines)
        model = read_arpa(self.arpa, encoding)
        _check_script(self.arpa, model.words[len(SPECIAL_WORDS) :], lang)
        unusable = [word for word in model.words if word.isalpha() and key_of(word) != word]
        if len(unusable) > _MOST_UNUSABLE * len(model.words):
            raise InputError(
                f"{self.arpa} has words such as '{unusable[0]}': they must be in lower case, and Arabic reduced"
            )
        return TargetText(language_model=model)

    def add_translator(self, nlp: Language) -> None:
        """It is disabled, so that choosing words does not wait for whole sentences."""
        if self.scheme not in (None, *SCHEMES):
            raise InputError(f"'{self.scheme}' is not one of the schemes {', '.join(SCHEMES)}")
        given = {"scheme": self.scheme, "reorder_source": self.reorder_source}
        config = {name: value for name, value in given.items() if value is not None}
        if not translators_of(nlp):
            nlp.add_pipe("alsel_translator", "translator", config=config)
            nlp.disable_pipe("translator")
        elif config:
            raise InputError("the config sets the translator's settings itself: leave those options out")
