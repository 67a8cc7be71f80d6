"""Train the network that cuts and tags a dialect's words, on the rewritten treebanks and the standard one."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import srsly

from alsel_spacy import fold, normalize
from alsel_spacy.dialect.features import DialectDescriber
from alsel_spacy.dialect.lexicon import DIALECTS
from alsel_spacy.dialect.segmentation import HEAD, Segmentation
from alsel_spacy.ml.text_encoder import described
from alsel_spacy.ml.training import Training, train
from alsel_spacy.ml.training_data import LabelledSentence
from alsel_spacy.ml.word_network import WordNetwork
from alsel_spacy.morphology.clitics import PROCLITICS, Split
from alsel_spacy.morphology.written_words import spellings

from ..arabic.rows import Sentence, Word, text_of
from . import SEGMENTER, STANDARD, treebank_path
from .files import read_treebank, sentence_of

SETTINGS = Training(width=64, depth=2, epochs=6, dropout=0.35, max_features=50_000, share_parts=True)
# People mix standard Arabic into a dialect, and often write no punctuation.
STANDARD_SHARE = 0.5
UNPUNCTUATED_SHARE = 0.6
# A rarer label is mostly a mistake of the rewriter's or the analyser's.
LEAST_LABEL_COUNT = 3

_PROCLITICS = PROCLITICS | {"م", "ما", "ح", "رح", "ه", "ع", "عم"}
_CONTENT_POS = ("NOUN", "VERB", "ADJ")
# Of the ways that `spellings` gives: plain, with no hamzas, and with confused last letters.
_UNVOWELLED = slice(-3, None)


def segmentation_of(word: Word) -> Segmentation:
    letters = tuple(fold(row.text) for row in word)
    stem = 0
    while stem + 1 < len(word) and letters[stem] in _PROCLITICS and word[stem].pos not in _CONTENT_POS:
        stem += 1
    split = Split(letters[:stem], letters[stem + 1 :])
    return Segmentation(split, tuple(row.pos for row in word), tuple(row.tag for row in word))


def _training_text(chance: random.Random) -> Iterator[tuple[Sentence, str]]:
    """Each sentence, with the dialect that the network is told it is in."""
    for variety in (STANDARD, *DIALECTS):
        for sentence in map(sentence_of, read_treebank(treebank_path(variety, "train"))):
            if variety == STANDARD and chance.random() > STANDARD_SHARE:
                continue
            if chance.random() < UNPUNCTUATED_SHARE:
                sentence = [word for word in sentence if word[0].pos != "PUNCT"] or sentence
            yield sentence, chance.choice(DIALECTS) if variety == STANDARD else variety


def trained_network(text: Sequence[tuple[Sentence, str]], settings: Training = SETTINGS) -> WordNetwork:
    counts = Counter(segmentation_of(word).label for sentence, _ in text for word in sentence)
    gold = {label: {HEAD: (label,)} for label, count in counts.items() if count >= LEAST_LABEL_COUNT}
    labelled = []
    for sentence, dialect in text:
        words = [normalize(text_of(word)) or text_of(word) for word in sentence]
        ways = [[(word, dialect) for word in way] for way in spellings(words)[_UNVOWELLED]]
        labelled.append(LabelledSentence(ways, [gold.get(segmentation_of(word).label, {}) for word in sentence]))
    return train(labelled, partial(described, DialectDescriber()), settings, "Training the segmenter")


def main() -> None:
    network = trained_network(list(_training_text(random.Random(0))))
    SEGMENTER.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_msgpack(SEGMENTER, network.state())
    print(f"{SEGMENTER}: {len(network.heads[HEAD])} labels")


if __name__ == "__main__":
    main()
