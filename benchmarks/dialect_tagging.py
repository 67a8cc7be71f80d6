"""Word accuracy in QCRI's own composite tags, from unsegmented words: one tagger for the four dialects, five folds."""

import tempfile
from pathlib import Path

from spacy.tokens import Doc
from spacy.util import load_config, load_model_from_config

from alsel_spacy.formats.tagged_words import TaggedWord, write_tagged_words
from alsel_spacy.workers import Workers
from corpus import qcri

from .tables import markdown


def judged(overrides: dict, fold: int) -> list[tuple[str, str, str, str]]:
    """The dialect, text, gold tag and our tag of each word in a fold."""
    tweets = [tweet for dialect in qcri.DIALECTS for tweet in qcri.tweets(dialect)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.tsv")
        write_tagged_words(path, ([*map(TaggedWord, t.words, t.words, t.tags)] for t in tweets if t.fold != fold))
        config = load_config("configs/dialect-tagger.cfg", {"paths.train": str(path), **overrides})
        nlp = load_model_from_config(config, auto_fill=True)
        nlp.initialize()
    return [
        (tweet.dialect, token.text, tag, token.tag_)
        for tweet in tweets
        if tweet.fold == fold
        for token, tag in zip(nlp(Doc(nlp.vocab, tweet.words)), tweet.tags, strict=True)
    ]


def main() -> None:
    words = [word for part in Workers(2).processes(judged, {}, qcri.FOLDS) for word in part]
    right = [
        [gold == ours for dialect, _, gold, ours in words if name in (dialect, "all")]
        for name in [*qcri.DIALECTS, "all"]
    ]
    print(markdown([*qcri.DIALECTS, "all"], [[sum(column) / len(column) for column in right]]))


if __name__ == "__main__":
    main()
