"""What the open dictionaries list, as pairs of an Arabic and an English headword."""

import gzip
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import srsly

from alsel_spacy import from_buckwalter, normalize
from alsel_spacy.morphology.affix_search import MISSPELT
from alsel_spacy.morphology.analysis_features import feminine_lemma
from alsel_spacy.morphology.analyzer import candidates, frequency
from alsel_spacy.morphology.tables import NAME

from ..arabic import lexicon_sources
from ..arabic.lexicon_entries import plain
from ..arabic.lexicon_names import cities
from ..arabic.lexicon_wiktionary import wiktionary, wiktionary_verbs
from ..fetch import downloaded

_ARABIC = re.compile("[ء-ي]{2,}(?: [ء-ي]{2,}){0,2}")
_ENGLISH = re.compile("[A-Za-z][a-z]+(?:[ -][A-Za-z][a-z]+)?")
_ASIDES = re.compile(r"\(.*?\)|\[.*?\]")
_FRAME = re.compile(r"^(?:to |an? |the )?(?:be |become )?(.*?)(?: (?:s\.o\.|s\.th\.|sth|someone|something))?$")
_INFLECTED = re.compile("(.{3,}?)(?:s|es|ed|d|ing)")
# FreeDict's Arabic was partly made by machine, and a personal name has many spellings.
_FREEDICT_WEIGHT = 0.6
_NAME_WEIGHT = 0.7


class Listing(NamedTuple):
    """`pos` is VERB, PROPN, or NOUN for any other word."""

    arabic: str
    english: str
    pos: str


@cache
def zipf_frequencies(lang: str) -> dict[str, float]:
    """On the Zipf scale, where the commonest words have 7 and the rarest 1."""
    with zipfile.ZipFile(downloaded("wordfreq")) as archive:
        packed = gzip.decompress(archive.read(f"wordfreq/data/large_{lang}.msgpack.gz"))
    _, *by_frequency = srsly.msgpack_loads(packed)
    return {word: 9 - n / 100 for n, words in enumerate(by_frequency) for word in words}


def _singular(sense: str) -> str:
    """A plural's gloss is in the plural. "News" and "physics" are far commoner than what looks like their singular."""
    frequencies = zipf_frequencies("en")
    singular = re.sub("(?<=[^su])s$", "", re.sub("ies$", "y", sense))
    is_plural = sense.islower() and 0 < frequencies.get(singular, 0) - frequencies.get(sense, 9) + 0.5 < 1.5
    return singular if is_plural else sense


def _senses(gloss: str) -> list[str]:
    senses = [sense.strip() for sense in re.split("[;/,]", _ASIDES.sub("", gloss))]
    return [_singular(_FRAME.sub(r"\1", sense)) for sense in senses]


def _glossed() -> Iterator[tuple[str, str, str, str]]:
    """Each source's name, with an Arabic lemma in Buckwalter's letters, its gloss and its part of speech."""
    nominals = {
        "own": lexicon_sources.own_entries(),
        "wiktionary": wiktionary(),
        "camel": [*lexicon_sources.camel_adjectives(), *lexicon_sources.camel_names(), *lexicon_sources.chainbank()],
        "geonames": cities(),
    }
    for source, entries in nominals.items():
        for entry in entries:
            yield source, entry.lemma, entry.gloss, "PROPN" if entry.word_class == NAME else "NOUN"
    for verb in (*lexicon_sources.camel_verbs(), *lexicon_sources.own_verbs()):
        yield "camel", verb.lemma, verb.gloss, "VERB"
    for lemma, gloss in wiktionary_verbs():
        yield "wiktionary", lemma, gloss, "VERB"


def _freedict_lemma(text: str) -> tuple[str, str] | None:
    """Its Arabic may have the article or an inflection, and may be no word at all."""
    if " " in text:
        return (normalize(text), "NOUN") if all(map(candidates, normalize(text).split())) else None
    found = [a for a in candidates(text) if a.tag in ("NN", "VV") and (a.lapse != MISSPELT or text[0] == "إ")]
    if not found:
        return None
    best = max(found, key=frequency)
    if NAME in best.stem.tags:
        return normalize(best.lemma), "PROPN"
    return feminine_lemma(best) or normalize(best.lemma), "VERB" if best.tag == "VV" else "NOUN"


def _freedict_articles() -> list[tuple[str, str]]:
    return re.findall(r"^(.+?) /.*/\n((?:[^/\n]+\n)+)", downloaded("freedict").read_text("utf-8"), re.MULTILINE)


def freedict_headwords() -> set[str]:
    return {headword.lower() for headword, _ in _freedict_articles()}


def _freedict() -> Iterator[Listing]:
    headwords = freedict_headwords()
    for headword, article in _freedict_articles():
        english = headword.lower()
        inflected = _INFLECTED.fullmatch(english)
        if english not in zipf_frequencies("en") or (inflected and {inflected[1], inflected[1] + "e"} & headwords):
            continue
        for text in re.split("[،,\n]", re.sub(r"\d+\. ", "", article)):
            if found := text.strip() and _freedict_lemma(text.strip()):
                lemma, pos = found
                yield Listing(lemma, headword if pos == "PROPN" else english, pos)


def _personal_names() -> Iterator[Listing]:
    with zipfile.ZipFile(downloaded("arabnamer")) as archive:
        names = json.loads(archive.read("arabnamer/data/dict_FINAL.json"))
    return (Listing(normalize(arabic), english.title(), "PROPN") for english, arabic in names.items())


def listings() -> dict[Listing, float]:
    """Each with a weight, which is higher for an earlier sense and for each source that has it."""
    by_source: dict[Listing, dict[str, float]] = defaultdict(dict)
    for source, lemma, gloss, pos in _glossed():
        arabic = normalize(from_buckwalter(plain(lemma)))
        for rank, sense in enumerate(_senses(gloss)):
            weights = by_source[Listing(arabic, sense, pos)]
            weights[source] = max(weights.get(source, 0), 1 / (1 + rank / 2))
    for listing in _freedict():
        by_source[listing]["freedict"] = _FREEDICT_WEIGHT
    for listing in _personal_names():
        by_source[listing]["arabnamer"] = _NAME_WEIGHT
    return {
        listing: sum(weights.values())
        for listing, weights in by_source.items()
        if _ARABIC.fullmatch(listing.arabic) and _ENGLISH.fullmatch(listing.english)
    }
