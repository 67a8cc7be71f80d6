"""The analyses that may give a token its lemma, and the features by which they are ranked."""

from collections.abc import Iterable
from functools import cache
from sys import intern
from typing import NamedTuple

from ..ml.caching import cached, cached_large
from ..text.buckwalter import from_buckwalter
from ..text.spelling import fold, normalize
from .analysis_features import feminine_lemma, number_of
from .analyzer import MISSPELT, Analysis, Frame, candidates, vowelled_lemma
from .lemma_types import Query
from .ranking import Description
from .tables import headword, shape_of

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
_ENDING_LETTERS = "ةيات"


def fitting_analyses(query: Query) -> list[Analysis]:
    """The analyses that cut the word where the tokeniser did, and agree on whether it is a verb."""
    found = candidates(query.word)
    is_verb = OPEN_CLASSES[query.pos] == "v"
    wanted = (is_verb, query.before, query.after > 0)
    fitting = [analysis for analysis in found if analysis.frame.outline == wanted]
    if not fitting and query.pos not in NAMES_AND_FOREIGN:
        fitting = [analysis for analysis in found if analysis.frame.outline.is_verb == is_verb]
    well_spelt = [analysis for analysis in fitting if analysis.lapse != MISSPELT]
    return well_spelt or fitting


@cache
def plain_lemma(identifier: str) -> str:
    return normalize(vowelled_lemma(identifier))


def lemmas_of(analysis: Analysis, pos: str) -> list[str]:
    """A feminine noun may be a headword of its own, where the lexicon has it as a form of a masculine one."""
    lemma = plain_lemma(analysis.stem.lemma)
    if analysis.stem.category == "Numb" and "MASC_PL" in analysis.frame.ending:
        return [from_buckwalter(analysis.stem.spelling) + "ون"]  # thirty is no plural of three
    feminine = feminine_lemma(analysis) if pos == "NOUN" else ""
    return [lemma, feminine] if feminine else [lemma]


@cached
def features_of(features: str) -> dict[str, str]:
    return dict(feature.split("=") for feature in features.split("|") if feature)


def _allows(wanted: str | None, value: str | None) -> bool:
    return wanted is None or value in wanted.split(",")


@cached_large
def _nominal_disagreements(pos: str, features: str, stem_tag: str, number: str) -> int:
    is_other_class = pos in _CLASSES and stem_tag != _CLASSES[pos]
    return is_other_class + (not _allows(features_of(features).get("Number"), number))


@cached_large
def _verb_disagreements(features: str, mood: str, conjugation: str) -> int:
    wanted = features_of(features)
    own = features_of(conjugation)
    count = int(wanted.get("Aspect") != own.get("Aspect"))
    count += not _allows(wanted.get("Voice"), own["Voice"])
    return count + (not _allows(features_of(mood).get("Person"), own.get("Person")))


def disagreements(query: Query, analyses: Iterable[Analysis]) -> list[int]:
    """In how many of its part of speech and its features each analysis differs from what the tagger said."""
    pos = query.pos
    features = query.features
    if OPEN_CLASSES[pos] == "n":
        return [_nominal_disagreements(pos, features, own.stem.tags[-1], number_of(own)) for own in analyses]
    return [_verb_disagreements(features, query.mood, own.frame.conjugation) for own in analyses]


def context_features(query: Query, lemma: str) -> list[str]:
    """What is learned for each lemma alone: its usual class, number, voice, mood and preposition."""
    features = features_of(query.features)
    if OPEN_CLASSES[query.pos] == "n":
        return [f"{lemma} as {query.pos}", f"{lemma} in {features.get('Number')}"]
    mood = features_of(query.mood)
    return [
        f"{lemma} in {features.get('Voice')} {features.get('Aspect')}",
        f"{lemma} in {mood.get('Mood')}",
        f"{lemma} in person {mood.get('Person')}",
        f"{lemma} before {'a pronoun' if query.after else query.preposition}",
    ]


class _StemTraits(NamedTuple):
    # The lemma's last letter, if it may be an ending.
    last_letter: str
    is_lemma: bool
    shape_feature: str


@cached_large
def _stem_traits(lemma: str, identifier: str, spelling: str) -> _StemTraits:
    stem = from_buckwalter(spelling)
    return _StemTraits(
        last_letter=lemma[-1] if lemma[-1] in _ENDING_LETTERS else "",
        is_lemma=fold(lemma).rstrip("ه") == fold(stem).rstrip("ه"),
        shape_feature=intern(f"shape {shape_of(headword(identifier))}"),
    )


class _FrameKind(NamedTuple):
    """What the ranking sees of a frame. Frames that differ only in their clitics are of one kind."""

    stem_tag: str
    category: str
    endings: str
    has_article: bool
    classical: bool


@cached
def _kind_of(frame: Frame) -> _FrameKind:
    endings = "+".join(tag for tag in frame.suffix.tags if "PRON" not in tag)
    return _FrameKind(frame.stem_tags[-1], frame.category, endings, "DET" in frame.prefix.tags, frame.classical)


@cached_large
def _agreement_features(
    pos: str, features: str, kind: _FrameKind, lapse: int, last_letter: str, is_lemma: bool
) -> Description:
    """What the tagger said, paired with what the analysis says."""
    morph = features_of(features)
    names = [
        f"lapse {lapse} {kind.classical}",
        f"pos {pos} {kind.stem_tag} {morph.get('Aspect')}",
        f"category {pos} {kind.category}",
        f"ending {pos} {kind.endings} {last_letter}",
        f"number {pos} {morph.get('Number')} {is_lemma} {kind.endings}",
        f"gender {pos} {morph.get('Gender')} {last_letter == 'ة'} {is_lemma}",
        f"voice {morph.get('Voice')} {'Pass' in kind.category}",
        f"article {pos} {kind.has_article}",
    ]
    return dict.fromkeys(map(intern, names), 1.0)


def add_ranking_features(description: dict[str, float], query: Query, lemma: str, analysis: Analysis) -> None:
    """Saved weights depend on the exact spelling of these."""
    frame, stem, lapse, _ = analysis
    last_letter, is_lemma, shape_feature = _stem_traits(lemma, stem.lemma, stem.spelling)
    description.update(_agreement_features(query.pos, query.features, _kind_of(frame), lapse, last_letter, is_lemma))
    description[shape_feature] = 1.0
