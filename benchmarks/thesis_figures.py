"""The thesis's experiments with the proposer, and the figures that it reports for them."""

from typing import Any, NamedTuple


class Variant(NamedTuple):
    """A setting of the proposer. `stemmed` names the languages that are stemmed."""

    stemmed: str
    scoring: str
    filtered: bool
    selection_f: float
    lexicon_f: float
    cws: float | None = None


class BootstrappingTrial(NamedTuple):
    name: str
    settings: dict[str, Any]
    selection_f: float | None = None
    seed_precision: float | None = None


# Tables 6.24 and 6.27. Selection is scored on the thesis's first sample.
RAW_VARIANTS = [
    Variant("neither", "baseline", filtered=False, selection_f=0.0, lexicon_f=0.02),
    Variant("neither", "baseline", filtered=True, selection_f=0.4843, lexicon_f=0.2417),
    Variant("neither", "weighted1", filtered=False, selection_f=0.01, lexicon_f=0.04),
    Variant("neither", "weighted1", filtered=True, selection_f=0.5156, lexicon_f=0.3186),
    Variant("neither", "weighted2", filtered=False, selection_f=0.03, lexicon_f=0.06),
    Variant("neither", "weighted2", filtered=True, selection_f=0.5364, lexicon_f=0.3186),
    Variant("both", "baseline", filtered=False, selection_f=0.0, lexicon_f=0.01),
    Variant("both", "baseline", filtered=True, selection_f=0.2867, lexicon_f=0.3),
    Variant("both", "weighted1", filtered=False, selection_f=0.0, lexicon_f=0.075),
    Variant("both", "weighted1", filtered=True, selection_f=0.3286, lexicon_f=0.3722),
    Variant("both", "weighted2", filtered=False, selection_f=0.0, lexicon_f=0.075),
    Variant("both", "weighted2", filtered=True, selection_f=0.3286, lexicon_f=0.3722),
    Variant("Arabic", "baseline", filtered=False, selection_f=0.0, lexicon_f=0.01),
    Variant("Arabic", "baseline", filtered=True, selection_f=0.2867, lexicon_f=0.3631),
    Variant("Arabic", "weighted1", filtered=False, selection_f=0.0, lexicon_f=0.07),
    Variant("Arabic", "weighted1", filtered=True, selection_f=0.3286, lexicon_f=0.4894),
    Variant("Arabic", "weighted2", filtered=False, selection_f=0.0, lexicon_f=0.07),
    Variant("Arabic", "weighted2", filtered=True, selection_f=0.3286, lexicon_f=0.4894, cws=0.5228),
    Variant("English", "baseline", filtered=False, selection_f=0.0, lexicon_f=0.02),
    Variant("English", "baseline", filtered=True, selection_f=0.4218, lexicon_f=0.1502),
    Variant("English", "weighted1", filtered=False, selection_f=0.01, lexicon_f=0.04),
    Variant("English", "weighted1", filtered=True, selection_f=0.4531, lexicon_f=0.1849),
    Variant("English", "weighted2", filtered=False, selection_f=0.05, lexicon_f=0.07),
    Variant("English", "weighted2", filtered=True, selection_f=0.4739, lexicon_f=0.1849),
]

# Tables 6.38 and 6.41.
TAGGED_VARIANTS = [
    Variant("neither", "baseline", filtered=False, selection_f=0.625, lexicon_f=0.2663),
    Variant("neither", "baseline", filtered=True, selection_f=0.5588, lexicon_f=0.1875),
    Variant("neither", "weighted1", filtered=False, selection_f=0.6428, lexicon_f=0.4221),
    Variant("neither", "weighted1", filtered=True, selection_f=0.5784, lexicon_f=0.2625),
    Variant("neither", "weighted2", filtered=False, selection_f=0.6785, lexicon_f=0.4572),
    Variant("neither", "weighted2", filtered=True, selection_f=0.5784, lexicon_f=0.2625),
    Variant("both", "baseline", filtered=False, selection_f=0.3586, lexicon_f=0.4365),
    Variant("both", "baseline", filtered=True, selection_f=0.2209, lexicon_f=0.284),
    Variant("both", "weighted1", filtered=False, selection_f=0.4239, lexicon_f=0.5634),
    Variant("both", "weighted1", filtered=True, selection_f=0.2209, lexicon_f=0.2958),
    Variant("both", "weighted2", filtered=False, selection_f=0.4673, lexicon_f=0.604),
    Variant("both", "weighted2", filtered=True, selection_f=0.2209, lexicon_f=0.2958),
    Variant("Arabic", "baseline", filtered=False, selection_f=0.4021, lexicon_f=0.4263),
    Variant("Arabic", "baseline", filtered=True, selection_f=0.2159, lexicon_f=0.3068),
    Variant("Arabic", "weighted1", filtered=False, selection_f=0.4456, lexicon_f=0.5837),
    Variant("Arabic", "weighted1", filtered=True, selection_f=0.2159, lexicon_f=0.3636),
    Variant("Arabic", "weighted2", filtered=False, selection_f=0.4891, lexicon_f=0.6142, cws=0.742),
    Variant("Arabic", "weighted2", filtered=True, selection_f=0.2386, lexicon_f=0.3636),
    Variant("English", "baseline", filtered=False, selection_f=0.625, lexicon_f=0.26),
    Variant("English", "baseline", filtered=True, selection_f=0.4607, lexicon_f=0.1315),
    Variant("English", "weighted1", filtered=False, selection_f=0.6428, lexicon_f=0.3969),
    Variant("English", "weighted1", filtered=True, selection_f=0.4607, lexicon_f=0.1578),
    Variant("English", "weighted2", filtered=False, selection_f=0.6785, lexicon_f=0.4321),
    Variant("English", "weighted2", filtered=True, selection_f=0.4607, lexicon_f=0.1578),
]

BOOTSTRAPPING_TRIALS = [
    BootstrappingTrial("before bootstrapping", {}, 0.677),
    BootstrappingTrial("seeds removed", {"rounds": 1, "resegmentation": "remove"}, 0.690, 0.892),
    BootstrappingTrial("verses split at seeds", {"rounds": 1, "resegmentation": "split"}, 0.696, 0.892),
    BootstrappingTrial("both", {"rounds": 1}, 0.701, 0.892),
    BootstrappingTrial("both, two rounds", {"rounds": 2}, 0.701, 0.832),
    BootstrappingTrial("both, one round, with stem back-off (`training/thesis`)", {"rounds": 1, "stem_backoff": True}),
]

AMBIGUITY_PRECISION = 0.89
