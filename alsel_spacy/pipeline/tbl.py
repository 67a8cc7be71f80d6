"""The `alsel_tbl` component, which corrects whatever tagger comes before it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc, Token

from ..bitext.stages import Stage, run_stages
from ..tagging.tbl_rules import AFFIX_TEMPLATES, BRILL_TEMPLATES, Rule, RuleList, parse_template
from ..tagging.tbl_trainer import Sentence, learn_rules
from ..util.errors import InputError
from ..util.progress import track
from ..util.state import State
from .component import CorpusReader, GetExamples, Scorer, training_examples
from .token_tagger import TAGGER_SCORER, Spelling, TokenTagger, untagged, visible


class TblTagger(TokenTagger):
    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        templates: Sequence[str],
        min_score: int,
        max_rules: int,
        folds: int,
        spelling: Spelling,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, name, spelling, scorer)
        self.templates = [parse_template(template) for template in templates]
        self.min_score = min_score
        self.max_rules = max_rules
        self.folds = max(folds, 1)
        self.rule_list: RuleList | None = None

    @property
    def rules(self) -> list[Rule]:
        return self.trained(self.rule_list).rules

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        docs = self.tagged_docs(training_examples(get_examples, nlp, corpus))
        if not docs:
            return
        sentences = list(self._first_guesses(docs, self.earlier_stages(nlp)))
        if not any(tag for sentence in sentences for tag in sentence.tags):
            raise InputError(f"'{self.name}' corrects tags, but no component before it sets any")
        rules = islice(learn_rules(sentences, self.templates, self.min_score), self.max_rules)
        self._use(list(track(rules, "Learning correction rules")))

    def _use(self, rules: Sequence[Rule]) -> None:
        self.rule_list = RuleList(rules)
        self.adopt(tag for rule in rules for tag in (rule.old, rule.new))

    def _first_guesses(self, docs: Sequence[Doc], stages: Sequence[Stage]) -> Iterator[Sentence]:
        """Tag each fold with taggers that have not seen it, so that their mistakes are those of real use."""
        for fold in range(self.folds):
            start, end = (len(docs) * n // self.folds for n in (fold, fold + 1))
            rest = [*docs[:start], *docs[end:]]
            blind = [stage.retrained(rest) if rest and hasattr(stage, "retrained") else stage for stage in stages]
            for doc in docs[start:end]:
                guesses = visible(run_stages(blind, untagged(doc)))
                gold = [token.tag_ for token in visible(doc)]
                yield Sentence(self.forms(guesses), [token.tag_ for token in guesses], gold)

    def predict(self, tokens: Sequence[Token]) -> list[str]:
        tags = self.trained(self.rule_list).apply(self.forms(tokens), [token.tag_ for token in tokens])
        # A rule for unknown words was not learned from foreign words or digits.
        return [t.tag_ if tag != t.tag_ == self.fixed_tag(t) else tag for t, tag in zip(tokens, tags, strict=True)]

    def state(self) -> State:
        if self.rule_list is None:
            return {}
        return {"rules": [(r.old, r.new, " ".join(map(str, r.template)), r.values) for r in self.rules]}

    def restore(self, state: State) -> None:
        rules = [Rule(a, b, parse_template(slots), tuple(values)) for a, b, slots, values in state.get("rules", ())]
        if state:
            self._use(rules)


@Language.factory(
    "alsel_tbl",
    requires=["token.tag"],
    assigns=["token.tag", "token.pos"],
    default_config={
        "templates": BRILL_TEMPLATES + AFFIX_TEMPLATES,
        "min_score": 2,
        "max_rules": 1000,
        "folds": 5,
        "spelling": "norm",
        "scorer": TAGGER_SCORER,
    },
    default_score_weights={"tag_acc": 1.0},
)
def make_tbl(
    nlp: Language,
    name: str,
    templates: list[str],
    min_score: int,
    max_rules: int,
    folds: int,
    spelling: Spelling,
    scorer: Scorer | None,
) -> TblTagger:
    return TblTagger(
        nlp,
        name,
        templates=templates,
        min_score=min_score,
        max_rules=max_rules,
        folds=folds,
        spelling=spelling,
        scorer=scorer,
    )
