# Rules that join and spell the dialect's words, in order, after they have replaced the standard ones. Model-labelled.

# Verbs

- name: ان makes a passive
  dialect: levantine
  match: &perfect_passive {verb: {Voice: Pass, Aspect: Perf, lemma: "[^أ][^ا][^اى]", Person: "3"}}
  edits: [{change: verb, replace: [^, ان]}]

- name: ات makes a passive
  dialect: egyptian
  match: *perfect_passive
  edits: [{change: verb, replace: [^, ات]}]

- name: ن makes an imperfect passive
  dialect: levantine
  match: &imperfect_passive {verb: {Voice: Pass, Aspect: Imp, lemma: "[^أ][^ا][^اى]", text: "[يت]..."}}
  edits: [{change: verb, replace: ["(?<=^.)", ن]}]

- name: ت makes an imperfect passive
  dialect: egyptian
  match: *imperfect_passive
  edits: [{change: verb, replace: ["(?<=^.)", ت]}]

- name: ات for the ت of a derived verb
  dialect: egyptian
  match: {verb: {pos: VERB, Aspect: Perf, Voice: Act, lemma: ت...+, text: ت.+}}
  edits: [{change: verb, replace: [^, ا]}]

- name: a prefix takes the alef of "I"
  share: 0.85
  match: {verb: {Aspect: Imp, Person: "1", text: ا...+}, prefix: {text: ب|ح|ه, precedes: verb}}
  edits: [{change: verb, replace: [^ا, ""]}]

- name: a prefix takes the alef of "I" in a doubled verb
  match: {verb: {Aspect: Imp, Person: "1", text: "ا[^ك][^ي]"}, prefix: {text: ب|ح|ه, precedes: verb}}
  edits: [{change: verb, replace: [^ا, ""]}]

- name: a hollow verb may lose the alef of "I", in the north
  dialect: levantine
  share: 0.4
  match: {verb: {Aspect: Imp, Person: "1", text: "ا.[اوي].+"}}
  edits: [{change: verb, replace: [^ا, ""]}]

- name: ب may take the ي of "he", in the south
  dialect: levantine
  share: 0.35
  match: {verb: {Aspect: Imp, Person: "3", text: ي...+}, prefix: {text: ب, precedes: verb}}
  edits: [{change: verb, replace: [^ي, ""]}]

- name: م for ب before "we"
  dialect: levantine
  share: 0.6
  match: {verb: {Aspect: Imp, Person: "1", Number: Plur}, prefix: {text: ب, precedes: verb}}
  edits: [{change: prefix, text: م, lemma: م}]

- name: no silent alef
  share: 0.5
  match: {verb: {pos: VERB|AUX, text: .+وا}}
  edits: [{change: verb, replace: [ا$, ""]}]

- name: عم and رح may join their verb
  dialect: levantine
  share: 0.2
  match: {particle: {text: عم|رح, relation: aux}}
  edits: [{change: particle, joins: next}]

# Negation

- name: مفيش for "there is no"
  dialect: egyptian
  match: {predicate: {text: في, relation: "(?!case).*"}, particle: {text: ما, precedes: predicate}}
  edits: [{delete: particle}, {change: predicate, text: مفيش|مافيش, lemma: لا, pos: PART, tag: PART, Polarity: Neg}]

- name: ما joins a word with ش
  dialect: egyptian
  share: 0.8
  match: {particle: {text: ما, pos: PART}, second: {text: ش, after: particle}}
  edits: [{change: particle, text: م|م|ما, joins: next}]

- name: ش may negate alone, in the south
  dialect: levantine
  share: 0.5
  match: {verb: {Aspect: Imp}, second: {text: ش, head: verb}, particle: {text: ما, pos: PART, head: verb}}
  edits: [{delete: particle}]

- name: ما may join its verb
  dialect: levantine
  share: 0.2
  match: {verb: {pos: VERB}, particle: {text: ما, pos: PART, head: verb, before: verb}}
  edits: [{change: particle, joins: next}]

# Prepositions

- name: ع on the article
  share: 0.6
  match: {preposition: {text: على}, noun: {text: ال.+, follows: preposition}}
  edits: [{change: preposition, text: ع, joins: next}]

- name: ع on any noun, or alone
  dialect: levantine
  share: 0.4
  match: {preposition: {text: على}, noun: {pos: NOUN|PROPN, follows: preposition}}
  edits: [{change: preposition, text: ع, joins: next|neither}]

- name: ف for في
  dialect: egyptian
  share: 0.15
  match: {preposition: {text: في, relation: case}, noun: {text: ال.+, follows: preposition}}
  edits: [{change: preposition, text: ف, joins: next|neither}]

