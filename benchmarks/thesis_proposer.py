"""The thesis's tables for the proposer, bootstrapping and ambiguity, measured on our data."""

import json
from collections import Counter, defaultdict
from itertools import product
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

QURAN = BUILT / "quran"
STEMMING = {"neither": (False, False), "both": (True, True), "Arabic": (True, False), "English": (False, True)}
SCORINGS = ("baseline", "weighted1", "weighted2")

# In the order of STEMMING, then SCORINGS, then without and with the filter.
THESIS_LEXICON_F = {  # tables 6.24 and 6.38
    False: """.02 .2417 .04 .3186 .06 .3186  .01 .3 .075 .3722 .075 .3722
        .01 .3631 .07 .4894 .07 .4894  .02 .1502 .04 .1849 .07 .1849""",
    True: """.2663 .1875 .4221 .2625 .4572 .2625  .4365 .284 .5634 .2958 .604 .2958
        .4263 .3068 .5837 .3636 .6142 .3636  .26 .1315 .3969 .1578 .4321 .1578""",
}
THESIS_SELECTION_F = {  # tables 6.27 and 6.41: its first sample
    False: """0 .4843 .01 .5156 .03 .5364  0 .2867 0 .3286 0 .3286
        0 .2867 0 .3286 0 .3286  0 .4218 .01 .4531 .05 .4739""",
    True: """.625 .5588 .6428 .5784 .6785 .5784  .3586 .2209 .4239 .2209 .4673 .2209
        .4021 .2159 .4456 .2159 .4891 .2386  .625 .4607 .6428 .4607 .6785 .4607""",
}
THESIS_CWS = {(False, "Arabic", "weighted2", True): 0.5228, (True, "Arabic", "weighted2", False): 0.742}


class Experiment:
    """The corpus, analysed once, for any number of proposers to learn from and be scored on."""

    def __init__(self, thesis: Language) -> None:
        with thesis.select_pipes(disable="proposer"):
            source = Analyser.of(thesis)
            self.test = [(thesis(eg.predicted), eg.reference) for eg in selection_reader(QURAN)(thesis)]
        self.texts = [pair[:2] for pair in alsel_spacy.read_pairs(QURAN / "train.ar", QURAN / "train.en")]
        self.segments = analyse_pairs(
            ParallelCorpus(self.texts, source, Analyser.of(alsel_spacy.load_english()), Workers())
        )
        self.uses: dict[str, list[set[str]]] = defaultdict(list)
        for (text, _), line in zip(self.texts, read_lines(QURAN / "train.gold.jsonl"), strict=True):
            for word in json.loads(line)["words"]:
                self.uses[alsel_spacy.fold(text[word["start"] : word["end"]])].append(set(word["accept"]))

    def learn(self, **settings: Any) -> CooccurrenceModel:
        """The thesis's own proposer, unless `settings` say otherwise: no back-off and no bootstrapping."""
        model = make_cooccurrence_model(**{"stem_backoff": False, "rounds": 0, **settings})
        model.learn_from(self.segments, self.texts, examples=0)
        return model

    def score(self, model: CooccurrenceModel) -> Scores:
        proposer = Proposer("proposer", lang="ar", model=model, examples=0, scorer=None)
        return score_selection(Example(proposer(doc.copy()), gold) for doc, gold in self.test)

    def variants_table(self, tagged: bool) -> str:
        theirs = (map(float, table[tagged].split()) for table in (THESIS_LEXICON_F, THESIS_SELECTION_F))
        variants = product(STEMMING, SCORINGS, (False, True))
        rows = []
        for (stemmed, scoring, filtered), lexicon_f, selection_f in zip(variants, *theirs, strict=True):
            model = self.learn(
                scoring=scoring,
                match_tags=tagged,
                occurrence_filter=3 if filtered else None,
                stem_source=STEMMING[stemmed][0],
                stem_target=STEMMING[stemmed][1],
            )
            ours, cws = self.score(model), THESIS_CWS.get((tagged, stemmed, scoring, filtered))
            figures = (ours["selection_f"], selection_f, ours["lexicon_f"], lexicon_f, ours["lexicon_cws"], cws)
            rows.append((stemmed, scoring, "yes" if filtered else "no", *figures))
        header = ["stemmed", "scoring", "filter", "selection F", "thesis", "lexicon F", "thesis", "CWS", "thesis"]
        return markdown(header, rows)

    def bootstrapping_table(self) -> str:
        trials: list[tuple[str, dict[str, Any], float | None, float | None]] = [
            ("before bootstrapping", {}, 0.677, None),
            ("seeds removed", {"rounds": 1, "resegmentation": "remove"}, 0.690, 0.892),
            ("verses split at seeds", {"rounds": 1, "resegmentation": "split"}, 0.696, 0.892),
            ("both", {"rounds": 1}, 0.701, 0.892),
            ("both, two rounds", {"rounds": 2}, 0.701, 0.832),
            (
                "both, one round, with stem back-off (`training/thesis`)",
                {"rounds": 1, "stem_backoff": True},
                None,
                None,
            ),
        ]
        rows = []
        for name, settings, thesis_f, thesis_precision in trials:
            model = self.learn(**settings)
            right = [any(t in use for use in self.uses[s]) for s, t in model.seeds.items() if self.uses[s]]
            precision = sum(right) / len(right) if right else None
            rows.append(
                (name, self.score(model)["selection_f"], thesis_f, len(model.seeds), precision, thesis_precision)
            )
        return markdown(["proposer", "selection F", "thesis", "seeds", "seed precision", "thesis"], rows)

    def _is_ambiguous(self, word: str) -> bool:
        """No one translation is accepted for nine in ten of the word's scored occurrences."""
        counts = Counter(translation for use in self.uses[word] for translation in use)
        return max(counts.values()) < 0.9 * len(self.uses[word])

    def ambiguity_table(self) -> str:
        model = self.learn(stem_target=True)
        frequent = [(alsel_spacy.fold(e.headword), e.ambiguous) for e in model.entries.values() if e.count > 20]
        truth = [(self._is_ambiguous(word), flagged) for word, flagged in frequent if self.uses[word]]
        found = [ambiguous for ambiguous, flagged in truth if flagged]
        rows = [
            ("flagged by the detector", len(found), sum(found) / len(found), 0.89),
            ("all that occur over 20 times", len(truth), sum(a for a, _ in truth) / len(truth), None),
        ]
        return markdown(["words", "number", "really ambiguous", "thesis"], rows)
