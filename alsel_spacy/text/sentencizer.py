"""The `alsel_sentencizer` component."""

from spacy.language import Language
from spacy.tokens import Doc

from ..component import Component, Scorer, get_columns, set_columns
from .sentences import sentence_starts


class Sentencizer(Component):
    def __call__(self, doc: Doc) -> Doc:
        orths, spaces, known = get_columns(doc, "ORTH", "SPACY", "SENT_START")
        if all(known):
            return doc
        starts = sentence_starts(list(map(doc.vocab.strings.__getitem__, orths)), list(map(bool, spaces)))
        return set_columns(doc, SENT_START=[1 if start else -1 % 2**64 for start in starts])


@Language.factory(
    "alsel_sentencizer",
    assigns=["token.is_sent_start"],
    default_config={"scorer": {"@scorers": "spacy.senter_scorer.v1"}},
    default_score_weights={"sents_f": 0.0},
)
def make_sentencizer(nlp: Language, name: str, scorer: Scorer | None) -> Sentencizer:
    return Sentencizer(name, scorer)
