"""Word accuracy in QCRI's own composite tags, from unsegmented words: one tagger for the four dialects, five folds."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.util import load_config, load_model_from_config

from alsel_spacy.util.workers import Workers
from corpus import qcri
from corpus.convert_dialects import write_tagged

from .tables import markdown


class Verdict(NamedTuple):
    """Whether a word is tagged rightly when its dialect is given, and when `alsel_dialect` finds it."""

    dialect: str
    given: bool
    found: bool


def judged(config: str, fold: int) -> list[Verdict]:
    with tempfile.TemporaryDirectory() as folder:
        write_tagged(Path(folder), [other for other in qcri.FOLDS if other != fold])
        nlp = load_model_from_config(load_config(config, {"paths.folder": folder}), auto_fill=True)
        nlp.initialize()
    verdicts = []
    for tweet in (tweet for dialect in qcri.DIALECTS for tweet in qcri.tweets(dialect) if tweet.fold == fold):
        given, found = (Doc(nlp.vocab, tweet.words) for _ in range(2))
        given.cats = {tweet.dialect: 1.0}
        tokens = zip(tweet.tags, nlp(given, disable=["dialect"]), nlp(found), strict=True)
        verdicts += [Verdict(tweet.dialect, a.tag_ == tag, b.tag_ == tag) for tag, a, b in tokens]
    return verdicts


def main() -> None:
    words = [word for part in Workers(2).processes(judged, "configs/dialect-tagger.cfg", qcri.FOLDS) for word in part]
    groups = [[word for word in words if word.dialect == dialect] for dialect in qcri.DIALECTS] + [words]
    rows = [
        [name, *(sum(getattr(x, name) for x in group) / len(group) for group in groups)] for name in ("given", "found")
    ]
    print(markdown(["dialect", *qcri.DIALECTS, "all"], rows))


if __name__ == "__main__":
    main()
