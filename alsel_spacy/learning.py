"""Learn a pipeline from sentence pairs, and read what it learned."""

import configparser
from collections.abc import Iterable
from pathlib import Path

from catalogue import RegistryError
from spacy.language import Language
from spacy.util import get_sourced_components, load_config, load_model_from_config
from thinc.api import ConfigValidationError

from .component import run_stages
from .errors import InputError, summary
from .formats.readers import bitext_examples
from .pipelines import FOLDER
from .progress import logger
from .text.spelling import has_arabic, is_blank
from .translation.lexicon import Entry
from .translation.proposer import Proposer

MAX_SENTENCE_CHARS = 20_000


def _usable(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    kept, skipped = [], []
    for number, (source, target) in enumerate(pairs, 1):
        if max(len(source), len(target)) > MAX_SENTENCE_CHARS:
            raise InputError(f"line {number} has over {MAX_SENTENCE_CHARS:,} characters: put one sentence on a line")
        if not (is_blank(source) or is_blank(target)):
            kept.append((source, target))
        elif not (is_blank(source) and is_blank(target)):
            skipped.append(number)
    if not kept:
        raise InputError("the corpus has no pair with text on both sides")
    if skipped:
        lines = ", ".join(map(str, skipped[:10])) + ", …" * (len(skipped) > 10)
        logger.warning("Pairs skipped for an empty side: %d (line %s)", len(skipped), lines)
    return kept


def learn(pairs: Iterable[tuple[str, str]], config: str | Path | None = None) -> Language:
    """Learn a pipeline from (Arabic, English) sentence pairs.

    Components that `config` sources stay as they are. The others learn from the corpus that the config gives
    them, but `pairs` takes the place of a parallel corpus or a missing one.
    """
    pairs = _usable(pairs)
    try:
        settings = load_config(config or FOLDER / "learn.cfg", interpolate=True)
        sourced = list(get_sourced_components(settings)) if "components" in settings else []
        nlp = load_model_from_config(settings, auto_fill=True)
    except (ValueError, KeyError, configparser.Error) as error:
        raise InputError(f"cannot use {config}: {summary(error)}") from error
    if nlp.lang == "ar" and 2 * sum(has_arabic(source) for source, _ in pairs) < len(pairs):
        raise InputError("most source lines have no Arabic: give the Arabic side first")
    proposer_of(nlp)
    for arguments in nlp.config["initialize"]["components"].values():
        if "alsel.Bitext.v1" in str(arguments.get("corpus")):
            del arguments["corpus"]
    try:
        with nlp.select_pipes(disable=sourced):
            nlp.initialize(lambda: bitext_examples(nlp, pairs))
    except (ConfigValidationError, RegistryError) as error:
        raise InputError(f"cannot use {config}: {summary(error)}") from error
    return nlp


def proposer_of(nlp: Language) -> Proposer:
    for _, component in nlp.pipeline:
        if isinstance(component, Proposer):
            return component
    raise InputError("this pipeline has no alsel_proposer, so it has no lexicon: make one with `alsel learn`")


def lexicon(nlp: Language) -> list[Entry]:
    """Every entry of a learned pipeline, the commonest word first."""
    return proposer_of(nlp).lexicon


def lookup(nlp: Language, word: str) -> list[Entry]:
    """The entries for a source word, however it is vowelled."""
    proposer = proposer_of(nlp)
    return proposer.lookup(run_stages(proposer.earlier_stages(nlp), nlp.make_doc(word)))
