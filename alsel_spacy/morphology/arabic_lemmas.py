"""Choose among a word's analyses by its tags in context, and by how common each lemma is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log1p

from ..counting import commonest
from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, has_arabic, normalize
from .analyzer import MISSPELT, Analysis, candidates
from .lemma_types import Answer, Query
from .patterns import guess_lemma, guess_root
from .ranking import Description, learn_weights, score

OPEN_CLASSES = {"NOUN": "n", "PROPN": "n", "ADJ": "n", "ADV": "n", "NUM": "n", "X": "n", "VERB": "v", "AUX": "v"}


def fitting_analyses(query: Query) -> list[Analysis]:
    """The analyses that cut the word where the tokeniser did, and agree on whether it is a verb."""
    found = []
    for analysis in candidates(query.word):
        tags = analysis.tag.split("+")
        after = len(tags) > 1 and tags[-1] == "PRO"
        if ("VV" in tags) == (OPEN_CLASSES[query.pos] == "v"):
            cut_alike = (len(tags) - 1 - after, after) == (query.before, bool(query.after))
            found.append((cut_alike, analysis))
    fitting = [a for alike, a in found if alike] or [a for _, a in found if query.pos not in ("PROPN", "X")]
    return [a for a in fitting if a.lapse != MISSPELT] or fitting


def _traits(query: Query, analysis: Analysis, lemma: str) -> Iterator[str]:
    morph = dict(feature.split("=") for feature in query.features.split("|") if feature)
    kind, ending = analysis.stem.tags[-1], "+".join(tag for tag in analysis.suffix.tags if "PRON" not in tag)
    bare = fold(lemma).rstrip("ه") == fold(from_buckwalter(analysis.stem.spelling)).rstrip("ه")
    yield f"lapse {analysis.lapse} {analysis.classical}"
    yield f"pos {query.pos} {kind} {morph.get('Aspect')}"
    yield f"category {query.pos} {analysis.stem.category}"
    yield f"ending {query.pos} {ending} {lemma[-1] if lemma[-1] in 'ةيات' else ''}"
    yield f"number {query.pos} {morph.get('Number')} {bare} {ending}"
    yield f"gender {query.pos} {morph.get('Gender')} {lemma[-1] == 'ة'} {bare}"
    yield f"voice {morph.get('Voice')} {'Pass' in analysis.stem.category}"
    yield f"article {query.pos} {'DET' in analysis.prefix.tags}"
    yield "shape " + re.sub("[^aiuAwy~pmt>{]", "C", re.split("[-_]", analysis.stem.lemma)[0])


def _listed_root(analysis: Analysis) -> str:
    """The root that the stem is filed under. The tables write a doubled radical once, and hamza as alef."""
    root = from_buckwalter(analysis.stem.root.split("/")[0]).replace("ا", "أ")
    root += root[-1:] * (len(root) == 2)
    return root if len(root) == 3 or (len(root) == 4 and "أ" not in root) else ""


@dataclass
class ArabicLemmas:
    """Lemmas are compared without diacritics; `written` has the training data's own spelling, where that differs."""

    by_form: dict[str, dict[str, int]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    roots: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def _form(query: Query) -> str:
        return f"{fold(query.norm).removeprefix('ال') if query.pos in OPEN_CLASSES else query.norm} {query.pos}"

    @staticmethod
    def _lax_form(query: Query) -> str:
        """A function word's key without hamza, which is tried second: أن and إن differ, but الى is إلى."""
        return f"{fold(query.norm)} {query.pos} lax"

    @staticmethod
    def _kind(query: Query, lemma: str) -> str:
        return f"{lemma} {OPEN_CLASSES.get(query.pos, '')}"

    def _options(self, query: Query, own: str = "") -> dict[str, tuple[Description, Analysis | None]]:
        """Each possible lemma, described. `own` is this very token's lemma in training, which must not count."""
        seen = {lemma: n - (lemma == own) for lemma, n in self.by_form.get(self._form(query), {}).items()}
        analyses: dict[str, list[Analysis]] = defaultdict(list)
        for analysis in fitting_analyses(query):
            analyses[normalize(analysis.lemma)].append(analysis)
        options: dict[str, tuple[Description, Analysis | None]] = {}
        lemmas = dict.fromkeys([*analyses, *(lemma for lemma in seen if seen[lemma])])
        for n, lemma in enumerate(lemmas):
            found = sorted(analyses.get(lemma, ()), key=lambda a: (a.lapse, a.classical))
            if len(lemmas) == 1:
                return {lemma: ({}, found[0] if found else None)}
            count = self.counts.get(self._kind(query, lemma), 0) - (lemma == own)
            description = {"count": log1p(count), "form": log1p(seen.get(lemma, 0)), "first": n == 0}
            description |= {"unlisted": not found, "senses": log1p(sum(a.gloss.count(";") + 1 for a in found))}
            for analysis in found:
                if analysis.lapse == found[0].lapse:
                    description |= dict.fromkeys(_traits(query, analysis, lemma), 1.0)
            options[lemma] = description, found[0] if found else None
        return options

    @classmethod
    def learn(cls, observed: Sequence[tuple[Query, Answer]]) -> "ArabicLemmas":
        model = cls()
        lemmas = [(query, normalize(gold.lemma) or gold.lemma, gold.lemma) for query, gold in observed if gold.lemma]
        lemmas = [(query, lemma, written) for query, lemma, written in lemmas if has_arabic(query.norm)]
        forms = Counter((cls._form(query), lemma) for query, lemma, _ in lemmas)
        forms.update((cls._lax_form(query), lemma) for query, lemma, _ in lemmas if query.pos not in OPEN_CLASSES)
        for (form, lemma), n in forms.items():
            model.by_form.setdefault(form, {})[lemma] = n
        open_class = [(query, lemma) for query, lemma, _ in lemmas if query.pos in OPEN_CLASSES]
        model.counts = dict(Counter(cls._kind(query, lemma) for query, lemma in open_class))
        choices = []
        for query, lemma in dict.fromkeys(open_class):
            options = model._options(query, own=lemma)
            if len(options) > 1 and lemma in options:
                choices.append(([description for description, _ in options.values()], list(options).index(lemma)))
        model.weights = {"count": 1.0, "form": 1.0} | learn_weights(choices)
        # Where the training data has no lemma, ours may be wrong, so its root is kept for that form alone.
        rooted = [(query, model._choose(query)[0], gold) for query, gold in observed if gold.root]
        model.roots = commonest((cls._kind(query, gold.lemma), gold.root) for query, _, gold in rooted if gold.lemma)
        by_form = {cls._kind(query, f"{lemma} {query.norm}"): query for query, lemma, _ in rooted}
        roots = commonest((cls._kind(query, f"{lemma} {query.norm}"), gold.root) for query, lemma, gold in rooted)
        model.roots |= {key: root for key, root in roots.items() if root != model.answer(by_form[key]).root}
        spellings = commonest((f"{lemma} {query.pos}", written) for query, lemma, written in lemmas)
        model.written = {key: written for key, written in spellings.items() if written != key.split()[0]}
        return model

    def _choose(self, query: Query) -> tuple[str, Analysis | None]:
        if query.word and query.pos in OPEN_CLASSES:
            options = self._options(query)
            if query.pos in ("PROPN", "X"):  # a name that only looks inflected: كورونا
                spellings = fold(query.norm), fold(query.norm).removeprefix("ال")
                options = {
                    lemma: (description, analysis)
                    for lemma, (description, analysis) in options.items()
                    if fold(lemma) in spellings or (analysis and "NOUN_PROP" in analysis.stem.tags)
                }
            if options:
                lemma = max(options, key=lambda lemma: score(self.weights, options[lemma][0]))
                return lemma, options[lemma][1]
            return guess_lemma(query.norm, query.pos, query.features), None
        seen = self.by_form.get(self._form(query)) or self.by_form.get(self._lax_form(query), {query.norm: 1})
        return max(seen, key=seen.__getitem__), None

    def answer(self, query: Query) -> Answer:
        if not has_arabic(query.norm):
            return Answer(query.norm if query.norm[:1].isdigit() else query.word or query.norm)
        lemma, analysis = self._choose(query)
        root = self.roots.get(self._kind(query, f"{lemma} {query.norm}")) or self.roots.get(
            self._kind(query, lemma), ""
        )
        if not root and query.word and query.pos in OPEN_CLASSES and query.pos not in ("PROPN", "X"):
            root = _listed_root(analysis) if analysis else guess_root(lemma)
        stem = from_buckwalter(analysis.stem.spelling) if analysis else lemma
        return Answer(self.written.get(f"{lemma} {query.pos}", lemma), root, stem)
