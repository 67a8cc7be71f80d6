"""Choose among a word's analyses by its tags in context, and by how common each lemma is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log1p

from ..ml.caching import cached_large
from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, has_arabic, normalize, vowelled
from ..util.counting import commonest
from .analyzer import MISSPELT, Analysis, candidates, vowelled_lemma
from .lemma_types import BEFORE_VERB, Answer, Query
from .patterns import guess_lemma, guess_root
from .ranking import Description, learn_weights, score
from .tables import shape_of

_STYLES = "plain", "vowelled", "no sukun"
OPEN_CLASSES = {"NOUN": "n", "PROPN": "n", "ADJ": "n", "ADV": "n", "NUM": "n", "X": "n", "VERB": "v", "AUX": "v"}


@cache
def _outline(tag: str) -> tuple[bool, int, bool]:
    """Whether a composite tag is a verb's, how many clitics come before its stem, and whether one comes after."""
    tags = tag.split("+")
    after = len(tags) > 1 and tags[-1] == "PRO"
    return "VV" in tags, len(tags) - 1 - after, after


def fitting_analyses(query: Query) -> list[Analysis]:
    """The analyses that cut the word where the tokeniser did, and agree on whether it is a verb."""
    found, wanted = candidates(query.word), (OPEN_CLASSES[query.pos] == "v", query.before, query.after > 0)
    fitting = [a for a in found if _outline(a.frame.tag) == wanted]
    if not fitting and query.pos not in ("PROPN", "X"):
        fitting = [a for a in found if _outline(a.frame.tag)[0] == wanted[0]]
    return [a for a in fitting if a.lapse != MISSPELT] or fitting


@cache
def plain_lemma(identifier: str) -> str:
    return normalize(vowelled_lemma(identifier))


@cache
def _stem_traits(identifier: str, spelling: str) -> tuple[str, bool, str]:
    """The lemma's last letter if it may be an ending, whether the stem is the lemma, and the lemma's shape."""
    lemma = plain_lemma(identifier)
    bare = fold(lemma).rstrip("ه") == fold(from_buckwalter(spelling)).rstrip("ه")
    shape = shape_of(re.split("[-_]", identifier)[0])
    return lemma[-1] if lemma[-1] in "ةيات" else "", bare, f"shape {shape}"


@cached_large
def _agreement(pos: str, features: str, kind: str, category: str, suffix: tuple, last: str, bare: bool) -> list[str]:
    morph = dict(feature.split("=") for feature in features.split("|") if feature)
    ending = "+".join(tag for tag in suffix if "PRON" not in tag)
    return [
        f"pos {pos} {kind} {morph.get('Aspect')}",
        f"category {pos} {category}",
        f"ending {pos} {ending} {last}",
        f"number {pos} {morph.get('Number')} {bare} {ending}",
        f"gender {pos} {morph.get('Gender')} {last == 'ة'} {bare}",
        f"voice {morph.get('Voice')} {'Pass' in category}",
    ]


def _traits(query: Query, analysis: Analysis) -> list[str]:
    frame, stem, lapse = analysis
    last, bare, shape = _stem_traits(stem.lemma, stem.spelling)
    return [
        f"lapse {lapse} {frame.classical}",
        *_agreement(query.pos, query.features, stem.tags[-1], stem.category, frame.suffix.tags, last, bare),
        f"article {query.pos} {'DET' in frame.prefix.tags}",
        shape,
    ]


def _plainest(analyses: list[Analysis]) -> Analysis | None:
    return min(analyses, key=lambda a: (a.lapse, a.frame.classical)) if analyses else None


@cache
def _listed_root(heading: str) -> str:
    """The root that a stem is filed under. The tables write a doubled radical once, and hamza as alef."""
    root = from_buckwalter(heading.split("/")[0]).replace("ا", "أ")
    root += root[-1:] * (len(root) == 2)
    return root if len(root) == 3 or (len(root) == 4 and "أ" not in root) else ""


def _styled(analysis: Analysis, style: str) -> str:
    """The lexicon's lemma with no marks, with all of them, or with all but sukun."""
    if style == "plain":
        return normalize(analysis.lemma)
    full = vowelled(re.sub("(?<=[ء-ي\u0651])(?=[اى])", "\u064e", analysis.lemma))
    return full if style == "vowelled" else full.replace("\u0652", "")


