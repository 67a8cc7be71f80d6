"""Choose among a word's analyses by its tags in context, and by how common each lemma is."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from typing import NamedTuple

import numpy
from spacy.util import minibatch

from ..ml.groups import highest_rows
from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, has_arabic, normalize, vowelled
from ..util.counting import commonest
from .affix_search import MISSPELT
from .analyzer import Analysis, candidates, plain_lemma
from .lemma_candidates import NAMES_AND_FOREIGN, OPEN_CLASSES, fitting_analyses
from .lemma_features import Option, describe
from .lemma_guesses import guess_lemma
from .lemma_noise import mistagged
from .lemma_rows import LemmaRows
from .lemma_types import BEFORE_VERB, NOT_PERSONAL, Answer, Query
from .patterns import NAME
from .ranking import LemmaChoice, learn_weights, one_by_one, scores_of
from .roots import is_contradicted, root_of

_STYLES = ("plain", "vowelled", "no sukun")
# How many training tokens decide the style.
_STYLE_SAMPLE = 10_000
_ARTICLE = "ال"
_PERSONAL_PRONOUN = "هو"
_QUERIES_AT_ONCE = 1000
_LEAST_WEIGHT = 0.02
_FATHA = "\u064e"
_SUKUN = "\u0652"
_BEFORE_ALEF = re.compile("(?<=[ء-ي\u0651])(?=[اى])")

# Each possible lemma, with the `LemmaRows` that have it.
_Options = dict[str, list[int]]
# A lemma, with its analysis if the lexicon has one.
_Chosen = tuple[str, Analysis | None]


class _GoldLemma(NamedTuple):
    """A training token's lemma without diacritics, and as the training data writes it."""

    query: Query
    lemma: str
    written: str


def _is_content_word(query: Query) -> bool:
    return bool(query.word) and query.pos in OPEN_CLASSES and has_arabic(query.norm)


def _form_key(query: Query) -> str:
    if query.pos in OPEN_CLASSES:
        return f"{fold(query.norm).removeprefix(_ARTICLE)} {query.pos}"
    return f"{query.norm} {query.pos}"


def _lax_form_key(query: Query) -> str:
    """A function word's key without hamza, which is tried second: أن and إن differ, but الى is إلى."""
    return f"{fold(query.norm)} {query.pos} lax"


def _lemma_key(query: Query, lemma: str) -> str:
    return f"{lemma} {OPEN_CLASSES.get(query.pos, '')}"


def _lemma_and_form_key(query: Query, lemma: str) -> str:
    return f"{lemma} {query.norm} {OPEN_CLASSES.get(query.pos, '')}"


def _vowelled_lemma_key(query: Query, analysis: Analysis) -> str:
    return f"{analysis.lemma} {OPEN_CLASSES[query.pos]} vowelled"


def _written_key(query: Query, lemma: str) -> str:
    if query.features == BEFORE_VERB:
        return f"{lemma} {query.pos} before verb"
    return f"{lemma} {query.pos}"


def _plainest(analyses: Iterable[Analysis]) -> Analysis | None:
    """The best spelt analysis, and a modern one before a classical."""
    return min(analyses, key=lambda analysis: (analysis.lapse, analysis.frame.classical), default=None)


def _may_be_name(query: Query, lemma: str, analyses: Iterable[Analysis]) -> bool:
    """A name such as كورونا only looks inflected. Its lemma is itself, or a name in the lexicon."""
    name = fold(query.norm)
    if fold(lemma) in (name, name.removeprefix(_ARTICLE)):
        return True
    analysis = _plainest(analyses)
    return analysis is not None and "NOUN_PROP" in analysis.stem.tags


def _is_another_forms_lemma(query: Query, lemma: str) -> bool:
    """Forms are counted without hamza and article, but آباء is no إباء, and مئة no المئة."""
    if lemma == _ARTICLE + query.norm:
        return True
    lapses = {analysis.lapse for analysis in candidates(query.word) if plain_lemma(analysis.stem.lemma) == lemma}
    return lapses == {MISSPELT}


def _name(query: Query, options: _Options, table: LemmaRows) -> _Chosen:
    """A name is its own lemma, in the lexicon's spelling and without the alef of the accusative."""
    written = fold(query.norm)
    for lemma, rows in options.items():
        names = [analysis for analysis in map(table.analysis, rows) if "NOUN_PROP" in analysis.stem.tags]
        for name in (lemma, _ARTICLE + lemma):
            is_accusative = written == fold(name) + "ا" and query.norm not in options
            if names and (written == fold(name) or is_accusative):
                return query.norm if query.norm in options else name, names[0]
    return query.norm, None


