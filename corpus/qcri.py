"""QCRI's tagged tweets in four dialects, each in one of five folds."""

import csv
from collections.abc import Iterator
from itertools import groupby
from statistics import mode
from typing import NamedTuple

from .fetch import downloaded

DIALECTS = {"Egyptian": "egy", "Levantine": "lev", "Gulf": "glf", "Maghrebi": "mgr"}
FOLDS = range(1, 6)
# Settings are chosen on this fold alone.
DEVELOPMENT = 1


class Tweet(NamedTuple):
    dialect: str
    fold: int
    words: list[str]
    tags: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.words)


def tweets(dialect: str) -> Iterator[Tweet]:
    with downloaded(f"qcri-{DIALECTS[dialect]}").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        tagged = (row for row in rows if row["POS"] != "EOS" and row["Word"].strip())
        for _, group in groupby(tagged, lambda row: row["SentID"]):
            tweet_rows = list(group)
            # A few Maghrebi words carry another fold's number than the rest of their tweet.
            fold = mode(int(row["Fold"]) for row in tweet_rows)
            words = [row["Word"].strip() for row in tweet_rows]
            tags = [row["POS"].strip() for row in tweet_rows]
            yield Tweet(dialect, fold, words, tags)


def all_tweets() -> list[Tweet]:
    return [tweet for dialect in DIALECTS for tweet in tweets(dialect)]
