"""The thesis's tables for the tagger, the stemmer and the chunker, measured on our data."""

from collections.abc import Iterator, Sequence
from typing import Any

import spacy
from conllu import TokenList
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
# The weight of emissions in the thesis's "maximum likelihood" tagger.
THESIS_EMISSION_WEIGHT = 1.4


def _add_trained(nlp: Language, factory: str, settings: dict[str, Any], file: str) -> None:
    component: Any = nlp.add_pipe(factory, config=settings)
    component.initialize(list, nlp=nlp, corpus=tagged_words_reader(QURAN / file))


def _bayes_tagger(backoff: bool, emission_weight: float | None = None, file: str = "silver.tsv") -> Language:
    nlp = spacy.blank("ar", config={"nlp": {"tokenizer": {"@tokenizers": "alsel.Tokenizer.v1"}}})
    _add_trained(nlp, "alsel_bayes_tagger", {"backoff": backoff, "emission_weight": emission_weight}, file)
    return nlp


def _accuracy(nlp: Language, diacritized: bool = False) -> float:
    return alsel_spacy.evaluate(nlp, QURAN / "test.tsv", diacritized=diacritized)["tag_acc"]


def tagger_table(thesis: Language) -> str:
    rules_alone = spacy.load("training/diacritized", exclude=["corrector"])
    rules = alsel_spacy.evaluate(rules_alone, QURAN / "test.tsv", diacritized=True)
    corrected_rules = _accuracy(spacy.load("training/diacritized"), diacritized=True)
    bayes = _accuracy(_bayes_tagger(backoff=False))
    bayes_backoff = _accuracy(_bayes_tagger(backoff=True))
    weighted = _accuracy(_bayes_tagger(backoff=False, emission_weight=THESIS_EMISSION_WEIGHT))
    nlp = _bayes_tagger(backoff=True, emission_weight=THESIS_EMISSION_WEIGHT)
    weighted_backoff = _accuracy(nlp)
    _add_trained(nlp, "alsel_tbl", {"folds": 1}, "gold.tsv")
    small_tbl = _accuracy(nlp)
    perfect_tags = _accuracy(_bayes_tagger(backoff=True, file="train.tsv"))
    rows = [
        ("Rules, diacritized: one tag, and right", rules["tag_acc"], 0.75),
        ("Rules, diacritized: the right tag among the readings", rules["tag_offered"], 0.90),
        ("Rules + TBL, diacritized", corrected_rules, 0.908),
        ("Bayes", bayes, 0.911),
        ("Bayes + back-off", bayes_backoff, 0.913),
        ("Maximum likelihood", weighted, 0.915),
        ("Maximum likelihood + back-off", weighted_backoff, 0.916),
        ("… + TBL from the gold verses", small_tbl, 0.912),
        ("… + TBL from the machine-tagged corpus (`training/thesis`)", _accuracy(thesis), None),
        ("Bayes + back-off on perfect tags", perfect_tags, None),
    ]
    return markdown(["tagger", "ours", "thesis"], rows)


def _stemmer_examples(thesis: Language, verses: Sequence[list[quran.QuranWord]], feature: str) -> Iterator[Example]:
    """The gold lemma of a noun or verb is the given feature of the corpus's morphology."""
    stemmer = thesis.get_pipe("stemmer")
    for words in verses:
        lemmas = []
        for parts in tag_verse(words):
            stems = [part.morpheme for part in parts if part.tag in ("NN", "VV")]
            lemmas.append("".join(stem.feature(feature) for stem in stems))
        gold = Doc(thesis.vocab, [word.written for word in words], lemmas=lemmas)
        yield Example(stemmer(thesis.make_doc(gold.text)), gold)


def stemmer_table(thesis: Language) -> str:
    stemmer: Any = thesis.get_pipe("stemmer")
    verses = [words for reference, words in quran.read_words().items() if not quran.is_held_out(reference)]
    by_root = stemmer.score(_stemmer_examples(thesis, verses, "ROOT"))
    by_lemma = stemmer.score(_stemmer_examples(thesis, verses, "LEM"))
    rows = [
        ("the same root", by_root["stem_p"], 0.96),
        ("the same lemma", by_lemma["stem_p"], None),
    ]
    return markdown(["pairs in a cluster that have", "ours", "thesis"], rows)


def _pud_doc(nlp: Language, sentence: TokenList) -> Doc:
    """Written words with composite tags. A word's head is that of its token nearest the root."""
    words = list(pud.written_words(sentence))
    word_of_token = {}
    for i, word in enumerate(words):
        for token in word:
            word_of_token[token["id"]] = i

    texts = []
    tags = []
    heads = []
    for i, word in enumerate(words):
        tag = "+".join(token["xpos"] for token in word if token["xpos"] != "FUT")
        headed_outside = [token for token in word if word_of_token.get(token["head"]) != i]
        stems = [token for token in headed_outside if token["xpos"] == stem_tag(tag)]
        top = stems[0] if stems else headed_outside[0]
        texts.append("".join(token["form"] for token in word))
        tags.append(tag)
        heads.append(word_of_token.get(top["head"], i))
    return Doc(nlp.vocab, texts, tags=tags, heads=heads, deps=["dep"] * len(words))


def chunker_table(thesis: Language) -> str:
    chunker = thesis.get_pipe("chunker")
    taggers = [thesis.get_pipe("tagger"), thesis.get_pipe("corrector")]
    with_gold_tags = []
    with_own_tags = []
    for sentence in pud.read_sentences():
        gold = _pud_doc(thesis, sentence)
        words = [token.text for token in gold]
        tags = [token.tag_ for token in gold]
        gold_tagged = Doc(thesis.vocab, words, tags=tags, pos=[ARABIC.pos(tag) for tag in tags])
        with_gold_tags.append(Example(chunker(gold_tagged), gold))
        own_tagged = run_stages(taggers, Doc(thesis.vocab, words))
        with_own_tags.append(Example(chunker(own_tagged), gold))

    gold_scores = score_arcs(with_gold_tags)["arc_per_rule"]
    own_scores = score_arcs(with_own_tags)["arc_per_rule"]
    rows = []
    for rule, thesis_precision in THESIS_RULE_PRECISION.items():
        arc_count = gold_scores[rule]["n"]
        rows.append([f"`{rule}`", arc_count, gold_scores[rule]["p"], own_scores[rule]["p"], thesis_precision])
    return markdown(["rule", "arcs", "ours, gold tags", "ours, own tags", "thesis"], rows)
