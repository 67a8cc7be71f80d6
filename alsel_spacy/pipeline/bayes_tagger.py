"""The `alsel_bayes_tagger` component."""

from collections.abc import Sequence
from copy import copy

from spacy.language import Language
from spacy.tokens import Doc, Token

from ..ml.caching import Memo
from ..tagging.bayes import BayesModel, Distribution
from ..tagging.constraint import Constraint, constrained
from ..util.errors import InputError
from ..util.state import State
from .component import CorpusReader, GetExamples, Scorer, training_examples
from .token_tagger import TAGGER_SCORER, InitialTagger, Spelling, visible


class BayesTagger(InitialTagger):
    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        letters: int,
        backoff: bool,
        emission_weight: float | None,
        constrain: Constraint | None,
        spelling: Spelling,
        overwrite: bool,
        scorer: Scorer | None,
    ) -> None:
        if letters < 1 or (emission_weight is not None and emission_weight <= 0):
            raise InputError(f"'{name}' needs letters and emission_weight above zero")
        super().__init__(nlp, name, spelling, overwrite, scorer)
        self.letters = letters
        self.backoff = backoff
        self.emission_weight = emission_weight
        self.constrain = constrain
        self.model: BayesModel | None = None
        self._emissions = Memo(self._find_emissions)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(self.model.tags)) if self.model else ()

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        if docs := self.tagged_docs(training_examples(get_examples, nlp, corpus)):
            self.restore(self.retrained(docs).state())

    def retrained(self, docs: Sequence[Doc]) -> "BayesTagger":
        """A tagger with these settings that has seen only `docs`."""
        sentences = []
        for doc in docs:
            tokens = visible(doc)
            tags = [token.tag_ for token in tokens]
            sentences.append(list(zip(self.forms(tokens), tags, strict=True)))
        other = copy(self)
        other.restore(vars(BayesModel.train(sentences, self.letters)))
        return other

    def _find_emissions(self, form: str) -> Distribution:
        return self.trained(self.model).emissions(form, self.backoff)

    def predict(self, tokens: Sequence[Token], given_tags: Sequence[str]) -> list[str]:
        model = self.trained(self.model)
        emissions: list[Distribution] = []
        for token, form, given_tag in zip(tokens, self.forms(tokens), given_tags, strict=True):
            certain_tag = given_tag or self.fixed_tag(token)
            if certain_tag:
                emissions.append({certain_tag: 1.0})
            else:
                emissions.append(constrained(self._emissions[form], token.text, self.constrain))
        return model.tag(emissions, self.emission_weight)

    def state(self) -> State:
        return vars(self.model) if self.model else {}

    def restore(self, state: State) -> None:
        self.model = BayesModel(**state) if state else None
        self._emissions = Memo(self._find_emissions)
        self.adopt(self.labels)


@Language.factory(
    "alsel_bayes_tagger",
    assigns=["token.tag", "token.pos"],
    default_config={
        "letters": 3,
        "backoff": True,
        "emission_weight": 1.4,
        "constrain": None,
        "spelling": "norm",
        "overwrite": False,
        "scorer": TAGGER_SCORER,
    },
    default_score_weights={"tag_acc": 1.0},
)
def make_bayes_tagger(
    nlp: Language,
    name: str,
    letters: int,
    backoff: bool,
    emission_weight: float | None,
    constrain: Constraint | None,
    spelling: Spelling,
    overwrite: bool,
    scorer: Scorer | None,
) -> BayesTagger:
    return BayesTagger(
        nlp,
        name,
        letters=letters,
        backoff=backoff,
        emission_weight=emission_weight,
        constrain=constrain,
        spelling=spelling,
        overwrite=overwrite,
        scorer=scorer,
    )
