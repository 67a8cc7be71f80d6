"""The tagger as a TrainablePipe: fine-tuned, trained by spaCy, with another model, and beside given tags."""

import pickle

import pytest
import spacy
from conftest import PAIRS, ROOT, blank, python, tagged_doc, tagged_examples
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import alsel_spacy

SENTENCES = ["شرب/V الولد/N الحليب/N", "فتح/V الرجل/N الباب/N", "الولد/N في/P البيت/N", "نام/V الرجل/N في/P البيت/N"]
SHARED_TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 16,
    "depth": 1,
    "embed_size": 200,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 16, "upstream": "*"}


def tags(doc):
    return [token.tag_ for token in doc]


@pytest.mark.parametrize(
    "gold", [{"pos": ["", "PROPN", ""]}, {"tags": ["VV", "NN", "NN"], "pos": ["VERB", "PROPN", "NOUN"]}]
)
def test_a_few_corrections_fine_tune_the_shipped_tagger(analyser, gold, tmp_path):
    """المطر is here a man's name."""
    nlp = alsel_spacy.load(exclude=["parser"])
    assert isinstance(nlp.get_pipe("tagger"), TrainablePipe)
    text = "زار المطر المدينة"
    assert nlp(text)[1].pos_ != "PROPN"
    optimizer = nlp.resume_training()
    examples = [Example.from_dict(nlp.make_doc(text), gold)]
    losses = [nlp.update(examples, sgd=optimizer)["tagger"] for _ in range(20)]
    assert losses[-1] < losses[0] / 10
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy(text)[1].pos_ == "PROPN"
        assert tags(copy(PAIRS[0][0])) == tags(analyser(PAIRS[0][0]))


def test_a_tag_that_it_does_not_have_is_refused():
    nlp = alsel_spacy.load(exclude=["parser"])
    with pytest.raises(alsel_spacy.InputError, match="no tag 'NOUN_PROP'"):
        nlp.update([Example.from_dict(nlp.make_doc("باب"), {"tags": ["NOUN_PROP"]})])


def test_a_component_with_no_gradient_says_so():
    nlp = alsel_spacy.load(exclude=["parser"])
    with pytest.warns(UserWarning, match="'lemmatizer' cannot learn from update"):
        nlp.update([Example.from_dict(nlp.make_doc("أبواب"), {"lemmas": ["باب"]})])


@pytest.mark.parametrize(
    ("architecture", "tok2vec"),
    [("alsel.Tagger.v1", SHARED_TOK2VEC), ("alsel.Tagger.v1", LISTENER), ("spacy.Tagger.v2", SHARED_TOK2VEC)],
)
def test_its_model_can_be_swapped_or_listen(architecture, tok2vec, tmp_path):
    spacy.util.fix_random_seed(0)
    nlp = blank()
    if tok2vec is LISTENER:
        nlp.add_pipe("tok2vec", config={"model": SHARED_TOK2VEC})
    nlp.add_pipe("alsel_tagger", config={"model": {"@architectures": architecture, "tok2vec": tok2vec}})
    examples = tagged_examples(nlp, SENTENCES)
    optimizer = nlp.initialize(examples)
    optimizer.learn_rate = 0.01
    for _ in range(40):
        nlp.update(examples(), sgd=optimizer)
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path)):
        assert tags(copy("فتح الولد الباب في البيت")) == ["V", "N", "N", "P", "N"]


def test_spacy_train_trains_it_from_the_example_config(tmp_path):
    nlp = blank()
    DocBin(docs=[tagged_doc(nlp, text) for text in SENTENCES * 3]).to_disk(tmp_path / "train.spacy")
    paths = ["--paths.train", tmp_path / "train.spacy", "--paths.dev", tmp_path / "train.spacy"]
    steps = ["--training.max_steps", 40, "--training.eval_frequency", 20]
    result = python("-m", "spacy", "train", ROOT / "configs/tagger.cfg", "-o", tmp_path, *paths, *steps)
    assert result.returncode == 0, result.stdout + result.stderr
    trained = spacy.load(tmp_path / "model-last")
    assert tags(trained("فتح الولد الباب في البيت")) == ["V", "N", "N", "P", "N"]
    assert trained.meta["performance"]["tag_acc"] == 1


def test_a_given_part_of_speech_stays_and_the_rest_follows_it(analyser):
    doc = analyser.make_doc("ذهب الولد")
    doc[0].pos_ = "NOUN"
    analyser(doc)
    assert (doc[0].pos_, doc[0].tag_, doc[0].morph.get("Aspect")) == ("NOUN", "NN", [])


def test_a_correction_survives_another_run_unless_it_is_told_to_overwrite(analyser):
    doc = analyser("ذهب الولد إلى المدرسة")
    doc[0].tag_ = "NN"
    assert analyser(doc)[0].pos_ in ("NOUN", "PROPN", "ADJ")
    overwriting = alsel_spacy.load(exclude=["parser"], config={"components.tagger.overwrite": True})
    assert overwriting.get_pipe("tagger")(doc)[0].tag_ == "VV"


def test_an_unknown_part_of_speech_is_refused():
    nlp = alsel_spacy.load(exclude=["parser"])
    example = Example.from_dict(nlp.make_doc("زار المطر المدينة"), {"pos": ["VERB", "NOUN", "CONJ"]})
    with pytest.raises(alsel_spacy.InputError, match="no part of speech"):
        nlp.update([example], sgd=nlp.resume_training())


def test_gold_that_is_split_differently_points_to_add_words():
    nlp = alsel_spacy.load(exclude=["parser"])
    gold = {"words": ["زار", "وكتابهم"], "pos": ["VERB", "PROPN"]}
    with pytest.warns(UserWarning, match="'وكتابهم'.*add_words"):
        nlp.update([Example.from_dict(nlp.make_doc("زار وكتابهم"), gold)], sgd=nlp.resume_training())


@pytest.mark.filterwarnings("ignore:.*cannot learn from update")
@pytest.mark.filterwarnings("error:.*add_words")
def test_the_taggers_own_output_is_accepted_as_gold():
    nlp = alsel_spacy.load(exclude=["parser"])
    text = "وكتابهم  يا أخي: 5% + $3 😀 hello http://a.example آه!"
    losses = nlp.update([Example(nlp.make_doc(text), nlp(text))], sgd=nlp.resume_training())
    assert "tagger" in losses


def test_a_docbin_is_scored_from_its_raw_text(analyser, tmp_path):
    words = ["شرب", "الولد", "الحليب", "البارد"]
    gold = Doc(analyser.vocab, words, tags=["VV", "NN", "VV", "NN"])
    DocBin(docs=[gold]).to_disk(tmp_path / "gold.spacy")
    assert alsel_spacy.evaluate(analyser, tmp_path / "gold.spacy")["tag_acc"] == 0.75
