"""A standard tree, rewritten into a dialect. The cases are the workshop's transformations, and common grammar."""

import re

import pytest
import spacy

from alsel_spacy.dialect.lexicon import DIALECTS
from alsel_spacy.dialect.segmentation import Segmenter
from alsel_spacy.ml.training import Training
from benchmarks.dialect_transduction import attachments
from corpus.arabic import everyday
from corpus.arabic.rows import doc_of
from corpus.transduction.files import read_treebank, sentence_of, write_treebank
from corpus.transduction.rewrite import transduce
from corpus.transduction.tokenizer import TaggingTokenizer
from corpus.transduction.train_segmenter import trained_network
from corpus.transduction.tree import Node
from corpus.transduction.verbs import Stems, conjugated

VOCAB = spacy.blank("ar").vocab
COPIES = 40

# Tokens as in corpus/everyday, with no numbers.
WROTE = "كَتَبَ VERB كتب P3ms 0 root; الْأَوْلَادُ NOUN ولد mp 1 nsubj; الدَّرْسَ NOUN درس ms 1 obj"
WRITES = "يَكْتُبُ VERB كتب I3ms 0 root"
DOES_NOT_WRITE = "لَا PART لا _ 2 advmod; يَكْتُبُ VERB كتب I3ms 0 root"
DID_NOT_SAY = "لَمْ PART لم _ 2 advmod; أَقُلْ VERB قال I1s 0 root"
WILL_GO = "سَ+ AUX س _ 2 aux; نَذْهَبُ VERB ذهب I1p 0 root"
THIS_HOUSE = "هٰذَا DET هذا _ 2 det; الْبَيْتُ NOUN بيت ms 0 root"
IS_NOT = "لَيْسَ AUX ليس P3ms 3 cop; الْبَيْتُ NOUN بيت ms 3 nsubj; كَبِيرًا ADJ كبير ms 0 root"
WE_WANT = "نُرِيدُ VERB أراد I1p 0 root; أَنْ SCONJ أن _ 3 mark; نَكْتُبَ VERB كتب I1p 1 xcomp"


def standard(tokens):
    lines = [f"{n} {token}" for n, token in enumerate(tokens.split("; "), 1)]
    return doc_of(everyday.sentence_of("\n".join(lines)), VOCAB)


def rewritten(tokens, dialect):
    """Enough copies to show each way of saying it."""
    return list(transduce([standard(tokens)] * COPIES, dialect))


@pytest.mark.parametrize(
    ("dialect", "tokens", "usual", "others"),
    [
        ("egyptian", WROTE, "العيال كتبوا الدرس", "(الولاد|العيال) كتبوا? الدرس|كتبوا? (الولاد|العيال) الدرس"),
        ("egyptian", WRITES, "بيكتب", ""),
        ("levantine", WRITES, "بيكتب", "(عم ?)?(بي|ب|ي)كتب"),
        ("egyptian", DOES_NOT_WRITE, "مبيكتبش", "ما ?بيكتبش"),
        ("egyptian", DID_NOT_SAY, "مقلتش", "ما ?قلتش"),
        ("levantine", DID_NOT_SAY, "ما قلت", "ما ?(قلت|حكيت)ش?"),
        ("egyptian", WILL_GO, "هنروح", "حنروح"),
        ("levantine", WILL_GO, "رح نروح", "ر?حنروح|راح نروح"),
        ("egyptian", THIS_HOUSE, "البيت ده", "البيت دا"),
        ("levantine", THIS_HOUSE, "هالبيت", "البيت (هادا?|هيدا)|(هادا?|هيدا) البيت"),
        ("levantine", IS_NOT, "البيت مش كبير", "البيت مو كبير"),
        ("levantine", WE_WANT, "بدنا نكتب", ""),
        ("egyptian", WE_WANT, "احنا عايزين نكتب", "([اإ]حنا )?عا[يو]زين نكتب"),
    ],
)
def test_a_sentence_is_said_as_the_dialect_says_it(dialect, tokens, usual, others):
    texts = {doc.text.strip() for doc in rewritten(tokens, dialect)}
    assert usual in texts
    assert [text for text in texts - {usual} if not re.fullmatch(others, text)] == []


def arcs(doc):
    return [(token.text, token.dep_, token.head.text) for token in doc]


def test_new_tokens_are_attached_to_their_verb():
    negated = next(doc for doc in rewritten(DOES_NOT_WRITE, "egyptian") if doc[0].text == "م")
    assert arcs(negated) == [
        ("م", "advmod", "يكتب"),
        ("ب", "aux", "يكتب"),
        ("يكتب", "ROOT", "يكتب"),
        ("ش", "advmod", "يكتب"),
    ]
    wanting = rewritten(WE_WANT, "levantine")[0]
    assert arcs(wanting) == [("بد", "ROOT", "بد"), ("نا", "nsubj", "بد"), ("نكتب", "xcomp", "بد")]


@pytest.mark.parametrize(
    ("stems", "features", "form"),
    [
        ("راح روح روح", "Aspect=Perf Person=1", "رحت"),
        ("راح روح روح", "Aspect=Imp Person=2 Gender=Fem", "تروحي"),
        ("حط حط حط", "Aspect=Perf Person=1 Number=Plur", "حطينا"),
        ("حكى حكي احكي", "Aspect=Perf Gender=Fem", "حكت"),
        ("حكى حكي احكي", "Mood=Imp Person=2 Number=Dual", "احكوا"),
        ("كان كون كون", "Aspect=Perf Person=1 Number=Plur", "كنا"),
    ],
)
def test_a_verb_is_conjugated(stems, features, form):
    verb = Node(features=dict(feature.split("=") for feature in features.split()))
    assert conjugated(Stems(*stems.split()), verb) == form


@pytest.mark.parametrize("dialect", DIALECTS)
def test_real_sentences_stay_trees_and_come_out_the_same_each_time(dialect, tmp_path):
    docs = [doc_of(sentence, VOCAB) for sentence in list(everyday.sentences(held_out=True))[::4]]
    trees = list(transduce(docs, dialect))
    assert [doc.text for doc in transduce(docs, dialect)] == [doc.text for doc in trees]
    for doc in trees:
        (root,) = [token for token in doc if token.dep_ == "ROOT"]
        assert len(list(root.subtree)) == len(doc)
    write_treebank(tmp_path / "trees.conllu", trees)
    assert list(map(arcs, read_treebank(tmp_path / "trees.conllu"))) == list(map(arcs, trees))


def test_a_segmenter_learns_the_dialects_clitics_from_rewritten_trees():
    docs = [doc for tokens in (WROTE, WRITES, DOES_NOT_WRITE, WILL_GO) for doc in rewritten(tokens, "egyptian")]
    network = trained_network([(sentence_of(doc), "egyptian") for doc in docs], Training(width=16))
    tokenizer = TaggingTokenizer(spacy.blank("ar").vocab, Segmenter(network.state()), "egyptian")
    tagged = [f"{token.text}/{token.pos_}" for token in tokenizer("مبيلعبش")]
    assert tagged == ["م/PART", "ب/PART", "يلعب/VERB", "ش/PART"]


def test_a_written_word_is_scored_by_its_token_nearest_the_root():
    doc = standard("نَامَ VERB نام P3ms 0 root; بِ+ ADP ب _ 3 case; بَيْتِ+ NOUN بيت ms 1 obl:arg; هِ PRON هو 3ms 3 nmod")
    assert attachments(doc, doc.text.split()) == [("VERB", None, "ROOT"), ("NOUN", 0, "obl")]
