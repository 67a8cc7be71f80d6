"""Write the table of roots, and the patterns learned from it, from ChainBank, CAMeL Morph and Arabic WordNet."""

import csv
import re
from collections.abc import Iterator
from dataclasses import asdict

import srsly

from alsel_spacy.morphology import roots
from alsel_spacy.morphology.patterns import NAME, NOUN, VERB, Entry, letters_of, pattern_of, pattern_spelling
from alsel_spacy.morphology.tables import headword
from alsel_spacy.text.buckwalter import from_buckwalter
from corpus.fetch import downloaded

_CAMEL_KINDS = {"camel-verbs": VERB, "camel-adjectives": NOUN, "camel-elatives": NOUN, "camel-names": NAME}
# CAMeL's mark for a word that has no root and pattern.
_NO_ROOT = "NTWS"
_WORD = re.compile("[ء-ي\u064b-\u0651]{2,}")
_ROOT = re.compile("[أبت-غف-وي]{3,4}")


def _rows(source: str) -> Iterator[dict[str, str]]:
    with downloaded(source).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def _camel_entry(row: dict[str, str], kind: str) -> Entry:
    lemma = pattern_spelling(from_buckwalter(headword(row["LEMMA"])))
    if row["ROOT"] == _NO_ROOT:
        return Entry(lemma, kind, "")
    return Entry(lemma, kind, pattern_spelling(from_buckwalter(row["ROOT"].replace(".", ""))))


def _camel_entries() -> Iterator[Entry]:
    for row in _rows("chainbank"):
        # Some rows lack a column, so that their part of speech stands one place early.
        pos = row["POS"] or row["FUNCTION"]
        yield _camel_entry(row, VERB if pos == "VERB" else NOUN)
    for source, kind in _CAMEL_KINDS.items():
        for row in _rows(source):
            yield _camel_entry(row, kind)


def _wordnet_entries() -> Iterator[Entry]:
    """A root's line follows its lemma's."""
    lemma = ""
    for line in downloaded("arabic-wordnet").read_text("utf-8").splitlines()[1:]:
        synset, field, value = line.split("\t")[:3]
        if field == "arb:lemma":
            lemma = pattern_spelling(value.strip())
        elif field == "arb:lemma:root" and value.strip():
            root = letters_of(pattern_spelling(value.strip()))
            yield Entry(lemma, VERB if synset.endswith("v") else NOUN, root)


def _is_well_formed(entry: Entry) -> bool:
    return bool(_WORD.fullmatch(entry.lemma) and (not entry.root or _ROOT.fullmatch(entry.root)))


def read_entries() -> list[Entry]:
    """WordNet's roots are less careful, so one counts only if it is attested, fits, and is for a new word."""
    entries = list(filter(_is_well_formed, dict.fromkeys(_camel_entries())))
    listed = {letters_of(entry.lemma) for entry in entries}
    attested = {entry.root for entry in entries}
    for entry in filter(_is_well_formed, dict.fromkeys(_wordnet_entries())):
        letters = letters_of(entry.lemma)
        if letters not in listed and entry.root in attested and pattern_of(letters, entry.root):
            entries.append(entry)
    return entries


def main() -> None:
    entries = read_entries()
    roots.FILE.parent.mkdir(exist_ok=True)
    srsly.write_msgpack(roots.FILE, asdict(roots.Roots.learn(entries)))
    print(f"{roots.FILE}: {len(entries):,} lemmas")


if __name__ == "__main__":
    main()
