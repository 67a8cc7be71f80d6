"""The registered architectures for the taggers' `model` setting."""

from numpy import ndarray
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Linear, Model, chain, with_array, zero_init

from ..dialect.features import DialectDescriber
from ..ml.word_network import Heads, WordNetwork
from ..morphology.features import LanguageDescriber
from ..tagging import word_encoder
from ..tagging.word_encoder import WordEncoder


@registry.architectures("alsel.WordEncoder.v1")
def make_word_encoder(width: int = 64, depth: int = 2, dialect: bool = False) -> Model:
    return WordEncoder(width, depth, DialectDescriber() if dialect else LanguageDescriber())


@registry.architectures("alsel.Tagger.v1")
def make_tagger_model(tok2vec: Model) -> Model[list[Doc], list[ndarray]]:
    """A score for each token and label. The tagger reads those of each word's stem."""
    output = Linear(nI=tok2vec.maybe_get_dim("nO"), init_W=zero_init)
    model: Model = chain(tok2vec, with_array(output))
    model.set_ref("tok2vec", tok2vec)
    model.set_ref("linear", output)
    return model


def word_encoder_of(model: Model) -> Model | None:
    """The encoder of the default architecture, whose weights are a `WordNetwork`'s."""
    if model.has_ref("linear") and model.get_ref("tok2vec").name == word_encoder.NAME:
        return model.get_ref("tok2vec")
    return None


def network_of(model: Model, heads: Heads) -> WordNetwork:
    embed, encoder = model.get_ref("tok2vec").layers
    return WordNetwork(embed, encoder, model.get_ref("linear"), heads)


def use_network(model: Model, network: WordNetwork) -> None:
    word_encoder.use_network(model.get_ref("tok2vec"), network)
    output = model.get_ref("linear")
    output.ops = network.output.ops
    for name in ("nI", "nO"):
        output.set_dim(name, network.output.get_dim(name), force=True)
    for name in ("W", "b"):
        output.set_param(name, network.output.get_param(name))
        output.set_grad(name, output.get_param(name) * 0)
