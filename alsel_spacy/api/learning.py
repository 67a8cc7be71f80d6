"""Learn a pipeline from sentence pairs."""

import configparser
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.util import get_sourced_components, load_config, load_model_from_config

from ..bitext.cleaning import clean_corpus
from ..formats.glossary_file import read_glossary
from ..pipeline.identity import new_identity
from ..pipeline.loading import SPACY_VERSIONS, analyser_name, open_pipeline
from ..pipeline.proposer import Proposer, proposer_of
from ..pipeline.readers import PARALLEL_READERS, bitext_examples
from ..pipeline.translator import translators_of
from ..text.languages import language_code
from ..text.spelling import has_arabic
from ..translation.memory import MemoryRecorder
from ..util.configs import portable
from ..util.errors import InputError, summary
from ..util.shipped import META_KEY
from ..util.workers import Workers
from .decoder_options import DecoderOptions
from .glossaries import Paths, as_paths, use_glossary
from .words import Row, add_words_to_arabic

_SAMPLE_PAIRS = 5000
_MIN_ARABIC_SHARE = 0.25


@contextmanager
def _config_errors(config: str | Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, ImportError, configparser.Error) as error:
        raise InputError(f"cannot use {config}: {summary(error)}") from error


def _from_config(config: str | Path) -> tuple[Language, list[str]]:
    """The pipeline before it is initialised, and the names of the components that it takes from other pipelines."""
    with _config_errors(config):
        settings = load_config(config, interpolate=True)
        sourced = list(get_sourced_components(settings)) if "components" in settings else []
        nlp = load_model_from_config(settings, auto_fill=True)
        if proposer_of(nlp).name in sourced:
            raise InputError("its proposer comes ready-trained from another pipeline, so it would learn nothing")
    return nlp, sourced


def _configured_target(nlp: Language) -> str | None:
    arguments = nlp.config["initialize"]["components"].get(proposer_of(nlp).name, {})
    return arguments.get("target_pipeline")


def _initialize(nlp: Language, sourced: list[str], pairs: Sequence[tuple[str, str]]) -> None:
    """Train every component but the proposer, the translator and the sourced ones."""
    for arguments in nlp.config["initialize"]["components"].values():
        if any(reader in str(arguments.get("corpus")) for reader in PARALLEL_READERS):
            del arguments["corpus"]
    later = [component.name for component in (proposer_of(nlp), *translators_of(nlp))]
    with nlp.select_pipes(disable=[name for name in nlp.pipe_names if name in sourced + later]):
        nlp.initialize(lambda: bitext_examples(nlp, pairs))


def _from_analyser(name: str, glosses: bool, general: bool) -> Language:
    """An analyser, with an untrained proposer in place of any that it has."""
    nlp = open_pipeline(name, for_selection=True)
    for translator in translators_of(nlp):
        nlp.remove_pipe(translator.name)
    if any(isinstance(component, Proposer) for _, component in nlp.components):
        nlp.remove_pipe(proposer_of(nlp).name)
    model = {"@misc": "alsel.Context.v1", "glosses": glosses, "general": general}
    nlp.add_pipe("alsel_proposer", "proposer", config={"model": model})
    nlp.meta.update(name="pipeline", performance={})
    return nlp


def language_of(code: str | None, pipeline: str | None, config: Path | None = None) -> str | None:
    """One side's language: its config's, else its pipeline's, else the one named."""
    if config:
        text = config.read_text("utf-8", "replace")
        setting = re.search(r'^lang *= *"(\w+)"', text, re.MULTILINE)
        if setting:
            return setting[1]
    if pipeline:
        return open_pipeline(pipeline, for_selection=True).lang
    return language_code(code) if code else None


def complete_languages(source: str | None, target: str | None) -> tuple[str, str]:
    """Fill in Arabic and English for the sides that were left open."""
    if not source:
        source = "en" if target == "ar" else "ar"
    if not target:
        target = "ar" if source == "en" else "en"
    if source == target:
        raise InputError(f"the source and the target are both '{source}'")
    return source, target


