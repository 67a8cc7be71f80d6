"""Choose among a word's analyses by its tags in context, and by how common each lemma is."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, log1p
from typing import NamedTuple

from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, has_arabic, normalize, vowelled
from ..util.counting import commonest
from .analyzer import MISSPELT, Analysis, candidates, frequency
from .lemma_candidates import (
    NAMES_AND_FOREIGN,
    OPEN_CLASSES,
    add_ranking_features,
    context_features,
    disagreements,
    fitting_analyses,
    lemmas_of,
    plain_lemma,
)
from .lemma_guesses import guess_lemma
from .lemma_noise import mistagged
from .lemma_types import BEFORE_VERB, NOT_PERSONAL, Answer, Query
from .patterns import NAME
from .ranking import Description, LemmaChoice, learn_weights, score
from .roots import is_contradicted, root_of

_STYLES = ("plain", "vowelled", "no sukun")
# How many training tokens decide the style.
_STYLE_SAMPLE = 10_000
_ARTICLE = "ال"
_PERSONAL_PRONOUN = "هو"
# Each disagreement with the tagger makes an analysis this much less likely.
_DISAGREEMENT = 0.03
# Logarithms are scaled to about the size of the other features.
_LOG_SCALE = 0.3
_LEAST_WEIGHT = 0.02
_FATHA = "\u064e"
_SUKUN = "\u0652"
_BEFORE_ALEF = re.compile("(?<=[ء-ي\u0651])(?=[اى])")

# Each possible lemma, with the analyses that have it.
_Options = dict[str, list[Analysis]]


class _GoldLemma(NamedTuple):
    """A training token's lemma without diacritics, and as the training data writes it."""

    query: Query
    lemma: str
    written: str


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


def _plainest(analyses: list[Analysis]) -> Analysis | None:
    """The best spelt analysis, and a modern one before a classical."""
    if not analyses:
        return None
    return min(analyses, key=lambda analysis: (analysis.lapse, analysis.frame.classical))


def _may_be_name(query: Query, lemma: str, analyses: list[Analysis]) -> bool:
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


def _name(query: Query, options: _Options) -> tuple[str, Analysis | None]:
    """A name is its own lemma, in the lexicon's spelling and without the alef of the accusative."""
    written = fold(query.norm)
    for lemma, analyses in options.items():
        names = [analysis for analysis in analyses if "NOUN_PROP" in analysis.stem.tags]
        for name in (lemma, _ARTICLE + lemma):
            is_accusative = written == fold(name) + "ا" and query.norm not in options
            if names and (written == fold(name) or is_accusative):
                return query.norm if query.norm in options else name, names[0]
    return query.norm, None


def _likelihoods(analyses: list[Analysis], disagreement_counts: list[int]) -> list[float]:
    rows = zip(analyses, disagreement_counts, strict=True)
    return [analysis.frequency * _DISAGREEMENT**count for analysis, count in rows]


def likeliest(query: Query, analyses: list[Analysis]) -> Analysis | None:
    if len(analyses) < 2:
        return analyses[0] if analyses else None
    likelihoods = _likelihoods(analyses, disagreements(query, analyses))
    return analyses[likelihoods.index(max(likelihoods))]


