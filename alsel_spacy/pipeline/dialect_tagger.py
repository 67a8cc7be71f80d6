"""The `alsel_dialect_tagger` component: `alsel_tagger`, told what a dialect's word may stand for, and which dialect."""

from spacy.language import Language
from thinc.api import Model

from .component import Scorer
from .tagger import Tagger


@Language.factory(
    "alsel_dialect_tagger",
    assigns=["token.tag", "token.pos", "token.morph"],
    default_config={
        "model": {
            "@architectures": "alsel.Tagger.v1",
            "tok2vec": {"@architectures": "alsel.WordEncoder.v1", "width": 64, "depth": 2, "dialect": True},
        },
        "overwrite": False,
        "scorer": {"@scorers": "alsel.TagScorer.v1"},
    },
    default_score_weights={"tag_acc": 1.0},
)
def make_dialect_tagger(nlp: Language, name: str, model: Model, overwrite: bool, scorer: Scorer | None) -> Tagger:
    return Tagger(nlp.vocab, model, name, overwrite=overwrite, scorer=scorer)
