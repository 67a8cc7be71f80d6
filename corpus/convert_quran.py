"""Write the Qur'an as parallel text, tagged text and selection gold, with every tenth sura held out."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from alsel_spacy import normalize
from alsel_spacy.formats.tagged_words import TaggedWord, write_tagged_words
from alsel_spacy.tagging.tagsets import stem_tag

from .fetch import BUILT
from .quran import QuranWord, Reference, is_held_out, read_glosses, read_translation, read_words
from .quran_glosses import WordFamilies
from .quran_tags import composite_tags

# The verses that the thesis tagged by hand.
THESIS_GOLD = [(2, number) for number in range(2, 72)]
# Selection is scored on nouns and verbs.
SCORED_TAGS = ("NN", "VV")


class Verse(NamedTuple):
    """`accepted` has the right translations of each word."""

    reference: Reference
    words: list[TaggedWord]
    english: str
    accepted: list[list[str]]

    @property
    def arabic(self) -> str:
        return " ".join(word.plain for word in self.words)


def _tagged_words(words: Sequence[QuranWord]) -> list[TaggedWord]:
    tagged = []
    for word, tag in zip(words, composite_tags(words), strict=True):
        tagged.append(TaggedWord(plain=normalize(word.written), written=word.written, tag=tag))
    return tagged


def read_verses(translator: str) -> list[Verse]:
    translation = read_translation(translator)
    glosses = read_glosses()
    families = WordFamilies([*translation.values(), *glosses.values()])
    verses = []
    for reference, words in read_words().items():
        english = translation[reference]
        accepted = [families.accepted(glosses[(*reference, word.number)], english) for word in words]
        verses.append(Verse(reference, _tagged_words(words), english, accepted))
    return verses


def selection_gold(verse: Verse) -> str:
    """A line of JSON with the offsets and right translations of each scored word."""
    scored = []
    start = 0
    for word, accepted in zip(verse.words, verse.accepted, strict=True):
        end = start + len(word.plain)
        if accepted and stem_tag(word.tag) in SCORED_TAGS:
            scored.append({"start": start, "end": end, "accept": accepted})
        start = end + 1
    sura, number = verse.reference
    return json.dumps({"id": f"{sura}:{number}", "words": scored})


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def write_split(folder: Path, split: str, verses: Sequence[Verse]) -> None:
    write_lines(folder / f"{split}.ar", [verse.arabic for verse in verses])
    write_lines(folder / f"{split}.en", [verse.english for verse in verses])
    write_lines(folder / f"{split}.gold.jsonl", [selection_gold(verse) for verse in verses])
    write_tagged_words(folder / f"{split}.tsv", [verse.words for verse in verses])
    print(f"{folder}/{split}.*: {len(verses)} verses")


def main(translator: str = "pickthall") -> None:
    verses = read_verses(translator)
    folder = BUILT / ("quran" if translator == "pickthall" else f"quran-{translator}")
    folder.mkdir(parents=True, exist_ok=True)
    write_split(folder, "train", [verse for verse in verses if not is_held_out(verse.reference)])
    write_split(folder, "test", [verse for verse in verses if is_held_out(verse.reference)])
    gold = [verse.words for verse in verses if verse.reference in THESIS_GOLD]
    write_tagged_words(folder / "gold.tsv", gold)


if __name__ == "__main__":
    main(*sys.argv[1:])
