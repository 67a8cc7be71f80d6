"""The `alsel_vote` component (Zeroual, chapter 4, section 5.6)."""

from collections import Counter

from spacy.language import Language
from spacy.tokens import Doc

from ..bitext.stages import run_stages
from ..util import extensions
from ..util.errors import InputError
from .component import Component, Scorer
from .token_tagger import TAGGER_SCORER, untagged


class Vote(Component):
    extensions = ("token._.votes",)

    def __init__(self, nlp: Language, name: str, *, taggers: list[str], scorer: Scorer | None) -> None:
        if len(set(taggers)) < 2:
            raise InputError(f"'{name}' needs the names of two or more taggers")
        super().__init__(name, scorer)
        self.nlp = nlp
        self.taggers = taggers

    def _opinion(self, tagger: str, doc: Doc) -> Doc:
        """A copy of the Doc as one voter tags it. A voter is one or more components, joined by `+`."""
        components = dict(self.nlp.components)
        names = tagger.split("+")
        for name in names:
            if name not in components or name == self.name:
                raise InputError(f"'{self.name}' names '{name}', which is not a tagger in the pipeline")
        return run_stages((components[name] for name in names), untagged(doc))

    def __call__(self, doc: Doc) -> Doc:
        extensions.clear(doc, "votes")
        opinions = [self._opinion(tagger, doc) for tagger in self.taggers]
        for token, *tagged in zip(doc, *opinions, strict=True):
            votes = Counter(other.tag_ for other in tagged if other.tag_)
            winner = max(tagged, key=lambda other: votes[other.tag_])  # on a tie, the first
            token.tag = winner.tag
            token.pos = winner.pos
            token.set_morph(winner.morph)
            if len(votes) > 1:
                token._.votes = {name: other.tag_ for name, other in zip(self.taggers, tagged, strict=True)}
        return doc


@Language.factory(
    "alsel_vote",
    assigns=["token.tag", "token.pos", "token.morph", "token._.votes"],
    default_config={"taggers": [], "scorer": TAGGER_SCORER},
    default_score_weights={"tag_acc": 1.0},
)
def make_vote(nlp: Language, name: str, taggers: list[str], scorer: Scorer | None) -> Vote:
    return Vote(nlp, name, taggers=taggers, scorer=scorer)
