"""Give each node of a tree the dialect's word for it."""

import csv
import random
from collections import defaultdict

from alsel_spacy.dialect.letters import ARTICLE
from alsel_spacy.dialect.lexicon import shipped_rows
from alsel_spacy.morphology.clitics import VERBAL

from . import DATA
from .tree import PERSONAL_PRONOUN, PREVIOUS, Node
from .verbs import Stems, conjugated, standard_stems, subject_of

# In the table, this stands for the standard word itself.
_SAME = "="
# The dialect's lexicon is read backwards only for these, whose standard forms have one meaning.
_REVERSIBLE = ("ADV", "DET", "INTJ")
_PARTICIPLE_ENDINGS = {"fs": "ة", "p": "ين"}
_ME = "ني"
_OBJECT_HOST = "إيا"


def _reversed_lexicon(dialect: str) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for row in shipped_rows(dialect, learned=False):
        if row.role == "word":
            forms[row.standard].append(row.written)
    return forms


def _table(dialect: str) -> dict[tuple[str, str], list[str]]:
    with (DATA / "words.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return {(row["class"], word): row[dialect].split() for row in rows for word in row["standard"].split()}


def _parsed_stems(entry: str) -> Stems:
    """From perfect/imperfect, and then the imperative if it is not the imperfect's stem."""
    perfect, imperfect, *imperative = entry.split("/")
    return Stems(perfect, imperfect, imperative[0] if imperative else imperfect)


class Translator:
    """`usual_stems` has the imperfect stem of standard verbs, by lemma."""

    def __init__(self, dialect: str, usual_stems: dict[str, str], chance: random.Random) -> None:
        self.table = _table(dialect)
        self.reversed_lexicon = _reversed_lexicon(dialect)
        self.usual_stems = usual_stems
        self.chance = chance

    def _listed(self, word_class: str, standard: str) -> str | None:
        forms = self.table.get((word_class, standard))
        if not forms and word_class in _REVERSIBLE:
            forms = self.reversed_lexicon.get(standard)
        form = self.chance.choice(forms or [_SAME])
        return None if form == _SAME else form

    def _verb(self, verb: Node) -> str:
        is_finite = "Aspect" in verb.features or "Mood" in verb.features
        if not is_finite or verb.features.get("Voice") == "Pass":
            return verb.text
        entry = self._listed("VERB", verb.lemma)
        stems = _parsed_stems(entry) if entry else standard_stems(verb, self.usual_stems.get(verb.lemma))
        return conjugated(stems, verb)

    def _participle(self, node: Node) -> str:
        ending = _PARTICIPLE_ENDINGS.get(subject_of(node)[1:], "")
        return (self._listed("participle", node.lemma) or node.text) + ending

    def _pronoun(self, node: Node) -> str:
        if node.joins == PREVIOUS and node.text == _ME:
            return _ME
        word_class = "suffix" if node.joins == PREVIOUS else "pronoun"
        return self._listed(word_class, subject_of(node)) or node.text

    def _nominal(self, node: Node) -> str:
        if form := self._listed(node.pos, node.text):
            return form
        article = ARTICLE if node.text.startswith(ARTICLE) else ""
        ending = "ة" if node.pos == "ADJ" and node.text.endswith("ة") else ""
        stem = node.text.removeprefix(article).removesuffix(ending)
        form = self._listed(node.pos, stem) if article or ending else None
        return article + (form or stem) + ending

    def word_for(self, node: Node) -> str:
        if node.features.get("VerbForm") == "Part":
            return self._participle(node)
        if node.pos in VERBAL:
            return self._verb(node)
        if node.lemma == PERSONAL_PRONOUN and "Person" in node.features and not node.text.startswith(_OBJECT_HOST):
            return self._pronoun(node)
        if node.pos in ("NOUN", "ADJ"):
            return self._nominal(node)
        return self._listed(node.pos, node.text) or node.text
