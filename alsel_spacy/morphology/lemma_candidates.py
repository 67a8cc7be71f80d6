"""The analyses that may give a token its lemma, and how well each agrees with the tagger."""

from collections.abc import Iterable

from ..ml.caching import cached, cached_large
from ..text.buckwalter import from_buckwalter
from .affix_search import MISSPELT
from .analysis_features import FEMININE_ENDING, feminine_of, number_of
from .analyzer import Analysis, candidates, plain_lemma
from .lemma_types import Query
from .tables import Morpheme

# Whether each open part of speech is nominal or verbal.
OPEN_CLASSES = {
    "NOUN": "n",
    "PROPN": "n",
    "ADJ": "n",
    "ADV": "n",
    "NUM": "n",
    "X": "n",
    "VERB": "v",
    "AUX": "v",
}
NAMES_AND_FOREIGN = ("PROPN", "X")
_CLASSES = {"NOUN": "NOUN", "ADJ": "ADJ", "PROPN": "NOUN_PROP"}
# How much less likely an analysis is, by the number of its disagreements with the tagger.
PENALTIES = [0.03**count for count in range(4)]
# The lemmas that a stem may have.
FORMS = range(3)
LISTED, FEMININE, TENS = FORMS


def wanted_outline(query: Query) -> tuple[bool, int, bool]:
    """The `Outline` that the tokeniser and the tagger gave the word."""
    return OPEN_CLASSES[query.pos] == "v", query.before, query.after > 0


def fitting_analyses(query: Query) -> list[Analysis]:
    """The analyses that cut the word where the tokeniser did, and agree on whether it is a verb.

    `lemma_kernels.fitting_rows` does the same for many tokens.
    """
    found = candidates(query.word)
    wanted = wanted_outline(query)
    is_verb, _, _ = wanted
    fitting = [analysis for analysis in found if analysis.frame.outline == wanted]
    if not fitting and query.pos not in NAMES_AND_FOREIGN:
        fitting = [analysis for analysis in found if analysis.frame.outline.is_verb == is_verb]
    well_spelt = [analysis for analysis in fitting if analysis.lapse != MISSPELT]
    return well_spelt or fitting


def lemma_forms(category: str, ending: str, pos: str) -> tuple[int, ...]:
    """A feminine noun may be a headword of its own, where the lexicon has it as a form of a masculine one."""
    if category == "Numb" and "MASC_PL" in ending:
        return (TENS,)  # thirty is no plural of three
    return (LISTED, FEMININE) if pos == "NOUN" and ending.startswith(FEMININE_ENDING) else (LISTED,)


def lemma_in_form(stem: Morpheme, form: int) -> str:
    """Or nothing, if the stem has none in that form."""
    if form == LISTED:
        return plain_lemma(stem.lemma)
    return feminine_of(stem) if form == FEMININE else from_buckwalter(stem.spelling) + "ون"


def lemmas_of(analysis: Analysis, pos: str) -> list[str]:
    forms = lemma_forms(analysis.frame.category, analysis.frame.ending, pos)
    return [lemma for form in forms if (lemma := lemma_in_form(analysis.stem, form))]


@cached
def features_of(features: str) -> dict[str, str]:
    return dict(feature.split("=") for feature in features.split("|") if feature)


def _allows(wanted: str | None, value: str | None) -> bool:
    return wanted is None or value in wanted.split(",")


@cached_large
def count_disagreements(pos: str, features: str, mood: str, stem_tag: str, number: str, conjugation: str) -> int:
    """In how many of its part of speech and its features an analysis differs from what the tagger said."""
    wanted = features_of(features)
    if OPEN_CLASSES[pos] == "n":
        is_other_class = pos in _CLASSES and stem_tag != _CLASSES[pos]
        return is_other_class + (not _allows(wanted.get("Number"), number))
    own = features_of(conjugation)
    count = int(wanted.get("Aspect") != own.get("Aspect"))
    count += not _allows(wanted.get("Voice"), own["Voice"])
    return count + (not _allows(features_of(mood).get("Person"), own.get("Person")))


def disagreements(query: Query, analyses: Iterable[Analysis]) -> list[int]:
    said = (query.pos, query.features, query.mood)
    return [count_disagreements(*said, own.stem.tags[-1], number_of(own), own.frame.conjugation) for own in analyses]


def likeliest(query: Query, analyses: list[Analysis]) -> Analysis | None:
    if len(analyses) < 2:
        return analyses[0] if analyses else None
    rows = zip(analyses, disagreements(query, analyses), strict=True)
    likelihoods = [analysis.frequency * PENALTIES[count] for analysis, count in rows]
    return analyses[likelihoods.index(max(likelihoods))]
