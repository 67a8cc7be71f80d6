"""Score a pipeline on a gold set."""

from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..pipeline.component import Scorer, Scores
from ..pipeline.proposer import proposer_of
from ..pipeline.readers import annotated_reader, conllu_reader, selection_reader, tagged_words_reader, zeroual_reader
from ..pipeline.scorers.lemmas import score_lemmas
from ..pipeline.scorers.selection import score_selection
from ..pipeline.scorers.tags import score_parts_of_speech, score_tags
from ..util.errors import InputError
from ..util.progress import logger, track

# Where fewer of a treebank's tags than this are ours, it has another tagset.
_MIN_SHARED_TAGS = 0.8


def _has_other_tagset(examples: list[Example]) -> bool:
    predicted: set[str] = set()
    gold = []
    for example in examples:
        predicted.update(token.tag_ for token in example.predicted)
        gold += [token.tag_.split("+")[0] for token in example.reference if token.tag_]
    shared = sum(tag in predicted for tag in gold)
    return shared < _MIN_SHARED_TAGS * len(gold)


def _score_analysis(examples: list[Example]) -> Scores:
    scores = score_tags(examples) | score_lemmas(examples) | score_parts_of_speech(examples)
    if "pos_acc" in scores and _has_other_tagset(examples):
        logger.warning("The treebank's XPOS column is not in this pipeline's tagset, so tags are not scored")
        return {name: value for name, value in scores.items() if not name.startswith("tag_")}
    return scores


def _score_written_words(examples: list[Example]) -> Scores:
    """A written word may be several tokens, so parts of speech are not scored. Zeroual's own files have no tags."""
    scores = score_tags(examples)
    lemma_scores = score_lemmas(examples)
    return lemma_scores if lemma_scores and scores["tag_acc"] is None else scores | lemma_scores


def evaluate(nlp: Language, gold: str | Path, *, diacritized: bool = False) -> Scores:
    """Selection scores on a folder with test.ar, or test.en for English, and test.gold.jsonl; tagging scores on TSV.

    CoNLL-U, XML and a DocBin get lemma scores too.
    """
    gold = Path(gold)
    score: Scorer
    if gold.is_dir():
        proposer_of(nlp)  # which refuses a pipeline that has no lexicon
        corpus = selection_reader(gold)
        score = score_selection
    elif gold.suffix == ".conllu":
        corpus = conllu_reader(gold)
        score = _score_analysis
    elif gold.suffix == ".spacy":
        corpus = annotated_reader(gold)
        score = _score_analysis
    elif gold.suffix.lower() == ".xml":
        corpus = zeroual_reader(gold)
        score = _score_written_words
    else:
        corpus = tagged_words_reader(gold, diacritized)
        score = score_tags
    examples = list(corpus(nlp))
    for example in track(examples, "Evaluating"):
        example.predicted = nlp(example.predicted.text, disable=["parser"])
    scores = score(examples)
    if None in scores.values():
        raise InputError(f"{gold} has no gold words to score")
    return scores
