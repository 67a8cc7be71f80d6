"""Our components in other people's programs: pickled, in memory zones, run twice, and with parts missing."""

import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from conftest import PAIRS, ROOT, alsel, best, python, write
from spacy.tokens import DocBin

import alsel_spacy

SCHOOL = "ذهب الولد من البيت إلى المدرسة في الصباح"
EGYPTIAN = "الولد ده مابيكتبش حاجة في المدرسة"

DESCRIBE = """
def describe(nlp, text):
    from spacy.tokens import Token
    doc = nlp(text)
    stored = sorted((repr(key), repr(value)) for key, value in doc.user_data.items() if value)
    names = {key[1] for key in doc.user_data if isinstance(key, tuple)}
    return [doc.to_json()["tokens"], stored, doc.cats, all(map(Token.has_extension, names))]
"""


def test_every_component_gives_the_same_in_a_fresh_process(english, tmp_path):
    """Each pipeline is run before it is pickled, so that whatever it has cached goes with it."""
    drafter = alsel_spacy.learn(PAIRS, decoder=True)
    drafter.enable_pipe("translator")
    pipelines = [drafter, english, alsel_spacy.load_dialect("egyptian", parser=True)]
    voting = spacy.load("alsel_spacy", config={"nlp.tokenizer.split_clitics": False})
    voting.add_pipe("alsel_rule_tagger", name="rules", before="lemmatizer")
    voting.add_pipe("alsel_vote", config={"taggers": ["tagger", "rules"]}, before="lemmatizer")
    pipelines.append(voting)
    for path in sorted((ROOT / "tests/fixtures/format1").glob("*.zip")):
        shutil.unpack_archive(path, tmp_path / path.stem)
        pipelines += [spacy.load(config.parent) for config in (tmp_path / path.stem).rglob("config.cfg")]
    factories = {nlp.get_pipe_meta(name).factory for nlp in pipelines for name in nlp.component_names}
    assert factories >= {name for name in drafter.factory_names if name.startswith("alsel_")}
    scope = {}
    exec(DESCRIBE, scope)
    text = f"{SCHOOL}. {EGYPTIAN}. The king drank the milk."
    expected = [scope["describe"](nlp, text) for nlp in pipelines]
    (tmp_path / "all.pickle").write_bytes(pickle.dumps(pipelines))
    code = f"""{DESCRIBE}
import json, pickle, sys
print(json.dumps([describe(nlp, sys.argv[2]) for nlp in pickle.load(open(sys.argv[1], "rb"))]))"""
    result = python("-c", code, tmp_path / "all.pickle", text, env=os.environ | {"PYTHONHASHSEED": "7"})
    found = json.loads(result.stdout)
    assert found == json.loads(json.dumps(expected))
    assert found[0][0][4]["tag"] == "PREP"


def test_a_learned_dialect_pipeline_works_as_it_is_returned():
    nlp = alsel_spacy.learn([*PAIRS, (EGYPTIAN, "This boy writes nothing at school")], source_pipeline="egyptian")
    doc = nlp(EGYPTIAN)
    assert doc[-1]._.translation == "school"
    assert "Polarity=Neg" in [str(token.morph) for token in doc]


def test_nothing_that_was_met_in_a_zone_is_missed_after_it():
    nlp = alsel_spacy.load_dialect("egyptian")
    with nlp.memory_zone():
        inside = [(token.lemma_, token.morph.to_dict(), token.dep_) for token in nlp(f"{SCHOOL} ولم يكتب")]
    assert [(token.lemma_, token.morph.to_dict(), token.dep_) for token in nlp(f"{SCHOOL} ولم يكتب")] == inside
    assert nlp(EGYPTIAN)[-1].lemma_ == "مدرسة"


@pytest.mark.parametrize("function", ["align", "check", "phrases"])
def test_the_callers_zone_stays_open(folder, function):
    nlp = spacy.load(folder)
    with nlp.memory_zone():
        doc = nlp("الزرافات والطواويس")
        list(getattr(alsel_spacy, function)(nlp, PAIRS[:2]))
        assert nlp.vocab.in_memory_zone
        assert doc.text == "الزرافات والطواويس"


def test_running_a_doc_again_forgets_the_old_values(folder, tmp_path):
    nlp = spacy.load(folder)
    alsel_spacy.use_glossary(nlp, write(tmp_path / "a.csv", "باب المدينة,city gate\n"))
    doc = nlp("الخبز عند باب المدينة")
    term = doc.spans["terms"][0]
    alsel_spacy.use_glossary(nlp, write(tmp_path / "b.csv", "خبز,bread,forbid\nباب المدينة,city door,forbid\n"))
    nlp(doc)
    assert doc[0]._.translation != "bread"
    assert doc[0]._.origin == nlp(doc.text)[0]._.origin
    assert term._.translation != "city gate"