def _listed_root(query: Query, lemma: str, analysis: Analysis | None) -> str:
    """The root from the lexicons or by pattern. The analysis's vowels tell homographs apart."""
    if not query.word or query.pos not in OPEN_CLASSES:
        return ""
    kind = NAME if query.pos in NAMES_AND_FOREIGN else OPEN_CLASSES[query.pos]
    return root_of(analysis.lemma, kind, analysis.stem.root) if analysis else root_of(lemma, kind)


def _is_homographs_root(root: str, query: Query, analysis: Analysis | None) -> bool:
    """Learned roots are kept by a lemma's letters, which an unrelated word may share."""
    return analysis is not None and is_contradicted(root, analysis.lemma, OPEN_CLASSES[query.pos])


def _is_other_readings_root(root: str, query: Query, lemma: str, analysis: Analysis | None) -> bool:
    """Whether the root is that of another lemma that the word may have: يصم is a form of both صام and أصم."""
    if analysis is None or root == _listed_root(query, lemma, analysis):
        return False
    others = [other for other in fitting_analyses(query) if other.lemma != analysis.lemma]
    return any(root == _listed_root(query, lemma, other) for other in others)


def _agreed_roots(observed: list[tuple[str, str, str]]) -> dict[str, str]:
    """From keys, roots and forms: the root that most forms of each key have, if several do."""
    votes = [(key, root) for key, root, _ in dict.fromkeys(observed)]
    forms = Counter(votes)
    return {key: root for key, root in commonest(votes).items() if forms[key, root] > 1}


def _styled(analysis: Analysis, style: str) -> str:
    """The lexicon's lemma with no marks, with all of them, or with all but sukun."""
    if style == "plain":
        return normalize(analysis.lemma)
    lemma = vowelled(_BEFORE_ALEF.sub(_FATHA, analysis.lemma))
    return lemma if style == "vowelled" else lemma.replace(_SUKUN, "")


