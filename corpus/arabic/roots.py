"""Write the table of roots, and the patterns learned from it, from ChainBank, CAMeL Morph and Arabic WordNet."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from itertools import product
from typing import NamedTuple

import srsly

from alsel_spacy.morphology import roots
from alsel_spacy.morphology.patterns import NAME, NOUN, VERB, Entry, letters_of, pattern_of, pattern_spelling
from alsel_spacy.morphology.tables import headword
from alsel_spacy.text.buckwalter import from_buckwalter
from corpus.fetch import downloaded

_CAMEL_KINDS = {"camel-verbs": VERB, "camel-adjectives": NOUN, "camel-elatives": NOUN, "camel-names": NAME}
# CAMeL's mark for a word that has no root and pattern.
_NO_ROOT = "NTWS"
# Old nouns that have lost or changed a radical. The lexicons lack them, or take their letters for the root.
_IRREGULAR_NOUNS = {
    "اِبْن": "بني",
    "اِبْنَة": "بني",
    "بِنْت": "بني",
    "اِسْم": "سمو",
    "اِمْرَأَة": "مرأ",
    "ماء": "موه",
    "فَم": "فوه",
    "يَد": "يدي",
    "تُراث": "ورث",
    "تَقْوَى": "وقي",
}
_WORD = re.compile("[ء-ي\u064b-\u0651]{2,}")
_WEAK = re.compile("[أوي]")
_ROOT = re.compile("[أبت-غف-وي]{3,4}")


class _WordNetWord(NamedTuple):
    kind: str
    forms: list[str]
    roots: list[str]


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
    """A lemma's line is followed by those of its root and broken plurals. A plural may be a lemma elsewhere."""
    words: list[_WordNetWord] = []
    for line in downloaded("arabic-wordnet").read_text("utf-8").splitlines()[1:]:
        synset, field, value = line.split("\t")[:3]
        spelling = pattern_spelling(value.strip())
        if field == "arb:lemma":
            words.append(_WordNetWord(VERB if synset.endswith("v") else NOUN, forms=[spelling], roots=[]))
        elif field == "arb:lemma:root":
            words[-1].roots.append(letters_of(spelling))
        else:
            words[-1].forms.append(spelling)
    for word in words:
        for form, root in product(word.forms, filter(None, word.roots)):
            yield Entry(form, word.kind, root)


def _is_well_formed(entry: Entry) -> bool:
    return bool(_WORD.fullmatch(entry.lemma) and (not entry.root or _ROOT.fullmatch(entry.root)))


def _is_weak_variant(root: str, other: str) -> bool:
    """Whether two roots differ in a weak radical, other than a last و or ي, on which dictionaries disagree."""
    if root[:-1] == other[:-1] and {root[-1], other[-1]} == {"و", "ي"}:
        return False
    return _WEAK.sub("", root) == _WEAK.sub("", other)


def _corrected(entries: list[Entry], wordnet: list[Entry]) -> list[Entry]:
    """ChainBank often takes a weak letter as it is written: زير for زيارة. WordNet's root wins if it is commoner."""
    sizes = Counter(entry.root for entry in entries)
    second_opinions = defaultdict(list)
    for entry in wordnet:
        second_opinions[letters_of(entry.lemma), entry.kind].append(entry.root)
    listed = {(letters_of(entry.lemma), entry.kind, entry.root) for entry in entries}
    corrected = []
    for entry in entries:
        key = (letters_of(entry.lemma), entry.kind)
        opinions = second_opinions[key]
        # A root that is listed for these letters already is a homograph's.
        variants = [root for root in opinions if _is_weak_variant(root, entry.root) and (*key, root) not in listed]
        if entry.root and entry.root not in opinions:
            entry = entry._replace(root=max([entry.root, *variants], key=sizes.__getitem__))
        corrected.append(entry)
    return corrected


def _with_irregular_nouns(entries: list[Entry]) -> list[Entry]:
    irregular = [Entry(pattern_spelling(lemma), NOUN, root) for lemma, root in _IRREGULAR_NOUNS.items()]
    replaced = {(entry.lemma, entry.kind) for entry in irregular}
    return irregular + [entry for entry in dict.fromkeys(entries) if (entry.lemma, entry.kind) not in replaced]


def read_entries() -> list[Entry]:
    """WordNet's roots are less careful, so one counts only if the other lexicons have it, and it fits the word."""
    entries = list(filter(_is_well_formed, dict.fromkeys(_camel_entries())))
    attested = {entry.root for entry in entries}
    wordnet = []
    for entry in filter(_is_well_formed, dict.fromkeys(_wordnet_entries())):
        if entry.root in attested and pattern_of(letters_of(entry.lemma), entry.root):
            wordnet.append(entry)
    listed = {letters_of(entry.lemma) for entry in entries}
    # The verbs that only WordNet has are mostly inflected forms.
    new_words = [entry for entry in wordnet if entry.kind == NOUN and letters_of(entry.lemma) not in listed]
    return _with_irregular_nouns(_corrected(entries, wordnet) + new_words)


def main() -> None:
    entries = read_entries()
    roots.FILE.parent.mkdir(exist_ok=True)
    srsly.write_msgpack(roots.FILE, asdict(roots.Roots.learn(entries)))
    print(f"{roots.FILE}: {len(entries):,} lemmas")


if __name__ == "__main__":
    main()
