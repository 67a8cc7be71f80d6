"""Thot, a phrase-based decoder that SIL maintains, on the segments and the pairs that our decoder gets."""

import tempfile
from collections.abc import Sequence

from machine.corpora import DictionaryTextCorpus, MemoryText, TextRow
from machine.translation.thot import ThotSmtModel, ThotSmtModelTrainer, ThotSmtParameters

import alsel_spacy
from alsel_spacy.mt.joining import spaced

Pairs = Sequence[tuple[str, str]]


def _tokenised(texts: Sequence[str], lang: str) -> list[list[str]]:
    if lang == "ar":
        docs = alsel_spacy.load(exclude=["parser", "diacritizer"]).pipe(texts)
        return [alsel_spacy.segment(doc, "D3").split() for doc in docs]
    tokenizer = alsel_spacy.load_english().tokenizer
    return [[token.lower_ for token in tokenizer(text) if not token.is_space] for text in texts]


def _corpus(texts: Sequence[str], lang: str) -> DictionaryTextCorpus:
    rows = [TextRow("text", n, tokens) for n, tokens in enumerate(_tokenised(texts, lang))]
    return DictionaryTextCorpus(MemoryText("text", rows))


def _english(tokens: Sequence[str]) -> str:
    return spaced(tokens).replace(" - ", "-").replace(" '", "'").replace(" n't", "n't")


def translations(pairs: Pairs, texts: Sequence[str]) -> list[str]:
    """From Arabic, with HMM alignments, and its own language model and tuning."""
    sources, targets = zip(*pairs, strict=True)
    corpus = _corpus(sources, "ar").align_rows(_corpus(targets, "en"))
    with tempfile.TemporaryDirectory() as folder:
        parameters = ThotSmtParameters(
            translation_model_filename_prefix=f"{folder}/tm/src_trg",
            language_model_filename_prefix=f"{folder}/lm/trg.lm",
        )
        with ThotSmtModelTrainer("hmm", corpus, parameters) as trainer:
            trainer.train()
            trainer.save()
            parameters = trainer.parameters
        with ThotSmtModel("hmm", parameters) as model:
            found = [model.translate(tokens).target_tokens for tokens in _tokenised(texts, "ar")]
    return list(map(_english, found))
