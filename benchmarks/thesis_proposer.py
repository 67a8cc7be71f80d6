"""The thesis's tables for the proposer, bootstrapping and ambiguity, measured on our data."""

import json
from collections import Counter, defaultdict
from typing import Any

from spacy.language import Language
from spacy.training import Example

import alsel_spacy
from alsel_spacy.bitext.analysis import Analyser
from alsel_spacy.bitext.corpus import ParallelCorpus
from alsel_spacy.formats.text import read_lines
from alsel_spacy.pipeline.component import Scores
from alsel_spacy.pipeline.proposer import Proposer
from alsel_spacy.pipeline.readers import selection_reader
from alsel_spacy.pipeline.scorers.selection import score_selection
from alsel_spacy.selection.thesis.model import CooccurrenceModel, make_cooccurrence_model
from alsel_spacy.selection.thesis.words import analyse_pairs
from alsel_spacy.util.workers import Workers
from corpus.fetch import BUILT

from .tables import markdown
from .thesis_figures import AMBIGUITY_PRECISION, BOOTSTRAPPING_TRIALS, RAW_VARIANTS, TAGGED_VARIANTS

QURAN = BUILT / "quran"
OCCURRENCE_FILTER = 3
# Ambiguity is judged on words that occur more often than this.
FREQUENT = 20
# A word is unambiguous if one translation is accepted for this share of its scored occurrences.
UNAMBIGUOUS_SHARE = 0.9


def _accepted_translations(pairs: list[tuple[str, str]]) -> dict[str, list[set[str]]]:
    """For each folded word of the training verses, the right translations at each scored occurrence."""
    accepted = defaultdict(list)
    for (source, _), line in zip(pairs, read_lines(QURAN / "train.gold.jsonl"), strict=True):
        for gold in json.loads(line)["words"]:
            word = alsel_spacy.fold(source[gold["start"] : gold["end"]])
            accepted[word].append(set(gold["accept"]))
    return accepted


def _share(verdicts: list[bool]) -> float | None:
    return sum(verdicts) / len(verdicts) if verdicts else None


class Experiment:
    """The corpus, analysed once, for any number of proposers to learn from and be scored on."""

    def __init__(self, thesis: Language) -> None:
        with thesis.select_pipes(disable="proposer"):
            arabic = Analyser.of(thesis)
            examples = selection_reader(QURAN)(thesis)
            self.test = [(thesis(example.predicted), example.reference) for example in examples]
        self.nlp = thesis
        english = Analyser.of(alsel_spacy.load_english())
        pairs = alsel_spacy.read_pairs(QURAN / "train.ar", QURAN / "train.en")
        self.pairs = [(pair.source, pair.target) for pair in pairs]
        self.segments = analyse_pairs(ParallelCorpus(self.pairs, arabic, english, Workers()))
        self.accepted = _accepted_translations(self.pairs)

    def learn(self, **settings: Any) -> CooccurrenceModel:
        """The thesis's own proposer, unless `settings` say otherwise: no back-off and no bootstrapping."""
        settings.setdefault("stem_backoff", False)
        settings.setdefault("rounds", 0)
        model = make_cooccurrence_model(**settings)
        model.learn_from(self.segments, self.pairs, examples=0)
        return model

    def score(self, model: CooccurrenceModel) -> Scores:
        proposer = Proposer("proposer", lang="ar", model=model, examples=0, scorer=None, nlp=self.nlp)
        return score_selection(Example(proposer(doc.copy()), gold) for doc, gold in self.test)

    def variants_table(self, tagged: bool) -> str:
        variants = TAGGED_VARIANTS if tagged else RAW_VARIANTS
        rows = []
        for variant in variants:
            model = self.learn(
                scoring=variant.scoring,
                match_tags=tagged,
                occurrence_filter=OCCURRENCE_FILTER if variant.filtered else None,
                stem_source=variant.stemmed in ("Arabic", "both"),
                stem_target=variant.stemmed in ("English", "both"),
            )
            ours = self.score(model)
            row: list[object] = [variant.stemmed, variant.scoring, "yes" if variant.filtered else "no"]
            row += [ours["selection_f"], variant.selection_f]
            row += [ours["lexicon_f"], variant.lexicon_f]
            row += [ours["lexicon_cws"], variant.cws]
            rows.append(row)
        header = ["stemmed", "scoring", "filter", "selection F", "thesis", "lexicon F", "thesis", "CWS", "thesis"]
        return markdown(header, rows)

    def _seed_precision(self, model: CooccurrenceModel) -> float | None:
        """A seed is right if its translation is accepted at any scored occurrence of its word."""
        verdicts = []
        for word, translation in model.seeds.items():
            if word in self.accepted:
                verdicts.append(any(translation in accepted for accepted in self.accepted[word]))
        return _share(verdicts)

    def bootstrapping_table(self) -> str:
        rows = []
        for trial in BOOTSTRAPPING_TRIALS:
            model = self.learn(**trial.settings)
            row = [trial.name, self.score(model)["selection_f"], trial.selection_f]
            row += [len(model.seeds), self._seed_precision(model), trial.seed_precision]
            rows.append(row)
        return markdown(["proposer", "selection F", "thesis", "seeds", "seed precision", "thesis"], rows)

    def _is_ambiguous(self, word: str) -> bool:
        occurrences = self.accepted[word]
        counts: Counter[str] = Counter()
        for translations in occurrences:
            counts.update(translations)
        return max(counts.values()) < UNAMBIGUOUS_SHARE * len(occurrences)

    def ambiguity_table(self) -> str:
        model = self.learn(stem_target=True)
        # Whether each word really is ambiguous.
        frequent = []
        flagged = []
        for entry in model.entries.values():
            word = alsel_spacy.fold(entry.headword)
            if entry.count > FREQUENT and word in self.accepted:
                is_ambiguous = self._is_ambiguous(word)
                frequent.append(is_ambiguous)
                if entry.ambiguous:
                    flagged.append(is_ambiguous)
        rows = [
            ("flagged by the detector", len(flagged), _share(flagged), AMBIGUITY_PRECISION),
            (f"all that occur over {FREQUENT} times", len(frequent), _share(frequent), None),
        ]
        return markdown(["words", "number", "really ambiguous", "thesis"], rows)
