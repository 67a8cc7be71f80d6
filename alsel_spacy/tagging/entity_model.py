"""The entity recogniser: a word network that gives each written word a label of the BILOU scheme."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import ArrayCache
from ..ml.feature_embed import word_vectors
from ..ml.training import Training, train
from ..ml.training_data import LabelledSentence
from ..ml.window_encoder import encode_texts, weights_of
from ..ml.word_network import WordNetwork, softmax
from ..morphology.written_words import WrittenWords, spellings
from ..util.state import State
from .entity_features import Gazetteer, entity_features
from .entity_labels import OUTSIDE, Entity, EntityScheme

_HEAD = "entity"


class GoldSentence(NamedTuple):
    """A word whose label is not known has an empty one."""

    words: Sequence[str]
    labels: Sequence[str]


class Recognised(NamedTuple):
    """`confidence` is each word's probability of being in an entity."""

    entities: list[Entity]
    confidence: ndarray


class EntityModel:
    def __init__(self, network: WordNetwork, gazetteer: Gazetteer) -> None:
        self.network = network
        self.gazetteer = gazetteer
        self.scheme = EntityScheme(network.heads[_HEAD])
        self._window_weights = weights_of(network.encoder)
        self._vectors = ArrayCache("float32", network.width)

    @classmethod
    def learn(cls, sentences: Sequence[GoldSentence], gazetteer: Gazetteer, settings: Training) -> "EntityModel":
        # The search needs the label for no entity, even if the gold is all names.
        labelled = [LabelledSentence([["."]], [{_HEAD: (OUTSIDE,)}])]
        for words, labels in sentences:
            ways = spellings(words, settings.vowelled_share) if settings.respell else [list(words)]
            labelled.append(LabelledSentence(ways, [{_HEAD: (label,)} if label else {} for label in labels]))
        describe = partial(entity_features, gazetteer=gazetteer)
        network = train(labelled, describe, settings, "Training the entity recogniser")
        # The mean of the members' scores is on one member's scale, which their sum is not.
        for name in ("W", "b"):
            network.output.set_param(name, network.output.get_param(name) / settings.members)
        return cls(network, gazetteer)

    @classmethod
    def from_state(cls, state: State) -> "EntityModel":
        return cls(WordNetwork.from_state(state["network"]), state["gazetteer"])

    def state(self) -> State:
        return {"network": self.network.state(), "gazetteer": self.gazetteer}

    def _embedded(self, words: list[str]) -> ndarray:
        return word_vectors(self.network.embed, entity_features(words, self.gazetteer))

    def recognise(self, words: WrittenWords, sentence_ends: ndarray, is_taken: ndarray, caution: float) -> Recognised:
        """`sentence_ends` has the number of the word after each sentence. No entity covers a word that is taken.

        `caution` is added to each word's log odds of being in no entity.
        """
        vectors = self._vectors(words.keys, lambda new: self._embedded(words.texts(new)))
        encode_texts(vectors, numpy.diff(sentence_ends, prepend=0), *self._window_weights)
        scores = self.network.output.predict(vectors)
        scores[:, self.scheme.outside] += caution
        ends_sentence = numpy.zeros(len(words), "bool")
        ends_sentence[sentence_ends - 1] = True
        entities = self.scheme.best_entities(scores, ends_sentence, is_taken)
        return Recognised(entities, 1 - softmax(scores)[:, self.scheme.outside])
