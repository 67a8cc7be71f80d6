"""eflomal and fast_align on Snowball stems, the way that people use them."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import Stemmer

from alsel_spacy.alignment.links import Link
from alsel_spacy.text.english import content_words

WORD = re.compile(r"\w+(?:(?:[’'-]|(?<=\d),(?=\d))\w+)*")
_stem_arabic = cache(Stemmer.Stemmer("arabic").stemWord)
_stem_english = cache(Stemmer.Stemmer("english").stemWord)

Pairs = Sequence[tuple[str, str]]
Sentences = list[list[str]]
# The positions of linked words: the source's, then the target's.
Points = set[tuple[int, int]]


class Directions(NamedTuple):
    """One pair's alignment from source to target, and from target to source."""

    forward: Points
    reverse: Points


def word_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in WORD.finditer(text)]


def _stems(text: str, stem: Callable[[str], str]) -> list[str]:
    return [stem(word) or word for word in WORD.findall(text.lower())]


def stemmed(pairs: Pairs) -> tuple[Sentences, Sentences]:
    sources = [_stems(source, _stem_arabic) for source, _ in pairs]
    targets = [_stems(target, _stem_english) for _, target in pairs]
    return sources, targets


def _parse_pharaoh(line: str) -> Points:
    return {(int(i), int(j)) for i, j in re.findall(r"(\d+)-(\d+)", line)}


def eflomal(sources: Sentences, targets: Sentences) -> list[Directions]:
    from eflomal import Aligner

    source_lines = [" ".join(words) for words in sources]
    target_lines = [" ".join(words) for words in targets]
    with tempfile.TemporaryDirectory() as folder:
        forward_path = Path(folder, "forward")
        reverse_path = Path(folder, "reverse")
        Aligner().align(source_lines, target_lines, str(forward_path), str(reverse_path))
        forward_lines = forward_path.read_text().splitlines()
        reverse_lines = reverse_path.read_text().splitlines()
    alignments = []
    for forward, reverse in zip(forward_lines, reverse_lines, strict=True):
        alignments.append(Directions(_parse_pharaoh(forward), _parse_pharaoh(reverse)))
    return alignments


def fast_align(sources: Sentences, targets: Sentences) -> list[Directions]:
    """This build symmetrises for itself, so both directions are the same."""
    import systran_align

    lines = []
    for source, target in zip(sources, targets, strict=True):
        if source and target:
            lines.append(f"{' '.join(source)} ||| {' '.join(target)}\n")
    with tempfile.TemporaryDirectory() as folder:
        text_path = Path(folder, "text")
        text_path.write_text("".join(lines), "utf-8")
        forward_table = str(Path(folder, "forward"))
        reverse_table = str(Path(folder, "reverse"))
        systran_align.generate_alignment_probabilities(
            str(text_path),
            forward_table,
            reverse_table,
            favor_diagonal=True,
            optimize_tension=True,
            variational_bayes=True,
        )
        results = systran_align.Aligner(forward_table, reverse_table).align_batch(sources, targets)
    alignments = []
    for result in results:
        points = {(i, j) for i, j in result["alignments"]}
        alignments.append(Directions(points, points))
    return alignments


def intersection(directions: Directions) -> Points:
    return directions.forward & directions.reverse


def _has_neighbour(points: Points, i: int, j: int) -> bool:
    around = product((i - 1, i, i + 1), (j - 1, j, j + 1))
    return not points.isdisjoint(around)


def grow_diag_final_and(directions: Directions) -> Points:
    points = intersection(directions)
    union = directions.forward | directions.reverse
    linked_sources = {i for i, _ in points}
    linked_targets = {j for _, j in points}

    def add(i: int, j: int) -> None:
        points.add((i, j))
        linked_sources.add(i)
        linked_targets.add(j)

    growing = True
    while growing:
        growing = False
        for i, j in sorted(union - points):
            has_unlinked_word = i not in linked_sources or j not in linked_targets
            if has_unlinked_word and _has_neighbour(points, i, j):
                add(i, j)
                growing = True
    for i, j in sorted(directions.forward) + sorted(directions.reverse):
        if i not in linked_sources and j not in linked_targets:
            add(i, j)
    return points


def as_links(source: str, target: str, points: Points) -> list[Link]:
    source_spans = word_spans(source)
    target_spans = word_spans(target)
    return [(*source_spans[i], *target_spans[j]) for i, j in points]


def most_linked(pairs: Pairs, alignments: Sequence[Points]) -> Callable[[str], str | None]:
    """A word's translation is the content word that it was linked to most, or else that its stem was."""
    by_word: dict[str, Counter[str]] = defaultdict(Counter)
    by_stem: dict[str, Counter[str]] = defaultdict(Counter)
    for (source, target), points in zip(pairs, alignments, strict=True):
        source_words = WORD.findall(source)
        target_words = WORD.findall(target.lower())
        for i, j in points:
            word = source_words[i]
            translation = target_words[j]
            if content_words(translation):
                by_word[word][translation] += 1
                by_stem[_stem_arabic(word)][translation] += 1

    def translate(word: str) -> str | None:
        counts = by_word.get(word) or by_stem.get(_stem_arabic(word))
        if not counts:
            return None
        return max(counts, key=counts.__getitem__)

    return translate


PEERS = {"eflomal": eflomal, "fast_align": fast_align}
