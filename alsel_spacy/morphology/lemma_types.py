"""What a lemmatizer is asked, and what it answers."""

from typing import NamedTuple

# In place of the features of a conjunction that a verb follows.
BEFORE_VERB = "BeforeVerb=Yes"
# The same, for a pronoun that is no personal one. That tells كم "how many" from كم "you".
NOT_PERSONAL = "not personal"


class Query(NamedTuple):
    """A token to lemmatize.

    If it is the stem of a written word, `word` is that word, and `before` and `after` count its
    clitics. For a clitic, `word` is empty. `mood` has a verb's mood and person, and `preposition`
    is the one that follows it, if any.
    """

    word: str
    norm: str
    pos: str
    features: str
    before: int = 0
    after: int = 0
    mood: str = ""
    preposition: str = ""


class Answer(NamedTuple):
    lemma: str
    root: str = ""
    stem: str = ""
