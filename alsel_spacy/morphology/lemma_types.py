"""What a lemmatizer is asked, and what it answers."""

from typing import NamedTuple

# In place of the features of a conjunction that a verb follows.
BEFORE_VERB = "BeforeVerb=Yes"


class Query(NamedTuple):
    """A token to lemmatize.

    If it is the stem of a written word, `word` is that word, and `before` and `after` count its
    clitics. For a clitic, `word` is empty.
    """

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
