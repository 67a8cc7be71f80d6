import numpy
from hypothesis import given, settings
from hypothesis import strategies as st

from alsel_spacy.ml.window_encoder import Texts, WindowEncoder, window_relu


@settings(max_examples=40)
@given(st.lists(st.integers(1, 9), min_size=1, max_size=5), st.integers(1, 20), st.integers(0, 3))
def test_the_kernel_predicts_what_thincs_layers_give_in_training(lengths, width, depth):
    chance = numpy.random.default_rng(0)
    relus = [window_relu(width).initialize() for _ in range(depth)]
    for relu in relus:
        relu.set_param("W", chance.normal(size=(width, 3 * width)).astype("float32"))
        relu.set_param("b", chance.normal(size=width).astype("float32"))
    texts = Texts(chance.normal(size=(sum(lengths), width)).astype("float32"), numpy.array(lengths, "int32"))
    encoder = WindowEncoder(relus)
    expected, _ = encoder.begin_update(texts)
    numpy.testing.assert_allclose(encoder.predict(texts), expected, rtol=1e-3, atol=1e-3)
