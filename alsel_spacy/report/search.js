// How closely an entry matches a query, in any inflection of either language.

const NO_MATCH = 0;
const SAME_START = 1;
const SAME_LEMMA = 2;
const SAME_WORD = 3;
const SAME_TEXT = 4;
// What a rarer translation or a note counts for, beside the headword or the usual translation.
const MINOR_WEIGHT = 0.6;

// Words as " one two ", which is small, and quick to look through.
function spaced(words) {
  return ` ${[...new Set(words)].join(" ")} `;
}

class Search {
  constructor(inflections) {
    this.morphology = new Morphology(inflections);
    this.indexes = new Map();
  }

  // The words of some texts, and their lemmas. `forms` are inflections of those texts.
  indexOf(texts, forms = []) {
    const words = forms.flatMap(wordsOf);
    const lemmas = [];
    for (const textWords of texts.map(wordsOf)) {
      words.push(...textWords, ...textWords.map(withoutArticle));
      // A word on its own is in its dictionary form if it can be: the verb كتب is not the plural of كتاب.
      const isDictionaryForm = textWords.length === 1 && this.morphology.isLemma(textWords[0]);
      if (!isDictionaryForm) lemmas.push(...textWords.flatMap((word) => this.morphology.lemmasOf(word)));
    }
    return { words: spaced(words), lemmas: spaced([...words, ...lemmas]) };
  }

  // An entry is indexed when it is first searched, and again when its rows have changed.
  indexesOf(entry, rows) {
    const version = JSON.stringify(rows);
    if (this.indexes.get(entry)?.version !== version) {
      const learned = entry.senses.map((sense) => sense.text);
      const usual = [entry.headword, ...learned.slice(0, 1), ...acceptedTargets(rows)];
      const others = [...learned, ...rows.map((row) => row.target), noteIn(rows)];
      this.indexes.set(entry, { version, major: this.indexOf(usual, entry.forms), minor: this.indexOf(others) });
    }
    return this.indexes.get(entry);
  }

  // A function that says how well an index matches one folded word.
  wordMatcher(word) {
    const bare = withoutArticle(word);
    const lemmas = [...new Set(this.morphology.possibleLemmas(word))].map((lemma) => ` ${lemma} `);
    return (index) => {
      if (index.words.includes(` ${word} `) || index.words.includes(` ${bare} `)) return SAME_WORD;
      if (lemmas.some((lemma) => index.lemmas.includes(lemma))) return SAME_LEMMA;
      return index.words.includes(` ${word}`) || index.words.includes(` ${bare}`) ? SAME_START : NO_MATCH;
    };
  }

  // A function that scores an entry with its rows of the glossary. Every word of the query must match.
  matcher(query) {
    const matchers = wordsOf(query).map((word) => this.wordMatcher(word));
    const closeness = (index) => Math.min(...matchers.map((matches) => matches(index)));
    return (entry, rows) => {
      if (entry.headword === query) return SAME_TEXT;
      if (!matchers.length) return NO_MATCH;
      const { major, minor } = this.indexesOf(entry, rows);
      const score = Math.max(closeness(major), MINOR_WEIGHT * closeness(minor));
      // "children" is closer to the word "child" than to a term that has "children" in it.
      const hasMoreWords = entry.headword.split(" ").length > matchers.length;
      return score >= SAME_LEMMA && hasMoreWords ? 1 + score / SAME_TEXT : score;
    };
  }

  // A function that says whether a written word is a form of a word of the headword.
  formFinder(entry) {
    const index = this.indexOf([entry.headword], entry.forms);
    return (written) => wordsOf(written).some((word) => this.wordMatcher(word)(index) >= SAME_LEMMA);
  }
}
