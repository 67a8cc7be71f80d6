"""The `alsel_sentencizer` component."""

from spacy.language import Language
from spacy.pipeline.senter import senter_score
from spacy.tokens import Doc

from ..component import Component, set_columns
from .sentences import sentence_starts


class Sentencizer(Component):
    def __call__(self, doc: Doc) -> Doc:
        if doc.has_annotation("SENT_START", require_complete=True):
            return doc
        starts = sentence_starts([token.text for token in doc], [bool(token.whitespace_) for token in doc])
        return set_columns(doc, ["SENT_START"], [[1 if start else -1 % 2**64] for start in starts])


@Language.factory("alsel_sentencizer", assigns=["token.is_sent_start"], default_score_weights={"sents_f": 0.0})
def make_sentencizer(nlp: Language, name: str) -> Sentencizer:
    return Sentencizer(name, senter_score)
