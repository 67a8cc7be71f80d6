"""Label a written word from the analyses that are left to it, as far as they agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from alsel_spacy import fold, normalize, to_buckwalter
from alsel_spacy.morphology import vowels
from alsel_spacy.morphology.analysis_features import (
    feminine_lemma,
    number_of,
)
from alsel_spacy.morphology.analyzer import Analysis
from alsel_spacy.morphology.clitics import VERBAL, Split, cut, split_of
from alsel_spacy.morphology.lemma_candidates import features_of
from alsel_spacy.morphology.special_words import ME, PRONOUNS
from alsel_spacy.tagging.tagsets import ARABIC, stem_tag
from alsel_spacy.text.spelling import has_arabic, vowelled
from alsel_spacy.util.counting import commonest

from .endings import ANY_CASE, mood_of, nominal_ending, pronoun_features
from .rows import Row, Sentence, Word, stem_of, text_of

# A function word takes its label from the gold if that has it so many times, and this share of them alike.
_MIN_COUNT = 2
_MIN_AGREEMENT = 0.9
_OPEN_POS = ("NOUN", "ADJ", "PROPN", "VERB")
_PARTS_OF_SPEECH = {"NOUN": "NOUN", "ADJ": "ADJ", "NOUN_PROP": "PROPN"}
_PLURAL_GLOSS_ENDS = ("s", "men", "people", "children")
_ANY_NUMBER = "Plur,Sing"
_ANY_GENDER = "Fem,Masc"


def _is_open(row: Row) -> bool:
    return row.tag in ("NN", "VV") and row.pos in ("", *_OPEN_POS)


def _shape(word: Word) -> tuple:
    return tuple((normalize(row.text), row.tag, row.pos) for row in word)


class GoldWords:
    """What the gold says of the words that the lexicon's tags do not settle."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        # For each plain spelling, how often it had each vowelling and labels, and a word that had them.
        self._counts: dict[str, Counter[tuple[str, tuple]]] = defaultdict(Counter)
        self._models: dict[tuple, Word] = {}
        classes: dict[tuple[str, bool], Counter[bool]] = defaultdict(Counter)
        genders = []
        for word in (word for sentence in sentences for word in sentence):
            stem = stem_of(word)
            if stem.tag:
                self._counts[normalize(text_of(word))][to_buckwalter(vowelled(text_of(word))), _shape(word)] += 1
                self._models.setdefault(_shape(word), word)
                classes[stem.lemma, stem.pos in VERBAL][_is_open(stem)] += 1
            if stem.pos == "NOUN" and stem.features and "Gender" in stem.features:
                genders.append((stem.lemma, stem.features["Gender"]))
        closed = [key for key, counts in classes.items() if counts[False] > counts[True]]
        self.closed_verbs = {lemma for lemma, is_verb in closed if is_verb}
        self.closed_nominals = {lemma for lemma, is_verb in closed if not is_verb}
        self.genders = commonest(genders)

    def label(self, text: str) -> Word | None:
        """As the gold nearly always labels this word, where its diacritics allow."""
        written = vowels.written_letters(text)
        shapes: Counter[tuple] = Counter()
        for (vowelling, shape), count in self._counts.get(normalize(text), Counter()).items():
            if vowels.agrees(written, vowelling):
                shapes[shape] += count
        if shapes.total() < _MIN_COUNT:
            return None
        shape, count = shapes.most_common(1)[0]
        model = self._models[shape]
        pieces = cut(text, split_of([row.text for row in model]))
        if count < _MIN_AGREEMENT * shapes.total() or not pieces or len(pieces) != len(model):
            return None
        rows = []
        for piece, row in zip(pieces, model, strict=True):
            inflects = _is_open(row) or "Case" in (row.features or ()) or "Mood" in (row.features or ())
            rows.append(Row(piece, row.lemma, row.pos, row.tag, None if inflects else row.features))
        return rows


def is_content_word(analysis: Analysis) -> bool:
    return stem_tag(analysis.tag) in ("NN", "VV") and not analysis.stem.category.startswith("FW")


