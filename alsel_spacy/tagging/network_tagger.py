"""The `alsel_tagger` component: one decision for each written word, however it was split into tokens."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token

from ..batch import Batch
from ..component import BatchComponent, Corpus, GetExamples, Scorer, training_examples
from ..morphology.clitic_tokenizer import SPLIT
from ..morphology.features import features_for
from ..morphology.split_repairs import is_false_question
from ..morphology.written_words import Words, spellings, written_words
from ..network.model import Network
from ..network.training import Sentence, Training, train
from ..state import State
from ..table import Table, mixed
from ..text.english import is_acronym
from ..text.spelling import fold
from .tagger import TAGGER_SCORER, Tagger
from .tagsets import BLANK, UNKNOWN

# (tag, part of speech, features); the features of a stem are None, as the network predicts them apart.
Annotation = tuple[str, str, str | None]

# How spaCy stores an empty set of features, as against none set.
_NO_FEATURES = "_"
# In `doc.user_data`: (position, part of speech) for the stems whose part of speech is settled.
KNOWN_POS = "alsel_known_pos"

_LAM_ALEF = re.compile("^.?[\ufef5-\ufefc]")


def _label(tokens: Sequence[Token], stem: int) -> str:
    """The tags of a word's tokens, with the stem's part of speech after its tag: `CONJ NN/ADJ PRO`."""
    return " ".join(f"{token.tag_}/{token.pos_}" if i == stem else token.tag_ for i, token in enumerate(tokens))


class NetworkTagger(BatchComponent, Tagger):
    def __init__(self, nlp: Language, name: str, *, scorer: Scorer | None) -> None:
        super().__init__(nlp, name, "text", scorer)
        self.training = Training()
        self.restore({})

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({tag for tags, _, _ in self._words for tag in tags}))

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language,
        corpus: Corpus | None = None,
        training: dict[str, Any] | None = None,
    ) -> None:
        self.training = Training(**training or {})
        if docs := self.tagged_docs(training_examples(get_examples, nlp, corpus)):
            self.restore(self.retrained(docs).state())

    def setting(self, doc: Doc) -> str:
        """What the network should know of a whole Doc."""
        return ""

    def features(self, word: str, setting: str) -> bytes:
        return features_for(self.lang)(word)

    def retrained(self, docs: Sequence[Doc]) -> "NetworkTagger":
        """A tagger with these settings that has seen only `docs`."""
        names = sorted({name for doc in docs for token in doc for name in token.morph.to_dict()})
        clitics: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        features: dict[str, set[str]] = defaultdict(set)

        def labels_of(doc: Doc) -> Iterator[dict[str, str]]:
            for start, _, pieces, stem in written_words(doc):
                tokens = list(doc[start : start + len(pieces)])
                if not all(token.tag_ for token in tokens):
                    yield {}
                    continue
                for token in tokens[:stem] + tokens[stem + 1 :]:
                    for key in self._clitic_keys(token.tag_, token.text, tokens[stem].pos_):
                        clitics[key][token.pos_, str(token.morph)] += 1
                values = tokens[stem].morph.to_dict()
                features[tokens[stem].pos_].update(values)
                known = {name: values.get(name, "") for name in names} if doc.has_annotation("MORPH") else {}
                yield {"": _label(tokens, stem), **known}

        sentences = []
        for doc in docs:
            words = [word.text for word in written_words(doc)]
            ways = spellings(words) if self.lang == "ar" and self.training.respell else [words]
            setting = self.setting(doc)
            sentences.append(Sentence([[(word, setting) for word in way] for way in ways], [*labels_of(doc)]))
        network = train(sentences, lambda word: self.features(*word), self.training, "Training the tagger")
        other = copy(self)
        other.restore(
            {
                "network": network.state(),
                "clitics": {key: row.most_common(1)[0][0] for key, row in clitics.items()},
                "features": {pos: sorted(found) for pos, found in features.items()},
            }
        )
        return other

    @staticmethod
    def _clitic_keys(tag: str, text: str, host: str) -> list[str]:
        return [f"{tag} {fold(text)} {host}", f"{tag} {fold(text)}", tag]

    def _allowed_for(self, shape: tuple[int, int] | str | None) -> list[bool]:
        """The labels that have this many tokens, with the stem at this place; or one token of this part of speech."""
        return [shape in (None, (len(tags), stem), len(tags) == 1 and pos) for tags, stem, pos in self._words]

    def _morph_of(self, choice: Sequence[int]) -> str:
        heads, pos = self.trained(self.network).heads, self._words[choice[0]][2]
        chosen = ((name, heads[name][n]) for name, n in zip(heads, choice, strict=True) if name in self._features[pos])
        return "|".join(f"{name}={value}" for name, value in chosen if value)

    def _annotations_of(self, pieces: Sequence[str], at: int, label: int) -> list[Annotation]:
        tags, stem, pos = self._words[label]
        fixed = self.tagset.fixed_tag(pieces[0]) if self.tagset and len(pieces) == 1 else None
        if self.tagset and fixed and tags != [fixed]:
            return [(fixed, self.tagset.pos(fixed), "")]
        own = pos or (self.tagset.pos(tags[stem]) if self.tagset else "")
        if len(pieces) == 1:
            return [("+".join(tag for tag in tags if tag != "FUT" or len(tags) == 1), own, None)]
        known = tags if (len(tags), stem) == (len(pieces), at) else [UNKNOWN] * len(pieces)
        return [
            (tags[stem], own, None) if i == at else self._clitic(tag, piece, pos)
            for i, (tag, piece) in enumerate(zip(known, pieces, strict=True))
        ]

    def _clitic(self, tag: str, text: str, host: str) -> Annotation:
        found = (self._clitics[key] for key in self._clitic_keys(tag, text, host) if key in self._clitics)
        pos, morph = next(found, ("X", ""))
        return tag, pos, morph

    def _traits(self, text: str) -> tuple[bool, bool, bool]:
        """Whether a word has a tag of its own, a ligature that may hide a cut, or a reading that context decides."""
        fixed = self.tagset is not None and self.tagset.fixed_tag(text) is not None
        return fixed, _LAM_ALEF.search(text) is not None, text == "ألم" or is_acronym(text, ())

    def _known_pos(self, words: Words, n: int, doc: int, split: bool) -> str | None:
        first, last = words.starts[doc : doc + 2]
        before, own, after = (words.texts(slice(max(i, first), min(i + 1, last))) for i in (n - 1, n, n + 1))
        if own == ["ألم"] and split and is_false_question("ألم", "".join(after)):
            return "NOUN"  # the network knows this word only as the Qur'an's "did not?"
        return "PROPN" if self.lang == "en" and is_acronym(own[0], before + after) else None

    def _allowed_labels(self, words: Words, traits: ndarray) -> ndarray:
        sizes, stems = words.ends - words.firsts, words.stems - words.firsts
        split = numpy.array([bool(doc.user_data.get(SPLIT)) for doc in words.batch.docs]).repeat(
            numpy.diff(words.starts)
        )
        # A word that the tokeniser left whole has no clitics, unless a ligature kept it from cutting.
        shaped = (sizes > 1) | (split & ~traits[:, 1])
        allowed = self._allowed(
            (sizes << 32 | stems) * shaped,
            lambda new: (self._allowed_for((sizes[n], stems[n]) if shaped[n] else None) for n in new),
        )
        for n in numpy.flatnonzero(traits[:, 2] & (sizes == 1)).tolist():
            if pos := self._known_pos(words, n, int(words.batch.doc_of(words.firsts[n])), split[n]):
                allowed[n] = self._allowed_for(pos)
        for doc, first in zip(words.batch.docs, words.batch.starts.tolist(), strict=False):
            for i, pos in doc.user_data.get(KNOWN_POS, ()):
                n = words.of_token[first + i]
                if (fitting := allowed[n] & (self._pos == pos)).any():
                    allowed[n] = fitting
        return allowed

    def annotate(self, docs: Sequence[Doc]) -> None:
        network, batch = self.trained(self.network), Batch(docs, "ORTH", "SPACY")
        words, settings = Words(batch), list(map(self.setting, docs))
        in_doc = numpy.arange(len(docs)).repeat(numpy.diff(words.starts))
        vectors = self._vectors(
            mixed(words.keys, numpy.array(list(map(hash, settings)))[in_doc]),
            lambda new: map(network.vector, map(self.features, words.texts(new), (settings[n] for n in in_doc[new]))),
        )
        traits = self._word_traits(batch["ORTH"], lambda new: map(self._traits, batch.texts("ORTH", new)))[words.stems]
        best = network.best(vectors, self._allowed_labels(words, traits), words.starts)

        # A stem's annotation follows from its word's labels and shape; a clitic's from its own text too.
        tokens = numpy.flatnonzero(words.of_token >= 0)
        owners = words.of_token[tokens]
        places = tokens - words.firsts[owners]
        shapes = mixed(best[:, 0], words.ends - words.firsts, words.stems - words.firsts)
        keys = numpy.zeros(len(batch), "uint64")
        keys[tokens] = mixed(shapes[owners], places, batch["ORTH"][tokens])
        keys[words.stems] = mixed(shapes, batch["ORTH"][words.stems] * traits[:, 0], *best.T[1:])

        def annotation(token: int) -> tuple[str, str, str]:
            n = words.of_token[token]
            if n < 0:
                return BLANK, "SPACE", _NO_FEATURES
            first, labels = words.firsts[n], best[n].tolist()
            pieces = batch.tokens[first : words.ends[n]]
            tag, pos, morph = self._annotations_of(pieces, words.stems[n] - first, labels[0])[token - first]
            return tag, pos, (self._morph_of(labels) if morph is None else morph) or _NO_FEATURES

        tags, pos, morphs = self._annotations(keys, lambda new: map(annotation, new.tolist())).T
        batch.write(TAG=tags, POS=pos, MORPH=morphs)

    def state(self) -> State:
        if not self.network:
            return {}
        return {"network": self.network.state(), "clitics": self._clitics, "features": self._features}

    def restore(self, state: State) -> None:
        self.network: Network | None = Network(**state["network"]) if state else None
        self._clitics = state.get("clitics", {})
        self._features = state.get("features", {})
        self._words: list[tuple[list[str], int, str]] = []
        for label in self.network.heads[""] if self.network else ():
            tags = label.split(" ")
            stem = next(i for i, tag in enumerate(tags) if tag.rpartition("/")[2] in POS_IDS and "/" in tag)
            tags[stem], _, pos = tags[stem].rpartition("/")
            self._words.append((tags, stem, pos))
        self._pos = numpy.array([pos for _, _, pos in self._words])
        self.adopt(self.labels)
        self._vectors = Table("float32", self.network.width if self.network else 0)
        self._word_traits, self._allowed = Table("bool", 3), Table("uint8", len(self._words))
        self._annotations = Table("object", 3)


@Language.factory(
    "alsel_tagger",
    assigns=["token.tag", "token.pos", "token.morph"],
    default_config={"scorer": TAGGER_SCORER},
    default_score_weights={"tag_acc": 1.0},
)
def make_tagger(nlp: Language, name: str, scorer: Scorer | None) -> NetworkTagger:
    return NetworkTagger(nlp, name, scorer=scorer)
