# Rules that reshape a standard tree, in order, before its words are replaced. Model-labelled.

# Particles that the dialects do without

- name: a question needs no particle
  match: {particle: {lemma: هل|أ, pos: PART}}
  edits: [{delete: particle}]

- name: no emphatic ل
  match: {particle: {text: ل, pos: PART}}
  edits: [{delete: particle}]

- name: no ل on the answer to لو
  match: {verb: {Aspect: Perf}, particle: {text: ل, precedes: verb}}
  edits: [{delete: particle}]

- name: no قد before a perfect
  match: {verb: {Aspect: Perf}, particle: {text: قد|لقد, precedes: verb}}
  edits: [{delete: particle}]

- name: قد before an imperfect is "perhaps"
  match: {verb: {Aspect: Imp}, particle: {text: قد, head: verb}}
  edits:
    - {change: particle, text: ممكن, lemma: ممكن, pos: ADJ, tag: NN, relation: advmod}
    - {change: verb, Mood: Sub}

- name: the pronoun on an opening إن stands alone
  match: {particle: {text: إن|ان}, pronoun: {follows: particle, joins: previous}}
  unless: [{before: particle, pos: VERB|NOUN|ADJ}]
  edits: [{delete: particle}, {change: pronoun, joins: neither}]

- name: no opening إن
  match: {particle: {text: إن|ان}, subject: {follows: particle, pos: NOUN|PROPN|DET}}
  unless: [{before: particle, pos: VERB|NOUN|ADJ}]
  edits: [{delete: particle}]

- name: إذا for إن before a perfect
  match: {particle: {text: إن|ان}, verb: {follows: particle, Aspect: Perf}}
  edits: [{change: particle, text: إذا, lemma: إذا}]

- name: the pronoun on لكن stands alone
  match: {particle: {text: لكن}, pronoun: {follows: particle, joins: previous}}
  edits: [{change: pronoun, joins: neither}]

- name: no و before لكن
  match: {particle: {text: لكن}, conjunction: {text: و, precedes: particle}}
  edits: [{delete: conjunction}]

- name: no ف after a condition
  match: {main: {pos: .+}, condition: {head: main, relation: advcl, before: main}, particle: {text: ف, head: main, after: condition}}
  edits: [{delete: particle}]

- name: و for ف
  share: 0.7
  match: {particle: {text: ف, pos: CCONJ}}
  edits: [{change: particle, text: و, lemma: و}]

# Subordinate clauses

- name: a verb after أن or a word of purpose is subjunctive
  match: {verb: {Aspect: Imp}, particle: {text: أن|ان|ألا|كي|لكي|ل|حتى, precedes: verb}}
  edits: [{change: verb, Mood: Sub}]

- name: ألا is a negation
  match: {verb: {Aspect: Imp}, particle: {text: ألا, pos: SCONJ, precedes: verb}}
  edits: [{change: particle, text: لا, lemma: لا, pos: PART, relation: advmod, Polarity: Neg}]

- name: قبل ما and بعد ما
  match: {particle: {text: أن}, preposition: {text: قبل|بعد|دون|منذ, precedes: particle}, verb: {pos: VERB|AUX, follows: particle}}
  edits: [{change: particle, text: ما, lemma: ما}]

- name: no preposition before أن and a verb
  match: {particle: {text: أن}, verb: {Aspect: Imp, follows: particle}, preposition: {text: ب|في|على|من|إلى, precedes: particle}}
  edits: [{delete: preposition}]

- name: no أن before a negated verb
  match: {verb: {Aspect: Imp}, negation: {text: لا, precedes: verb}, particle: {text: أن|ان, precedes: negation}}
  edits: [{delete: particle}, {change: verb, Mood: Sub}]

- name: no أن before a verb
  match: {verb: {Aspect: Imp}, particle: {text: أن|ان, precedes: verb}}
  edits: [{delete: particle}]

- name: لكي is one word
  match: {particle: {text: كي}, preposition: {text: ل, precedes: particle}}
  edits: [{delete: preposition}]

- name: عشان for purpose
  share: 0.85
  match: {verb: {Aspect: Imp}, particle: {text: ل, precedes: verb}}
  edits: [{change: particle, text: كي, lemma: كي, pos: SCONJ, tag: PART, joins: neither}]

