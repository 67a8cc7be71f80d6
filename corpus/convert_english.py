"""Write English EWT with the thesis's coarse tags (table 4.26) in place of the Penn Treebank's."""

import re

import conllu

from .fetch import BUILT, downloaded

_GROUPS = {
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
_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)*")
_TAGS = {penn: tag for tag, group in _GROUPS.items() for penn in group.split()}
_BY_LEMMA = {
    "VV": {"be": "VB", "do": "VD", "have": "VH"},
    "DT": dict.fromkeys(["a", "the", "no", "every"], "AT"),
    "AV": {"not": "XX"},
}


def coarse_tag(lemma: str, upos: str, penn: str, features: dict[str, str]) -> str:
    tag = _TAGS.get(penn, "PU")
    if features.get("NumType") == "Ord":
        return "OR"
    if (tag, upos) in (("PR", "SCONJ"), ("NN", "PRON")):
        return "CJ" if upos == "SCONJ" else "PN"
    if tag in ("NN", "PU") and len(lemma) == 1 and lemma.isalpha():
        return "ZZ"
    return _BY_LEMMA.get(tag, {}).get(lemma, tag)


def without_addresses(treebank: str) -> str:
    """EWT has real people's e-mail, and a trained model keeps the words that it has seen."""
    return _ADDRESS.sub("name@example.com", treebank)


def main() -> None:
    folder = BUILT / "english"
    folder.mkdir(parents=True, exist_ok=True)
    for split in ("train", "dev", "test"):
        text = downloaded(f"ewt-{split}").read_text("utf-8")
        sentences = conllu.parse(without_addresses(text) if split == "train" else text)
        for sentence in sentences:
            for word in sentence:
                if word["xpos"]:
                    word["xpos"] = coarse_tag(word["lemma"], word["upos"], word["xpos"], word["feats"] or {})
        (folder / f"{split}.conllu").write_text("".join(s.serialize() for s in sentences), encoding="utf-8")


if __name__ == "__main__":
    main()
