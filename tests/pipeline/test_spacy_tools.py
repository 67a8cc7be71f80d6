"""The shipped analyser and a learned pipeline with spaCy's tools and with CoNLL-U's."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import conllu
import pytest
import spacy
from conftest import alsel, python
from spacy import displacy
from spacy.cli import package
from spacy.matcher import DependencyMatcher, Matcher, PhraseMatcher
from spacy.tokens import DocBin, Token
from spacy.training import Example

import alsel_spacy

TEXT = "زار الوزير المدارس الجديدة وتحدث لطلابها."


@pytest.fixture(scope="module", params=["analyser", "learned"])
def loaded(request, folder):
    return spacy.load("alsel_spacy" if request.param == "analyser" else folder)


@pytest.fixture
def nlp(loaded):
    """Each of our pipelines. The components that a test adds are removed after it."""
    own = list(loaded.component_names)
    yield loaded
    for name in set(loaded.component_names) - set(own):
        loaded.remove_pipe(name)


def texts(spans):
    return [span.text for span in spans]


def columns(tokens):
    names = [name for name in ("root", "translation", "origin") if Token.has_extension(name)]
    return [(t.text, t.norm_, t.tag_, t.lemma_, str(t.morph), [t._.get(name) for name in names]) for t in tokens]


def test_matcher(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("root", [[{"_": {"root": "درس"}, "MORPH": {"IS_SUPERSET": ["Number=Plur"]}}, {"POS": "ADJ"}]])
    assert texts(matcher(nlp(TEXT), as_spans=True)) == ["المدارس الجديدة"]


def test_matcher_on_translations(learned):
    matcher = Matcher(learned.vocab)
    matcher.add("school", [[{"_": {"translation": "school"}}]])
    assert texts(matcher(learned("دخل الولد المدرسة"), as_spans=True)) == ["المدرسة"]


@pytest.mark.parametrize(("attribute", "pattern"), [("LEMMA", "مدرسة جديدة"), ("NORM", "المَدَارِس الجديـــدة")])
def test_phrase_matcher(nlp, attribute, pattern):
    matcher = PhraseMatcher(nlp.vocab, attr=attribute)
    matcher.add("schools", [nlp(pattern)])
    assert texts(matcher(nlp(TEXT), as_spans=True)) == ["المدارس الجديدة"]


def test_dependency_matcher(nlp):
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"LEMMA": "زار"}}
    its_object = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "object", "RIGHT_ATTRS": {"DEP": "obj"}}
    matcher = DependencyMatcher(nlp.vocab)
    matcher.add("visit", [[verb, its_object]])
    doc = nlp(TEXT)
    ((_, tokens),) = matcher(doc)
    assert [doc[n].text for n in tokens] == ["زار", "المدارس"]


def test_entity_ruler_finds_a_name_behind_a_clitic(nlp):
    ruler = nlp.add_pipe("entity_ruler", config={"phrase_matcher_attr": "NORM"})
    ruler.add_patterns([{"label": "ORG", "pattern": "الأمم المتحدة"}])
    assert texts(nlp("كتب تقريرا للأمم المتحدة").ents) == ["لأمم المتحدة"]


def test_span_ruler(nlp):
    ruler = nlp.add_pipe("span_ruler", after="lemmatizer", config={"phrase_matcher_attr": "LEMMA"})
    ruler.add_patterns([{"label": "PLACE", "pattern": "مدرسة"}, {"label": "PEOPLE", "pattern": [{"LEMMA": "طالب"}]}])
    doc = nlp(TEXT)
    assert texts(doc.spans["ruler"]) == ["المدارس", "طلاب"]


def test_the_lemmatizer_follows_an_attribute_ruler(nlp):
    assert nlp("كتب الولد")[0].lemma_ == "كتب"
    ruler = nlp.add_pipe("attribute_ruler", before="lemmatizer")
    ruler.add([[{"ORTH": "كتب"}]], {"TAG": "NN", "POS": "NOUN", "MORPH": "Number=Plur"})
    token = nlp("كتب الولد")[0]
    assert token.lemma_ == "كتاب"
    if "proposer" in nlp.pipe_names:
        assert token._.translation == "book"


def test_a_textcat_trains_beside_our_stages(nlp):
    before = columns(nlp(TEXT))
    labelled = {"شرب الولد الماء": {"food": 1, "study": 0}, "قرأ الولد الكتاب": {"food": 0, "study": 1}}
    examples = [Example.from_dict(nlp.make_doc(text), {"cats": cats}) for text, cats in labelled.items()]
    model = {"@architectures": "spacy.TextCatBOW.v3", "exclusive_classes": True, "length": 1024}
    textcat = nlp.add_pipe("textcat", config={"model": model | {"ngram_size": 1, "no_output_layer": False}})
    textcat.initialize(lambda: examples, nlp=nlp)
    optimizer = nlp.create_optimizer()
    for _ in range(5):
        nlp.update(examples, sgd=optimizer)
    assert nlp("شرب الملك الماء").cats["food"] > 0.5 > nlp("قرأ الملك الكتاب").cats["food"]
    assert columns(nlp(TEXT)) == before


def test_the_proposer_says_that_update_cannot_teach_it(learned):
    example = Example.from_dict(learned.make_doc("شرب الولد"), {})
    example.reference._.translation = "The boy drank"
    with pytest.warns(UserWarning, match="'proposer' cannot learn from update"):
        learned.get_pipe("proposer").update([example])


def test_merge_noun_chunks(nlp):
    nlp.add_pipe("merge_noun_chunks")
    doc = nlp("نام في البيت الكبير")
    assert texts(doc) == ["نام", "في", "البيت الكبير"]
    assert doc[2].lemma_ == "بيت كبير"


def test_merge_entities(nlp):
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "الأمم المتحدة"}])
    nlp.add_pipe("merge_entities")
    assert [(token.text, token.ent_type_) for token in nlp("زار الأمم المتحدة")] == [
        ("زار", ""),
        ("الأمم المتحدة", "ORG"),
    ]


def test_retokenizing_leaves_the_other_tokens_alone(nlp):
    doc = nlp("قرأ عبدالله في البيت الكبير الكتاب")
    last = columns(doc[-1:])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[-3:-1])
        retokenizer.split(doc[1], ["عبد", "الله"], heads=[doc[0], (doc[1], 0)])
    assert texts(doc) == ["قرأ", "عبد", "الله", "في", "البيت الكبير", "الكتاب"]
    assert columns(doc[-1:]) == last
    assert doc[-1]._.root == "كتب"


def test_a_sentence_as_a_doc(nlp):
    _, sentence = nlp("شرب الملك الماء. دخل الولد البيت الكبير.").sents
    doc = sentence.as_doc(copy_user_data=True)
    assert columns(doc) == columns(sentence)
    assert doc[1]._.root == "ولد"
    assert texts(doc.noun_chunks) == texts(sentence.noun_chunks) != []


def test_docbin_and_pickle(nlp):
    doc = nlp(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (copy,) = DocBin(store_user_data=True).from_bytes(data).get_docs(spacy.blank("ar").vocab)
    assert columns(copy) == columns(pickle.loads(pickle.dumps(nlp))(TEXT)) == columns(doc)
    assert [token.head.i for token in copy] == [token.head.i for token in doc]


@pytest.mark.parametrize("style", ["dep", "ent", "span"])
def test_displacy(nlp, style):
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "sc", "annotate_ents": True})
    ruler.add_patterns([{"label": "PLACE", "pattern": "المدارس"}])
    page = displacy.render(nlp(TEXT), style=style)
    assert "direction: rtl" in page
    assert "المدارس" in page
    assert ("nsubj" if style == "dep" else "PLACE") in page


def test_spacy_package(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    package(tmp_path / "saved", tmp_path, name="mine", version="1.0.0", create_sdist=False)
    root = tmp_path / "ar_mine-1.0.0"
    meta = spacy.util.load_meta(root / "meta.json")
    assert any(requirement.replace("-", "_").startswith("alsel_spacy") for requirement in meta["requirements"])
    shutil.copy(root / "meta.json", root / "ar_mine")  # as its setup.py does
    packaged = spacy.util.load_model_from_init_py(root / "ar_mine" / "__init__.py")
    assert columns(packaged(TEXT)) == columns(nlp(TEXT))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(method, tmp_path):
    (tmp_path / "main.py").write_text(
        f"""import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("{method}")
    docs = spacy.load("alsel_spacy").pipe(["في المدارس", "هم يقولون"], n_process=2, batch_size=1)
    print(*(doc[1].lemma_ + " " + doc[1]._.root for doc in docs))