- name: لأن with no pronoun is one word
  match: {particle: {text: أن}, preposition: {text: ل, precedes: particle}}
  unless: [{follows: particle, joins: previous}]
  edits: [{delete: preposition}, {change: particle, text: لأن, lemma: لأن}]

- name: إني for إنني
  match: {particle: {text: أن|إن|لكن|كأن}, pronoun: {text: ني, follows: particle}}
  edits: [{change: pronoun, text: ي}]

# Negation

- name: ما and a perfect for لم
  match: {verb: {Aspect: Imp}, particle: {text: لم, precedes: verb}}
  edits: [{change: particle, text: ما, lemma: ما}, {change: verb, Aspect: Perf, Mood: ""}]

- name: a negated future for لن
  match: {verb: {Aspect: Imp}, particle: {text: لن, precedes: verb}}
  edits:
    - {change: particle, text: مش, lemma: لا}
    - {insert under: verb, before: verb, text: س, lemma: س, pos: AUX, tag: FUT, relation: aux, joins: next}

- name: ما for لا in لا زال
  match: {verb: {lemma: زال}, particle: {text: لا, precedes: verb}}
  edits: [{change: particle, text: ما, lemma: ما}]

- name: ما for لا before a verb
  match: {verb: {Aspect: Imp}, particle: {text: لا, precedes: verb}}
  edits: [{change: particle, text: ما, lemma: ما}]

- name: ما for ليس in "have" and "there is"
  match: {copula: {lemma: ليس}, predicate: {lemma: لدى|عند|مع|ل|هناك, follows: copula}}
  edits: [&negation {change: copula, text: ما, lemma: ما, pos: PART, tag: PART, relation: advmod, Polarity: Neg, Aspect: "", Voice: ""}]

- name: the subject of ليس is a pronoun
  match: {predicate: {pos: .+}, copula: {lemma: ليس, head: predicate}}
  unless: [{head: predicate, relation: .subj.*}]
  edits: [{insert under: predicate, before: copula, agree: copula, lemma: هو, pos: PRON, tag: PRO, relation: nsubj}]

- name: the subject comes before ليس
  match: {predicate: {pos: .+}, copula: {lemma: ليس, head: predicate}, subject: {head: predicate, relation: nsubj, after: copula, before: predicate}}
  edits: [{change: subject, before: copula}]

- name: مش for ليس
  match: {copula: {lemma: ليس}}
  edits: [{<<: *negation, text: مش, lemma: لا}]

- name: مش for غير before an adjective
  match: {adjective: {pos: ADJ, Definite: Ind}, particle: {text: غير, precedes: adjective}}
  edits: [{change: particle, text: مش, lemma: لا, pos: PART, tag: PART, Polarity: Neg}]

# Verbs that become something else

- name: في for "there is"
  match: {predicate: {text: هناك|هنالك|ثمة}, subject: {pos: NOUN|DET, follows: predicate, text: (?!ال).*}}
  unless: [{precedes: predicate, pos: ADP|VERB}]
  edits: [{change: predicate, text: في, lemma: في, pos: ADP, tag: PREP}]

- name: في for يوجد
  match: {verb: {text: يوجد|توجد}, subject: {head: verb, relation: nsubj.*, after: verb}}
  edits:
    - {change: verb, text: في, lemma: في, pos: ADP, tag: PREP, Aspect: "", Mood: "", Voice: ""}
    - {change: subject, relation: nsubj}

- name: لازم takes no على
  match:
    verb: {lemma: وجب|انبغى|توجب, Aspect: Imp}
    preposition: {text: على, follows: verb}
    pronoun: {follows: preposition, joins: previous}
  edits: [{delete: preposition}, {delete: pronoun}]

- name: لازم for عليك before a verb
  match: {pronoun: {joins: previous}, preposition: {text: على, precedes: pronoun}, verb: {follows: pronoun, Mood: Sub}}
  unless: [{before: preposition, pos: VERB|NOUN|ADJ}]
  edits:
    - {delete: preposition}
    - {change: pronoun, text: لازم, lemma: لازم, pos: ADJ, tag: NN, joins: neither, Gender: Masc, Number: Sing}

- name: لازم for يجب
  match: {verb: {lemma: وجب|انبغى|توجب, Aspect: Imp}}
  edits: [&adjective {change: verb, text: لازم, lemma: لازم, pos: ADJ, tag: NN, Aspect: "", Mood: "", Voice: ""}]

