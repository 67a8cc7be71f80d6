"""The `alsel_chunker` component. Its rules see written words, whether or not their clitics are split."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from spacy.language import Language
from spacy.parts_of_speech import NOUN, PROPN, PUNCT, VERB
from spacy.tokens import Doc, Span

from ..component import Component, Scorer, get_columns, set_columns, set_extension
from ..errors import InputError
from ..morphology.written_words import written_words
from .cascade import Cascade
from .grammars import CLITIC_LABELS, NOUN_PHRASES, RULES
from .pattern import Pattern

_ROOT_PREFERENCE = {VERB: 0, NOUN: 1, PROPN: 1, PUNCT: 3}
_PRONOUN_LABELS = {VERB: "obj", NOUN: "nmod"}


class _Sentence(NamedTuple):
    """Tokens `start` to `end`. A word is (first token, the token that takes its arcs, end), and has one tag."""

    start: int
    end: int
    words: list[tuple[int, int, int]]
    tags: list[str]


def _sentences(doc: Doc, tags: Sequence[str]) -> list[_Sentence]:
    starts = [i for i, flag in enumerate(get_columns(doc, "SENT_START")[0]) if flag == 1 or not i]
    sentences = [_Sentence(start, end, [], []) for start, end in pairwise([*starts, len(doc)])]
    for start, _, pieces, stem in written_words(doc):
        end, stem = start + len(pieces), start + stem
        stem += stem + 1 < end and tags[stem] == "PREP"  # a pronoun is the head of its preposition
        sentence = sentences[bisect(starts, stem) - 1]
        sentence.words.append((max(start, sentence.start), stem, min(end, sentence.end)))
        sentence.tags.append("+".join(tags[start:end]))
    return sentences


def _first_readings(doc: Doc) -> list[str]:
    return [doc.vocab.strings[tag].partition("-")[0] for tag in get_columns(doc, "TAG")[0]]


def _noun_chunks(pattern: Pattern, text: Doc | Span) -> Iterator[tuple[int, int, int]]:
    label = text.vocab.strings.add("NP")
    for _, _, words, tags in _sentences(text.doc, _first_readings(text.doc)):
        for start, end in pattern.spans(tags):
            yield words[start][1], words[end - 1][2], label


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
        tags, (pos, offsets) = _first_readings(doc), get_columns(doc, "POS", "IDX")
        heads: list[int] = []
        labels = ["punct" if p == PUNCT else "dep" for p in pos]
        for first, last, words, word_tags in _sentences(doc, tags):
            arcs = self.cascade.arcs(word_tags)
            # spaCy takes a word with no head for a sentence of its own, so the rest hang from one root.
            loose = [(_ROOT_PREFERENCE.get(pos[i], 2), i) for n, (_, i, _) in enumerate(words) if n not in arcs]
            root = min(loose)[1] if loose else first
            heads += [root] * (last - first)
            for start, stem, end in words:
                for i in range(start, stem):
                    heads[i], labels[i] = stem, CLITIC_LABELS.get(tags[i], "dep")
                for i in range(stem + 1, end):
                    heads[i], labels[i] = stem, _PRONOUN_LABELS.get(pos[stem], "dep")
            for n, (head, label, _) in arcs.items():
                heads[words[n][1]], labels[words[n][1]] = words[head][1], label
            labels[root] = "ROOT"
            set_extension(doc, "chunk_rule", [(offsets[words[n][1]], arc.rule) for n, arc in arcs.items()])
        if self.noun_chunks:
            doc.noun_chunks_iterator = self.noun_chunks  # type: ignore[attr-defined]
        distances = [(head - i) % 2**64 for i, head in enumerate(heads)]
        return set_columns(doc, HEAD=distances, DEP=list(map(doc.vocab.strings.add, labels)))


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
