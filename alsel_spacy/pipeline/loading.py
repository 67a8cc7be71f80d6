"""The trained analysers that ship in the package, and how any pipeline is opened."""

import configparser
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from thinc.api import Config

from ..dialect.lexicon import DIALECTS
from ..selection.general import DIRECTIONS, shipped_model
from ..text.languages import language_code
from ..util.configs import check_confined
from ..util.errors import InputError, summary
from ..util.shipped import DIALECT_FOLDER, FOLDER, META_KEY, OPTIONAL_COMPONENTS, analyser_for

# As in setup.cfg. spaCy would write the version that is running, and then warn in any earlier one.
SPACY_VERSIONS = ">=3.8,<3.9"
SHIPPED = {"arabic": "ar", "alsel_spacy": "ar", "english": "en"}
BUILT_IN = (*SHIPPED, *DIALECTS)
_OTHER = {"ar": "en", "en": "ar"}


def load(**overrides: Any) -> Language:
    """The Arabic analyser. `spacy.load("alsel_spacy")` calls this."""
    return spacy.util.load_model_from_path(FOLDER / "ar", **overrides)


def load_english(**overrides: Any) -> Language:
    """The English analyser."""
    return spacy.util.load_model_from_path(FOLDER / "en", **overrides)


def load_general(source_lang: str = "ar") -> Language:
    """The analyser of Arabic or English, with the general lexicon that translates it into the other."""
    source = language_code(source_lang)
    if source not in _OTHER:
        raise InputError(f"there is no general lexicon from '{source_lang}', only {' and '.join(DIRECTIONS)}")
    languages = [source, _OTHER[source]]
    nlp = analyser_for(source)
    nlp.enable_pipe("chunker")
    proposer: Any = nlp.add_pipe("alsel_proposer", "proposer", config={"examples": 0})
    proposer.adopt(shipped_model(languages), _OTHER[source])
    nlp.meta.update(name="general", performance={}, license="The terms in the notice of alsel_spacy")
    nlp.meta[META_KEY] = f"general-{'-'.join(languages)}"
    return nlp


def add_dialect_parser(nlp: Language) -> None:
    """The parser that learned from the rewritten treebanks, which reads a dialect's own tokens."""
    config = Config().from_disk(DIALECT_FOLDER / "parser.cfg")["parser"]
    parser: Any = nlp.add_pipe("alsel_parser", "parser", config=config)
    parser.from_disk(DIALECT_FOLDER / "parser", exclude=["vocab"])


def load_dialect(dialect: str | None = None, lexicon: str | Path | None = None, *, parser: bool = False) -> Language:
    """The Arabic analyser, adapted to `levantine` or `egyptian`, or to the dialect that a `lexicon` file describes."""
    stages = ["tagger", "lemmatizer"]
    if not parser:
        stages.append("chunker")
    elif not dialect:  # only the shipped dialects have a parser of their own
        stages.append("parser")
    settings = {"@tokenizers": "alsel.DialectTokenizer.v1", "dialect": dialect}
    unused = [name for name in (*OPTIONAL_COMPONENTS, "chunker") if name not in stages]
    nlp = load(config={"nlp.tokenizer": settings}, exclude=unused)
    nlp.select_pipes(disable=stages)
    nlp.add_pipe("alsel_adapter", "adapter", config={"stages": stages})
    tokenizer: Any = nlp.tokenizer
    if dialect:
        tokenizer.use_segmenter(srsly.read_msgpack(DIALECT_FOLDER / "segmenter.msgpack"))
    if dialect and parser:
        add_dialect_parser(nlp)
    if lexicon:
        tokenizer.add_lexicon(lexicon)
    return nlp


def analyser_name(lang: str) -> str:
    """The name of the best pipeline at hand for a language code such as `ar` or `pt-BR`."""
    code = language_code(lang)
    return {"ar": "arabic", "en": "english"}.get(code, f"blank:{code}")


def is_pipeline(folder: Path) -> bool:
    config = folder / "config.cfg"
    return (folder / "meta.json").is_file() and config.is_file() and b"[nlp]" in config.read_bytes()


def _locate(name: str | Path) -> str | Path:
    """A pipeline's folder, or a name that spaCy knows."""
    if isinstance(name, str):
        if name in SHIPPED:
            return FOLDER / SHIPPED[name]
        if name.startswith("blank:") or name in spacy.util.get_installed_models():
            return name
    folder = Path(name)
    if not is_pipeline(folder):
        why = "it has no config.cfg and meta.json" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a pipeline: {why}")
    return folder


def _unused_by_selection(config: Config) -> list[str]:
    """Our optional components, but not one that an adapter runs, nor a parser that is the only source of arcs."""
    components = config.get("components", {})
    needed = [stage for settings in components.values() for stage in settings.get("stages", ())]
    if "chunker" not in components:
        needed.append("parser")
    ours = [name for name, settings in components.items() if settings.get("factory") == f"alsel_{name}"]
    return [name for name in ours if name in OPTIONAL_COMPONENTS and name not in needed]


def _load_folder(folder: Path, for_selection: bool) -> Language:
    config = spacy.util.load_config(folder / "config.cfg")
    check_confined(config, "this pipeline")
    unused = _unused_by_selection(config) if for_selection else []
    nlp = spacy.load(folder, exclude=unused)
    if "parser" in unused and "parser" not in config["nlp"].get("disabled", ()):
        nlp.enable_pipe("chunker")
    return nlp


def open_pipeline(name: str | Path, *, parser: bool = False, for_selection: bool = False) -> Language:
    """Load a folder, an installed package, `arabic`, `english`, a dialect, `ar-en`, `en-ar` or `blank:CODE`.

    `for_selection` leaves out the components that selection does not use, and the chunker takes the parser's place.
    """
    if name in DIALECTS:
        return load_dialect(str(name), parser=parser)
    if name in DIRECTIONS and not is_pipeline(Path(name)):
        return load_general(str(name).partition("-")[0])
    name = _locate(name)
    try:
        nlp = _load_folder(name, for_selection) if isinstance(name, Path) else spacy.load(name)
    except (ValueError, OSError, KeyError, ImportError, configparser.Error) as error:
        raise InputError(f"cannot load {name}: {summary(error)}") from error
    if parser and "parser" not in nlp.component_names:
        raise InputError(f"{name} has no parser to enable")
    if parser and "adapter" not in nlp.pipe_names:  # which runs its own stages
        nlp.enable_pipe("parser")
    return nlp