@dataclass
class ArabicLemmas:
    """The lemmatizer's model. Lemmas are compared without diacritics."""

    # How often each form had each lemma.
    by_form: dict[str, dict[str, int]] = field(default_factory=dict)
    # How often each open-class lemma was seen.
    counts: dict[str, int] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    # The training data's own spelling of each lemma.
    written: dict[str, str] = field(default_factory=dict)
    roots: dict[str, str] = field(default_factory=dict)
    # How the training data would write any other lemma.
    style: str = "plain"
    # Whether a name is its own lemma, as it is unless the training data takes the article off.
    names_keep_article: bool = False

    def answers(self, queries: Iterable[Query]) -> Iterator[Answer]:
        for query, (lemma, analysis) in self._choose(queries):
            if has_arabic(query.norm):
                stem = from_buckwalter(analysis.stem.spelling) if analysis else lemma
                yield Answer(self._spelling(query, lemma, analysis), self._root(query, lemma, analysis), stem)
            else:
                yield Answer(lemma)

    def _choose(self, queries: Iterable[Query]) -> Iterator[tuple[Query, _Chosen]]:
        for batch in minibatch(queries, _QUERIES_AT_ONCE):
            of_content_words = self._content_word_lemmas(list(filter(_is_content_word, batch)))
            for query in batch:
                yield query, of_content_words.get(query) or (self._function_word_lemma(query), None)

    def _content_word_lemmas(self, queries: list[Query]) -> dict[Query, _Chosen]:
        if not queries:
            return {}
        table = LemmaRows(queries)
        chosen = {}
        contests = []
        for number, query in enumerate(queries):
            options = self._options(query, table.by_lemma(number))
            if query.pos == "PROPN" and self.names_keep_article:
                chosen[query] = _name(query, options, table)
                continue
            lemmas = list(options)
            if query.pos in NAMES_AND_FOREIGN:
                lemmas = [lemma for lemma in lemmas if _may_be_name(query, lemma, map(table.analysis, options[lemma]))]
            if not lemmas:
                chosen[query] = guess_lemma(query.norm, query.pos, query.features), None
            elif len(lemmas) == 1:
                chosen[query] = lemmas[0], table.likeliest(options[lemmas[0]])
            else:
                contests.append([option for option in self._counted(query, options) if option.lemma in lemmas])
        for winner in self._winners(contests, table):
            chosen[winner.query] = winner.lemma, table.likeliest(winner.rows)
        return chosen

    def _winners(self, contests: list[list[Option]], table: LemmaRows) -> list[Option]:
        if not contests:
            return []
        options = list(chain.from_iterable(contests))
        starts = numpy.array([0, *accumulate(map(len, contests))])
        scores = scores_of(self.weights, describe(options, table), len(options))
        return [options[n] for n in highest_rows(starts, scores).tolist()]

    def _function_word_lemma(self, query: Query) -> str:
        if not has_arabic(query.norm):
            is_number = query.norm[:1].isdigit()
            return query.norm if is_number else query.word or query.norm
        seen = self.by_form.get(_form_key(query)) or self.by_form.get(_lax_form_key(query))
        lemma = max(seen, key=seen.__getitem__) if seen else query.norm
        return query.norm if lemma == _PERSONAL_PRONOUN and query.features == NOT_PERSONAL else lemma

    def _options(self, query: Query, listed: _Options, held_out: str = "") -> _Options:
        """The lexicon's lemmas, and then others that the training data gives the form.

        In training, `held_out` is the token's own lemma, so that the token is no evidence for itself.
        """
        options = dict(listed)
        for lemma, count in self.by_form.get(_form_key(query), {}).items():
            is_new = lemma not in listed and (count > 1 or lemma != held_out)
            if is_new and not (listed and _is_another_forms_lemma(query, lemma)):
                options[lemma] = []
        return options

    def _counted(self, query: Query, options: _Options, held_out: str = "") -> list[Option]:
        seen = self.by_form.get(_form_key(query), {})
        counted: list[Option] = []
        for lemma, rows in options.items():
            own_count = 1 if lemma == held_out else 0
            lemma_count = self.counts.get(_lemma_key(query, lemma), 0) - own_count
            form_count = seen[lemma] - own_count if lemma in seen else 0
            is_first = not counted
            counted.append(Option(query, lemma, rows, is_first, lemma_count, form_count))
        return counted

    def _root(self, query: Query, lemma: str, analysis: Analysis | None) -> str:
        if of_form := self.roots.get(_lemma_and_form_key(query, lemma)):
            return of_form
        if analysis and (of_analysis := self.roots.get(_vowelled_lemma_key(query, analysis))):
            return of_analysis
        of_lemma = self.roots.get(_lemma_key(query, lemma))
        if of_lemma and not _is_homographs_root(of_lemma, query, analysis):
            return of_lemma
        return _listed_root(query, lemma, analysis)

    def _spelling(self, query: Query, lemma: str, analysis: Analysis | None) -> str:
        written = self.written.get(_written_key(query, lemma)) or self.written.get(f"{lemma} {query.pos}")
        if not written and analysis and self.style != "plain" and lemma == plain_lemma(analysis.stem.lemma):
            written = _styled(analysis, self.style)
        return written or lemma

    @classmethod
    def learn(cls, observed: Sequence[tuple[Query, Answer]]) -> "ArabicLemmas":
        lemmas = []
        for query, gold in observed:
            if gold.lemma and has_arabic(query.norm):
                lemmas.append(_GoldLemma(query, normalize(gold.lemma) or gold.lemma, gold.lemma))
        # Each step uses what those before it have learned.
        model = cls()
        model._learn_names(lemmas)
        model._learn_counts(lemmas)
        model._learn_weights(lemmas)
        model._learn_roots(observed)
        model._learn_style(lemmas)
        model._learn_spellings(lemmas)
        return model

    def _learn_names(self, lemmas: Sequence[_GoldLemma]) -> None:
        names = [gold for gold in lemmas if gold.query.pos == "PROPN" and gold.query.norm.startswith(_ARTICLE)]
        kept = sum(gold.lemma.startswith(_ARTICLE) for gold in names)
        self.names_keep_article = kept > len(names) / 2

    def _learn_counts(self, lemmas: Sequence[_GoldLemma]) -> None:
        open_class = [gold for gold in lemmas if gold.query.pos in OPEN_CLASSES]
        closed_class = [gold for gold in lemmas if gold.query.pos not in OPEN_CLASSES]
        forms = Counter((_form_key(gold.query), gold.lemma) for gold in lemmas)
        forms.update((_lax_form_key(gold.query), gold.lemma) for gold in closed_class)
        for (form, lemma), count in forms.items():
            self.by_form.setdefault(form, {})[lemma] = count
        self.counts = dict(Counter(_lemma_key(gold.query, gold.lemma) for gold in open_class))

    def _held_out_options(self, tokens: Iterable[tuple[Query, str]]) -> Iterator[tuple[_Options, LemmaRows]]:
        """For each query and its right lemma."""
        for batch in minibatch(tokens, _QUERIES_AT_ONCE):
            table = LemmaRows([query for query, _ in batch])
            for number, (query, lemma) in enumerate(batch):
                yield self._options(query, table.by_lemma(number), held_out=lemma), table

    def _choices(self, tokens: list[tuple[Query, str]], copies: list[int]) -> list[LemmaChoice]:
        """The training examples, of the tokens whose right lemma is among their options."""
        choices = []
        for (query, lemma), count, (options, table) in zip(tokens, copies, self._held_out_options(tokens), strict=True):
            if lemma in options:
                parts = describe(self._counted(query, options, held_out=lemma), table)
                choices += [LemmaChoice(one_by_one(parts, len(options)), list(options).index(lemma))] * count
        return choices

    def _learn_weights(self, lemmas: Sequence[_GoldLemma]) -> None:
        """From words without their diacritics, which would leave little to choose. Forms with no rival are dropped."""
        open_class = [gold for gold in lemmas if gold.query.pos in OPEN_CLASSES]
        tokens = Counter((gold.query._replace(word=normalize(gold.query.word)), gold.lemma) for gold in open_class)
        chance = random.Random(0)
        contested = []
        copies: list[int] = []
        settled_forms: set[str] = set()
        open_forms: set[str] = set()
        for ((query, lemma), count), (options, _) in zip(tokens.items(), self._held_out_options(tokens), strict=True):
            is_settled = list(options) == [lemma] and options[lemma]
            (settled_forms if is_settled else open_forms).add(_form_key(query))
            if len(options) > 1 and lemma in options:
                as_tagged = Counter(mistagged(query, chance) for _ in range(count.bit_length()))
                contested += [(tagged, lemma) for tagged in as_tagged]
                copies += as_tagged.values()
        choices = self._choices(contested, copies)
        weights = {"count": 1.0, "form": 1.0} | learn_weights(choices)
        self.weights = {name: round(weight, 3) for name, weight in weights.items() if abs(weight) >= _LEAST_WEIGHT}
        for form in settled_forms - open_forms:
            del self.by_form[form]

    def _learn_roots(self, observed: Sequence[tuple[Query, Answer]]) -> None:
        """Where the training data has no lemma, ours may be wrong, so the root is kept for that form alone."""
        by_lemma = []
        by_analysis = []
        by_form = []
        queries = {}
        chosen = dict(self._choose(dict.fromkeys(query for query, gold in observed if gold.root)))
        for query, gold in observed:
            if not gold.root:
                continue
            if gold.lemma:
                by_lemma.append((_lemma_key(query, normalize(gold.lemma)), gold.root))
            lemma, analysis = chosen[query]
            if gold.lemma and normalize(gold.lemma) != lemma:
                continue
            if not gold.lemma and _is_other_readings_root(gold.root, query, lemma, analysis):
                continue
            if analysis:
                by_analysis.append((_vowelled_lemma_key(query, analysis), gold.root, query.norm))
            key = _lemma_and_form_key(query, lemma)
            by_form.append((key, gold.root))
            queries[key] = query
        self.roots = commonest(by_lemma) | _agreed_roots(by_analysis)
        answers = dict(zip(queries, self.answers(queries.values()), strict=True))
        exceptions = {}
        for key, root in commonest(by_form).items():
            if root != answers[key].root:
                exceptions[key] = root
        self.roots |= exceptions

    def _learn_style(self, lemmas: Sequence[_GoldLemma]) -> None:
        matches = dict.fromkeys(_STYLES, 0)
        sample = dict.fromkeys(lemmas[:_STYLE_SAMPLE])
        chosen = dict(self._choose(gold.query for gold in sample))
        for gold in sample:
            _, analysis = chosen[gold.query]
            for style in _STYLES:
                if analysis and _styled(analysis, style) == gold.written:
                    matches[style] += 1
        self.style = max(matches, key=matches.__getitem__)

    def _learn_spellings(self, lemmas: Sequence[_GoldLemma]) -> None:
        spellings = commonest((_written_key(gold.query, gold.lemma), gold.written) for gold in lemmas)
        for key, written in spellings.items():
            plain = key.split()[0]
            if written != plain or self.style != "plain":
                self.written[key] = written
