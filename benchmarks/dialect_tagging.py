"""Word accuracy in QCRI's own composite tags, from unsegmented words: one tagger for the four dialects, five folds."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_config, load_model_from_config

from alsel_spacy.util.workers import Workers
from corpus import qcri
from corpus.convert_dialects import write_tagged

from .tables import markdown

CONFIG = "configs/dialect-tagger.cfg"


class Verdict(NamedTuple):
    """Whether a word is tagged rightly when its dialect is given, and when `alsel_dialect` finds it."""

    dialect: str
    given: bool
    found: bool


def _train_without(config_path: str, fold: int) -> Language:
    with tempfile.TemporaryDirectory() as folder:
        write_tagged(Path(folder), [other for other in qcri.FOLDS if other != fold])
        config = load_config(config_path, {"paths.folder": folder})
        nlp = load_model_from_config(config, auto_fill=True)
        nlp.initialize()
    return nlp


def judge_tweet(nlp: Language, tweet: qcri.Tweet) -> list[Verdict]:
    given = Doc(nlp.vocab, tweet.words)
    given.cats = {tweet.dialect: 1.0}
    given = nlp(given, disable=["dialect"])
    found = nlp(Doc(nlp.vocab, tweet.words))
    verdicts = []
    for tag, given_token, found_token in zip(tweet.tags, given, found, strict=True):
        verdicts.append(Verdict(tweet.dialect, given=given_token.tag_ == tag, found=found_token.tag_ == tag))
    return verdicts


def judge_fold(config_path: str, fold: int) -> list[Verdict]:
    nlp = _train_without(config_path, fold)
    verdicts = []
    for tweet in qcri.all_tweets():
        if tweet.fold == fold:
            verdicts.extend(judge_tweet(nlp, tweet))
    return verdicts


def accuracy_table(verdicts: list[Verdict]) -> str:
    columns = {}
    for dialect in qcri.DIALECTS:
        columns[dialect] = [verdict for verdict in verdicts if verdict.dialect == dialect]
    columns["all"] = verdicts
    given_row: list[object] = ["given"]
    found_row: list[object] = ["found"]
    for column in columns.values():
        given_row.append(sum(verdict.given for verdict in column) / len(column))
        found_row.append(sum(verdict.found for verdict in column) / len(column))
    return markdown(["dialect", *columns], [given_row, found_row])


def main() -> None:
    verdicts = []
    for fold_verdicts in Workers(2).processes(judge_fold, CONFIG, qcri.FOLDS):
        verdicts.extend(fold_verdicts)
    print(accuracy_table(verdicts))


if __name__ == "__main__":
    main()
