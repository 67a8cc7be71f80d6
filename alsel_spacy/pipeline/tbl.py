"""The `alsel_tbl` component, which corrects whatever tagger comes before it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc

from ..bitext.stages import Stage, run_stages
from ..ml.given import correcting
from ..tagging.tagsets import BLANK
from ..tagging.tbl_rules import AFFIX_TEMPLATES, BRILL_TEMPLATES, RuleList, Transformation, parse_template
from ..tagging.tbl_trainer import GuessedSentence, learn_rules
from ..text.spelling import is_blank
from ..util.errors import InputError
from ..util.progress import track
from ..util.state import State
from .component import CorpusReader, GetExamples, Scorer, training_examples
from .token_tagger import TAGGER_SCORER, Spelling, TokenTagger, untagged, visible


def _retrained(stage: Stage, docs: Sequence[Doc]) -> Stage:
    """Only our own trainable taggers can be retrained. Any other stage runs as it is."""
    if docs and hasattr(stage, "retrained"):
        return stage.retrained(docs)
    return stage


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
    def rules(self) -> list[Transformation]:
        return self.trained(self.rule_list).rules

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        docs = self.tagged_docs(training_examples(get_examples, nlp, corpus))
        if not docs:
            return
        sentences = list(self._first_guesses(docs, self.earlier_stages(nlp)))
        if not any(any(sentence.tags) for sentence in sentences):
            raise InputError(f"'{self.name}' corrects tags, but no component before it sets any")
        rules = islice(learn_rules(sentences, self.templates, self.min_score), self.max_rules)
        self._use(list(track(rules, "Learning correction rules")))

    def _use(self, rules: Sequence[Transformation]) -> None:
        self.rule_list = RuleList(rules)
        self.adopt(tag for rule in rules for tag in (rule.old, rule.new))

    def _first_guesses(self, docs: Sequence[Doc], stages: Sequence[Stage]) -> Iterator[GuessedSentence]:
        """Tag each fold with taggers that have not seen it, so that their mistakes are those of real use."""
        for fold in range(self.folds):
            start = len(docs) * fold // self.folds
            end = len(docs) * (fold + 1) // self.folds
            rest = [*docs[:start], *docs[end:]]
            fold_stages = [_retrained(stage, rest) for stage in stages]
            for doc in docs[start:end]:
                guesses = visible(run_stages(fold_stages, untagged(doc)))
                gold = [token.tag_ for token in visible(doc)]
                yield GuessedSentence(self.forms(guesses), [token.tag_ for token in guesses], gold)

    def __call__(self, doc: Doc) -> Doc:
        with correcting(doc, "TAG", "POS"):
            self._correct(doc)
        return doc

    def _correct(self, doc: Doc) -> None:
        tokens = visible(doc)
        old_tags = [token.tag_ for token in tokens]
        new_tags = self.trained(self.rule_list).apply(self.forms(tokens), old_tags)
        for token, old, new in zip(tokens, old_tags, new_tags, strict=True):
            # A rule for unknown words was not learned from foreign words or digits, so their tags stay.
            if new != old and old != self.fixed_tag(token):
                token.tag_ = new
                token.pos_ = self.pos_of(new)
        for token in doc:
            if not token.tag and is_blank(token.text):
                token.tag_ = BLANK
                token.pos_ = self.pos_of(BLANK)

    def state(self) -> State:
        if self.rule_list is None:
            return {}
        rules = []
        for rule in self.rules:
            template = " ".join(map(str, rule.template))
            rules.append((rule.old, rule.new, template, rule.values))
        return {"rules": rules}

    def restore(self, state: State) -> None:
        if not state:
            return
        rules = []
        for old, new, template, values in state.get("rules", ()):
            rules.append(Transformation(old, new, parse_template(template), tuple(values)))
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
