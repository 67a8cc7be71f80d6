"""The patterns of a term, from the way that a user wrote it or from a lexicon's key."""

from collections.abc import Iterator, Sequence

from ..morphology.analyzer import analyze
from ..morphology.special_words import ONLY_PLURAL
from ..text.english import NAMES_LIKE_WORDS, PLURALS_OF_THEIR_OWN
from ..text.spelling import has_arabic, normalize
from ..text.words import split_words
from .matcher import Pattern
from .passages import Passage
from .term_words import Names, Word, parts_of, spelling_name

_CLOSING_MARKS = frozenset([".", "...", "…", ":"])


def key_parts(key: str) -> tuple[str, ...]:
    """The same however the term's hyphens were written or tokenised."""
    return tuple(part for token_key in key.split() for part in parts_of(token_key))


def key_pattern(key: str) -> Pattern:
    return Pattern(tuple(frozenset([part]) for part in key_parts(key)))


def _spellings(names: Names) -> Names:
    return frozenset(name for name in names if name.startswith("="))


def is_plural_of_its_own(text: str) -> bool:
    """Such as "damages", which has an entry apart from "damage"."""
    return text.lower() in PLURALS_OF_THEIR_OWN or text in NAMES_LIKE_WORDS or text.removeprefix("ال") in ONLY_PLURAL


def _arabic_names(word: Word) -> Names:
    naming = word.naming
    if word.is_optional:
        return naming.spelt
    # Out of context, قاض is taken for a verb.
    defective = {f"{name}ي" for name in naming.spelt} & naming.readings
    return naming.spelt | _spellings(naming.lemmas) | defective


def _names(word: Word, is_verb: bool) -> Names:
    """A plural stands for its singular, but "meeting" or "infected" does not stand for its verb."""
    text = word.naming.text
    if text in NAMES_LIKE_WORDS:
        return frozenset([f"={text}"])
    if is_plural_of_its_own(text) and not is_verb:
        return word.naming.spelt
    if has_arabic(text):
        return _arabic_names(word)
    is_derived = word.token.pos in ("VERB", "ADJ", "ADV") and not text.endswith("s")
    if is_derived and not is_verb:
        return word.naming.spelt | word.whole
    return word.naming.spelt | word.whole | _spellings(word.naming.lemmas)


def own_words(term: Passage) -> list[Word]:
    """Less an article or a quotation mark, and the marks that end a label."""
    words = []
    for word in term.words:
        ends_in_a_letter = word is term.words[-1] and word.naming.text.isalpha()
        if not word.is_optional or has_arabic(word.naming.text) or ends_in_a_letter:
            words.append(word)
    while len(words) > 1 and words[-1].naming.text in _CLOSING_MARKS:
        words = words[:-1]
    return words or term.words


def is_one_arabic_word(term: Passage) -> bool:
    written_words, _ = split_words(term.plain.text.strip())
    return len(written_words) == 1 and has_arabic(term.plain.text)


def stem_words(term: Passage) -> list[Word]:
    """Of one written word, its stem if that is sure: its first letter may only look like a clitic."""
    analyses = analyze(term.plain.text.strip())
    split_is_sure = len(term.tokens) == 1 or (bool(analyses) and all(each.prefix.spelling for each in analyses))
    return [word for word in term.words if word.token.content] if split_is_sure else []


def _closed_pattern(words: Sequence[Word], last_names: Names) -> tuple[Names]:
    """As "e-mail" is written "email", and "health care" "healthcare"."""
    beginning = "".join(normalize(word.naming.text) for word in words[:-1])
    return (frozenset(f"={beginning}{name[1:].lower()}" for name in last_names),)


def _word_patterns(words: Sequence[Word], text: str, is_verb: bool) -> Iterator[Pattern]:
    names_by_word = tuple(_names(word, is_verb) for word in words)
    if len(words) > 2 and words[-1].is_optional and words[-2].token.pos == "ADP":
        # The pronoun of المدعى عليه agrees with its noun.
        names_by_word = (*names_by_word[:-1], _spellings(words[-1].naming.names))
    yield Pattern(names_by_word, words[0].naming.text if len(words) == 1 else text)
    is_compound = len(words) > 1 and all(word.joins_next for word in words[:-1])
    if is_compound or (len(words) == 2 and words[0].token.content):
        yield Pattern(_closed_pattern(words, names_by_word[-1]), text)


def _shorter_forms(words: list[Word]) -> Iterator[list[Word]]:
    """What stands in brackets after a term is a hint, or its acronym: "intensive care unit (ICU)"."""
    texts = [word.naming.text for word in words]
    if "(" in texts[1:] and texts[-1] == ")":
        opening = texts.index("(", 1)
        yield words[:opening]
        if "".join(texts[opening:]).isupper():
            yield words[opening + 1 : -1]


def written_patterns(term: Passage, *, is_verb: bool = False) -> Iterator[Pattern]:
    """The first is the term as it stands."""
    text = term.plain.text.strip()
    if is_one_arabic_word(term):
        names = frozenset([spelling_name(text)]).union(*(_names(word, is_verb) for word in stem_words(term)))
        yield Pattern((names,), text)
        return
    words = own_words(term)
    for form in filter(None, [words, *_shorter_forms(words)]):
        yield from _word_patterns(form, text, is_verb)
    written_words, _ = split_words(text)
    if 0 < len(written_words) < len(words) and all(map(has_arabic, written_words)):
        # Out of context, a word's last letter may be taken for a pronoun, as that of بريدي is.
        yield Pattern(tuple(frozenset([spelling_name(word)]) for word in written_words), text)