- name: the verb after يمكنك agrees with its pronoun
  match: {modal: {lemma: أمكن}, pronoun: {follows: modal, joins: previous}, verb: {Aspect: Imp, follows: pronoun}}
  edits: [{change: verb, agree: pronoun}]

- name: فيك for يمكنك
  dialect: levantine
  share: 0.5
  match: {verb: {lemma: أمكن, Aspect: Imp}, pronoun: {follows: verb, joins: previous}}
  edits: [{<<: *adjective, text: في, lemma: في, pos: ADP, tag: PREP}]

- name: تقدر for يمكنك
  share: 0.6
  match: {verb: {lemma: أمكن, Aspect: Imp}, pronoun: {follows: verb, joins: previous}}
  edits: [{change: verb, lemma: استطاع, agree: pronoun}, {delete: pronoun}]

- name: ممكن takes no pronoun
  match: {verb: {lemma: أمكن, Aspect: Imp}, pronoun: {follows: verb, joins: previous}}
  edits: [{delete: pronoun}]

- name: ممكن for يمكن
  match: {verb: {lemma: أمكن, Aspect: Imp}}
  edits: [{<<: *adjective, text: ممكن, lemma: ممكن}]

- name: the object pronoun of بد is on يا
  dialect: levantine
  match: {verb: {lemma: أراد, Aspect: Imp}, pronoun: {follows: verb, joins: previous}}
  edits: [{insert under: pronoun, before: pronoun, text: يا, lemma: إيا, pos: PART, tag: PART, relation: case}]

- name: بد and a pronoun for "want", after a subject
  dialect: levantine
  match: {verb: {lemma: أراد|ود|رغب, Aspect: Imp}, subject: {head: verb, relation: nsubj}}
  edits:
    - &possessor {insert under: verb, after: verb, agree: verb, lemma: هو, pos: PRON, tag: PRO, relation: nmod, joins: previous}
    - &want {change: verb, text: بد, lemma: أراد, Aspect: "", Mood: "", Voice: ""}
    - {change: subject, ahead of: verb}

- name: بد and a pronoun for "want"
  dialect: levantine
  match: {verb: {lemma: أراد|ود|رغب, Aspect: Imp}}
  edits: [{<<: *possessor, relation: nsubj}, *want]

- name: عايز for "want"
  dialect: egyptian
  match: {verb: {lemma: أراد|ود|رغب, Aspect: Imp}}
  edits: [&participle {change: verb, pos: ADJ, tag: NN, VerbForm: Part, Aspect: "", Mood: "", Voice: ""}]

- name: a participle for a present state or motion
  share: 0.6
  match: {verb: {lemma: ذهب|أتى|جلس|سكن|عاش|فهم|احتاج|انتظر|تذكر|عرف, Mood: Ind, Voice: Act, relation: root|ccomp}}
  unless: [{head: verb, relation: aux}]
  edits: [*participle]

- name: a participle's subject is a pronoun
  share: 0.7
  match: {participle: {VerbForm: Part}}
  unless: [{head: participle, relation: nsubj}, {precedes: participle, pos: NOUN|PROPN|PRON}]
  edits: [{insert under: participle, ahead of: participle, agree: participle, lemma: هو, pos: PRON, tag: PRO, relation: nsubj}]

- name: مش before an adjective
  match: {adjective: {pos: ADJ}, particle: {text: ما, pos: PART, precedes: adjective}}
  edits: [{change: particle, text: مش, lemma: لا}]

# The order of words

- name: a verb agrees with a plural subject
  match: {verb: {Person: "3", Gender: Masc}, subject: {head: verb, relation: nsubj.*, Number: Plur|Dual}}
  edits: [{change: verb, Number: Plur}]

- name: a subject comes before its participle
  match: {participle: {VerbForm: Part}, subject: {head: participle, relation: nsubj, after: participle}}
  edits: [{change: subject, ahead of: participle}]

- name: a subject comes before its verb
  share: 0.8
  match:
    verb: {pos: VERB, Person: "3", relation: root|conj|ccomp|advcl|parataxis}
    subject: {head: verb, relation: nsubj.*, pos: NOUN|PROPN|DET, Definite: "Def|Cons|", after: verb}
  edits: [{change: subject, ahead of: verb}]

- name: ه on the article for "this"
  dialect: levantine
  share: 0.55
  match: {noun: {text: ال.+}, demonstrative: {lemma: هذا, relation: det, head: noun, precedes: noun}}
  edits: [{change: demonstrative, text: ه, joins: next}]

