// Writing the glossary file, and reading it back. The command line reads more layouts than the page does.

const COLUMNS = ["source", "target", "decision", "pos", "note"];
// Those of `alsel lexicon` that hold a decision.
const EXPORTED_COLUMNS = new Map([
  ["headword", "source"],
  ["translation", "target"],
  ["pos", "pos"],
  ["note", "note"],
  ["status", "decision"],
]);
const VERDICTS_BY_NAME = new Map([
  ["", "accept"],
  ["accept", "accept"],
  ["forbid", "forbid"],
  ["reject", "forbid"],
]);
const POS_NAMES = {
  NOUN: "noun",
  PROPN: "name",
  VERB: "verb",
  AUX: "auxiliary",
  ADJ: "adjective",
  ADV: "adverb",
  NUM: "number",
  TERM: "term",
  X: "other",
};
const LAYOUT_ADVICE = "The page loads CSV or TSV with the columns source, target, decision, pos and note. " +
  "Give any other glossary to the alsel command, with --glossary.";

// Its message is for the reader.
class GlossaryFileError extends Error {}

// An entry's note stands on its first row, or on a row of its own if nothing is decided.
function linesOfEntry(rows) {
  const { source, pos } = rows[0];
  const note = noteIn(rows);
  const decided = rows.filter((row) => !isNote(row));
  if (!decided.length) return [csvLine([source, "", "note", pos, note])];
  return decided.map((row, n) => csvLine([source, row.target, row.verdict, pos, n === 0 ? note : ""]));
}

function glossaryLines(glossary) {
  const byEntry = Map.groupBy(fileRows(glossary.rows), entryName);
  return [...byEntry.values()].flatMap(linesOfEntry);
}

function glossaryText(glossary, version) {
  const head = [`\ufeff# alsel glossary ${version}`, COLUMNS.join(",")];
  return [...head, ...glossaryLines(glossary), ""].join("\r\n");
}

// A spreadsheet pads a comment with empty cells.
function isComment([first, ...rest]) {
  return first.startsWith("#") && !rest.some(Boolean);
}

// The names of the columns, or null if the first row is a pair of words and so no header.
function columnsIn(firstRow) {
  const titles = firstRow.map((cell) => cell.toLowerCase());
  const isExport = titles.includes("headword") && titles.includes("translation");
  const names = isExport ? titles.map((title) => EXPORTED_COLUMNS.get(title) ?? "") : titles;
  if (names.includes("source") && names.includes("target")) {
    const unknown = names.find((name) => name && !COLUMNS.includes(name));
    if (unknown) throw new GlossaryFileError(`It has a column "${unknown}". ${LAYOUT_ADVICE}`);
    return names;
  }
  const [first, second] = firstRow;
  if (first && second && hasArabic(first) !== hasArabic(second)) return null;
  throw new GlossaryFileError(LAYOUT_ADVICE);
}

function posNamed(name, number) {
  if (!name) return "";
  const hasThisName = (pos) => pos === name.toUpperCase() || POS_NAMES[pos] === name.toLowerCase();
  const pos = Object.keys(POS_NAMES).find(hasThisName);
  if (!pos) throw new GlossaryFileError(`In row ${number}, "${name}" is not a part of speech.`);
  return pos;
}

// One line of the file as a decision, a note, or both.
function rowsOnLine({ cells, number }, columns, languages) {
  const cell = (name) => cells[columns.indexOf(name)] ?? "";
  const decision = cell("decision").toLowerCase();
  const pos = posNamed(cell("pos"), number);
  if ([cell("source"), cell("target")].some((text) => /^\?\?[?\s]*$/.test(text))) {
    throw new GlossaryFileError(`Row ${number} has question marks in place of its letters. Save it as "CSV UTF-8".`);
  }
  const notesOn = (source) => (cell("note") ? [{ source, target: "", verdict: cell("note"), pos }] : []);
  if (decision === "note" && cell("source")) return notesOn(cell("source"));
  if (!cell("source") || !cell("target")) {
    throw new GlossaryFileError(`Row ${number} needs both a source and a target.`);
  }
  if (!VERDICTS_BY_NAME.has(decision)) {
    throw new GlossaryFileError(`In row ${number}, "${cell("decision")}" is not a decision. Write accept or forbid.`);
  }
  const [source, target] = inOrder(cell("source"), cell("target"), languages);
  return [{ source, target, verdict: VERDICTS_BY_NAME.get(decision), pos }, ...notesOn(source)];
}

function readGlossary(bytes, languages, newestVersion) {
  const text = decoded(bytes);
  const isText = !text.includes("\0") && !/^\s*</.test(text);
  if (!isText) throw new GlossaryFileError(LAYOUT_ADVICE);
  const version = Number(text.match(/^"?# alsel glossary (\d+)/)?.[1] ?? 0);
  if (version > newestVersion) {
    throw new GlossaryFileError(`It has glossary format ${version}. Write the page again with a newer alsel_spacy.`);
  }
  const numbered = tableIn(text).map((cells, n) => ({ cells, number: n + 1 }));
  const lines = numbered.filter(({ cells }) => cells.some(Boolean) && !isComment(cells));
  if (!lines.length) throw new GlossaryFileError("It is empty.");
  const header = columnsIn(lines[0].cells);
  if (header) lines.shift();
  return lines.flatMap((line) => rowsOnLine(line, header ?? COLUMNS, languages));
}
