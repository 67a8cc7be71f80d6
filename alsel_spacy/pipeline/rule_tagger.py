"""The `alsel_rule_tagger` component, for fully diacritized text."""

from collections.abc import Mapping, Sequence

from spacy.language import Language
from spacy.tokens import Token

from ..tagging.rules import simplify, tag_word
from ..tagging.tagsets import ARABIC, readings
from ..text.spelling import vowelled
from .component import Scorer
from .token_tagger import TAGGER_SCORER, InitialTagger


class RuleTagger(InitialTagger):
    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        ambiguous: bool,
        exceptions: Mapping[str, str],
        overwrite: bool,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, name, "vowelled", overwrite, scorer)
        self.ambiguous = ambiguous
        self.exceptions = {simplify(vowelled(word)): tag for word, tag in exceptions.items()}

    def _tag(self, word: str) -> str:
        tag = ARABIC.fixed_tag(word) or self.exceptions.get(simplify(word)) or tag_word(word)
        return tag if self.ambiguous else readings(tag)[0]

    def predict(self, tokens: Sequence[Token], given_tags: Sequence[str]) -> list[str]:
        words = self.forms(tokens)
        return [given_tag or self._tag(word) for word, given_tag in zip(words, given_tags, strict=True)]


@Language.factory(
    "alsel_rule_tagger",
    assigns=["token.tag", "token.pos"],
    default_config={"ambiguous": True, "exceptions": {}, "overwrite": False, "scorer": TAGGER_SCORER},
    default_score_weights={"tag_acc": 1.0},
)
def make_rule_tagger(
    nlp: Language, name: str, ambiguous: bool, exceptions: dict[str, str], overwrite: bool, scorer: Scorer | None
) -> RuleTagger:
    return RuleTagger(nlp, name, ambiguous=ambiguous, exceptions=exceptions, overwrite=overwrite, scorer=scorer)
