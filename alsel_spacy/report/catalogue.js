// The page's entries, and which of them each row of a glossary file is about.
//
// A file's row may have an inflected source or no part of speech, and so be about several entries. Each gets a copy,
// which can be undone alone. A copy's `inFile` has the row's own source and part of speech, and the number of copies.

function entryFrom([headword, pos, count, ambiguous, forms, translations, origin = "", example = ""]) {
  const senses = translations.map(([text, count, share, examples]) => ({ text, count, share, examples }));
  return { headword, pos, count, ambiguous, forms, senses, origin, example };
}

function wordOf(entry) {
  return { source: entry.headword, pos: entry.pos };
}

function copiesOf(row, words) {
  const isUnchanged = words.every((word) => entryName(word) === entryName(row));
  if (isUnchanged) return [row];
  const inFile = { source: row.source, pos: row.pos, copies: words.length };
  return words.map((word) => ({ ...row, ...word, inFile }));
}

// The rows to write to a file. One whose copies are all still there is written as it was read.
function fileRows(rows) {
  const nameInFile = (row) => JSON.stringify([row.inFile ?? entryName(row), row.target, row.verdict]);
  return [...Map.groupBy(rows, nameInFile).values()].flatMap((copies) => {
    const { inFile } = copies[0];
    const byEntry = new Map(copies.map((copy) => [entryName(copy), copy]));
    const isWhole = byEntry.size === inFile?.copies;
    return isWhole ? [{ ...copies[0], source: inFile.source, pos: inFile.pos }] : [...byEntry.values()];
  });
}

class Catalogue {
  constructor(data) {
    this.entries = data.entries.map(entryFrom);
    this.byHeadword = Map.groupBy(this.entries, (entry) => entry.headword);
    this.ownEntries = new Map();
    // For each rule, the entries that it decides, as Python matched them.
    this.wordsByRule = new Map();
    this.givenRows = data.rules.flatMap((rule) => this.addRule(rule));
  }

  addRule([source, pos, preferred, forbidden, note, names]) {
    const words = names.map(([source, pos]) => ({ source, pos }));
    this.wordsByRule.set(entryName({ source, pos }), words);
    const rows = [
      ...preferred.map((target) => ({ source, target, verdict: "accept", pos })),
      ...forbidden.map((target) => ({ source, target, verdict: "forbid", pos })),
    ];
    if (note) rows.push({ source, target: "", verdict: note, pos });
    return rows.flatMap((row) => copiesOf(row, words));
  }

  listedEntry({ source, pos }) {
    return this.byHeadword.get(source)?.find((entry) => entry.pos === pos);
  }

  // A row that Python has not seen, as copies on the entries that it is known to be about.
  placed(row) {
    if (row.inFile || this.listedEntry(row)) return [row];
    const namesakes = row.pos ? [] : (this.byHeadword.get(row.source) ?? []);
    const words = this.wordsByRule.get(entryName(row)) ?? namesakes.map(wordOf);
    return copiesOf(row, words);
  }

  // A row that fits no entry has one of its own.
  entryFor(row) {
    const listed = this.listedEntry(row);
    if (listed) return listed;
    const name = entryName(row);
    if (!this.ownEntries.has(name)) {
      this.ownEntries.set(name, { ...entryFrom([row.source, row.pos, 0, false, [], []]), isOwn: true });
    }
    return this.ownEntries.get(name);
  }

  // The listed entries, and then those that only these rows give.
  entriesWith(rows) {
    const own = rows.map((row) => this.entryFor(row)).filter((entry) => entry.isOwn);
    return [...this.entries, ...new Set(own)];
  }
}