- name: a demonstrative may follow its noun
  dialect: levantine
  share: 0.5
  match: {noun: {text: ال.+}, demonstrative: {lemma: هذا|ذلك, relation: det, joins: neither, head: noun, precedes: noun}}
  edits: [{change: demonstrative, after: noun}]

- name: a demonstrative follows its noun
  dialect: egyptian
  match: {noun: {text: ال.+}, demonstrative: {lemma: هذا|ذلك, relation: det, head: noun, precedes: noun}}
  edits: [{change: demonstrative, after: noun}]

- name: an opening ما is "what"
  match: {pronoun: {text: ما, pos: PRON}}
  unless: [{before: pronoun, pos: VERB|NOUN|ADJ|DET}]
  edits: [{change: pronoun, text: ماذا}]

- name: من in a question is "who"
  match: {pronoun: {text: من, pos: PRON}, mark: {text: "[؟?]", after: pronoun}}
  edits: [{change: pronoun, text: مين}]

- name: a question word comes last
  dialect: egyptian
  share: 0.75
  match: {verb: {relation: root}, word: {text: ماذا|أين|متى|لماذا|كيف, head: verb, before: verb}, mark: {text: "[؟?]", head: verb}}
  unless: [{head: verb, relation: conj|parataxis|advcl}]
  edits: [{change: word, before: mark}]

- name: a question word follows its subject
  dialect: egyptian
  share: 0.75
  match: {word: {text: ماذا|أين|متى, relation: root}, subject: {head: word, relation: nsubj, pos: NOUN|PROPN|DET, follows: word}}
  edits: [{change: subject, before: word}]

# The prefixes of the imperfect

- name: a future is not indicative
  match: {verb: {Aspect: Imp}, particle: {lemma: س|سوف, precedes: verb}}
  edits: [{change: verb, Mood: Sub}]

- name: a verb that completes another is not indicative
  match: {verb: {Aspect: Imp, relation: xcomp|csubj}}
  edits: [{change: verb, Mood: Sub}]

- name: رح for the future
  dialect: levantine
  share: 0.7
  match: {particle: {lemma: س|سوف, text: س|سوف}}
  edits: [{change: particle, text: رح|رح|راح, lemma: سوف, pos: AUX, tag: PART, joins: neither}]

- name: ه for the future
  dialect: egyptian
  share: 0.75
  match: {particle: {lemma: س|سوف, text: س|سوف}}
  edits: [&future {change: particle, text: ه, lemma: س, pos: AUX, tag: FUT, joins: next}]

- name: ح for the future
  match: {particle: {lemma: س|سوف, text: س|سوف}}
  edits: [{<<: *future, text: ح}]

- name: عم for what is going on
  dialect: levantine
  share: 0.15
  match: {verb: {pos: VERB, Mood: Ind, lemma: "(?!عرف|أحب|استطاع|اعتقد|ظن|بدا|ملك|عنى).*"}}
  edits: [{insert under: verb, before: verb, text: عم, lemma: قد, pos: PART, tag: PART, relation: aux}]

- name: عم may do without ب
  dialect: levantine
  share: 0.6
  match: {verb: {Mood: Ind}, particle: {text: عم, precedes: verb}}
  edits: [{change: verb, Mood: Sub}]

- name: ب before an indicative
  match: {verb: {Mood: Ind}}
  edits: [{insert under: verb, before: verb, text: ب, lemma: ب, pos: PART, tag: PART, relation: aux, joins: next}]

# Prepositions and possession

- name: مثل for ك
  match: {preposition: {text: ك, pos: ADP}}
  edits: [{change: preposition, text: مثل, lemma: مثل, joins: neither}]

- name: ل for إلى before a pronoun
  match: {preposition: {text: إلى|الى}, pronoun: {follows: preposition, joins: previous}}
  edits: [{change: preposition, text: ل, lemma: ل}]

- name: على for إلى
  dialect: levantine
  share: 0.6
  match: {preposition: {text: إلى|الى}}
  edits: [{change: preposition, text: على, lemma: على}]

- name: ل for إلى
  match: {preposition: {text: إلى|الى}}
  edits: [{change: preposition, text: ل, lemma: ل, joins: next}]

- name: ب for في
  dialect: levantine
  share: 0.75
  match: {preposition: {text: في, relation: case}, noun: {follows: preposition, pos: NOUN|PROPN|DET}}
  edits: [{change: preposition, text: ب, lemma: ب, joins: next}]

