"""Write the Qur'an as parallel text, tagged text and selection gold, with every tenth sura held out."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from alsel_spacy import normalize
from alsel_spacy.formats.tagged_words import TaggedWord, write_tagged_words
from alsel_spacy.tagging.tagsets import stem_tag

from .fetch import BUILT
from .quran import Reference, is_held_out, read_glosses, read_translation, read_words
from .quran_glosses import WordFamilies
from .quran_tags import composite_tags

THESIS_GOLD = [(2, verse) for verse in range(2, 72)]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def _scored_words(words: Sequence[TaggedWord], accepted: Iterable[list[str]]) -> Iterator[dict]:
    start = 0
    for word, accept in zip(words, accepted, strict=True):
        if accept and stem_tag(word.tag) in ("NN", "VV"):
            yield {"start": start, "end": start + len(word.plain), "accept": accept}
        start += len(word.plain) + 1


def main(translator: str = "pickthall") -> None:
    folder = BUILT / ("quran" if translator == "pickthall" else f"quran-{translator}")
    verses, english, glosses = read_words(), read_translation(translator), read_glosses()
    families = WordFamilies([*english.values(), *glosses.values()])
    tagged = {
        ref: [TaggedWord(normalize(w.written), w.written, t) for w, t in zip(words, composite_tags(words), strict=True)]
        for ref, words in verses.items()
    }

    def gold(ref: Reference) -> str:
        accepted = (families.accepted(glosses[(*ref, word.number)], english[ref]) for word in verses[ref])
        return json.dumps({"id": f"{ref[0]}:{ref[1]}", "words": list(_scored_words(tagged[ref], accepted))})

    folder.mkdir(parents=True, exist_ok=True)
    for split in ("train", "test"):
        refs = [ref for ref in verses if is_held_out(ref) == (split == "test")]
        write_lines(folder / f"{split}.ar", (" ".join(word.plain for word in tagged[ref]) for ref in refs))
        write_lines(folder / f"{split}.en", (english[ref] for ref in refs))
        write_lines(folder / f"{split}.gold.jsonl", map(gold, refs))
        write_tagged_words(folder / f"{split}.tsv", (tagged[ref] for ref in refs))
        print(f"{folder}/{split}.*: {len(refs)} verses")
    write_tagged_words(folder / "gold.tsv", (tagged[ref] for ref in THESIS_GOLD))


if __name__ == "__main__":
    main(*sys.argv[1:])