def test_the_chunker_and_lemmatizer_follow_a_corrected_tag():
    analyser = spacy.load("alsel_spacy", exclude=["parser"])
    analyser.enable_pipe("chunker")
    doc = analyser("كتب الولد")
    assert doc[1]._.chunk_rule == "verb_noun"
    doc[0].tag_, doc[0].pos_ = "NN", "NOUN"
    doc[0].set_morph("Number=Plur")
    analyser.get_pipe("chunker")(analyser.get_pipe("lemmatizer")(doc))
    assert doc[0].lemma_ == "كتاب"
    assert doc[1]._.chunk_rule is None
    assert doc[1].dep_ not in ("nsubj", "obj")


def test_being_installed_leaves_other_programs_extensions_alone():
    code = """import spacy, warnings
from spacy.tokens import Token
Token.set_extension("stem", getter=lambda token: "mine")
doc = spacy.blank("en")("cats")
print(doc[0]._.stem, Token.has_extension("root"))
Token.set_extension("root", default="")
with warnings.catch_warnings(record=True) as caught:
    token = spacy.load("alsel_spacy")("كتاب")[0]
print(token._.stem, token._.root, [str(w.message).split()[0] for w in caught if "alsel_spacy" in str(w.message)])"""
    assert python("-c", code).stdout.splitlines() == ["mine False", "mine كتب ['token._.root', 'token._.stem']"]


@pytest.mark.parametrize(
    ("missing", "message"),
    [
        (["tagger"], "'lemmatizer' needs token.pos"),
        (["tagger", "lemmatizer"], "'chunker' needs token.tag"),
        (["tagger", "lemmatizer", "chunker"], "'proposer' needs token.pos"),
        (["lemmatizer"], "'proposer' needs token.lemma"),
    ],
)
def test_a_stage_says_what_it_lacks(learned, missing, message):
    with pytest.raises(alsel_spacy.InputError, match=message):
        learned(SCHOOL, disable=missing)


def test_the_sentencizer_keeps_the_boundaries_that_it_is_given(analyser):
    doc = analyser.make_doc("ذهب الولد جاء الملك. ثم نام. انتهى")
    doc[2].is_sent_start = True
    doc[5].is_sent_start = False
    analyser.get_pipe("sentencizer")(doc)
    assert [sentence.text for sentence in doc.sents] == ["ذهب الولد", "جاء الملك. ثم نام.", "انتهى"]


def test_terms_stay_on_their_words_when_tokens_are_merged(folder, tmp_path):
    nlp = spacy.load(folder)
    alsel_spacy.use_glossary(nlp, write(tmp_path / "g.csv", "باب المدينة,city gate\nبيت الملك,palace\n"))
    doc = nlp("ذهب الولد من بيت الملك إلى باب المدينة")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.merge(doc[2:4])
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    for found in (doc, copy):
        assert [(span.text, span._.translation) for span in found.spans["terms"]] == [("باب المدينة", "city gate")]


def test_glossaries_stack_and_the_later_wins(folder, tmp_path):
    stored = write(tmp_path / "stored.csv", "ملك,sultan\nخبز,loaf\nماء,water,forbid\n")
    first = write(tmp_path / "a.csv", "لبن,yoghurt\nملك,emperor\n")
    second = write(tmp_path / "b.csv", "ملك,monarch\nماء,water\n")
    nlp = spacy.load(folder)
    alsel_spacy.use_glossary(nlp, stored)
    alsel_spacy.save(nlp, tmp_path / "out")
    text = "شرب الملك الماء واللبن مع الخبز"
    result = alsel("select", tmp_path / "out", "--glossary", first, "--glossary", second, input=text)
    rows = [line.split("\t") for line in result.stdout.splitlines() if "glossary" in line]
    assert [row[2] for row in rows] == ["monarch", "water", "yoghurt", "loaf"]
    alsel_spacy.use_glossary(nlp, first, second)
    assert best(nlp, text)[1:] == ["monarch", "water", "yoghurt", "bread"]
    assert not list(alsel_spacy.check(nlp, [("شرب الملك الماء", "The monarch drank water")]))


def test_a_decision_on_a_hyphenated_term_touches_only_that_term(tmp_path):
    nlp = alsel_spacy.learn(PAIRS, general=False)
    alsel_spacy.use_glossary(nlp, write(tmp_path / "g.csv", "ميرس-كوف,MERS-CoV\nسارس-كوف,SARS-CoV\n"))
    doc = nlp("انتشر ميرس-كوف ثم سارس-كوف-2 بعد سارس-كوف - كما قيل")
    found = [(span.text, span._.translation) for span in doc.spans["terms"]]
    assert found == [("ميرس-كوف", "MERS-CoV"), ("سارس-كوف", "SARS-CoV")]
    assert doc.spans["terms"][1].start_char == doc.text.rindex("سارس")
    assert not any("CoV" in (token._.translation or "") for token in doc)


def test_output_has_unix_line_ends_on_windows_too():
    code = """import sys
sys.stdout.reconfigure(newline="\\r\\n")
from alsel_spacy.cli import main
main()"""
    command = [sys.executable, "-c", code, "tag", "--format", "conllu"]
    output = subprocess.run(command, input="كتاب".encode(), capture_output=True, check=True).stdout
    assert output.endswith(b"\n\n")
    assert b"\r" not in output