def _frequency_features(query: Query, lemma: str, analyses: list[Analysis]) -> dict[str, float]:
    if not analyses:
        return {}
    is_feminine = all(lemma != plain_lemma(analysis.stem.lemma) for analysis in analyses)
    is_adjective = any("ADJ" in analysis.stem.tags for analysis in analyses)
    counts = disagreements(query, analyses)
    return {
        "frequency": _LOG_SCALE * log(sum(map(frequency, analyses))),
        "likelihood": _LOG_SCALE * log(sum(_likelihoods(analyses, counts))),
        f"disagreements {query.pos} {min(counts)}": 1.0,
        f"made feminine {is_feminine} {is_adjective} {analyses[0].suffix.tags[:1]}": 1.0,
    }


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

    def answer(self, query: Query) -> Answer:
        if not has_arabic(query.norm):
            is_number = query.norm[:1].isdigit()
            return Answer(query.norm if is_number else query.word or query.norm)
        lemma, analysis = self._choose(query)
        stem = from_buckwalter(analysis.stem.spelling) if analysis else lemma
        return Answer(self._spelling(query, lemma, analysis), self._root(query, lemma, analysis), stem)

    def _choose(self, query: Query) -> tuple[str, Analysis | None]:
        """The best lemma, with its analysis if the lexicon has one."""
        if not query.word or query.pos not in OPEN_CLASSES:
            return self._function_word_lemma(query), None
        options = self._options(query)
        if query.pos == "PROPN" and self.names_keep_article:
            return _name(query, options)
        lemmas = list(options)
        if query.pos in NAMES_AND_FOREIGN:
            lemmas = [lemma for lemma in lemmas if _may_be_name(query, lemma, options[lemma])]
        if not lemmas:
            return guess_lemma(query.norm, query.pos, query.features), None
        best = lemmas[0]
        if len(lemmas) > 1:
            descriptions = self._describe(query, options)
            best = max(lemmas, key=lambda lemma: score(self.weights, descriptions[lemma]))
        return best, likeliest(query, options[best])

    def _function_word_lemma(self, query: Query) -> str:
        seen = self.by_form.get(_form_key(query)) or self.by_form.get(_lax_form_key(query))
        lemma = max(seen, key=seen.__getitem__) if seen else query.norm
        return query.norm if lemma == _PERSONAL_PRONOUN and query.features == NOT_PERSONAL else lemma

    def _options(self, query: Query, held_out: str = "") -> _Options:
        """In training, `held_out` is the token's own lemma, so that the token is no evidence for itself."""
        options: _Options = {}
        for analysis in fitting_analyses(query):
            for lemma in lemmas_of(analysis, query.pos):
                options.setdefault(lemma, []).append(analysis)
        is_listed = bool(options)
        for lemma, count in self.by_form.get(_form_key(query), {}).items():
            is_new = lemma not in options and (count > 1 or lemma != held_out)
            if is_new and not (is_listed and _is_another_forms_lemma(query, lemma)):
                options[lemma] = []
        return options

    def _describe(self, query: Query, options: _Options, held_out: str = "") -> dict[str, Description]:
        seen = self.by_form.get(_form_key(query), {})
        descriptions: dict[str, Description] = {}
        for lemma, analyses in options.items():
            own_count = 1 if lemma == held_out else 0
            lemma_count = self.counts.get(_lemma_key(query, lemma), 0) - own_count
            form_count = seen[lemma] - own_count if lemma in seen else 0
            senses = sum([analysis.stem.gloss.count(";") + 1 for analysis in analyses])
            description: dict[str, float] = {
                "count": log1p(lemma_count),
                "form": log1p(form_count),
                "first": not descriptions,
                "unlisted": not analyses,
                "senses": log1p(senses),
            }
            description |= _frequency_features(query, lemma, analyses)
            description |= dict.fromkeys(context_features(query, lemma), 1.0)
            least_lapse = min([analysis.lapse for analysis in analyses], default=0)
            for analysis in analyses:
                if analysis.lapse == least_lapse:
                    add_ranking_features(description, query, lemma, analysis)
            descriptions[lemma] = description
        return descriptions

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

    def _choice(self, query: Query, lemma: str) -> list[LemmaChoice]:
        """The training example, if the right lemma is among the options."""
        options = self._options(query, held_out=lemma)
        if lemma not in options:
            return []
        descriptions = self._describe(query, options, held_out=lemma)
        return [LemmaChoice(list(descriptions.values()), list(options).index(lemma))]

    def _learn_weights(self, lemmas: Sequence[_GoldLemma]) -> None:
        """From words without their diacritics, which would leave little to choose. Forms with no rival are dropped."""
        occurrences = Counter((gold.query._replace(word=normalize(gold.query.word)), gold.lemma) for gold in lemmas)
        chance = random.Random(0)
        choices = []
        settled_forms: set[str] = set()
        open_forms: set[str] = set()
        for (query, lemma), count in occurrences.items():
            if query.pos not in OPEN_CLASSES:
                continue
            options = self._options(query, held_out=lemma)
            is_settled = list(options) == [lemma] and options[lemma]
            (settled_forms if is_settled else open_forms).add(_form_key(query))
            if len(options) > 1 and lemma in options:
                as_tagged = Counter(mistagged(query, chance) for _ in range(count.bit_length()))
                for tagged, copies in as_tagged.items():
                    choices += self._choice(tagged, lemma) * copies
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
        for query, gold in observed:
            if not gold.root:
                continue
            if gold.lemma:
                by_lemma.append((_lemma_key(query, normalize(gold.lemma)), gold.root))
            lemma, analysis = self._choose(query)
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
        exceptions = {}
        for key, root in commonest(by_form).items():
            if root != self.answer(queries[key]).root:
                exceptions[key] = root
        self.roots |= exceptions

    def _learn_style(self, lemmas: Sequence[_GoldLemma]) -> None:
        matches = dict.fromkeys(_STYLES, 0)
        for gold in dict.fromkeys(lemmas[:_STYLE_SAMPLE]):
            _, analysis = self._choose(gold.query)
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