@dataclass
class ArabicLemmas:
    """Lemmas are compared without diacritics. `written` has the training data's own spellings, and `style` is how
    it would write any other.
    """

    by_form: dict[str, dict[str, int]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    roots: dict[str, str] = field(default_factory=dict)
    style: str = "plain"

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

    @staticmethod
    def _written_key(query: Query, lemma: str) -> str:
        return f"{lemma} {query.pos} before verb" if query.features == BEFORE_VERB else f"{lemma} {query.pos}"

    def _options(self, query: Query, own: str = "") -> dict[str, list[Analysis]]:
        """Each possible lemma's analyses. `own` is this very token's lemma in training, which must not count."""
        options: dict[str, list[Analysis]] = {}
        for analysis in fitting_analyses(query):
            options.setdefault(plain_lemma(analysis.stem.lemma), []).append(analysis)
        for lemma, n in self.by_form.get(self._form(query), {}).items():
            if n > (lemma == own):
                options.setdefault(lemma, [])
        return options

    def _described(self, query: Query, options: dict[str, list[Analysis]], own: str = "") -> dict[str, Description]:
        seen, described = self.by_form.get(self._form(query), {}), dict[str, Description]()
        for lemma, found in options.items():
            count = self.counts.get(self._kind(query, lemma), 0) - (lemma == own)
            description = {
                "count": log1p(count),
                "form": log1p(seen[lemma] - (lemma == own) if lemma in seen else 0),
                "first": not described,
                "unlisted": not found,
                "senses": log1p(sum([a.stem.gloss.count(";") + 1 for a in found])),
            }
            least = min([a.lapse for a in found], default=0)
            for analysis in found:
                if analysis.lapse == least:
                    description |= dict.fromkeys(_traits(query, analysis), 1.0)
            described[lemma] = description
        return described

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
                choices.append((list(model._described(query, options, own=lemma).values()), list(options).index(lemma)))
        model.weights = {"count": 1.0, "form": 1.0} | learn_weights(choices)
        # Where the training data has no lemma, ours may be wrong, so its root is kept for that form alone.
        rooted = [(query, model._choose(query)[0], gold) for query, gold in observed if gold.root]
        model.roots = commonest((cls._kind(query, gold.lemma), gold.root) for query, _, gold in rooted if gold.lemma)
        by_form = {cls._kind(query, f"{lemma} {query.norm}"): query for query, lemma, _ in rooted}
        roots = commonest((cls._kind(query, f"{lemma} {query.norm}"), gold.root) for query, lemma, gold in rooted)
        model.roots |= {key: root for key, root in roots.items() if root != model.answer(by_form[key]).root}
        spellings = commonest((cls._written_key(query, lemma), written) for query, lemma, written in lemmas)
        chosen = [(model._choose(query)[1], written) for query, _, written in dict.fromkeys(lemmas[:10_000])]
        model.style = max(_STYLES, key=lambda style: sum(_styled(a, style) == written for a, written in chosen if a))
        model.written = {key: x for key, x in spellings.items() if x != key.split()[0] or model.style != "plain"}
        return model

    def _choose(self, query: Query) -> tuple[str, Analysis | None]:
        if query.word and query.pos in OPEN_CLASSES:
            options = self._options(query)
            lemmas = list(options)
            if query.pos in ("PROPN", "X"):  # a name that only looks inflected: كورونا
                spellings = fold(query.norm), fold(query.norm).removeprefix("ال")
                lemmas = [
                    lemma
                    for lemma in lemmas
                    if fold(lemma) in spellings or ((a := _plainest(options[lemma])) and "NOUN_PROP" in a.stem.tags)
                ]
            if len(lemmas) > 1:
                described = self._described(query, options)
                lemmas = [max(lemmas, key=lambda lemma: score(self.weights, described[lemma]))]
            if lemmas:
                return lemmas[0], _plainest(options[lemmas[0]])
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
            root = _listed_root(analysis.stem.root) if analysis else guess_root(lemma)
        stem = from_buckwalter(analysis.stem.spelling) if analysis else lemma
        written = self.written.get(self._written_key(query, lemma)) or self.written.get(f"{lemma} {query.pos}")
        if not written and analysis and self.style != "plain":
            written = _styled(analysis, self.style)
        return Answer(written or lemma, root, stem)
