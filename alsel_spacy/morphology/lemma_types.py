"""What a lemmatizer is asked, and what it answers."""

from typing import NamedTuple

# In place of the features of a conjunction that a verb follows.
BEFORE_VERB = "BeforeVerb=Yes"


class Query(NamedTuple):
    """A token. `word` is the written word if the token is its stem, with `before` and `after` clitics around it."""

    word: str
    norm: str
    pos: str
    features: str
    before: int = 0
    after: int = 0


class Answer(NamedTuple):
    lemma: str
    root: str = ""
    stem: str = ""
