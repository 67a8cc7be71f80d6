"""eflomal and fast_align on Snowball stems, the way that people use them."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import Stemmer

from alsel_spacy.alignment.links import Link
from alsel_spacy.text.english import content_words

WORD = re.compile(r"\w+(?:(?:[’'-]|(?<=\d),(?=\d))\w+)*")
STEMS = [cache(Stemmer.Stemmer(language).stemWord) for language in ("arabic", "english")]

Pairs = Sequence[tuple[str, str]]
Sentences = list[list[str]]
Points = set[tuple[int, int]]


def stemmed(pairs: Pairs) -> list[Sentences]:
    return [
        [[stem(word) or word for word in WORD.findall(pair[n].lower())] for pair in pairs]
        for n, stem in enumerate(STEMS)
    ]


def eflomal(sources: Sentences, targets: Sentences) -> list[tuple[Points, Points]]:
    from eflomal import Aligner

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("forward", "reverse")]
        Aligner().align(*([" ".join(words) for words in side] for side in (sources, targets)), *map(str, paths))
        forward, reverse = (
            [{(int(i), int(j)) for i, j in re.findall(r"(\d+)-(\d+)", line)} for line in path.read_text().splitlines()]
            for path in paths
        )
    return list(zip(forward, reverse, strict=True))


def fast_align(sources: Sentences, targets: Sentences) -> list[tuple[Points, Points]]:
    """This build symmetrises for itself, so both directions are the same."""
    import systran_align

    with tempfile.TemporaryDirectory() as folder:
        text, *tables = (str(Path(folder, name)) for name in ("text", "forward", "reverse"))
        lines = (f"{' '.join(a)} ||| {' '.join(b)}\n" for a, b in zip(sources, targets, strict=True) if a and b)
        Path(text).write_text("".join(lines), "utf-8")
        systran_align.generate_alignment_probabilities(
            text, *tables, favor_diagonal=True, optimize_tension=True, variational_bayes=True
        )
        found = systran_align.Aligner(*tables).align_batch(sources, targets)
    return [(set(map(tuple, pair["alignments"])),) * 2 for pair in found]


def grow_diag_final_and(forward: Points, reverse: Points) -> Points:
    points, size = forward & reverse, -1
    rows, columns = {i for i, _ in points}, {j for _, j in points}

    def add(i: int, j: int) -> None:
        points.add((i, j))
        rows.add(i)
        columns.add(j)

    while size < len(points):
        size = len(points)
        for i, j in sorted((forward | reverse) - points):
            if (i not in rows or j not in columns) and any(
                (i + a, j + b) in points for a in (-1, 0, 1) for b in (-1, 0, 1)
            ):
                add(i, j)
    for i, j in [*sorted(forward), *sorted(reverse)]:
        if i not in rows and j not in columns:
            add(i, j)
    return points


def as_links(pair: tuple[str, str], points: Points) -> list[Link]:
    source, target = ([match.span() for match in WORD.finditer(text)] for text in pair)
    return [(*source[i], *target[j]) for i, j in points]


def most_linked(pairs: Pairs, alignments: Sequence[Points]) -> Callable[[str], str | None]:
    """A word's translation is the content word that it was linked to most, or else that its stem was."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (source, target), points in zip(pairs, alignments, strict=True):
        words, others = WORD.findall(source), WORD.findall(target.lower())
        for i, j in points:
            if content_words(others[j]):
                counts["word", words[i]][others[j]] += 1
                counts["stem", STEMS[0](words[i])][others[j]] += 1

    def translate(word: str) -> str | None:
        found = counts.get(("word", word)) or counts.get(("stem", STEMS[0](word)))
        return found.most_common(1)[0][0] if found else None

    return translate


PEERS = {"eflomal": eflomal, "fast_align": fast_align}
