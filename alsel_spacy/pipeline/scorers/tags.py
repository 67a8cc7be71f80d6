"""Tagging accuracy over the reference's words, however the pipeline split them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from spacy.tokens import Token
from spacy.training import Example
from spacy.util import registry

from ...tagging.tagsets import BLANK, readings, word_tag
from ..component import Scorer, Scores, f_scores


def aligned_tokens(example: Example) -> Iterator[tuple[Token, list[Token]]]:
    """Each reference token with the predicted tokens that start inside it."""
    starts = {token.idx: token for token in example.predicted}
    for gold in example.reference:
        yield gold, [starts[i] for i in range(gold.idx, gold.idx + len(gold)) if i in starts]


def _composite_tag(gold: Token, tokens: list[Token]) -> str:
    tags = [token.tag_ for token in tokens]
    # The future prefix counts only where the reference splits it.
    return "+".join(tags) if gold.tag_ == "FUT" else word_tag(tags)


def score_tags(examples: Iterable[Example]) -> Scores:
    wanted: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    right: Counter[str] = Counter()
    offered = 0
    for example in examples:
        for gold, tokens in aligned_tokens(example):
            if gold.tag_ in ("", BLANK):
                continue
            tag = _composite_tag(gold, tokens)
            wanted[gold.tag_] += 1
            answered[tag] += 1
            if tag == gold.tag_:
                right[tag] += 1
            if gold.tag_ in readings(tag):
                offered += 1
    if not wanted:
        return {"tag_acc": None}
    return {
        "tag_acc": right.total() / wanted.total(),
        "tag_offered": offered / wanted.total(),
        "tag_words": wanted.total(),
        "tag_per_type": {tag: f_scores(right[tag], answered[tag], n) for tag, n in wanted.most_common()},
    }


def score_parts_of_speech(examples: Iterable[Example]) -> Scores:
    """The share of the reference's tokens that the pipeline has too, with the same part of speech."""
    right = []
    for example in examples:
        for gold, tokens in aligned_tokens(example):
            if gold.pos:
                is_same_token = len(tokens) == 1 and tokens[0].text == gold.text
                right.append(is_same_token and tokens[0].pos == gold.pos)
    return {"pos_acc": sum(right) / len(right)} if right else {}


@registry.scorers("alsel.TagScorer.v1")
def make_tag_scorer() -> Scorer:
    return score_tags
