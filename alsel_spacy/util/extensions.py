"""Our custom attributes. Each is registered only when something that sets it is made.

The values live in `doc.user_data`, where spaCy keeps them. Our own code reads them there, so it works whether or not
a name is registered, and whoever registered it.
"""

import warnings
from typing import Any

from spacy.tokens import Doc, Span, Token

_OWNERS: dict[str, Any] = {"token": Token, "span": Span, "doc": Doc}
_DEFAULTS: dict[str, Any] = {"root": "", "stem": "", "vowelled": "", "candidates": ()}
# spaCy's key for a value is (marker, name, start, end). A span's has more fields after those.
_MARKER = "._."
_KEY_LENGTH = 4
# The definitions that are ours. Someone else's may be equal to one, but is another object.
_registered: dict[str, tuple] = {}


def register(*attributes: str) -> None:
    """Register attributes such as `token._.root`. Someone else's of the same name stays, with a warning."""
    for attribute in attributes:
        owner, _, name = attribute.partition("._.")
        default = _DEFAULTS.get(name)
        definition = _OWNERS[owner].get_extension(name)
        if definition is None:
            _OWNERS[owner].set_extension(name, default=default)
            _registered[attribute] = _OWNERS[owner].get_extension(name)
        elif definition is not _registered.get(attribute):
            warnings.warn(
                f"{attribute} is already registered by other code, whose definition stays. "
                "alsel_spacy stores its own values under that name too.",
                stacklevel=2,
            )


def token_key(name: str, offset: int) -> tuple:
    return _MARKER, name, offset, None


def get(token: Token, name: str) -> Any:
    """The value that was stored for `token._.name`, or else our default."""
    return token.doc.user_data.get(token_key(name, token.idx), _DEFAULTS.get(name))  # type: ignore[call-overload]


def put(token: Token, name: str, value: Any) -> None:
    token.doc.user_data[token_key(name, token.idx)] = value  # type: ignore[index]


def clear(doc: Doc, *names: str) -> None:
    """Forget what an earlier run stored for the Doc's tokens and spans."""
    stored: Any = doc.user_data
    named = [key for key in stored if type(key) is tuple and len(key) >= _KEY_LENGTH and key[1] in names]
    for key in named:
        marker, _, start = key[:3]
        belongs_to_doc = start is None
        if marker == _MARKER and not belongs_to_doc:
            del stored[key]


def use_accessors(attribute: str, getter: Any, setter: Any) -> None:
    """Have a registered attribute read and written through these functions, unless it is someone else's."""
    owner, _, name = attribute.partition("._.")
    if _OWNERS[owner].get_extension(name) is _registered.get(attribute):
        _OWNERS[owner].set_extension(name, getter=getter, setter=setter, force=True)
        _registered[attribute] = _OWNERS[owner].get_extension(name)
