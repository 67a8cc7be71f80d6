"""What a saved pipeline's config may say: nothing of the machine that built it, and nothing outside its folder."""

import re
from collections.abc import Iterator
from typing import Any

from spacy.language import DEFAULT_CONFIG
from thinc.api import Config

from .errors import InputError

# The sections whose functions spaCy calls when it loads a pipeline.
_LOADED_SECTIONS = ("nlp", "components")
# Besides the readers, these are spaCy's functions that open a file or another pipeline.
_OPENERS = re.compile(r"spacy\.(copy_from_base_model|KBFromFile)\.")
# An absolute path, one from the home folder, one that climbs, or a URL.
_OUTSIDE = re.compile(r"([/\\]{1,2}|[A-Za-z]:[/\\]|~[/\\]|\w+://)[\w.].*|(.*[/\\])?\.\.[/\\].*", re.DOTALL)


def _settings(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """Every plain value in a section, with its dotted name."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _settings(item, f"{name}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _settings(item, name)
    else:
        yield name, value


def _reaches_outside(name: str, value: Any) -> bool:
    if name.endswith(".@readers") or re.fullmatch(r"components\.[^.]+\.source", name):
        return True
    return isinstance(value, str) and bool(_OPENERS.match(value) or _OUTSIDE.fullmatch(value))


def check_confined(config: Config, owner: str) -> None:
    """Refuse a config that would read a file, or load another pipeline, while its own pipeline loads."""
    resolved = config.interpolate()
    for section in _LOADED_SECTIONS:
        for name, value in _settings(resolved.get(section), section):
            if _reaches_outside(name, value):
                raise InputError(f"the config of {owner} reaches outside its folder: {name} is {value!r}")


def _without_data(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments of one `initialize`, less those that say where its training data lay."""
    kept = {}
    for key, value in arguments.items():
        is_outside = any(_reaches_outside(name, setting) for name, setting in _settings(value, key))
        if key != "target_pipeline" and not is_outside:
            kept[key] = value
    return kept


def portable(config: Config) -> Config:
    """The config without its corpora and paths, which mean nothing on another machine."""
    resolved = config.interpolate()
    defaults = DEFAULT_CONFIG.copy()
    given = resolved.get("initialize", {})
    initialize = defaults["initialize"]
    initialize["tokenizer"] = _without_data(given.get("tokenizer", {}))
    for name, arguments in given.get("components", {}).items():
        initialize["components"][name] = _without_data(arguments)
    result = config.copy()
    for section in _LOADED_SECTIONS:
        result[section] = resolved[section]
    result.update(paths=defaults["paths"], corpora=defaults["corpora"], initialize=initialize)
    for name in ("train_corpus", "dev_corpus"):
        result["training"][name] = defaults["training"][name]
    return result
