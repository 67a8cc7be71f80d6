"""HTML: the page on which a lexicon is reviewed, and the interlinear gloss."""

from .interlinear import gloss
from .review import review_page

__all__ = ["gloss", "review_page"]
