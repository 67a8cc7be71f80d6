"""Write English EWT with the thesis's coarse tags (table 4.26) in place of the Penn Treebank's."""

import re

import conllu
import spacy
from spacy.tokens import DocBin

from alsel_spacy.formats.conllu_reader import read_conllu

from .fetch import BUILT, downloaded

# Each coarse tag, with the Penn Treebank's tags that it stands for.
_PENN_TAGS = {
    "AJ": "JJ JJR JJS AFX",
    "AV": "RB RBR RBS RP WRB",
    "CJ": "CC",
    "CR": "CD LS",
    "DP": "PRP$ WP$",
    "DT": "DT PDT WDT",
    "EX": "EX",
    "IT": "UH",
    "NN": "NN NNS",
    "NP": "NNP NNPS",
    "PN": "PRP WP",
    "PO": "POS",
    "PR": "IN",
    "TO": "TO",
    "UN": "FW GW XX ADD",
    "VM": "MD",
    "VV": "VB VBD VBG VBN VBP VBZ",
}
_COARSE_TAGS = {penn: tag for tag, group in _PENN_TAGS.items() for penn in group.split()}
# The thesis divides some coarse tags further, by part of speech or by lemma.
_BY_UPOS = {("PR", "SCONJ"): "CJ", ("NN", "PRON"): "PN"}
_BY_LEMMA = {
    "VV": {"be": "VB", "do": "VD", "have": "VH"},
    "DT": dict.fromkeys(["a", "the", "no", "every"], "AT"),
    "AV": {"not": "XX"},
}
_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)*")


def coarse_tag(lemma: str, upos: str, penn: str, features: dict[str, str]) -> str:
    if features.get("NumType") == "Ord":
        return "OR"
    tag = _COARSE_TAGS.get(penn, "PU")
    if (tag, upos) in _BY_UPOS:
        return _BY_UPOS[tag, upos]
    is_letter = len(lemma) == 1 and lemma.isalpha()
    if is_letter and tag in ("NN", "PU"):
        return "ZZ"
    return _BY_LEMMA.get(tag, {}).get(lemma, tag)


def without_addresses(treebank: str) -> str:
    """EWT has real people's e-mail, and a trained model keeps the words that it has seen."""
    return _ADDRESS.sub("name@example.com", treebank)


def without_typos(treebank: str) -> str:
    """The lemma of a mistyped word is that of the word that was meant: "leaned" would be learned as "learn"."""
    sentences = conllu.parse(treebank)
    for sentence in sentences:
        for word in sentence:
            if "Typo" in (word["feats"] or {}) and word["upos"] in ("NOUN", "VERB", "ADJ"):
                word["lemma"] = "_"
    return "".join(sentence.serialize() for sentence in sentences)


def with_coarse_tags(treebank: str) -> str:
    sentences = conllu.parse(treebank)
    for sentence in sentences:
        for word in sentence:
            if word["xpos"]:
                features = word["feats"] or {}
                word["xpos"] = coarse_tag(word["lemma"], word["upos"], word["xpos"], features)
    return "".join(sentence.serialize() for sentence in sentences)


def main() -> None:
    folder = BUILT / "english"
    folder.mkdir(parents=True, exist_ok=True)
    for split in ("train", "dev", "test"):
        treebank = with_coarse_tags(downloaded(f"ewt-{split}").read_text("utf-8"))
        if split == "train":
            treebank = without_typos(without_addresses(treebank))
        (folder / f"{split}.conllu").write_text(treebank, encoding="utf-8")
    DocBin(docs=read_conllu(folder / "train.conllu", spacy.blank("en").vocab)).to_disk(folder / "train.spacy")


if __name__ == "__main__":
    main()