""",
        "utf-8",
    )
    assert python(tmp_path / "main.py").stdout == "مدرسة درس قال قول\n"


def test_analysis_inside_a_memory_zone(analyser):
    for _ in range(2):
        with analyser.memory_zone():
            assert [token.lemma_ for token in analyser("وبالزرافات")] == ["و", "ب", "زرافة"]


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("conllu") / "out.conllu"
    text = f"{TEXT} عاد للبيت\u200f،ثم قال: «عَلَّمَهُ  ٣٫٥\tمرات» ۚ 😀\n\n\u200f\nسا\u0654لهم عليّ _ #"
    path.write_text(alsel("tag", "--format", "conllu", input=text).stdout, "utf-8")
    return path


def test_conllu_has_multiword_tokens(treebank):
    second = conllu.parse(treebank.read_text("utf-8"))[1]
    assert [(row["id"], row["form"]) for row in second[1:4]] == [((2, "-", 3), "للبيت"), (2, "ل"), (3, "البيت")]


def test_conllu_is_valid_at_level_2(treebank):
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "ar", "--level", "2", treebank]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stderr


def test_evaluate_reads_multiword_tokens_as_written(analyser, tmp_path):
    rows = ["1-2 للبيت _ _ _", "1 ل ل ADP PREP", "2 البيت بيت NOUN NN", "3 باب نافذة NOUN VV"]
    (tmp_path / "gold.conllu").write_text("".join("\t".join([*r.split(), *"_____"]) + "\n" for r in rows), "utf-8")
    scores = alsel_spacy.evaluate(analyser, tmp_path / "gold.conllu")
    assert (scores["pos_acc"], scores["lemma_acc"]) == (1, 1 / 2)
