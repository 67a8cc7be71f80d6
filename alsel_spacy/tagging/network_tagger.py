"""The `alsel_tagger` component: one decision for each written word, however it was split into tokens."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token

from ..component import Corpus, GetExamples, Scorer, set_columns, training_examples
from ..memo import Memo
from ..morphology.clitic_tokenizer import SPLIT
from ..morphology.features import features_for
from ..morphology.split_repairs import is_false_question
from ..morphology.written_words import spellings, written_words
from ..network.model import Network
from ..network.training import Sentence, Training, train
from ..state import State
from ..text.english import is_acronym
from ..text.spelling import fold
from .tagger import TAGGER_SCORER, Tagger
from .tagsets import BLANK, UNKNOWN

# (tag, part of speech, features); the features of a stem are None, as the network predicts them apart.
Annotation = tuple[str, int, str | None]

_LAM_ALEF = re.compile("^.?[\ufef5-\ufefc]")


def _label(tokens: Sequence[Token], stem: int) -> str:
    """The tags of a word's tokens, with the stem's part of speech after its tag: `CONJ NN/ADJ PRO`."""
    return " ".join(f"{token.tag_}/{token.pos_}" if i == stem else token.tag_ for i, token in enumerate(tokens))


class NetworkTagger(Tagger):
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
        self.restore(self.retrained(self.tagged_docs(training_examples(get_examples, nlp, corpus))).state())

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
            sentences.append(Sentence(spellings(words) if self.lang == "ar" else [words], list(labels_of(doc))))
        network = train(sentences, features_for(self.lang), self.training, "Training the tagger")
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

    def _allowed_for(self, shape: tuple[int, int] | str | None) -> bytes:
        """The labels that have this many tokens, with the stem at this place; or one token of this part of speech."""
        return bytes(shape in (None, (len(tags), stem), len(tags) == 1 and pos) for tags, stem, pos in self._words)

    def _morph_of(self, choice: tuple[int, ...]) -> str:
        heads, pos = self.trained(self.network).heads, self._words[choice[0]][2]
        chosen = ((name, heads[name][n]) for name, n in zip(heads, choice, strict=True) if name in self._features[pos])
        return "|".join(f"{name}={value}" for name, value in chosen if value)

    def _annotations_of(self, choice: tuple[tuple[str, ...], int, int]) -> list[Annotation]:
        pieces, at, label = choice
        tags, stem, pos = self._words[label]
        fixed = self.tagset.fixed_tag(pieces[0]) if self.tagset and len(pieces) == 1 else None
        if self.tagset and fixed and tags != [fixed]:
            return [(fixed, POS_IDS[self.tagset.pos(fixed)], "")]
        number = POS_IDS[pos or (self.tagset.pos(tags[stem]) if self.tagset else "")]
        if len(pieces) == 1:
            return [("+".join(tag for tag in tags if tag != "FUT" or len(tags) == 1), number, None)]
        known = tags if (len(tags), stem) == (len(pieces), at) else [UNKNOWN] * len(pieces)
        return [
            (tags[stem], number, None) if i == at else self._clitic(tag, piece, pos)
            for i, (tag, piece) in enumerate(zip(known, pieces, strict=True))
        ]

    def _clitic(self, tag: str, text: str, host: str) -> Annotation:
        found = (self._clitics[key] for key in self._clitic_keys(tag, text, host) if key in self._clitics)
        pos, morph = next(found, ("X", ""))
        return tag, POS_IDS[pos], morph

    def __call__(self, doc: Doc) -> Doc:
        words = written_words(doc)
        # A word that the tokeniser left whole has no clitics, unless a ligature kept it from cutting.
        split = doc.user_data.get(SPLIT)
        shapes: list[tuple[int, int] | str | None] = [
            (len(pieces), stem) if len(pieces) > 1 or (split and not _LAM_ALEF.search(text)) else None
            for _, text, pieces, stem in words
        ]
        for n, word in enumerate(words):
            if (
                word[2] == ("ألم",)
                and split
                and is_false_question(word.text, "".join(w.text for w in words[n + 1 : n + 2]))
            ):
                shapes[n] = "NOUN"  # the network knows this word only as the Qur'an's "did not?"
            elif self.lang == "en" and is_acronym(
                word.text, (w.text for w in words[max(n - 1, 0) : n + 2] if w is not word)
            ):
                shapes[n] = "PROPN"
        best = self.trained(self.network).best([word[1] for word in words], map(self._allowed.__getitem__, shapes))
        rows: list[Annotation] = [(BLANK, POS_IDS["SPACE"], "")] * len(doc)
        morphs = [""] * len(doc)
        for (start, _, pieces, stem), labels in zip(words, best, strict=True):
            rows[start : start + len(pieces)] = self._annotations[pieces, stem, labels[0]]
            morphs[start + stem] = self._morphs[tuple(labels)]
        morphs = [predicted if row[2] is None else row[2] for row, predicted in zip(rows, morphs, strict=True)]
        return set_columns(
            doc,
            TAG=[doc.vocab.strings.add(row[0]) for row in rows],
            POS=[row[1] for row in rows],
            MORPH=list(map(doc.vocab.morphology.add, morphs)),
        )

    def state(self) -> State:
        if not self.network:
            return {}
        return {"network": self.network.state(), "clitics": self._clitics, "features": self._features}

    def restore(self, state: State) -> None:
        self.network = Network.from_state(features_for(self.lang), state["network"]) if state else None
        self._clitics = state.get("clitics", {})
        self._features = state.get("features", {})
        self._words: list[tuple[list[str], int, str]] = []
        for label in self.network.heads[""] if self.network else ():
            tags = label.split(" ")
            stem = next(i for i, tag in enumerate(tags) if tag.rpartition("/")[2] in POS_IDS and "/" in tag)
            tags[stem], _, pos = tags[stem].rpartition("/")
            self._words.append((tags, stem, pos))
        self.adopt(self.labels)
        self._allowed = Memo(self._allowed_for)
        self._morphs = Memo(self._morph_of)
        self._annotations = Memo(self._annotations_of)


@Language.factory(
    "alsel_tagger",
    assigns=["token.tag", "token.pos", "token.morph"],
    default_config={"scorer": TAGGER_SCORER},
    default_score_weights={"tag_acc": 1.0},
)
def make_tagger(nlp: Language, name: str, scorer: Scorer | None) -> NetworkTagger:
    return NetworkTagger(nlp, name, scorer=scorer)
