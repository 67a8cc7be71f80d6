"""Roots and guessed lemmas for a tenth of the lexicons' lemmas, held out from the table and the patterns.

Lemmas are held out by their letters, so no homograph stays behind. Settings are chosen on the `dev` tenth.
"""

import argparse
import gzip
import random
import re
import struct
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from alsel_spacy.morphology.lemma_guesses import likeliest_lemma
from alsel_spacy.morphology.patterns import NAME, NOUN, Entry, letters_of, pattern_spelling
from alsel_spacy.morphology.roots import Roots
from alsel_spacy.text.spelling import normalize
from corpus.arabic.roots import read_entries
from corpus.fetch import downloaded

SEED = 0
PARTS = ("test", "dev")
FORMS_OF_A_LEMMA = 4
WIKTIONARY_POS = {"noun": "NOUN", "adj": "ADJ", "verb": "VERB"}


class Form(NamedTuple):
    word: str
    pos: str
    features: str
    lemma: str


def split(entries: list[Entry], part: str) -> tuple[list[Entry], list[Entry]]:
    """The entries to learn from, and those to score. The test tenth is never among the first."""
    spellings = sorted({letters_of(entry.lemma) for entry in entries})
    random.Random(SEED).shuffle(spellings)
    scored = set(spellings[PARTS.index(part) :: 10])
    hidden = scored | set(spellings[::10])
    training = [entry for entry in entries if letters_of(entry.lemma) not in hidden]
    return training, [entry for entry in entries if letters_of(entry.lemma) in scored]


def score_roots(model: Roots, held_out: list[Entry]) -> dict[str, list[bool]]:
    """Foreign names are asked for as nouns, as when the tagger misses them, since a name's root is never guessed."""
    results = defaultdict(list)
    for lemma, kind, root in held_out:
        if root and kind != NAME:
            results["roots, vowelled"].append(model.root(lemma, kind, is_vowelled=True) == root)
            results["roots, unvowelled"].append(model.root(letters_of(lemma), kind, is_vowelled=False) == root)
        elif not root:
            group = "foreign names" if kind == NAME else "loan adjectives"
            results[f"no root, {group}, vowelled"].append(not model.root(lemma, NOUN, is_vowelled=True))
            plain_root = model.root(letters_of(lemma), NOUN, is_vowelled=False)
            results[f"no root, {group}, unvowelled"].append(not plain_root)
    return results


def _records(data: bytes, layout: str) -> Iterator[tuple[str, tuple[int, ...]]]:
    """A StarDict index is a run of words, each with a zero byte and some numbers after it."""
    for match in re.finditer(b"(?s)([^\0]*)\0(.{%d})" % struct.calcsize(layout), data):
        yield match[1].decode(), struct.unpack(layout, match[2])


def _wiktionary_files() -> dict[str, bytes]:
    files = {}
    with tarfile.open(downloaded("wiktionary")) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                files[member.name.rpartition(".")[2]] = file.read()
    return files


def _features(word: str, lemma: str, pos: str) -> str:
    """What a tagger would say. Wiktionary's export does not label its forms."""
    if pos == "VERB":
        is_imperfect = word[0] in "يتنأ" and word[:2] != lemma[:2]
        return "Aspect=Imp" if is_imperfect else "Aspect=Perf"
    if word == lemma:
        # Taggers take a singular with such an ending for a plural.
        return "Number=Plur" if word.endswith(("ين", "ون", "ات")) else "Number=Sing"
    return "Number=Dual" if word.endswith(("ان", "تين")) else "Number=Plur"


def wiktionary_forms(learned: set[str]) -> list[Form]:
    """A few forms of each lemma that has one part of speech, and whose letters are not in `learned`."""
    files = _wiktionary_files()
    definitions = gzip.decompress(files["dz"])
    words = defaultdict(set)
    for word, (number,) in _records(files["syn"], ">I"):
        words[number].add(word)
    rng = random.Random(SEED)
    forms = []
    for number, (headword, (start, size)) in enumerate(_records(files["idx"], ">II")):
        lemma = normalize(headword)
        labels = set(re.findall(r"<i>(\w+)</i>", definitions[start : start + size].decode()))
        pos = WIKTIONARY_POS.get(labels.pop()) if len(labels) == 1 else None
        if not pos or pattern_spelling(lemma) in learned or not re.fullmatch("[ء-ي]{3,}", lemma):
            continue
        # Forms that end in a long vowel and the like are construct or accusative ones, which features do not mark.
        skipped = "$^" if pos == "VERB" else "^ال|[اوي]$"
        plain = {normalize(word) for word in words[number]}
        usable = sorted(word for word in plain if re.fullmatch("[ء-ي]+", word) and not re.search(skipped, word))
        for word in rng.sample(usable, min(len(usable), FORMS_OF_A_LEMMA)):
            forms.append(Form(word, pos, _features(word, lemma, pos), lemma))
    return forms


def held_out_forms(held_out: list[Entry], entries: list[Entry], part: str) -> list[Form]:
    """Forms of the held-out lemmas, and of half of those that only Wiktionary has, many of which are loans."""
    scored = {letters_of(entry.lemma) for entry in held_out}
    forms = wiktionary_forms({letters_of(entry.lemma) for entry in entries} - scored)
    unlisted = sorted({pattern_spelling(form.lemma) for form in forms} - scored)
    scored.update(unlisted[PARTS.index(part) :: 2])
    return [form for form in forms if pattern_spelling(form.lemma) in scored]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, default="test")
    part = parser.parse_args().part
    entries = read_entries()
    training, held_out = split(entries, part)
    model = Roots.learn(training)
    results = score_roots(model, held_out)
    for word, pos, features, lemma in held_out_forms(held_out, entries, part):
        results[f"lemmas, {pos}"].append(likeliest_lemma(model.patterns, word, pos, features) == lemma)
    for name, rights in sorted(results.items()):
        print(f"{name}\t{sum(rights) / len(rights):.3f}\t{len(rights):,}")


if __name__ == "__main__":
    main()
