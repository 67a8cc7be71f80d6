"""Two documents that translate each other, but not line by line."""

import re
from collections.abc import Iterator, Sequence

from ..bitext.pairs import Options, Pair
from ..text.sentences import sentence_starts
from ..text.words import split_words
from .files import File
from .text import read_lines


def _sentences(paragraph: str) -> list[str]:
    words, spaces = split_words(paragraph)
    marked = (
        "\0" * start + word + " " * space
        for word, space, start in zip(words, spaces, sentence_starts(words, spaces), strict=True)
    )
    return [sentence.strip() for sentence in "".join(marked).split("\0") if sentence.strip()]


def _paragraphs(file: File) -> list[tuple[int, str]]:
    """The numbered lines. Where most stop in mid-sentence at about one width, only blank lines part them."""
    rows = [(n, line.strip()) for n, line in enumerate(read_lines(file), 1)]
    width = max(len(line) for _, line in rows)
    broken = sum(len(line) > 0.7 * width and not re.search(r"[.!?؟:»”\"]$", line) for _, line in rows)
    wrapped = 2 * broken > sum(bool(line) for _, line in rows)
    found: list[tuple[int, list[str]]] = []
    for (n, line), (_, before) in zip(rows, [(0, ""), *rows], strict=False):
        if line and wrapped and before:
            found[-1][1].append(line)
        elif line:
            found.append((n, [line]))
    return [(n, " ".join(parts)) for n, parts in found]


def _units(documents: Sequence[list[tuple[int, str]]]) -> Sequence[list[tuple[int, str]]]:
    """Sentences, unless both documents already have about one on each line."""
    split = [[(n, sentence) for n, text in document for sentence in _sentences(text)] for document in documents]
    return split if any(len(s) > 1.5 * len(d) for s, d in zip(split, documents, strict=True)) else documents


def read_documents(first: File, second: File, options: Options) -> Iterator[Pair]:
    from ..alignment.sentence_aligner import align_sentences

    sources, targets = _units([_paragraphs(first), _paragraphs(second)])
    for a, b in align_sentences([text for _, text in sources], [text for _, text in targets], options.languages):
        place = f"{first.name}, line {sources[a[0]][0]}" if a else f"{second.name}, line {targets[b[0]][0]}"
        yield Pair(" ".join(sources[i][1] for i in a), " ".join(targets[j][1] for j in b), place)