def _check_arabic(side: str, texts: list[str]) -> None:
    if sum(map(has_arabic, texts)) < _MIN_ARABIC_SHARE * len(texts):
        raise InputError(f"the {side} side has almost no Arabic: swap the sides, or set the languages")


def _describe(nlp: Language, target: Language) -> None:
    """Fill in meta.json. A learned pipeline holds the analysers of both sides, and so their data's terms."""
    sources = []
    for source in [*nlp.meta.get("sources", ()), *target.meta.get("sources", ())]:
        if source not in sources:
            sources.append(source)
    nlp.meta["sources"] = sources
    nlp.meta["license"] = "The terms of the corpus that it was learned from, and those listed under sources"
    nlp.meta["spacy_version"] = SPACY_VERSIONS
    nlp.meta[META_KEY] = new_identity()


def learn(
    pairs: Iterable[Sequence[str]],
    config: str | Path | None = None,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    source_pipeline: str | None = None,
    target_pipeline: str | None = None,
    glossary: Paths | None = None,
    words: str | Path | Iterable[Row] | None = None,
    encoding: str | None = None,
    examples: bool = True,
    glosses: bool = True,
    general: bool = True,
    decoder: bool | DecoderOptions = False,
    workers: Workers | None = None,
) -> Language:
    """Learn a pipeline from (source, target) sentence pairs.

    Components that `config` sources stay as they are. The others learn from the corpus that the config gives
    them, but `pairs` takes the place of a parallel corpus or a missing one. `words` are added to the Arabic
    side, as by `add_words`. `encoding` is that of the glossaries and of the other files. With `decoder`, the
    pipeline can also `translate`.
    """
    if config and (source_pipeline or not glosses or not general):
        raise InputError("a config sets the source pipeline and the model's settings itself: leave those options out")
    if not (source_lang and target_lang):
        source_lang, target_lang = complete_languages(language_of(source_lang, None), language_of(target_lang, None))
    languages = (language_code(source_lang), language_code(target_lang))
    for path in as_paths(glossary):  # so that a mistake in one is found before the work, not after
        read_glossary(path, languages, encoding)
    options = decoder if isinstance(decoder, DecoderOptions) else DecoderOptions()
    target_text = options.read_text(languages[1], encoding, examples=examples)
    if config:
        nlp, sourced = _from_config(config)
        with _config_errors(config):
            target_pipeline = target_pipeline or _configured_target(nlp)
    else:
        nlp = _from_analyser(source_pipeline or analyser_name(source_lang), glosses, general)
    target = open_pipeline(target_pipeline or analyser_name(target_lang), for_selection=True)
    if decoder:
        options.add_translator(nlp)
    recorder = MemoryRecorder()
    stored = clean_corpus(recorder.recording(pairs) if translators_of(nlp) else pairs)
    if not stored:
        raise InputError("the corpus has no pair with text on both sides")
    sample = list(islice(stored, _SAMPLE_PAIRS))
    if nlp.lang == "ar":
        _check_arabic("source", [text for text, _ in sample])
    if target.lang == "ar":
        _check_arabic("target", [text for _, text in sample])
    if words is not None:
        add_words_to_arabic([nlp, target], words, encoding)
    if config:  # after the words, so that the components learn from the tokens that they will see
        with _config_errors(config):
            _initialize(nlp, sourced, stored)
    proposer = proposer_of(nlp)
    if not examples:
        proposer.examples = 0
    # In a zone, so that the corpus's words do not stay in the saved vocabulary.
    with nlp.memory_zone():
        proposer.learn(nlp, stored, target, workers or Workers())
        for translator in translators_of(nlp):
            translator.learn(stored, recorder.memory(), target_text, workers or Workers())
    nlp.config = portable(nlp.config)
    _describe(nlp, target)
    if glossary:
        use_glossary(nlp, glossary, encoding=encoding)
    return nlp
