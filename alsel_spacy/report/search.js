// How closely an entry matches a query, in any inflection of either language.

const NO_MATCH = 0;
const SAME_START = 1;
const SAME_LEMMA = 2;
const SAME_TEXT = 3;
// What a rarer translation or a note counts for, beside the headword or the usual translation.
const MINOR_WEIGHT = 0.6;

class Search {
  constructor(inflections) {
    this.morphology = new Morphology(inflections);
    this.indexes = new Map();
  }

  // The words of some texts and their lemmas, as " one two ". `forms` are inflections of those texts.
  indexOf(texts, forms = []) {
    const words = forms.flatMap(wordsOf);
    for (const textWords of texts.map(wordsOf)) {
      words.push(...textWords, ...textWords.map(withoutArticle));
      // A word on its own is in its dictionary form if it can be: the verb كتب is not the plural of كتاب.
      const isDictionaryForm = textWords.length === 1 && this.morphology.isLemma(textWords[0]);
      if (!isDictionaryForm) words.push(...textWords.flatMap((word) => this.morphology.lemmasOf(word)));
    }
    return ` ${[...new Set(words)].join(" ")} `;
  }

  // An entry is indexed when it is first searched, and again when its rows have changed.
  indexesOf(entry, rows) {
    const version = JSON.stringify(rows);
    if (this.indexes.get(entry)?.version !== version) {
      const learned = entry.senses.map((sense) => sense.text);
      const usual = [entry.headword, ...learned.slice(0, 1), ...acceptedTargets(rows)];
      const others = [...learned.slice(1), ...rows.map((row) => row.target), noteIn(rows)];
      const major = this.indexOf(usual, entry.forms);
      this.indexes.set(entry, { version, usual, major, minor: this.indexOf(others) });
    }
    return this.indexes.get(entry);
  }

  // A function that says how well an index matches one folded word.
  wordMatcher(word) {
    const lemmas = [...new Set(this.morphology.possibleLemmas(word))].map((lemma) => ` ${lemma} `);
    const starts = [` ${word}`, ` ${withoutArticle(word)}`];
    return (index) => {
      if (lemmas.some((lemma) => index.includes(lemma))) return SAME_LEMMA;
      return starts.some((start) => index.includes(start)) ? SAME_START : NO_MATCH;
    };
  }

  // A function that scores an entry with its rows of the glossary. Every word of the query must match.
  matcher(query) {
    const matchers = wordsOf(query).map((word) => this.wordMatcher(word));
    const closeness = (index) => Math.min(...matchers.map((matches) => matches(index)));
    return (entry, rows) => {
      const { usual, major, minor } = this.indexesOf(entry, rows);
      if (usual.includes(query)) return SAME_TEXT;
      if (!matchers.length) return NO_MATCH;
      return Math.max(closeness(major), MINOR_WEIGHT * closeness(major + minor));
    };
  }

  // A function that says whether a written word is a form of a word of the headword.
  formFinder(entry) {
    const index = this.indexOf([entry.headword], entry.forms);
    return (written) => wordsOf(written).some((word) => this.wordMatcher(word)(index) === SAME_LEMMA);
  }
}
