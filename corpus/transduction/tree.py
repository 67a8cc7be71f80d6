"""A dependency tree that can be edited, and its way back to written words."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy.tokens import Doc

from alsel_spacy import normalize
from alsel_spacy.morphology.written_words import written_words
from alsel_spacy.mt.joining import joined

from ..arabic.rows import Row, Sentence

# The values of `Node.joins`.
NEXT = "next"
PREVIOUS = "previous"
NEITHER = "neither"
# The lemma of every personal pronoun.
PERSONAL_PRONOUN = "هو"


@dataclass(eq=False)
class Node:
    """A token, spelt as it is on its own. A clitic `joins` the next token or the previous one."""

    text: str = ""
    lemma: str = ""
    pos: str = ""
    tag: str = ""
    relation: str = ""
    joins: str = NEITHER
    features: dict[str, str] = field(default_factory=dict)
    head: "Node | None" = None

    def is_under(self, other: "Node") -> bool:
        """Whether it is `other`, or one of its descendants."""
        return self is other or (self.head is not None and self.head.is_under(other))


def _is_particle_of(node: Node, head: Node) -> bool:
    is_negation = node.relation == "advmod" and node.pos == "PART"
    return node.head is head and (is_negation or node.relation in ("aux", "cop"))


def _are_joined(left: Node, right: Node) -> bool:
    is_clitic = left.joins == NEXT or right.joins == PREVIOUS
    return is_clitic and all(_is_arabic_word(node.text) for node in (left, right))


def _is_arabic_word(text: str) -> bool:
    return all("ء" <= letter <= "ي" for letter in text)


def _spelt_in_word(word: list[Node], place: int) -> str:
    """سيارة is سيارت before a pronoun, and البيت is لبيت after ل."""
    text = word[place].text
    if place + 1 < len(word) and word[place + 1].joins == PREVIOUS:
        ending = word[place + 1].text
        return joined([text, f"+{ending}"]).removesuffix(ending)
    if place and word[place - 1].text == "ل":
        return joined(["ل+", text]).removeprefix("ل")
    return text


class Tree:
    def __init__(self, doc: Doc) -> None:
        """`doc` is one parsed sentence. Its diacritics are dropped."""
        self.nodes = []
        for token in doc:
            text = normalize(token.norm_) or token.text
            self.nodes.append(Node(text, token.lemma_, token.pos_, token.tag_, token.dep_.replace("ROOT", "root")))
        for token, node in zip(doc, self.nodes, strict=True):
            node.features = token.morph.to_dict()
            node.head = None if token.head.i == token.i else self.nodes[token.head.i]
        for word in written_words(doc):
            for place, node in enumerate(self.nodes[word.start : word.start + len(word.pieces)]):
                is_after_preposition = place > 0 and doc[word.start + place - 1].pos_ == "ADP"
                if node.lemma == PERSONAL_PRONOUN and (place > word.stem or is_after_preposition):
                    node.joins = PREVIOUS
                elif place < word.stem:
                    node.joins = NEXT

    def place(self, node: Node) -> int:
        return self.nodes.index(node)

    def _start_of(self, head: Node) -> int:
        """The place of a word, or of the particles that stand right before it."""
        place = self.place(head)
        while place and _is_particle_of(self.nodes[place - 1], head):
            place -= 1
        return place

    def _end_of(self, host: Node) -> int:
        """The place after a word and its enclitics."""
        place = self.place(host) + 1
        while place < len(self.nodes) and self.nodes[place].joins == PREVIOUS:
            place += 1
        return place

    def put(self, node: Node, where: str, other: Node) -> None:
        """Put a new node, or one of the tree's with its descendants, `before`, `ahead of` or `after` another."""
        if other.is_under(node):
            return
        moved = [each for each in self.nodes if each.is_under(node)] or [node]
        self.nodes = [each for each in self.nodes if each not in moved]
        finders = {"before": self.place, "ahead of": self._start_of, "after": self._end_of}
        place = finders[where](other)
        self.nodes[place:place] = moved

    def delete(self, node: Node) -> None:
        """Its dependents pass to its head. The root stays."""
        if node.head is None:
            return
        self.nodes.remove(node)
        for other in self.nodes:
            if other.head is node:
                other.head = node.head

    def _words(self) -> Iterator[list[Node]]:
        word: list[Node] = []
        for node in self.nodes:
            if word and not _are_joined(word[-1], node):
                yield word
                word = []
            word.append(node)
        yield word

    def sentence(self) -> Sentence:
        words = []
        for word in self._words():
            rows = []
            for place, node in enumerate(word):
                head = self.place(node.head) + 1 if node.head else 0
                text = _spelt_in_word(word, place) or node.text
                rows.append(Row(text, node.lemma, node.pos, node.tag, node.features, head=head, relation=node.relation))
            words.append(rows)
        return words