def _pieces(text: str, tags: list[str]) -> list[str] | None:
    letters = fold(text)
    position = tags.index("VV" if "VV" in tags else "NN")
    if len(tags) > position + 2:
        return None
    pronouns = (*PRONOUNS, ME) if "VV" in tags else PRONOUNS
    pronoun = next((pronoun for pronoun in pronouns if letters.endswith(pronoun)), letters[-1])
    pieces = cut(text, Split(tuple(letters[:position]), (pronoun,) if tags[-1] == "PRO" else ()))
    return pieces if pieces and len(split_of(pieces).before) == position else None


def _possible(options: Sequence[Mapping[str, str]]) -> dict[str, str] | None:
    """Each feature with every value that it has. Options with different features settle none."""
    if any(option.keys() != options[0].keys() for option in options):
        return None
    possible = {}
    for name in options[0]:
        values = {value for option in options for value in option[name].split(",")}
        possible[name] = ",".join(sorted(values))
    return possible


def _only(values: Iterable[str]) -> str:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else ""


def _verb(stem: str, analyses: Sequence[Analysis]) -> Row:
    options = []
    for analysis in analyses:
        features = dict(features_of(analysis.frame.conjugation))
        if features.get("Aspect") == "Imp":
            features["Mood"] = mood_of(stem, features)
        options.append(features)
    lemma = _only(normalize(analysis.lemma) for analysis in analyses)
    return Row(stem, lemma, "VERB", "VV", _possible(options))


def _number(analysis: Analysis) -> str:
    """A stem that is not its lemma may also be a feminine, or another spelling."""
    number = number_of(analysis)
    if number != "Plur" or "_PL" in analysis.frame.ending:
        return number
    gloss = analysis.gloss.split(";")[0]
    return number if any(word.endswith(_PLURAL_GLOSS_ENDS) for word in gloss.split()) else _ANY_NUMBER


def _nominal_features(stem: str, analysis: Analysis, pos: str, gold: GoldWords) -> dict[str, str]:
    lemma = normalize(analysis.lemma)
    number = _number(analysis)
    if analysis.frame.ending.startswith("NSUFF_FEM") and analysis.stem.is_own_lemma:
        noun = _nominal_lemma(analysis, "NOUN")
        gender = "Fem" if noun.endswith("ة") else _ANY_GENDER
    elif pos == "NOUN" and lemma in gold.genders:
        gender = gold.genders[lemma]
    elif pos == "PROPN" or number == _ANY_NUMBER or lemma.endswith(("ى", "اء")):
        gender = _ANY_GENDER
    else:
        gender = "Fem" if lemma.endswith("ة") else "Masc"
    ending = nominal_ending(
        stem,
        number,
        is_name=pos == "PROPN",
        has_article="DET" in analysis.prefix.tags,
        has_pronoun=analysis.tag.endswith("PRO"),
    )
    return {"Gender": gender, "Number": number, **ending}


def _nominal_lemma(analysis: Analysis, pos: str) -> str:
    """Nothing where it is in doubt: مكونات may be the plural of مكون or of مكونة."""
    feminine = feminine_lemma(analysis)
    if pos == "ADJ" or not feminine:
        return normalize(analysis.lemma)
    if "_PL" not in analysis.frame.ending:
        return feminine
    if analysis.stem.category.startswith(("N/At", "NduAt", "NAt")):
        return normalize(analysis.lemma)
    return feminine if analysis.stem.vowelled.endswith("iy~") else ""


def _may_be_adjective(analysis: Analysis) -> bool:
    """The lexicons call many participles nouns, but give them both genders."""
    return "ADJ" in analysis.stem.tags or analysis.stem.category.startswith(("Nall", "N-ap", "Nel"))


