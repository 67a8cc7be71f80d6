"""The thesis's dependency rules (5.4.2, 5.5.1), with arcs labelled and directed as in Universal Dependencies.

The Arabic rules cannot see case, so `nsubj` and `obj` are only the commonest function at that place.
"""

_QUANTIFIER = "~NUM|~DET|~DEMO?"
_MODIFIERS = "DT|DP|AT? AJ|NN*"

RULES = {
    "ar": {
        "verb_first_noun": f"head=~VV {_QUANTIFIER} nsubj=~NN {_QUANTIFIER} ~NN",
        "verb_second_noun": f"head=~VV {_QUANTIFIER} ~NN {_QUANTIFIER} obj=~NN",
        "verb_prep_noun": "head=~VV PREP obl=~NN",
        "verb_noun": f"head=~VV {_QUANTIFIER} obj=~NN",
        "prep_noun": "case=PREP head=~NN",
    },
    "en": {
        "verb_prep_noun": f"head=VV PR {_MODIFIERS} obl=NN|NP",
        "verb_object": f"head=VV {_MODIFIERS} obj=NN|NP",
        "subject_verb": "nsubj=NN|NP VB|VD|VH|VM* XX* head=VV",
        "prep_noun": f"case=PR {_MODIFIERS} head=NN|NP",
    },
}
CLITIC_LABELS = {"CONJ": "cc", "PREP": "case", "COMP": "mark", "FUT": "aux", "QPART": "aux"}
# Every label that the default rules give.
CHUNKER_LABELS = {"ROOT", "dep", "punct", "nsubj", "obj", "obl", "nmod", *CLITIC_LABELS.values()}
NOUN_PHRASES = {
    "ar": "~NUM|~DET|~DEMO|~DHUW* ~NN NN|NN+PRO*",
    "en": "DT|DP|AT? AJ|CR|OR|NN|NP* NN|NP",
}