- name: إل before a pronoun
  dialect: levantine
  match: {preposition: {text: ل, joins: next|neither}, pronoun: {follows: preposition, joins: previous}}
  edits: [{change: preposition, text: إل}]

- name: في for ب before a pronoun
  dialect: levantine
  match: {preposition: {text: ب, pos: ADP}, pronoun: {follows: preposition, joins: previous}}
  edits: [{change: preposition, text: في, lemma: في}]

- name: لي and بي before a pronoun
  dialect: egyptian
  match: {preposition: {text: ل|ب, pos: ADP, joins: next|neither}, pronoun: {follows: preposition, joins: previous}}
  edits: [{change: preposition, replace: [$, ي]}]

- name: معا before a pronoun
  dialect: egyptian
  match: {preposition: {text: مع}, pronoun: {follows: preposition, joins: previous}}
  edits: [{change: preposition, text: معا}]

- name: إنو with no pronoun
  dialect: levantine
  match: {particle: {text: أن|إن, pos: SCONJ}}
  unless: [{follows: particle, joins: previous}, {follows: particle, pos: VERB}]
  edits: [{change: particle, text: إنو|انو}]

# Pronouns

- name: و for "him" after a consonant
  dialect: levantine
  share: 0.75
  match: &him {pronoun: {text: ه, joins: previous}, host: {text: ".*[^اوىي]", precedes: pronoun}}
  edits: [{change: pronoun, text: و}]

- name: و for "him" after a consonant, now and then
  dialect: egyptian
  share: 0.2
  match: *him
  edits: [{change: pronoun, text: و}]

- name: كي for "you" to a woman, after a vowel
  match: {pronoun: {text: ك, Gender: Fem, joins: previous}, host: {text: ".*[اوىي]", precedes: pronoun}}
  edits: [{change: pronoun, text: كي}]

- name: يا for "my" after a vowel
  dialect: egyptian
  match: {pronoun: {text: ي, joins: previous}, host: {text: ".*[او]", precedes: pronoun}}
  edits: [{change: pronoun, text: يا}]

- name: ا for "me" after ي
  dialect: egyptian
  match: {pronoun: {text: ي, joins: previous}, host: {text: لي|بي|في|على, precedes: pronoun}}
  edits: [{change: pronoun, text: ا}]

# Sounds

- name: ت for ث
  share: 0.8
  match: {word: {lemma: ثلاث.*|ثاني|ثالث|ثمان.*|اثن.*|كثير|أكثر|ثقيل|ثلج|ثوم|ثمن|مثل|بعث, text: .*ث.*}}
  edits: [{change: word, replace: [ث, ت]}]

- name: د for ذ
  share: 0.8
  match: {word: {lemma: ذهب|ذاب|ذاق|ذبح|ذراع|ذرة|ذقن|كذب|أذن, text: .*ذ.*}}
  edits: [{change: word, replace: [ذ, د]}]

- name: ض for ظ
  share: 0.7
  match: {word: {lemma: ظهر|ظل|نظيف|نظف|نظارة|عظم|ظلام, text: .*ظ.*}}
  edits: [{change: word, replace: [ظ, ض]}]

- name: ي for a hamza after alef
  share: 0.6
  match: {word: {pos: NOUN|ADJ, text: .*ائ.+}}
  edits: [{change: word, replace: [ائ, اي]}]

- name: no hamza after a last alef
  share: 0.6
  match: {word: {pos: NOUN|ADJ, lemma: مساء|شتاء|دواء|غداء|عشاء|سماء|هواء|غطاء|كهرباء|أحمر|أبيض|أخضر|أسود, text: .+اء}}
  edits: [{change: word, replace: [ء$, ""]}]

# Features that the dialects lack

- name: no case
  match: {word: {Case: .+}}
  edits: [{change: word, Case: ""}]

- name: no jussive
  match: {verb: {Mood: Jus}}
  edits: [{change: verb, Mood: Sub}]

- name: a verb with ب is indicative
  match: {verb: {Aspect: Imp}, prefix: {text: ب|م, relation: aux, precedes: verb}}
  edits: [{change: verb, Mood: Ind}]

- name: only a verb or a pronoun has a person
  match: {word: {Person: .+, pos: ADJ|ADP|PART}}
  edits: [{change: word, Person: "", VerbForm: ""}]

- name: a particle has no gender or number
  match: {word: {pos: ADP|PART}}
  edits: [{change: word, Gender: "", Number: ""}]
