import gc
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
import spacy
import srsly
from hypothesis import settings
from spacy.tokens import Doc
from spacy.training import Example

import alsel_spacy

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
# The loaded pipelines are millions of objects, which the collector would search over and over.
gc.set_threshold(100_000, 5, 5)

ROOT = Path(__file__).parent.parent
SAMPLE = [ROOT / "docs/examples/sample.ar", ROOT / "docs/examples/sample.en"]
PAIRS = list(zip(*(path.read_text("utf-8").splitlines() for path in SAMPLE), strict=True))


def blank():
    return spacy.blank("ar", config={"nlp": {"tokenizer": {"@tokenizers": "alsel.Tokenizer.v1"}}})


def tagged_doc(nlp, text):
    """A Doc from `word/TAG word/TAG`."""
    words, tags = zip(*(item.rsplit("/", 1) for item in text.split()), strict=True)
    return Doc(nlp.vocab, list(words), tags=list(tags))


def tagged_examples(nlp, texts):
    docs = [tagged_doc(nlp, text) for text in texts]
    return lambda: [Example(nlp.make_doc(doc.text), doc) for doc in docs]


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def alsel(*arguments, **options):
    return python("-m", "alsel_spacy", *arguments, **options)


def write(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def saved_bytes(value):
    """All the bytes in some saved state, and all those that are packed or compressed in them."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return b"".join(map(saved_bytes, value))
    if not isinstance(value, bytes):
        return b""
    with suppress(zlib.error):
        return zlib.decompress(value)
    with suppress(ValueError, TypeError):
        return value + saved_bytes(srsly.msgpack_loads(value))
    return value


def distinct(pairs):
    """With each repeat marked by punctuation of its own, since `learn` leaves repeats out."""
    return [(a, b + "." * pairs[:n].count((a, b))) for n, (a, b) in enumerate(pairs)]


def translation_of(nlp, text, word):
    (token,) = [token for token in nlp(text) if token.text == word]
    return token._.translation


def best(nlp, text):
    return [token._.translation for token in nlp(text) if token._.translation]


def assert_refused(result, *words):
    assert result.returncode == 1
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    assert all(word in line for word in words), line


@pytest.fixture(scope="session")
def analyser():
    return spacy.load("alsel_spacy")


@pytest.fixture(scope="session")
def english():
    return alsel_spacy.load_english()


@pytest.fixture(scope="session")
def learned():
    return alsel_spacy.learn(PAIRS)


@pytest.fixture(scope="session")
def folder(learned, tmp_path_factory):
    path = tmp_path_factory.mktemp("learned") / "sample"
    alsel_spacy.save(learned, path)
    return path


@pytest.fixture(scope="session", autouse=True)
def compiled(learned):
    """So that no command under test stops to say that it is compiling."""
    list(learned(PAIRS[0][0]).noun_chunks)
