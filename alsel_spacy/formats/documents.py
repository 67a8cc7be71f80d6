"""Two documents that translate each other, but not line by line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..bitext.pairs import Options, Pair
from ..text.sentences import split_sentences
from .files import File
from .text import read_lines

_SENTENCE_END = re.compile(r"[.!?؟:»”\"]$")
# A line that is this share of the longest may have been cut to fit a page.
_FULL_LINE = 0.7
_MAX_SENTENCES_PER_LINE = 1.5


class _Passage(NamedTuple):
    """A paragraph or a sentence, and the line on which its paragraph starts."""

    line: int
    text: str


def _sentences(paragraphs: list[_Passage]) -> list[_Passage]:
    sentences = []
    for paragraph in paragraphs:
        sentences += [_Passage(paragraph.line, text) for text in split_sentences(paragraph.text)]
    return sentences


def _is_wrapped(lines: list[str]) -> bool:
    """Whether most lines stop in mid-sentence, at about one width."""
    width = max(map(len, lines))
    filled = [line for line in lines if line]
    broken = [line for line in filled if len(line) > _FULL_LINE * width and not _SENTENCE_END.search(line)]
    return 2 * len(broken) > len(filled)


def _paragraphs(file: File) -> list[_Passage]:
    """Each line is a paragraph, unless the text is wrapped. Then only blank lines part them."""
    lines = [line.strip() for line in read_lines(file)]
    is_wrapped = not file.is_word and _is_wrapped(lines)
    lines_by_start: dict[int, list[str]] = {}
    start = 0
    previous = ""
    for number, line in enumerate(lines, 1):
        if not (is_wrapped and previous):
            start = number
        if line:
            lines_by_start.setdefault(start, []).append(line)
        previous = line
    return [_Passage(start, " ".join(parts)) for start, parts in lines_by_start.items()]


def _passages(first: File, second: File) -> tuple[list[_Passage], list[_Passage]]:
    """Sentences, unless both documents are text and already have about one on each line."""
    sources = _paragraphs(first)
    targets = _paragraphs(second)
    source_sentences = _sentences(sources)
    target_sentences = _sentences(targets)
    source_needs_splitting = len(source_sentences) > _MAX_SENTENCES_PER_LINE * len(sources)
    target_needs_splitting = len(target_sentences) > _MAX_SENTENCES_PER_LINE * len(targets)
    if source_needs_splitting or target_needs_splitting or first.is_word or second.is_word:
        return source_sentences, target_sentences
    return sources, targets


def _aligned(
    sources: list[_Passage], targets: list[_Passage], options: Options
) -> Iterator[tuple[list[_Passage], list[_Passage]]]:
    from ..alignment.sentence_aligner import align_sentences

    source_texts = [passage.text for passage in sources]
    target_texts = [passage.text for passage in targets]
    for source_indices, target_indices in align_sentences(source_texts, target_texts, options.languages):
        yield [sources[index] for index in source_indices], [targets[index] for index in target_indices]


def _joined(passages: list[_Passage]) -> str:
    return " ".join(passage.text for passage in passages)


def _place(file: File, passage: _Passage) -> str:
    return f"{file.name}, {'paragraph' if file.is_word else 'line'} {passage.line}"


def aligned_paragraphs(sources: list[str], targets: list[str], options: Options) -> list[tuple[str, str]]:
    """The sentence pairs of a passage and its translation."""
    source_sentences = _sentences([_Passage(*numbered) for numbered in enumerate(sources, 1)])
    target_sentences = _sentences([_Passage(*numbered) for numbered in enumerate(targets, 1)])
    aligned = _aligned(source_sentences, target_sentences, options)
    return [(_joined(source), _joined(target)) for source, target in aligned]


def read_documents(first: File, second: File, options: Options) -> Iterator[Pair]:
    for source, target in _aligned(*_passages(first, second), options):
        place = _place(first, source[0]) if source else _place(second, target[0])
        yield Pair(_joined(source), _joined(target), place)
