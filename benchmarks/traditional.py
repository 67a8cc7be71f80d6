"""`token._.traditional` against the Quranic Arabic Corpus, from raw text, in the suras that the analyser never saw.

The rules were developed on the `dev` suras: 5, 15, 25 and so on.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from spacy.language import Language

import alsel_spacy
from alsel_spacy.morphology.written_words import written_words
from corpus.quran import Morpheme, is_held_out, read_words

FORMS = {f"({number})": f"Form {number}" for number in "II III IV V VI VII VIII IX X XI XII".split()}
TENSES = {"PERF": "Past verb", "IMPF": "Present verb", "IMPV": "Imperative verb"}
# The corpus's closed classes that are ours too.
CLOSED = {
    "P": {"Preposition"},
    "CONJ": {"Conjunction"},
    "ACC": {"Inna and its sisters"},
    "NEG": {"Negative particle", "Jussive negative", "Subjunctive particle"},
    "PRO": {"Prohibitive particle"},
    "COND": {"Conditional particle", "Conditional noun"},
    "INTG": {"Interrogative particle", "Interrogative noun"},
    "SUB": {"Subjunctive particle", "Subordinating particle"},
    "CERT": {"Particle of certainty"},
    "FUT": {"Future particle"},
    "RES": {"Restrictive particle", "Exceptive particle"},
    "EXP": {"Exceptive particle"},
    "REL": {"Relative pronoun"},
    "DEM": {"Demonstrative"},
    "PRON": {"Pronoun"},
    "T": {"Adverb of time", "Conditional noun"},
    "LOC": {"Adverb of place"},
}
PARTICIPLES = ("Active participle", "Passive participle")


class Word(NamedTuple):
    text: str
    gold: Morpheme
    classes: set[str]


def analysed_words(nlp: Language, part: str, diacritized: bool) -> Iterator[Word]:
    """Each word that has one stem, with the classes of our stem."""
    for reference, words in read_words().items():
        sura, _ = reference
        if not (is_held_out(reference) if part == "test" else sura % 10 == 5):
            continue
        texts = [word.written if diacritized else alsel_spacy.normalize(word.written) for word in words]
        doc = nlp(" ".join(texts))
        stem_at = {doc[word.start].idx: doc[word.start + word.stem] for word in written_words(doc)}
        offset = 0
        for text, word in zip(texts, words, strict=True):
            stems = [morpheme for morpheme in word.morphemes if morpheme.role == "STEM"]
            if len(stems) == 1:
                yield Word(text, stems[0], {each.english for each in stem_at[offset]._.traditional})
            offset += len(text) + 1


def participle_of(gold: Morpheme) -> str:
    if "PCPL" not in gold.features:
        return ""
    return "Passive participle" if "PASS" in gold.features else "Active participle"


def verdicts(word: Word) -> Iterator[tuple[str, bool]]:
    """Each measure that a word counts in, and whether it is right."""
    features = word.gold.features
    if word.gold.pos == "V":
        form = next((name for label, name in FORMS.items() if label in features), "Unaugmented")
        tense = next(name for label, name in TENSES.items() if label in features)
        voice = "Passive voice" if "PASS" in features else "Active voice"
        yield "verb form", form in word.classes
        yield "verb tense", tense in word.classes
        yield "verb voice", voice in word.classes
    elif word.gold.pos in CLOSED:
        yield "function words", bool(CLOSED[word.gold.pos] & word.classes)
    elif word.gold.pos in ("N", "ADJ"):
        for name in PARTICIPLES:
            if participle_of(word.gold) == name:
                yield f"{name}, recall", name in word.classes
            if name in word.classes:
                yield f"{name}, precision", participle_of(word.gold) == name
        # The corpus marks only some of its verbal nouns, so precision would mean nothing.
        if "VN" in features:
            yield "Verbal noun, recall", "Verbal noun" in word.classes
        is_plural = any(number in features for number in ("P", "MP", "FP"))
        yield "plural or not", is_plural == ("Plural" in word.classes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("test", "dev"), default="test")
    parser.add_argument("--diacritized", action="store_true")
    parser.add_argument("--errors", action="store_true", help="List each measure's commonest misses.")
    arguments = parser.parse_args()
    nlp = alsel_spacy.load(exclude=["parser"])
    results = defaultdict(list)
    misses: dict[str, Counter[str]] = defaultdict(Counter)
    for word in analysed_words(nlp, arguments.part, arguments.diacritized):
        for measure, is_right in verdicts(word):
            results[measure].append(is_right)
            if not is_right:
                misses[measure][f"{word.text}/{word.gold.pos}"] += 1
    for measure, rights in sorted(results.items()):
        print(f"{measure}\t{sum(rights) / len(rights):.3f}\t{len(rights):,}")
        if arguments.errors:
            print("\t", *(f"{word}:{count}" for word, count in misses[measure].most_common(40)))


if __name__ == "__main__":
    main()
