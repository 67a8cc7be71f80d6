"""A program's messages as plain words: no placeholders, markup or marks of shortcut keys."""

import re
from collections.abc import Sequence

from ..bitext.codes import PLACEHOLDER, Content, Implied, plain, stand_in
from ..text.placeholders import NUMBERED_VARIABLE, VARIABLE

_ANY_PLACEHOLDER = re.compile(f"{VARIABLE.pattern} | {NUMBERED_VARIABLE.pattern}", VARIABLE.flags)
_FOR_A_NUMBER = re.compile(r"%.*([diun]|>)$|.*(count|num|\bn\b)", re.IGNORECASE)
_ARGUMENT_NUMBER = re.compile(r"(?<=%)\d+\$")
_TAG = re.compile(r"</?([A-Za-z][\w:-]*)(\s[^<>]*)?/?>", re.ASCII)
_UNCLOSED_TAGS = {"br", "hr", "p", "li"}
_LETTER = r"[^\W\d_]"


def shortcut_marks(messages: Sequence[str]) -> str:
    """The marks that this program puts before a shortcut key, as in _Open, Save &as or E&xit."""
    marks = ""
    for mark in "_~&":
        label = re.compile(rf"^([A-Z][A-Za-z]* )*({mark}[A-Za-z]+|[A-Z][a-z]*{mark}[a-z]+)(?![\w;=])")
        if any(label.match(message) for message in messages):
            marks += mark
    return marks


def _without_shortcut(text: str, other: str, mark: str) -> str:
    """Arabic catalogues also put the key in brackets after the label. R&D and &nbsp; have no shortcut."""
    shortcut = re.compile(rf"\({mark}\w\)|{mark}(?={_LETTER})(?!\w+[;=])(?!(?<=[A-Z]&)[A-Z]\b)")
    if len(shortcut.findall(text)) != 1:
        return text
    name = re.search(rf"\w+{mark}\w+", text, re.ASCII)
    if name and name[0] in other:  # such as user_name, which the translation keeps
        return text
    return shortcut.sub("", text)


def _without_tags(text: str, other: str) -> str:
    def replacement(tag: re.Match[str]) -> str:
        is_markup = re.search("[/=]", tag[0]) or f"</{tag[1]}" in text or tag[1].lower() in _UNCLOSED_TAGS
        if is_markup or tag[0] in other:
            return stand_in(tag[0], standalone=tag[0].endswith("/>"))
        return tag[0]  # a word in a usage line, such as <file>, which is translated

    return _TAG.sub(replacement, text)


def words_of(text: str, other: str, marks: str) -> str:
    """A message or its translation as plain words. `other` is the other of the two."""
    copied = text == other
    text = VARIABLE.sub(lambda found: "%" if found[0] == "%%" else PLACEHOLDER, text)
    text = NUMBERED_VARIABLE.sub(lambda found: PLACEHOLDER if found[0] in other or not other else found[0], text)
    text = _without_tags(text, other)
    for mark in marks:
        text = _without_shortcut(text, "" if copied else other, mark)
    return plain(text)


def _placeholders(text: str) -> list[str]:
    """Without the 1$ by which a translation reorders them."""
    return [_ARGUMENT_NUMBER.sub("", found[0]) for found in _ANY_PLACEHOLDER.finditer(text) if found[0] != "%%"]


def with_number_implied(singular: str, other: str, plural: str) -> Content:
    """A singular message or its translation, with the number's placeholder marked if the `other` has none."""
    candidates = _placeholders(plural)
    candidates = list(filter(_FOR_A_NUMBER.match, candidates)) or candidates
    own = _placeholders(singular)
    others = _placeholders(other)
    for found in _ANY_PLACEHOLDER.finditer(singular):
        name = _ARGUMENT_NUMBER.sub("", found[0])
        if other and name in candidates and own.count(name) > others.count(name):
            end = found.end() + singular.startswith(" ", found.end())
            return [singular[: found.start()], Implied(singular[found.start() : end]), singular[end:]]
    return [singular]