class Context(NamedTuple):
    """What the token before a word says of it."""

    is_preposition: bool = False
    state: str = ""
    cases: str = ""
    is_adjective: bool = False
    is_feminine: bool = False

    @classmethod
    def after(cls, row: Row) -> "Context":
        features = row.features if row.tag == "NN" and row.features else {}
        return cls(
            is_preposition=row.tag == "PREP",
            state=features.get("Definite", ""),
            cases=features.get("Case", ""),
            is_adjective=row.pos == "ADJ",
            is_feminine=row.tag == "NN" and normalize(row.text).endswith(("ة", "ات")),
        )

    def may_be_described_by(self, stem: str, features: Mapping[str, str] | None) -> bool:
        """Whether a word that can only be an adjective is likely to describe that token, whatever its case."""
        if not features or not self.state or (features["Definite"] == "Def") != (self.state == "Def"):
            return False
        letters = normalize(stem)
        if letters.endswith("ة"):
            return self.state == "Def" or self.is_feminine
        return not self.is_feminine and (self.state == "Def" or letters.endswith("ي"))

    def agrees(self, features: Mapping[str, str] | None) -> bool:
        """Whether a word with these features surely agrees with that token, as its attribute would."""
        if not features or self.state not in ("Def", "Ind") or features["Definite"] != self.state:
            return False
        return features["Case"] != ANY_CASE and not set(features["Case"].split(",")).isdisjoint(self.cases.split(","))


def _are_adjectives(analyses: Sequence[Analysis]) -> bool:
    """Whether each lemma is listed as an adjective, or else one is a relative adjective, which seldom is a noun."""
    adjectives = {normalize(analysis.lemma) for analysis in analyses if "ADJ" in analysis.stem.tags}
    if any(lemma.endswith("ي") for lemma in adjectives):
        return True
    return adjectives == {normalize(analysis.lemma) for analysis in analyses}


def _nominal(stem: str, analyses: Sequence[Analysis], context: Context, gold: GoldWords) -> Row:
    classes = {_PARTS_OF_SPEECH.get(analysis.stem.tags[-1], "") for analysis in analyses}
    features = _possible([_nominal_features(stem, analysis, "", gold) for analysis in analyses])
    tags = analyses[0].tag.split("+")
    is_elative = normalize(analyses[0].lemma).startswith("أ")
    is_governed = "PREP" in tags or "PRO" in tags or context.is_preposition
    may_be_attribute = tags == ["NN"] or (tags == ["CONJ", "NN"] and context.is_adjective)
    if classes <= {"NOUN", "ADJ"} and is_governed and not is_elative:
        pos = "NOUN"
    elif may_be_attribute and context.agrees(features):
        pos = "ADJ" if "ADJ" in classes else ""
    elif may_be_attribute and _are_adjectives(analyses) and context.may_be_described_by(stem, features):
        pos = "ADJ"
    else:
        pos = "" if any(map(_may_be_adjective, analyses)) else _only(classes)
    if not pos:
        return Row(stem, tag="NN", features=features)
    fitting = [analysis for analysis in analyses if _PARTS_OF_SPEECH.get(analysis.stem.tags[-1]) == pos] or analyses
    lemma = "" if pos == "PROPN" else _only(_nominal_lemma(analysis, pos) for analysis in fitting)
    return Row(
        stem, lemma, pos, "NN", _possible([_nominal_features(stem, analysis, pos, gold) for analysis in fitting])
    )


def clitic(text: str, tag: str) -> Row:
    if tag == "PRO":
        return Row(text, "هو", "PRON", tag, pronoun_features(text))
    return Row(text, normalize(text), ARABIC.pos(tag), tag, {})


def from_analyses(text: str, analyses: Sequence[Analysis], context: Context, gold: GoldWords) -> Word:
    """The rows of a noun, adjective or verb. A word with doubtful tags, or that may be a name, is left as it is."""
    tags = _only(analysis.tag for analysis in analyses).split("+")
    pieces = _pieces(text, tags) if tags != [""] else None
    are_names = {"NOUN_PROP" in analysis.stem.tags for analysis in analyses}
    if not pieces or len(are_names) > 1:
        return [Row(text)]
    rows = []
    for piece, tag in zip(pieces, tags, strict=True):
        if tag == "VV":
            rows.append(_verb(piece, analyses))
        elif tag == "NN":
            rows.append(_nominal(piece, analyses, context, gold))
        else:
            rows.append(clitic(piece, tag))
    return rows


@cache
def not_a_word(text: str) -> Word | None:
    """The row of punctuation, a number or a word in other letters."""
    tag = None if has_arabic(normalize(text)) else ARABIC.fixed_tag(text)
    return [Row(text, "", ARABIC.pos(tag), tag, {})] if tag else None
