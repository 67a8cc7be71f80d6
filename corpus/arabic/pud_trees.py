"""Arabic PUD's trees, in the conventions of the everyday sentences (corpus/everyday/README.md)."""

from collections.abc import Iterator

from conllu import Token, TokenList

from alsel_spacy import fold

from . import pud
from .rows import Row, Sentence

# One sentence in so many is kept for development.
HELD_OUT_EVERY = 10

# PUD calls all of these `compound:prt`, at least at the start of a sentence. Its other particles are `advmod`.
_PARTICLES = {"cc": "و ف ثم لكن بل", "aux": "س سوف قد", "mark": "ان كما اذ حيث"}
_PARTICLE_RELATIONS = {form: relation for relation, forms in _PARTICLES.items() for form in forms.split()}
_COPULAS = ("ليس", "ليست")
# Nouns that PUD takes for determiners of the genitive after them.
_QUANTIFYING_NOUNS = "احد احدي عدة معظم جميع اخر شبه اغلب كافة نفس مختلف بضع بضعة"
_CONSTRUCT_HEADS = frozenset(map(fold, _QUANTIFYING_NOUNS.split()))
# Relations that are too rare to learn, or that the everyday sentences do not use.
_MERGED = {
    "cc:preconj": "cc",
    "compound": "nmod",
    "csubj:pass": "csubj",
    "dislocated": "nsubj",
    "expl": "nsubj",
    "orphan": "obl",
}
_SUBJECTS = ("nsubj", "nsubj:pass", "csubj")
_CLAUSES = ("advcl", "xcomp", "ccomp", "acl")


def _head(token: Token, tree: TokenList) -> Token:
    """The root is its own head."""
    return tree[token["head"] - 1] if token["head"] else token


def _children(token: Token, tree: TokenList, *relations: str) -> list[Token]:
    children = [child for child in tree if child["head"] == token["id"]]
    return [child for child in children if not relations or child["deprel"] in relations]


def _is_predicate(token: Token, tree: TokenList) -> bool:
    return not token["head"] or bool(_children(token, tree, *_SUBJECTS, "cop", "mark"))


def _promote(child: Token, head: Token, relation: str, moved: list[Token]) -> None:
    """`child` takes the place of its head, and the `moved` dependents with it."""
    for dependent in moved:
        dependent["head"] = child["id"]
    child["head"] = head["head"]
    child["deprel"] = head["deprel"]
    head["head"] = child["id"]
    head["deprel"] = relation


def _demote_preposition(token: Token, tree: TokenList) -> None:
    """In لدينا وقت, PUD makes the preposition the predicate, and its noun an object."""
    objects = _children(token, tree, "obj")
    if token["upos"] == "ADP" and objects:
        moved = [child for child in _children(token, tree) if child["deprel"] != "fixed"]
        _promote(objects[0], token, "case", moved)


def _promote_quantifier(token: Token, tree: TokenList) -> None:
    noun = _head(token, tree)
    if token["deprel"] == "det" and fold(token["form"]) in _CONSTRUCT_HEADS and token["id"] < noun["id"]:
        moved = [child for child in _children(noun, tree) if child["id"] < token["id"]]
        _promote(token, noun, "nmod", moved + _children(noun, tree, *_SUBJECTS))


def _relabel_particle(token: Token, tree: TokenList) -> None:
    form = fold(token["form"])
    if token["deprel"] == "compound:prt":
        token["deprel"] = _PARTICLE_RELATIONS.get(form, "advmod")
    elif token["deprel"] == "advmod" and form in _COPULAS:
        token["deprel"] = "cop"
    elif token["deprel"] == "mark" and _PARTICLE_RELATIONS.get(form) == "cc":
        token["deprel"] = "cc"
        clause = _head(token, tree)
        if clause["deprel"] in _CLAUSES and clause["head"] < clause["id"]:
            clause["deprel"] = "conj"


def _relabel_genitive(token: Token, tree: TokenList) -> None:
    """PUD gives a verbal noun a subject and an object, as in وصول الشعوب."""
    noun = _head(token, tree)
    is_argument = token["deprel"] in ("nsubj", "nsubj:pass", "obj")
    is_genitive = (token["feats"] or {}).get("Case") == "Gen"
    is_suffix = token["xpos"] == "PRO" and token["id"] == noun["id"] + 1
    if is_argument and noun["upos"] == "NOUN" and noun["id"] < token["id"] and (is_genitive or is_suffix):
        token["deprel"] = "nmod"


def _relabel_phrase(token: Token, tree: TokenList) -> None:
    """PUD takes a participle or a verbal noun with a complement for a clause."""
    head = _head(token, tree)
    follows_noun = head["upos"] in ("NOUN", "PROPN") and head["id"] < token["id"]
    if token["deprel"] in _CLAUSES and not _is_predicate(token, tree):
        if token["upos"] == "ADJ" and follows_noun:
            token["deprel"] = "amod"
        elif token["upos"] == "NOUN" and _children(token, tree, "case"):
            token["deprel"] = "obl"
    is_year = token["upos"] == "NUM" and head["upos"] == "ADV"
    modifies_noun = follows_noun and not _is_predicate(head, tree)
    if token["deprel"] == "obl" and (modifies_noun or is_year):
        token["deprel"] = "nmod"


def _relabel_unspecified(token: Token, tree: TokenList) -> None:
    """Most of PUD's `dep` are pronouns: resumptive ones, and the هو between a subject and its predicate."""
    if token["deprel"] != "dep":
        return
    head = _head(token, tree)
    is_pronoun = token["upos"] == "PRON"
    if token["xpos"] == "PU":
        token["deprel"] = "nmod" if token["form"] == "%" else "punct"
    elif is_pronoun and _children(token, tree, "case"):
        token["deprel"] = "nmod" if head["upos"] == "NOUN" else "obl"
    elif is_pronoun and head["deprel"] in _SUBJECTS and token["form"] in ("هو", "هي"):
        token["head"] = head["head"]
        token["deprel"] = "cop"
    elif is_pronoun and head["upos"] == "VERB":
        token["deprel"] = "obj"
    else:
        token["deprel"] = "nmod"


_RULES = (
    _demote_preposition,
    _promote_quantifier,
    _relabel_particle,
    _relabel_genitive,
    _relabel_phrase,
    _relabel_unspecified,
)


def convert(tree: TokenList) -> None:
    for token in tree:
        token["deprel"] = _MERGED.get(token["deprel"], token["deprel"])
    for rule in _RULES:
        for token in tree:
            rule(token, tree)


def _row(token: Token) -> Row:
    return Row(token["form"], pos=token["upos"], head=token["head"], relation=token["deprel"])


def sentences(held_out: bool) -> Iterator[Sentence]:
    for n, tree in enumerate(pud.read_sentences(), 1):
        if (n % HELD_OUT_EVERY == 0) == held_out:
            convert(tree)
            yield [list(map(_row, word)) for word in pud.written_words(tree)]
