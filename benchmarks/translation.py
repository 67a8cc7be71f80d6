"""BLEU and chrF of the decoder, in lower case. A FOLDER has train.ar, train.en, test.ar and test.en."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
import typer
from sacrebleu.metrics import BLEU, CHRF

import alsel_spacy
from alsel_spacy.bitext.cleaning import clean_corpus
from alsel_spacy.mt.schemes import SCHEMES
from alsel_spacy.pipeline.translator import translator_of
from alsel_spacy.translation.features import DEFAULT_WEIGHTS
from alsel_spacy.translation.memory import MemoryRecorder
from alsel_spacy.translation.training import TargetText

from .tables import markdown

DIRECTIONS = [("ar", "en"), ("en", "ar")]
_ORIENTATIONS = [name for name in DEFAULT_WEIGHTS if name.endswith(("_before", "_after"))]
_NEVER = -100.0
# The component's settings with each part taken away. The other weights are tuned again.
_WITHOUT: dict[str, dict[str, Any]] = {
    "nothing": {},
    "the language model": {"fixed_weights": {"language_model": 0.0}},
    "the class model": {"fixed_weights": {"class_model": 0.0}},
    "the selector's probability": {"fixed_weights": {"selector": 0.0}},
    "the lexicons and transliteration": {
        "fixed_weights": dict.fromkeys(["lexicon", "term", "transliteration"], _NEVER)
    },
    "lexicalised reordering": {"fixed_weights": dict.fromkeys(_ORIENTATIONS, 0.0)},
    "distortion": {"distortion_limit": 0},
    "reordering the source": {"reorder_source": False},
    "tuning": {"fixed_weights": DEFAULT_WEIGHTS},
}

app = typer.Typer()


class Trial:
    """One direction of a set. Its selector is learned once, and each decoder on top of it."""

    def __init__(self, folder: Path, languages: tuple[str, str]) -> None:
        self.languages = languages
        self.pairs = list(zip(*(alsel_spacy.read_lines(folder / f"train.{lang}") for lang in languages), strict=True))
        self.texts, self.references = (alsel_spacy.read_lines(folder / f"test.{lang}") for lang in languages)
        self.nlp = alsel_spacy.learn(self.pairs, source_lang=languages[0], target_lang=languages[1])

    def scores(self, translations: Sequence[str]) -> list[str]:
        metrics = [BLEU(lowercase=True), CHRF(lowercase=True)]
        return [f"{metric.corpus_score(translations, [self.references]).score:.1f}" for metric in metrics]

    def learn_decoder(self, **settings: Any) -> None:
        if "translator" in self.nlp.component_names:
            self.nlp.remove_pipe("translator")
        self.nlp.add_pipe("alsel_translator", "translator", config=settings)
        self.nlp.disable_pipe("translator")
        recorder = MemoryRecorder()
        pairs = clean_corpus(recorder.recording(self.pairs))
        translator_of(self.nlp).learn(pairs, recorder.memory(), TargetText(), alsel_spacy.Workers())

    def decoder_scores(self, **settings: Any) -> list[str]:
        self.learn_decoder(**settings)
        return self.scores(list(alsel_spacy.translate(self.nlp, self.texts)))

    def glosses(self) -> Iterator[str]:
        """Each content word's translation, and the numbers and punctuation, in the source's order."""
        for doc in self.nlp.pipe(self.texts):
            words = [token._.translation or ("" if token.is_alpha else token.text) for token in doc]
            yield " ".join(filter(None, words))


def _header(first: str) -> list[str]:
    return [first, *(f"{source}→{target} {metric}" for source, target in DIRECTIONS for metric in ("BLEU", "chrF"))]


def _table(folder: Path, first: str, settings: dict[str, dict[str, Any]]) -> None:
    trials = [Trial(folder, languages) for languages in DIRECTIONS]
    print(markdown(_header(first), []), end="")
    for name, own in settings.items():
        cells = [name]
        for trial in trials:
            cannot_be_joined = own.get("scheme") == "LEM" and trial.languages[1] == "ar"
            cells += ["", ""] if cannot_be_joined else trial.decoder_scores(**own)
        print(f"| {' | '.join(cells)} |", flush=True)


@app.command()
def schemes(folder: Path) -> None:
    """With each way to segment Arabic."""
    _table(folder, "scheme", {scheme: {"scheme": scheme} for scheme in SCHEMES})


@app.command()
def parts(folder: Path) -> None:
    """Without each part."""
    _table(folder, "without", _WITHOUT)


@app.command()
def systems(folder: Path, thot: bool = False) -> None:
    """Beside a word-for-word gloss, and Thot from Arabic. The rate is from a cold start, on one core."""
    rows = {"gloss": ["word for word"], "thot": ["Thot"], "ours": ["alsel"], "rate": ["alsel's sentences a second"]}
    for languages in DIRECTIONS:
        trial = Trial(folder, languages)
        rows["gloss"] += trial.scores(list(trial.glosses()))
        if thot and languages == DIRECTIONS[0]:
            from .thot import translations

            rows["thot"] += [*trial.scores(translations(trial.pairs, trial.texts)), "", ""]
        trial.learn_decoder()
        with tempfile.TemporaryDirectory() as saved:
            alsel_spacy.save(trial.nlp, saved)
            nlp = spacy.load(saved)
        started = time.perf_counter()
        drafts = list(alsel_spacy.translate(nlp, trial.texts))
        rows["rate"] += [f"{len(drafts) / (time.perf_counter() - started):.0f}", ""]
        rows["ours"] += trial.scores(drafts)
    print(markdown(_header("system"), (row for row in rows.values() if len(row) > 1)))


if __name__ == "__main__":
    app()
