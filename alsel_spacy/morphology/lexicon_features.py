"""The features that a word has from its analyses, for many words at a time.

Kernels compare each word's analyses. The text for each distinct outcome is written once, and gathered from then on.
"""

from functools import cache
from itertools import pairwise

import numpy

from ..ml.caching import LIMIT_OF_LARGE, Numbering, cached_large, tabulated
from ..ml.groups import highest_rows
from .analysis_arrays import AnalysisArrays
from .analyzer import lexicon
from .feature_kernels import CLASSICAL, LAX, OUTDONE, SURE, doubts_of, shares_of
from .tables import shape_of

_MARKS = {SURE: "", LAX: "'", CLASSICAL: "*", OUTDONE: "?"}
# The split and the kind of stem, such as CONJ+VV VERB_IMPERFECT.
_CLASSES: Numbering[str] = Numbering()


@tabulated("bool")
def _is_classical(number: int) -> bool:
    return lexicon().frame(number).classical


@tabulated("object", width=2, limit=LIMIT_OF_LARGE)
def _frame_lines_and_tags(number: int, doubt: int) -> tuple[str, str]:
    frame = lexicon().frame(number)
    mark = _MARKS[doubt]
    prefix = "+".join(frame.prefix.tags)
    stem = "+".join(frame.stem_tags)
    suffix = "+".join(frame.suffix.tags)
    lines = [
        f"tag {frame.tag}{mark}",
        f"stem {frame.tag}{mark} {stem}",
        f"category {frame.category}{mark}",
        f"prefix {prefix} {stem}{mark}",
        f"suffix {stem} {suffix}{mark}",
    ]
    tag = frame.tag + mark if doubt == CLASSICAL else frame.tag
    return "\n".join(lines), "" if doubt == OUTDONE else tag


@tabulated("object")
def _lemma_lines(stem: int) -> str:
    return f"lemma {lexicon().stems[stem].lemma}"


@cached_large
def _tags_line(tags: frozenset[str]) -> str:
    return f"tags {' '.join(sorted(filter(None, tags)))}"


def tag_and_lemma_features(found: AnalysisArrays) -> list[str]:
    """For each word, its analyses' affixes, tags and lemmas."""
    doubts = doubts_of(found.starts, found.lapses, _is_classical(found.frames))
    frame_lines, tag_column = _frame_lines_and_tags(found.frames, doubts).T
    # An outdone analysis gives no lemma. Its frame's lines stand in for it, and are dropped as repeats.
    lemma_lines = numpy.where(doubts == OUTDONE, frame_lines, _lemma_lines(found.stems))
    pairs = numpy.column_stack([frame_lines, lemma_lines]).ravel().tolist()
    tags = tag_column.tolist()
    features = []
    for start, end in pairwise(found.starts.tolist()):
        lines = dict.fromkeys(pairs[2 * start : 2 * end])
        features.append("\n".join([*lines, _tags_line(frozenset(tags[start:end]))]))
    return features


@tabulated("int64")
def _classes(number: int) -> int:
    frame = lexicon().frame(number)
    voice = " passive" if "Pass" in frame.category else ""
    return _CLASSES[f"{frame.tag} {frame.stem_tags[-1]}{voice}{_MARKS[CLASSICAL] * frame.classical}"]


@tabulated("object", limit=LIMIT_OF_LARGE)
def _share_lines(class_number: int, step: int, magnitude: int) -> str:
    name = _CLASSES.value(class_number)
    return f"share {name} {step}\nshare {name.partition(' ')[2]} {step} {magnitude}"


@cache
def _best_frame_line(number: int) -> str:
    frame = lexicon().frame(number)
    return f"best {'+'.join(frame.prefix.tags)} {'+'.join(frame.suffix.tags)}"


@cached_large
def _best_stem_lines(number: int) -> str:
    stem = lexicon().stems[number]
    return f"best shape {shape_of(stem.vowelled)}\nbest lemma {stem.lemma}\nbest {stem.category} {stem.is_own_lemma}"


def frequency_features(found: AnalysisArrays) -> list[str]:
    """For each word, how common it is, how likely each class of analysis is, and what its likeliest analysis is."""
    classes = _classes(found.frames)
    steps, magnitudes = shares_of(found.starts, found.frequencies, classes)
    share_lines = _share_lines(classes, steps, magnitudes).tolist()
    likeliest = highest_rows(found.starts, found.frequencies).tolist()
    features = []
    for (start, end), best in zip(pairwise(found.starts.tolist()), likeliest, strict=True):
        if start == end:
            features.append("")
            continue
        lines = [
            f"magnitude {magnitudes.item(best)}",
            *dict.fromkeys(share_lines[start:end]),
            _best_frame_line(found.frames.item(best)),
            _best_stem_lines(found.stems.item(best)),
        ]
        features.append("\n".join(lines))
    return features
