"""Learn a pipeline from sentence pairs."""

import configparser
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.util import get_sourced_components, load_config, load_model_from_config

from ..bitext.cleaning import clean_corpus
from ..formats.glossary_file import read_glossary
from ..pipeline.adapter import Adapter
from ..pipeline.identity import META_KEY, new_identity
from ..pipeline.loading import SPACY_VERSIONS, analyser_name, open_pipeline
from ..pipeline.proposer import Proposer, proposer_of
from ..pipeline.readers import PARALLEL_READERS, bitext_examples
from ..text.languages import language_code
from ..text.spelling import has_arabic
from ..util.configs import portable
from ..util.errors import InputError, summary
from ..util.workers import Workers
from .using import Paths, as_paths, use_glossary


def _from_config(config: str | Path, pairs: Sequence[tuple[str, str]]) -> tuple[Language, str | None]:
    """The pipeline with all but its proposer trained, and the target pipeline that the config names."""
    try:
        settings = load_config(config, interpolate=True)
        sourced = list(get_sourced_components(settings)) if "components" in settings else []
        nlp = load_model_from_config(settings, auto_fill=True)
        name = proposer_of(nlp).name
        if name in sourced:
            raise InputError("its proposer comes ready-trained from another pipeline, so it would learn nothing")
        stages = nlp.config["initialize"]["components"]
        for arguments in stages.values():
            if any(reader in str(arguments.get("corpus")) for reader in PARALLEL_READERS):
                del arguments["corpus"]
        with nlp.select_pipes(disable=[*sourced, name]):
            nlp.initialize(lambda: bitext_examples(nlp, pairs))
    except (ValueError, KeyError, ImportError, configparser.Error) as error:
        raise InputError(f"cannot use {config}: {summary(error)}") from error
    return nlp, stages.get(name, {}).get("target_pipeline")


def languages_for(codes: Sequence[str | None], pipelines: Sequence[str | None], config: Path | None) -> list[str]:
    """The two languages: those named, else their pipelines', else Arabic and English in the order left open."""
    found = [
        open_pipeline(name).lang if name else code and language_code(code)
        for code, name in zip(codes, pipelines, strict=True)
    ]
    if config and (named := re.search(r'^lang *= *"(\w+)"', config.read_text("utf-8", "replace"), re.MULTILINE)):
        found[0] = named[1]
    source = found[0] or ("en" if found[1] == "ar" else "ar")
    target = found[1] or ("ar" if source == "en" else "en")
    if source == target:
        raise InputError(f"the source and the target are both '{source}'")
    return [source, target]


def _describe(nlp: Language, target: Language) -> None:
    """Fill in meta.json. A learned pipeline holds the analysers of both sides, and so their data's terms."""
    sources = [*nlp.meta.get("sources", ()), *target.meta.get("sources", ())]
    nlp.meta["sources"] = [source for n, source in enumerate(sources) if source not in sources[:n]]
    nlp.meta["license"] = "The terms of the corpus that it was learned from, and those listed under sources"
    nlp.meta["spacy_version"] = SPACY_VERSIONS
    nlp.meta[META_KEY] = new_identity()


def learn(
    pairs: Iterable[Sequence[str]],
    config: str | Path | None = None,
    *,
    source_lang: str = "ar",
    target_lang: str = "en",
    source_pipeline: str | None = None,
    target_pipeline: str | None = None,
    glossary: Paths | None = None,
    examples: bool = True,
    glosses: bool = True,
    workers: Workers | None = None,
) -> Language:
    """Learn a pipeline from (source, target) sentence pairs.

    Components that `config` sources stay as they are. The others learn from the corpus that the config gives
    them, but `pairs` takes the place of a parallel corpus or a missing one.
    """
    if config and (source_pipeline or not glosses):
        raise InputError("a config sets the source pipeline and the use of glosses itself: leave those options out")
    for path in as_paths(glossary):  # so that a mistake in one is found before the work, not after
        read_glossary(path, (language_code(source_lang), language_code(target_lang)))
    stored = clean_corpus(pairs)
    if not stored:
        raise InputError("the corpus has no pair with text on both sides")
    if config:
        nlp, named = _from_config(config, stored)
        target_pipeline = target_pipeline or named
    else:
        nlp = open_pipeline(source_pipeline or analyser_name(source_lang))
        if any(isinstance(component, Proposer) for _, component in nlp.components):
            nlp.remove_pipe(proposer_of(nlp).name)
        if "parser" in nlp.disabled and not any(isinstance(stage, Adapter) for _, stage in nlp.pipeline):
            nlp.remove_pipe("parser")  # which selection does not use, and every lookup would wait for
        nlp.add_pipe("alsel_proposer", "proposer", config={"model": {"@misc": "alsel.Context.v1", "glosses": glosses}})
        nlp.meta.update(name="pipeline", performance={})
    target = open_pipeline(target_pipeline or analyser_name(target_lang))
    for side, (name, lang) in enumerate([("source", nlp.lang), ("target", target.lang)]):
        sample = [has_arabic(pair[side]) for pair in islice(stored, 5000)]
        if lang == "ar" and 4 * sum(sample) < len(sample):
            raise InputError(f"the {name} side has almost no Arabic: swap the sides, or set the languages")
    proposer = proposer_of(nlp)
    proposer.examples *= examples
    # In a zone, so that the corpus's words do not stay in the saved vocabulary.
    with nlp.memory_zone():
        proposer.learn(nlp, stored, target, workers or Workers())
    nlp.config = portable(nlp.config)
    _describe(nlp, target)
    if glossary:
        use_glossary(nlp, glossary)
    return nlp
