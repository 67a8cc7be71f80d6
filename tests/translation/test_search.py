"""The search's kernels, against trying every derivation."""

import random
from collections import Counter
from itertools import pairwise

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy.translation.kneser_ney import estimate
from alsel_spacy.translation.search import NONE, Models, Problem, describe_path, search
from alsel_spacy.translation.tuning import count_matches

WORDS = list("abcde")
MODEL = estimate(WORDS, numpy.random.default_rng(0).integers(5, size=200), numpy.arange(0, 201, 5), 3)
MODELS = Models(MODEL.trie, MODEL.trie, MODEL.first_state, MODEL.first_state)


def problem_for(chance, size, limit, walls=(), block=range(0)):
    stretches = [(start, start + 1) for start in range(size)]
    stretches += [(start, start + 2) for start in range(size - 1) if chance.random() < 0.5]
    stretches = [(start, end) for start, end in stretches if not start < block.start < end]
    stretches = sorted((start, end) for start, end in stretches + stretches[:1] if not start < block.stop < end)
    starts, ends = numpy.array(stretches).T.copy()
    firsts = numpy.full((size, 3), NONE)
    for option, (start, end) in reversed(list(enumerate(stretches))):
        firsts[start, end - start] = option
    words = numpy.full((len(starts), 3), -1, "int32")
    for row in words:
        own = MODEL.numbered(chance.choices(WORDS, k=chance.randint(0, 2)))
        row[: len(own)] = own
    scores = numpy.array([-chance.random() for _ in starts])
    return Problem(
        starts=starts,
        ends=ends,
        words=words,
        classes=words,
        scores=scores,
        estimates=scores,
        orientations=numpy.array([[-chance.random() for _ in range(6)] for _ in starts]),
        firsts=firsts,
        reach=numpy.array([min(wall for wall in [*walls, size] if wall > n) for n in range(size)] + [size]),
        block_starts=numpy.array([block.start if n in block else n for n in range(size)]),
        block_ends=numpy.array([block.stop if n in block else n + 1 for n in range(size)]),
        language_weight=0.75,
        class_weight=0.25,
        distortion_weight=-0.1,
        distortion_limit=limit,
    )


def every_derivation(problem, path=(), covered=frozenset()):
    left = set(range(len(problem.firsts))) - covered
    if not left:
        yield path
    for option, (start, end) in enumerate(zip(problem.starts, problem.ends, strict=True)):
        if left.issuperset(range(start, end)):
            jump = abs(start - (problem.ends[path[-1]] if path else 0))
            can_return = start == min(left) or end - min(left) <= problem.distortion_limit
            if jump <= problem.distortion_limit and can_return:
                yield from every_derivation(problem, (*path, option), covered | set(range(start, end)))


def score_of(problem, path):
    score = MODEL.score([MODEL.words[word] for option in path for word in problem.words[option] if word >= 0])
    for last, option in pairwise([None, *path]):
        last_start, last_end = (-1, 0) if last is None else (problem.starts[last], problem.ends[last])
        orientation = 0 if problem.starts[option] == last_end else 1 if problem.ends[option] == last_start else 2
        score += problem.scores[option] + problem.orientations[option, orientation]
        score += -0.1 * abs(problem.starts[option] - last_end)
        score += 0 if last is None else problem.orientations[last, 3 + orientation]
    return score


@given(st.integers(0, 10_000), st.integers(1, 5), st.integers(0, 5))
def test_a_wide_beam_finds_the_best_derivations_in_order(seed, size, limit):
    problem = problem_for(random.Random(seed), size, limit)
    expected = sorted((score_of(problem, path) for path in every_derivation(problem)), reverse=True)
    paths, scores = search(problem, MODELS, 2000, 10)
    assert scores.tolist() == pytest.approx(expected[:10], abs=1e-4)
    for path, score in zip(paths, scores, strict=True):
        own = path[path != NONE]
        row = numpy.zeros(9)
        describe_path(problem, problem.orientations, MODELS, own, row)
        assert score_of(problem, own.tolist()) == pytest.approx(score, abs=1e-4)
        assert row @ [0.75, 0.25, -0.1, *[1] * 6] + problem.scores[own].sum() == pytest.approx(score, abs=1e-4)


@given(st.integers(0, 10_000), st.integers(2, 90), st.integers(0, 30), st.integers(1, 5))
def test_even_a_narrow_beam_covers_each_word_once_and_keeps_blocks_and_walls(seed, size, limit, beam):
    chance = random.Random(seed)
    block = range(*sorted(chance.sample(range(size + 1), 2)))
    wall = chance.randrange(1, size)
    problem = problem_for(chance, size, limit, [wall], block)
    (path,), _ = search(problem, MODELS, beam, 1)
    order = [n for option in path[path != NONE] for n in range(problem.starts[option], problem.ends[option])]
    assert sorted(order) == list(range(size))
    assert set(order[:wall]) == set(range(wall))
    places = [order.index(n) for n in block]
    assert max(places) - min(places) + 1 == len(block)


@given(st.lists(st.integers(0, 3), max_size=12), st.lists(st.integers(0, 3), max_size=12))
def test_matches_are_clipped_as_in_bleu(words, reference):
    def ngrams(sequence, length):
        return Counter(tuple(sequence[n : n + length]) for n in range(len(sequence) - length + 1))

    statistics = numpy.zeros(8)
    count_matches(numpy.array(words, "uint64"), numpy.array(reference, "uint64"), statistics)
    matches = [(ngrams(words, length) & ngrams(reference, length)).total() for length in range(1, 5)]
    assert statistics.tolist() == matches + [ngrams(words, length).total() for length in range(1, 5)]
