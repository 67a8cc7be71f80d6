"""Find a sentence's best translations under some weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.jit import kernel
from ..util.state import State
from .constraints import Layout, allowed, forbidden_options, layout_of
from .features import COLUMNS, OF_OPTIONS, OF_PATHS
from .language_model import ROOT, LanguageModel, Trie, advance_all
from .options import Options, Vocabulary, options_for
from .phrase_table import NO_WORD, PhraseTable
from .search import NONE, Models, Problem, describe_path, search
from .source import Source
from .writing import Step

# For each stretch of a sentence.
_MOST_OPTIONS = 20
_LAST_RESORT = -1000.0


class Settings(NamedTuple):
    """`beam` is how many hypotheses are tried for each source word."""

    distortion_limit: int = 6
    beam: int = 150


class Task(NamedTuple):
    """What does not depend on the weights. `alone` has the language models' scores for each option out of context."""

    source: Source
    options: Options
    alone: ndarray
    layout: Layout
    vocabulary: Vocabulary


class Derivations(NamedTuple):
    """`options` are the task's `rows`. Each of `paths` numbers them, and is padded with NONE. The best is first."""

    task: Task
    rows: ndarray
    options: Options
    problem: Problem
    paths: ndarray
    scores: ndarray

    def words(self, n: int) -> ndarray:
        words = self.options.words[self.paths[n][self.paths[n] != NONE]]
        return words[words != NO_WORD]

    def distinct(self) -> list[int]:
        """The best derivation of each translation."""
        firsts: dict[bytes, int] = {}
        for n in range(len(self.paths)):
            firsts.setdefault(self.words(n).tobytes(), n)
        return list(firsts.values())

    def steps(self, n: int) -> list[Step]:
        steps = []
        for option in self.paths[n][self.paths[n] != NONE].tolist():
            words = self.options.words[option].tolist()
            forms = [self.task.vocabulary.forms[word] for word in words if word != NO_WORD]
            steps.append(Step(range(self.options.starts[option], self.options.ends[option]), forms))
        return steps


@kernel
def _score_alone(trie: Trie, words: ndarray, scores: ndarray) -> None:
    for row in range(len(words)):
        scores[row] = advance_all(trie, ROOT, words[row])[0]


def _best_of_each_stretch(options: Options, estimates: ndarray) -> tuple[ndarray, ndarray]:
    """The rows to keep, in the search's order, and which of them is the first of its stretch."""
    order = numpy.lexsort([-estimates, options.ends, options.starts])
    stretches = (options.starts << 32 | options.ends)[order]
    ranks = numpy.arange(len(order)) - stretches.searchsorted(stretches)
    return order[ranks < _MOST_OPTIONS], ranks[ranks < _MOST_OPTIONS] == 0


@dataclass
class Decoder:
    table: PhraseTable
    language_model: LanguageModel
    class_model: LanguageModel
    target_lang: str

    def state(self) -> State:
        return {name: getattr(self, name).state() for name in ("table", "language_model", "class_model")}

    @classmethod
    def from_state(cls, state: State, target_lang: str) -> "Decoder":
        models = [LanguageModel(**state[name]) for name in ("language_model", "class_model")]
        return cls(PhraseTable.from_state(state["table"]), models[0], models[1], target_lang)

    @cached_property
    def _models(self) -> Models:
        words, classes = self.language_model, self.class_model
        return Models(words.trie, classes.trie, words.first_state, classes.first_state)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.table.forms, self.language_model, self.class_model, self.target_lang)

    def tasks(self, sources: Sequence[Source]) -> Iterator[Task]:
        """For sources that have units."""
        offered = (form for source in sources for offer in source.offers for form in offer.forms)
        vocabulary = self._vocabulary.extended(offered)
        for source in sources:
            layout = layout_of(source)
            options = options_for(source, self.table, vocabulary)
            options = options.rows(allowed(source, options, layout, vocabulary))
            alone = numpy.zeros((len(options.starts), 2))
            _score_alone(self._models.words, vocabulary.model_words[options.words], alone[:, 0])
            _score_alone(self._models.classes, vocabulary.model_classes[options.words], alone[:, 1])
            yield Task(source, options, alone, layout, vocabulary)

    def _search(self, task: Task, weights: ndarray, settings: Settings, count: int) -> Derivations:
        language_weight = weights[COLUMNS["language_model"]]
        class_weight = weights[COLUMNS["class_model"]]
        scores = task.options.features @ weights[: len(OF_OPTIONS)] + _LAST_RESORT * task.options.is_last_resort
        estimates = scores + task.alone @ [language_weight, class_weight]
        rows, is_first = _best_of_each_stretch(task.options, estimates)
        options = task.options.rows(rows)
        lengths = options.ends - options.starts
        firsts = numpy.full((len(task.source.units), lengths.max() + 1), NONE)
        firsts[options.starts[is_first], lengths[is_first]] = numpy.flatnonzero(is_first)
        problem = Problem(
            starts=options.starts,
            ends=options.ends,
            words=task.vocabulary.model_words[options.words],
            classes=task.vocabulary.model_classes[options.words],
            scores=scores[rows],
            estimates=estimates[rows],
            orientations=options.orientations * weights[COLUMNS["monotone_before"] :],
            firsts=firsts,
            reach=task.layout.reach,
            block_starts=task.layout.block_starts,
            block_ends=task.layout.block_ends,
            language_weight=language_weight,
            class_weight=class_weight,
            distortion_weight=weights[COLUMNS["distortion"]],
            distortion_limit=settings.distortion_limit,
        )
        paths, path_scores = search(problem, self._models, settings.beam, count)
        return Derivations(task, rows, options, problem, paths, path_scores)

    def decode(self, task: Task, weights: ndarray, settings: Settings, count: int = 1) -> Derivations:
        """Options that bring in a forbidden translation are taken away until none does."""
        while True:
            found = self._search(task, weights, settings, count)
            if not any(demand.forbidden for demand in task.source.demands):
                return found
            banned = numpy.zeros(len(task.options.starts), "bool")
            for path in found.paths[found.distinct()]:
                banned |= forbidden_options(task.source, task.options, found.rows[path[path != NONE]], task.vocabulary)
            if not banned.any():
                return found
            task = task._replace(options=task.options.rows(~banned), alone=task.alone[~banned])

    def features(self, found: Derivations) -> ndarray:
        """A row for each derivation, whose product with the weights is its score."""
        of_paths = numpy.zeros((len(found.paths), len(OF_PATHS)))
        for path, row in zip(found.paths, of_paths, strict=True):
            describe_path(found.problem, found.options.orientations, self._models, path[path != NONE], row)
        of_options = found.options.features[found.paths] * (found.paths != NONE)[:, :, None]
        return numpy.hstack([of_options.sum(axis=1), of_paths])
