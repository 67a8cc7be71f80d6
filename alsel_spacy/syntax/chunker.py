"""The `alsel_chunker` component."""

from collections.abc import Iterator, Mapping
from functools import partial

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..component import Component, Scorer, set_columns
from ..errors import InputError
from ..tagging.tagsets import BLANK, readings
from .cascade import Cascade
from .grammars import NOUN_PHRASES, RULES
from .pattern import Pattern, TagSequence

_ROOT_PREFERENCE = {"VERB": 0, "NOUN": 1, "PROPN": 1, "PUNCT": 3, "SPACE": 4}


def _sentences(doc: Doc) -> list[Span]:
    return list(doc.sents) if doc.has_annotation("SENT_START") else [doc[:]]


def _words_and_tags(sentence: Span) -> tuple[list[Token], list[str]]:
    words = [token for token in sentence if token.tag_ != BLANK]
    return words, [readings(token.tag_)[0] for token in words]


def _noun_chunks(pattern: Pattern, text: Doc | Span) -> Iterator[tuple[int, int, int]]:
    label = text.vocab.strings.add("NP")
    for sentence in _sentences(text.doc):
        words, tags = _words_and_tags(sentence)
        for start, end in pattern.spans(TagSequence(tags)):
            yield words[start].i, words[end - 1].i + 1, label


class Chunker(Component):
    def __init__(
        self, nlp: Language, name: str, *, rules: Mapping[str, str], noun_phrase: str | None, scorer: Scorer | None
    ) -> None:
        super().__init__(name, scorer)
        self.cascade = Cascade(rules)
        self.noun_chunks = partial(_noun_chunks, Pattern(noun_phrase)) if noun_phrase else None
        if self.noun_chunks:
            # On the vocabulary, so that it also serves Docs that come back from bytes or another process.
            nlp.vocab.get_noun_chunks = self.noun_chunks  # type: ignore[assignment]

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        rows = []
        for sentence in _sentences(doc):
            words, tags = _words_and_tags(sentence)
            arcs = {words[i].i: arc for i, arc in self.cascade.arcs(tags).items()}
            # spaCy takes a word with no head for a sentence of its own, so the rest hang from one root.
            loose = (token for token in sentence if token.i not in arcs)
            root = min(loose, key=lambda token: _ROOT_PREFERENCE.get(token.pos_, 2))
            for token in sentence:
                if arc := arcs.get(token.i):
                    head, label = words[arc.head], arc.label
                    token._.chunk_rule = arc.rule
                else:
                    head, label = root, "ROOT" if token.i == root.i else "punct" if token.pos_ == "PUNCT" else "dep"
                rows.append(((head.i - token.i) % 2**64, doc.vocab.strings.add(label)))
        if self.noun_chunks:
            doc.noun_chunks_iterator = self.noun_chunks  # type: ignore[attr-defined]
        return set_columns(doc, ["HEAD", "DEP"], rows)


@Language.factory(
    "alsel_chunker",
    requires=["token.tag"],
    assigns=["token.head", "token.dep", "token._.chunk_rule"],
    default_config={"rules": None, "noun_phrase": None, "scorer": {"@scorers": "alsel.ArcScorer.v1"}},
    default_score_weights={"arc_p": 0.0},
)
def make_chunker(
    nlp: Language, name: str, rules: dict[str, str] | None, noun_phrase: str | None, scorer: Scorer | None
) -> Chunker:
    lang = nlp.lang or ""
    if rules is None and lang not in RULES:
        raise InputError(f"'{name}' has no rules for the language '{lang}': set rules")
    return Chunker(
        nlp,
        name,
        rules=RULES[lang] if rules is None else rules,
        noun_phrase=noun_phrase or NOUN_PHRASES.get(lang),
        scorer=scorer,
    )
