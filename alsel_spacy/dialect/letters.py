"""What the dialects' clitics and prefixes may do, beyond what the tables in `data/` list."""

ARTICLE = "ال"
# Standard clitics that any word may start with. Only a conjunction comes before a dialect's verb.
STANDARD_PREFIXES = ("و", "ف", "ب", "ل", "وب", "ول")
CONJUNCTIONS = ("و", "ف")
# The letters with which an imperfect verb may start, with or without a dialect's prefix.
IMPERFECT_STARTS = "بميتناأ"
# Prefixes that come only before verbs with a certain first letter: م stands for ب only before ن.
REQUIRED_VERB_STARTS = {"م": "ن"}
# The short forms of "this" and "in", which come only before the article.
ONLY_BEFORE_ARTICLE = ("ه", "ف")
# Negations that are too short to count without the ش after the word.
ONLY_WITH_SECOND_HALF = ("م",)
# Pronouns that only a verb takes.
VERB_ONLY_PRONOUNS = ("ني",)
# The standard preposition that a dialect joins to the end of a verb.
DATIVE = "ل"
