"""Score a pipeline on a gold set."""

from pathlib import Path

from spacy.language import Language

from .component import Scores
from .errors import InputError
from .formats.readers import conllu_reader, selection_reader, tagged_words_reader
from .learning import proposer_of
from .progress import track
from .tagging.scoring import score_tags
from .translation.scoring import score_selection


def evaluate(nlp: Language, gold: str | Path, *, diacritized: bool = False) -> Scores:
    """Selection scores on a folder with test.ar and test.gold.jsonl; tagging scores on TSV or CoNLL-U."""
    gold = Path(gold)
    if gold.is_dir():
        proposer_of(nlp)
        corpus, score = selection_reader(gold), score_selection
    elif gold.suffix == ".conllu":
        corpus, score = conllu_reader(gold), score_tags
    else:
        corpus, score = tagged_words_reader(gold, diacritized), score_tags
    examples = list(corpus(nlp))
    for example in track(examples, "Evaluating"):
        example.predicted = nlp(example.predicted)
    scores = score(examples)
    if None in scores.values():
        raise InputError(f"{gold} has no gold words to score")
    return scores
