"""English forms that no suffix rule explains. Each group is a lemma, then its forms."""

_VERBS = """
abide abode; arise arose arisen; awake awoke awoken; be am is are was were been being art 'm 're;
bear bore borne born bare; beat beaten; become became; befall befell befallen; beget begot begotten;
begin began begun; behold beheld; bend bent; bereave bereft; beseech besought; bid bade bidden; bind bound;
bite bit bitten; bleed bled; blow blew blown; break broke broken; breed bred; bring brought; build built;
burn burnt; buy bought; catch caught; choose chose chosen; cleave clove cloven cleft clave; cling clung;
clothe clad; come came; creep crept; deal dealt; die dying; dig dug; do does did done; draw drew drawn;
dream dreamt; drink drank drunk; drive drove driven; dwell dwelt; eat ate eaten; fall fell fallen; feed fed;
feel felt; fight fought; find found; flee fled; fling flung; fly flew flown; forbid forbade forbidden;
foresee foresaw foreseen; foretell foretold; forget forgot forgotten; forgive forgave forgiven;
forsake forsook forsaken; freeze froze frozen; get got gotten; gird girt; give gave given; go goes went gone;
grind ground; grow grew grown; hang hung; have has had having 've; hear heard; hew hewn; hide hid hidden;
hold held; keep kept; kneel knelt; know knew known; lay laid; lead led; lean leant; leap leapt; learn learnt;
leave left; lend lent; lie lain lying; light lit; lose lost; make made; mean meant; meet met; mislead misled;
mistake mistook mistaken; overcome overcame; overhear overheard; overlay overlaid; oversee oversaw overseen;
overtake overtook overtaken; overthrow overthrew overthrown; partake partook partaken; pay paid; prove proven;
rebuild rebuilt; repay repaid; rewrite rewrote rewritten; ride rode ridden; ring rang rung; rise rose risen;
run ran; say said; see saw seen; seek sought; sell sold; send sent; sew sewn; shake shook shaken; shear shorn;
shine shone; shoot shot; show shown; shrink shrank shrunk; sing sang sung; sink sank sunk; sit sat;
slay slew slain; sleep slept; slide slid; sling slung; smell smelt; smite smote smitten; sow sown;
speak spoke spoken; speed sped; spend spent; spill spilt; spin spun; spit spat; spring sprang sprung;
stand stood; steal stole stolen; stick stuck; sting stung; stink stank stunk; stride strode;
strike struck stricken; string strung; strive strove striven; swear swore sworn sware; sweep swept;
swell swollen; swim swam swum; swing swung; take took taken; teach taught; tear tore torn; tell told;
think thought; throw threw thrown; tie tying; tread trod trodden; undergo underwent undergone;
understand understood; undertake undertook undertaken; undo undid undone; uphold upheld; wake woke woken;
wear wore worn; weave wove woven; weep wept; win won; withdraw withdrew withdrawn; withhold withheld;
withstand withstood; work wrought; wring wrung; write wrote written
"""
_NOUNS = """
analysis analyses; antenna antennae; appendix appendices; bacterium bacteria; brother brethren; calf calves;
cherub cherubim; child children; cow kine; crisis crises; criterion criteria; curriculum curricula;
diagnosis diagnoses; foot feet; formula formulae; fungus fungi; goose geese; half halves; hoof hooves;
hypothesis hypotheses; index indices; knife knives; larva larvae; leaf leaves; life lives; loaf loaves;
louse lice; man men; matrix matrices; mouse mice; nucleus nuclei; ox oxen; phenomenon phenomena;
seraph seraphim; self selves; sheaf sheaves; shelf shelves; staff staves; stimulus stimuli; thesis theses;
thief thieves; tooth teeth; wife wives; wolf wolves; woman women
"""
_ADJECTIVES = "bad worse worst; far farther farthest further furthest; good better best; old elder eldest"


def _lemma_by_form(table: str) -> dict[str, str]:
    lemmas = {}
    for group in table.split(";"):
        lemma, *forms = group.split()
        for form in forms:
            lemmas[form] = lemma
    return lemmas


IRREGULAR = {
    "VERB": _lemma_by_form(_VERBS),
    "NOUN": _lemma_by_form(_NOUNS),
    "ADJ": _lemma_by_form(_ADJECTIVES),
}

# The ends of Latin singulars, such as specimen, which are not compounds of "man".
LATIN_SINGULAR_ENDINGS = ("imen", "umen", "domen")
# The ends of verbs, such as protest, whose -est is not the old second person.
VERB_STEMS_IN_EST = ("test", "gest", "vest")
