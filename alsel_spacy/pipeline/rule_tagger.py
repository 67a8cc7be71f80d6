"""The `alsel_rule_tagger` component, for fully diacritized text."""

from collections.abc import Mapping, Sequence

from spacy.language import Language
from spacy.tokens import Token

from ..tagging.rules import simplify, tag_word
from ..tagging.tagsets import ARABIC, readings
from ..text.spelling import vowelled
from .component import Scorer
from .token_tagger import TAGGER_SCORER, TokenTagger


class RuleTagger(TokenTagger):
    def __init__(
        self, nlp: Language, name: str, *, ambiguous: bool, exceptions: Mapping[str, str], scorer: Scorer | None
    ) -> None:
        super().__init__(nlp, name, "vowelled", scorer)
        self.ambiguous = ambiguous
        self.exceptions = {simplify(vowelled(word)): tag for word, tag in exceptions.items()}

    def predict(self, tokens: Sequence[Token]) -> list[str]:
        tags = [ARABIC.fixed_tag(w) or self.exceptions.get(simplify(w)) or tag_word(w) for w in self.forms(tokens)]
        return tags if self.ambiguous else [readings(tag)[0] for tag in tags]


@Language.factory(
    "alsel_rule_tagger",
    assigns=["token.tag", "token.pos"],
    default_config={"ambiguous": True, "exceptions": {}, "scorer": TAGGER_SCORER},
    default_score_weights={"tag_acc": 1.0},
)
def make_rule_tagger(
    nlp: Language, name: str, ambiguous: bool, exceptions: dict[str, str], scorer: Scorer | None
) -> RuleTagger:
    return RuleTagger(nlp, name, ambiguous=ambiguous, exceptions=exceptions, scorer=scorer)
