"""The `alsel_adapter` component: analyse a dialect's sentence in its standard forms, and carry the results back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc, Token

from ..bitext.stages import run_in_batches
from ..ml.batch import Batch
from ..morphology.clitics import PROCLITICS, VERBAL
from ..morphology.written_words import SPLIT
from ..util import extensions
from ..util.errors import InputError
from .component import BatchComponent, Scorer
from .token_tagger import TAGGER_SCORER

_PRONOUNS = frozenset("ي ني ك ه ها نا كم هم".split())
# As they are spelt before a pronoun.
_HOSTS = {"على": "علي", "إلى": "إلي"}
_CARRIED: Any = ["TAG", "POS", "MORPH", "LEMMA"]


def _standard(token: Token) -> str:
    return token.text if extensions.get(token, "msa") is None else extensions.get(token, "msa")


def _standard_doc(doc: Doc, tokens: Sequence[Token]) -> Doc:
    """Pieces of one written word stay together only where standard Arabic would write them so."""
    words, spaces = list(map(_standard, tokens)), [bool(token.whitespace_) for token in tokens]
    for n, (left, right) in enumerate(pairwise(tokens)):
        if any(token.whitespace_ for token in doc[left.i : right.i]):
            spaces[n] = True
        elif (
            extensions.get(left, "msa") is not None or extensions.get(right, "msa") is not None or right.i > left.i + 1
        ):
            enclitic = extensions.get(right, "msa") in _PRONOUNS
            spaces[n] = not (enclitic or words[n] in PROCLITICS)
            words[n] = _HOSTS.get(words[n], words[n]) if enclitic else words[n]
    standard = Doc(doc.vocab, words, spaces, user_data={SPLIT: True})
    for n, (token, copy) in enumerate(zip(tokens, standard, strict=True)):
        copy.norm_ = extensions.get(token, "msa") or token.norm_
        if extensions.get(token, "msa"):
            copy.pos = token.pos  # which the dialect's tokeniser knows of some words
        copy.is_sent_start = n == 0 or any(t.is_sent_start for t in doc[tokens[n - 1].i + 1 : token.i + 1])
    return standard


def _host(token: Token, kept: dict[int, int]) -> tuple[int, bool]:
    """The token that a clitic with no standard form leans on, and whether that comes after it."""
    doc, i = token.doc, token.i
    if i + 1 in kept and not token.whitespace_ and doc[i + 1].is_alpha:
        return i + 1, True
    start = i
    while start and not doc[start - 1].whitespace_ and doc[start - 1].is_alpha:
        start -= 1
    before = [n for n in range(start, i) if n in kept]
    return next((n for n in before if doc[n].pos_ in VERBAL), before[-1] if before else i), False


def _carry_back(standard: Doc, doc: Doc, tokens: Sequence[Token]) -> None:
    kept, rows = {token.i: n for n, token in enumerate(tokens)}, doc.to_array(_CARRIED)
    rows[list(kept)] = standard.to_array(_CARRIED)
    doc.from_array(_CARRIED, rows)  # type: ignore[arg-type]
    heads, labels = list(range(len(doc))), ["ROOT"] * len(doc)
    for token, analysed in zip(tokens, standard, strict=True):
        heads[token.i], labels[token.i] = tokens[analysed.head.i].i, analysed.dep_
        for name in ("root", "stem", "chunk_rule"):
            extensions.put(token, name, extensions.get(analysed, name))
    for token in (token for token in doc if token.i not in kept):
        heads[token.i], before = _host(token, kept)
        labels[token.i] = "ROOT" if heads[token.i] == token.i else "aux" if before else "advmod"
        token.tag_, token.pos_, token.lemma_ = "PART", "PART", token.norm_
        token.set_morph("" if before else "Polarity=Neg")  # type: ignore[attr-defined]
    if standard.has_annotation("DEP"):
        Batch([doc], "ORTH").write(HEAD=numpy.array(heads) - numpy.arange(len(doc)), DEP=numpy.array(labels, object))


class Adapter(BatchComponent):
    extensions = ("token._.msa",)

    def __init__(self, nlp: Language, name: str, *, stages: Sequence[str], scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.nlp, self.stages = nlp, stages

    def annotate(self, docs: Sequence[Doc]) -> None:
        components = dict(self.nlp.components)
        if missing := [name for name in self.stages if name not in components or name == self.name]:
            raise InputError(f"'{self.name}' needs the component '{missing[0]}', which is not in the pipeline")
        kept = [(doc, [token for token in doc if extensions.get(token, "msa") != ""]) for doc in docs if len(doc)]
        standard = run_in_batches(map(components.__getitem__, self.stages), [_standard_doc(*pair) for pair in kept])
        for analysed, (doc, tokens) in zip(standard, kept, strict=True):
            _carry_back(analysed, doc, tokens)


@Language.factory(
    "alsel_adapter",
    assigns=["token.tag", "token.pos", "token.morph", "token.lemma", "token.head", "token.dep"],
    default_config={"stages": ["tagger", "lemmatizer", "chunker"], "scorer": TAGGER_SCORER},
    default_score_weights={"tag_acc": 1.0},
)
def make_adapter(nlp: Language, name: str, stages: list[str], scorer: Scorer | None) -> Adapter:
    return Adapter(nlp, name, stages=stages, scorer=scorer)
