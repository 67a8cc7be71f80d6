"""Whether the diacritics on a written word allow a vowelled analysis. Both are in Buckwalter's letters."""

import re

_LETTER = re.compile(r"([^aiuo~FNK`])([aiuo~FNK`]*)")
_LONG = {"A": "a", "Y": "a"}


def marks_of(word: str) -> list[tuple[str, str]]:
    return _LETTER.findall(word)


def agrees(written: list[tuple[str, str]], vowelled: str) -> bool:
    """No mark of `written` contradicts the analysis. Either side may leave any letter bare."""
    known = marks_of(vowelled)
    if len(known) != len(written):
        return True
    for i, ((_, marks), (_, expected)) in enumerate(zip(written, known, strict=True)):
        after_article = i and written[i - 1][0] == "l"
        if "~" in marks and "~" not in expected and i and not after_article:
            return False
        vowel, usual = marks.strip("~`"), expected.strip("~`")
        usual = usual or (_LONG.get(known[i + 1][0], "") if i + 1 < len(known) else "")
        # A last sukun gives way to a vowel before the next word, and a pronoun's vowel follows the one before.
        if vowel and usual and vowel != usual and i + 1 < len(known) and known[i][0] != "h":
            return False
    return True