- name: ل and its pronoun join the verb
  share: 0.75
  match: {verb: {pos: VERB}, preposition: {text: ل, follows: verb}, pronoun: {follows: preposition, joins: previous}}
  edits: [{change: preposition, joins: previous}]

- name: ل and its pronoun join the verb's object
  share: 0.6
  match:
    verb: {pos: VERB}
    object: {follows: verb, joins: previous, pos: PRON}
    preposition: {text: ل, follows: object}
    pronoun: {follows: preposition, joins: previous}
  edits: [{change: preposition, joins: previous}]

- name: قال takes ل where أخبر takes an object
  match: {verb: {lemma: أخبر, Voice: Act}, pronoun: {follows: verb, joins: previous, pos: PRON}}
  edits:
    - {change: verb, lemma: قال}
    - {change: pronoun, relation: obl, replace: [^ني, ي]}
    - {insert under: pronoun, before: pronoun, text: ل, lemma: ل, pos: ADP, tag: PREP, relation: case, joins: previous}

- name: بتاع for a thing that one owns
  dialect: egyptian
  share: 0.4
  match:
    noun: {lemma: هاتف|حاسوب|كتاب|قلم|مفتاح|حساب|مكتب|جهاز|ملف|طلب|رقم|مشروع, Number: Sing}
    pronoun: {head: noun, follows: noun, joins: previous}
  edits:
    - {change: noun, replace: [^, ال], Definite: Def}
    - {insert under: pronoun, before: pronoun, text: بتاع, lemma: ملك, pos: NOUN, tag: NN, relation: case}

# The two halves of a negation

- name: ش after a negated verb
  dialect: egyptian
  match: &negated {verb: {pos: VERB|AUX, Aspect: .+, lemma: (?!زال).*}, particle: {text: ما, pos: PART, head: verb, before: verb}}
  edits: &second_half
    - {insert under: verb, after: verb, text: ش, lemma: ش, pos: PART, tag: PART, relation: advmod, joins: previous, Polarity: Neg}

- name: ش after a negated verb, in the south
  dialect: levantine
  share: 0.2
  match: *negated
  unless: [{text: عم, head: verb}]
  edits: *second_half

- name: ش after a negated copula
  dialect: egyptian
  match: {verb: {lemma: كان, relation: cop|aux}, particle: {text: ما, pos: PART, precedes: verb}}
  unless: [{text: ش, after: verb, head: verb}]
  edits: *second_half

- name: ش after a negated "have"
  dialect: egyptian
  match: {preposition: {lemma: لدى|عند|مع|ل}, particle: {text: ما, pos: PART, precedes: preposition}, verb: {follows: preposition, joins: previous}}
  edits: *second_half

# Nouns

- name: ين in every case of the plural
  match: {noun: {pos: NOUN|ADJ|NUM, Number: Plur, text: .+ون, lemma: ".*(?<!ن)"}}
  edits: [{change: noun, replace: [ون$, ين]}]

- name: ين in every case of the dual
  match: {noun: {pos: NOUN|ADJ|NUM, Number: Dual, text: .+ان?}}
  edits: [{change: noun, replace: [ان?$, ي]}]

- name: a dual keeps its ن in a construct
  match: {noun: {pos: NOUN|ADJ|NUM, Number: Dual, text: .+ي}}
  unless: [{follows: noun, joins: previous}]
  edits: [{change: noun, replace: [$, ن]}]

- name: no alef of the accusative, except in greetings
  match:
    noun:
      pos: NOUN|ADJ
      Case: Acc
      text: "(?!.*[اي]يا$)..+ا"
      lemma: "(?!(شكر|أهل|مرحب|عفو|طبع|فعل|مثل|حق|حسن|عذر|تقريب|حين|تمام|فور|كثير|قليل|جيد|صباح|مساء|جميع|سريع|أخير|حالي)$).*(?<![اى])"
      relation: "(?!advmod).*"
  edits: [{change: noun, replace: [ا$, ""]}, {change: noun, replace: [(?<=ي)ئ$, ء]}]

- name: أبو and أخو in every case
  match: {noun: {lemma: أب|أخ, Number: Sing, text: "أ[بخ][اي]?"}, pronoun: {follows: noun, joins: previous}}
  edits: [{change: noun, replace: ["^(..).*", \1و]}]
