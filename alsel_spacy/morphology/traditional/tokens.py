"""`token._.pattern` and `token._.traditional`. Each is worked out when it is read, so a pipeline pays nothing."""

from spacy.tokens import Token

from ...text.spelling import has_arabic, is_blank
from ...util import extensions
from .context import is_verb, listed_class
from .hierarchy import GrammarClass, Path, path_through
from .nouns import derivation, noun_weight
from .number import number_class, tagged_number
from .readings import reading_of, written_word
from .verbs import verb_classes, verb_weight

# Where a value that someone sets is kept. Other code may well have a `pattern` of its own, which we must not clear.
GIVEN_PATTERN = "alsel_pattern"
GIVEN_PATH = "alsel_traditional"

_PERSONS = {"Person=1": "First person", "Person=2": "Second person", "Person=3": "Third person"}
# The tokens that a detached pronoun may be written against, as in وهو, أأنت and لهي.
_BEFORE_DETACHED = ("CCONJ", "PART")
_UNWEIGHED = ("Particle", "Demonstrative", "Interrogative noun", "Conditional noun", "Verb-like noun")
_HAVE_NUMBER = ("Demonstrative", "Relative pronoun")


def _is_analysed_arabic(token: Token) -> bool:
    return token.doc.lang_ == "ar" and bool(token.pos and token.lemma) and not is_blank(token.text)


def _is_unweighed(token: Token) -> bool:
    """Grammar gives no pattern to a particle or to a noun that is built like one, though a lexicon may list a root."""
    return any(each.english in _UNWEIGHED for each in path_through([listed_class(token)]))


def token_pattern(token: Token) -> str:
    stored = extensions.get(token, GIVEN_PATTERN)
    if stored is not None:
        return stored
    root = extensions.get(token, "root")
    if not root or not _is_analysed_arabic(token) or _is_unweighed(token):
        return ""
    weigh = verb_weight if is_verb(token) else noun_weight
    weight = weigh(reading_of(token), root)
    return weight.pattern if weight else ""


def _pronoun_classes(token: Token, features: list[str]) -> list[str]:
    hosts = [piece for piece in written_word(token) if piece.i < token.i]
    is_attached = any(host.pos_ not in _BEFORE_DETACHED or len(host.norm_) > 1 for host in hosts)
    persons = [name for feature, name in _PERSONS.items() if feature in features]
    return ["Attached pronoun" if is_attached else "Detached pronoun", *persons, tagged_number(features)]


def _class_names(token: Token) -> list[str]:
    if not has_arabic(token.text):
        if any(map(str.isalpha, token.text)):
            return ["Foreign word"]
        return ["Cardinal" if any(map(str.isdigit, token.text)) else "Punctuation"]
    root = extensions.get(token, "root")
    features = list(token.morph)
    listed = listed_class(token)
    if is_verb(token):
        return [*verb_classes(reading_of(token), root, features), listed]
    if listed == "Pronoun":
        return _pronoun_classes(token, features)
    if listed in _HAVE_NUMBER:
        return [listed, tagged_number(features)]
    if listed:
        return [listed]
    if token.pos_ == "X":
        return ["Foreign word"]
    if token.pos_ == "PROPN":
        return ["Proper noun"]
    reading = reading_of(token)
    return [derivation(reading, root, token.pos_), number_class(reading, token)]


def token_path(token: Token) -> Path:
    stored = extensions.get(token, GIVEN_PATH)
    if stored is not None:
        # A saved Doc has plain tuples or lists.
        return tuple(GrammarClass(*fields) for fields in stored)
    return path_through(_class_names(token)) if _is_analysed_arabic(token) else ()


def set_pattern(token: Token, pattern: str) -> None:
    extensions.put(token, GIVEN_PATTERN, pattern)


def set_path(token: Token, path: Path) -> None:
    extensions.put(token, GIVEN_PATH, tuple(map(tuple, path)))


def register_attributes() -> None:
    extensions.register("token._.pattern", "token._.traditional")
    extensions.use_accessors("token._.pattern", token_pattern, set_pattern)
    extensions.use_accessors("token._.traditional", token_path, set_path)
