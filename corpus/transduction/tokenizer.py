"""A tokeniser that takes the segmenter's word for everything, so that no standard analyser has a part in it."""

from collections.abc import Iterator, Sequence

from spacy.vocab import Vocab

from alsel_spacy.dialect.segmentation import Guess, Segmenter
from alsel_spacy.pipeline.tokenizer import Tokenizer
from alsel_spacy.text.cuts import Cut, Known, rules_around, uncut
from alsel_spacy.text.spelling import is_blank


def _tagged_cut(guess: Guess) -> Cut:
    segmentation = guess.segmentation
    known = [Known(pos=pos, tag=tag) for pos, tag in zip(segmentation.pos, segmentation.tags, strict=True)]
    return Cut(guess.pieces, rules_around(segmentation.stem, len(guess.pieces)), tuple(enumerate(known)))


class TaggingTokenizer(Tokenizer):
    split_clitics = True

    def __init__(self, vocab: Vocab, segmenter: Segmenter, dialect: str) -> None:
        super().__init__(vocab)
        self.segmenter = segmenter
        self.dialect = dialect

    def usual_cuts(self, texts: Sequence[list[str]]) -> list[list[Cut]]:
        return [list(self._guessed_cuts(words)) for words in texts]

    def _guessed_cuts(self, words: list[str]) -> Iterator[Cut]:
        guesses = iter(self.segmenter.guesses([word for word in words if not is_blank(word)], self.dialect))
        for word in words:
            yield uncut(word) if is_blank(word) else _tagged_cut(next(guesses))
