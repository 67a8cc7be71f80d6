"""The thesis's tables for the tagger, the stemmer and the chunker, measured on our data."""

from collections.abc import Callable, Iterator
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

import alsel_spacy
from alsel_spacy.bitext.stages import run_stages
from alsel_spacy.pipeline.readers import tagged_words_reader
from alsel_spacy.pipeline.scorers.arcs import score_arcs
from alsel_spacy.tagging.tagsets import ARABIC, stem_tag
from corpus import quran
from corpus.arabic import pud
from corpus.fetch import BUILT
from corpus.quran_tags import tag_verse

from .tables import markdown

QURAN = BUILT / "quran"
THESIS_RULE_PRECISION = {
    "verb_noun": 0.954,
    "verb_first_noun": 0.971,
    "verb_second_noun": 0.857,
    "verb_prep_noun": 1.0,
    "prep_noun": 1.0,
}


def _blank() -> Language:
    return spacy.blank("ar", config={"nlp": {"tokenizer": {"@tokenizers": "alsel.Tokenizer.v1"}}})


def _trained(*stages: tuple[str, dict[str, Any], str]) -> Language:
    """A pipeline of (factory, settings, training file) stages."""
    nlp = _blank()
    for factory, settings, file in stages:
        component: Any = nlp.add_pipe(factory, config=settings)
        component.initialize(list, nlp=nlp, corpus=tagged_words_reader(QURAN / file))
    return nlp


def tagger_table(thesis: Language) -> str:
    def scores(nlp: Language, diacritized: bool = False) -> dict[str, Any]:
        return alsel_spacy.evaluate(nlp, QURAN / "test.tsv", diacritized=diacritized)

    def bayes(backoff: bool, weight: float | None, file: str = "silver.tsv") -> tuple[str, dict[str, Any], str]:
        return "alsel_bayes_tagger", {"backoff": backoff, "emission_weight": weight}, file

    rules = scores(spacy.load("training/diacritized", exclude=["corrector"]), True)
    corrected = scores(spacy.load("training/diacritized"), True)
    small_tbl = ("alsel_tbl", {"folds": 1}, "gold.tsv")
    rows = [
        ("Rules, diacritized: one tag, and right", rules["tag_acc"], 0.75),
        ("Rules, diacritized: the right tag among the readings", rules["tag_offered"], 0.90),
        ("Rules + TBL, diacritized", corrected["tag_acc"], 0.908),
        ("Bayes", scores(_trained(bayes(False, None)))["tag_acc"], 0.911),
        ("Bayes + back-off", scores(_trained(bayes(True, None)))["tag_acc"], 0.913),
        ("Maximum likelihood", scores(_trained(bayes(False, 1.4)))["tag_acc"], 0.915),
        ("Maximum likelihood + back-off", scores(_trained(bayes(True, 1.4)))["tag_acc"], 0.916),
        ("… + TBL from the gold verses", scores(_trained(bayes(True, 1.4), small_tbl))["tag_acc"], 0.912),
        ("… + TBL from the machine-tagged corpus (`training/thesis`)", scores(thesis)["tag_acc"], None),
        ("Bayes + back-off on perfect tags", scores(_trained(bayes(True, None, "train.tsv")))["tag_acc"], None),
    ]
    return markdown(["tagger", "ours", "thesis"], rows)


def stemmer_table(thesis: Language) -> str:
    stemmer: Any = thesis.get_pipe("stemmer")
    verses = [words for ref, words in quran.read_words().items() if not quran.is_held_out(ref)]

    def precision(feature: str) -> float:
        def examples() -> Iterator[Example]:
            for words in verses:
                stems = ([m.feature(feature) for t, m in parts if t in ("NN", "VV")] for parts in tag_verse(words))
                gold = Doc(thesis.vocab, [w.written for w in words], lemmas=["".join(stem) for stem in stems])
                yield Example(stemmer(thesis.make_doc(gold.text)), gold)

        return stemmer.score(examples())["stem_p"]

    rows = [("the same root", precision("ROOT"), 0.96), ("the same lemma", precision("LEM"), None)]
    return markdown(["pairs in a cluster that have", "ours", "thesis"], rows)


def _pud_docs(nlp: Language) -> Iterator[Doc]:
    """Written words with composite tags. A word's head is that of its token nearest the root."""
    for sentence in pud.read_sentences():
        words = list(pud.written_words(sentence))
        number = {token["id"]: n for n, word in enumerate(words) for token in word}
        tags = ["+".join(tag for token in word if (tag := token["xpos"]) != "FUT") for word in words]
        heads = []
        for n, (word, tag) in enumerate(zip(words, tags, strict=True)):
            outward = [token for token in word if number.get(token["head"]) != n]
            stem = next((token for token in outward if token["xpos"] == stem_tag(tag)), outward[0])
            heads.append(number.get(stem["head"], n))
        texts = ["".join(token["form"] for token in word) for word in words]
        yield Doc(nlp.vocab, texts, tags=tags, heads=heads, deps=["dep"] * len(words))


def chunker_table(thesis: Language) -> str:
    def gold_tagged(gold: Doc) -> Doc:
        tags = [token.tag_ for token in gold]
        return Doc(gold.vocab, [t.text for t in gold], tags=tags, pos=[ARABIC.pos(tag) for tag in tags])

    def self_tagged(gold: Doc) -> Doc:
        return run_stages(map(thesis.get_pipe, ("tagger", "corrector")), Doc(gold.vocab, [t.text for t in gold]))

    def by_rule(tagged: Callable[[Doc], Doc]) -> dict[str, Any]:
        chunker = thesis.get_pipe("chunker")
        return score_arcs(Example(chunker(tagged(gold)), gold) for gold in _pud_docs(thesis))["arc_per_rule"]

    perfect, own = by_rule(gold_tagged), by_rule(self_tagged)
    rows = [(f"`{r}`", perfect[r]["n"], perfect[r]["p"], own[r]["p"], p) for r, p in THESIS_RULE_PRECISION.items()]
    return markdown(["rule", "arcs", "ours, gold tags", "ours, own tags", "thesis"], rows)
