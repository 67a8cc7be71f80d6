// The dictionary forms that a word may have. Affixes are cut by rule; all that is irregular comes with the page.

const FOLDS = { "ى": "ي", "ی": "ي", "ة": "ه", "ک": "ك", "ٱ": "ا" };
// These patterns are for folded words.
const PROCLITICS = /^[وف]?(?:[بك]?ال|لل|[بلكس])?$/;
const ENCLITICS = /^(?:هما|كما|ها|هم|هن|كم|كن|نا|ني|ه|ك|ي)?$/;
const LONGEST_PROCLITICS = 4;
const LONGEST_ENCLITIC = 3;
const SHORTEST_STEM = 2;
// Each ending, and what may stand in its place in the dictionary form.
const ARABIC_ENDINGS = [
  [/ات$/, ["", "ه", "ا"]],
  [/ت(ان|ين|ا|ي)?$/, ["", "ه"]],
  [/(ون|ين|ان|وا|تم|تن|ا|و|ن)$/, [""]],
];
const ENGLISH_ENDINGS = [
  [/(?<=..[^s])s$/, [""]],
  [/(?<=[sxzho])es$/, [""]],
  [/(?<=..)i(es|ed|er|est)$/, ["y"]],
  [/(?<=..)(ed|ing|est)$/, ["", "e"]],
  [/(?<=...)er$/, ["", "e"]],
  [/(?<=..(.))\1(ed|ing|er|est)$/, [""]],
];

function hasArabic(text) {
  return /\p{Script=Arabic}/u.test(text);
}

// Without diacritics, hamza or case.
function fold(text) {
  const bare = text.normalize("NFKD").replace(/[\p{M}\p{Cf}\u0640]/gu, "").toLowerCase();
  return bare.replace(/[ىیةکٱ]/g, (letter) => FOLDS[letter]);
}

// Arabic-Indic digits, and the Persian ones, end in the same four bits as their values.
function withWesternDigits(text) {
  return text.replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16);
}

function wordsOf(text) {
  const withoutPossessives = withWesternDigits(fold(text)).replace(/['’]s\b/g, "");
  return withoutPossessives.match(/\p{L}+|\p{N}+/gu) ?? [];
}

function withoutArticle(word) {
  return word.replace(/^[وبك]?(ال|لل)(?=..)/, "");
}

function withoutClitics(word) {
  const stems = [];
  for (let start = 0; start <= LONGEST_PROCLITICS; start++) {
    if (!PROCLITICS.test(word.slice(0, start))) continue;
    const firstEnd = Math.max(word.length - LONGEST_ENCLITIC, start + SHORTEST_STEM);
    for (let end = firstEnd; end <= word.length; end++) {
      if (ENCLITICS.test(word.slice(end))) stems.push(word.slice(start, end));
    }
  }
  return stems;
}

// The word itself, and the word less each of the endings that it may have.
function withoutEndings(word, endings) {
  const stems = [word];
  for (const [ending, replacements] of endings) {
    if (ending.test(word)) stems.push(...replacements.map((replacement) => word.replace(ending, replacement)));
  }
  return stems.filter((stem) => stem.length >= SHORTEST_STEM);
}

// The page lists a verb's imperfect in the form for "he does".
function inThirdPerson(stem) {
  return stem.replace(/^[تنا]/, "ي");
}

class Morphology {
  // Each line is a dictionary form and then its other forms.
  constructor(lines) {
    this.lemmasByForm = new Map();
    for (const line of lines) {
      const forms = fold(line).split(" ");
      for (const form of forms) this.lemmasByForm.set(form, [...this.listedLemmas(form), forms[0]]);
    }
  }

  listedLemmas(form) {
    return this.lemmasByForm.get(form) ?? [];
  }

  // All that a folded word may be a form of.
  possibleLemmas(word) {
    if (!hasArabic(word)) return this.withLemmas([word, ...withoutEndings(word, ENGLISH_ENDINGS)]);
    const stems = withoutClitics(word).flatMap((stem) => withoutEndings(stem, ARABIC_ENDINGS));
    if (!this.lemmasByForm.has(word)) return this.withLemmas([word, ...stems, ...stems.map(inThirdPerson)]);
    // A known word keeps its first letter, and three in all: كتاب is not a form of تاب, nor ملك of مل.
    const bare = withoutArticle(word);
    const likely = stems.filter((stem) => stem.length > SHORTEST_STEM && stem[0] === bare[0]);
    // But a noun such as تعرف is spelt like an imperfect.
    if (/^[تن].../.test(word)) likely.push(inThirdPerson(word));
    return this.withLemmas([word, bare, ...likely]);
  }

  withLemmas(forms) {
    return forms.flatMap((form) => [form, ...this.listedLemmas(form)]);
  }

  // What a word in an entry is a form of. Python has analysed those that the page was written with.
  lemmasOf(word) {
    const listed = this.listedLemmas(word);
    return listed.length ? listed : this.possibleLemmas(word);
  }

  isLemma(word) {
    return this.listedLemmas(word).includes(word);
  }
}
