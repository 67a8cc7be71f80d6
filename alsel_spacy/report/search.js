// Search that ignores diacritics, hamza, case and clitics.

const FOLDS = { "ى": "ي", "ی": "ي", "ة": "ه", "ک": "ك", "ٱ": "ا" };
const PROCLITICS = /^[وف]?(?:[بك]?ال|لل|[بلكس])?$/;
const ENCLITICS = /^(?:هما|كما|ها|هم|هن|كم|كن|نا|ني|ه|ك|ي)?$/;

function fold(text) {
  const bare = text.normalize("NFKD").replace(/[\p{M}\p{Cf}\u0640]/gu, "").toLowerCase();
  return bare.replace(/[ىیةکٱ]/g, (letter) => FOLDS[letter]);
}

function wordsOf(text) {
  return fold(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

// A word, and what is left of it without any clitics or plural ending that it may have.
function stemsOf(word) {
  const stems = new Set([word]);
  for (let start = 0; start <= 4; start++) {
    for (let end = word.length; end >= word.length - 3 && end - start >= 2; end--) {
      if (!PROCLITICS.test(word.slice(0, start)) || !ENCLITICS.test(word.slice(end))) continue;
      stems.add(word.slice(start, end));
      if (end < word.length) stems.add(word.slice(start, end).replace(/ت$/, "ه"));
    }
  }
  if (word.length > 4) for (const ending of [/s$/, /(es|ed|ing)$/]) stems.add(word.replace(ending, ""));
  return [...stems];
}

// Some texts as " word word ", with each Arabic word also without its article.
function indexOf(texts) {
  const words = texts.flatMap(wordsOf);
  return ` ${[...new Set([...words, ...words.map((word) => word.replace(/^[وبك]?(ال|لل)/, ""))])].join(" ")} `;
}

// How well an index matches a query: 2 for whole words, 1 for their beginnings, 0 for no match.
function matcher(query) {
  const words = wordsOf(query).map((word) => ({ start: ` ${word.replace(/^ال(?=..)/, "")}`, whole: stemsOf(word).map((stem) => ` ${stem} `) }));
  const closeness = (index, word) => (word.whole.some((stem) => index.includes(stem)) ? 2 : +index.includes(word.start));
  return (index) => Math.min(words.length || !query.trim() ? 2 : 0, ...words.map((word) => closeness(index, word)));
}
