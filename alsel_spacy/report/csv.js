// Tables as spreadsheets save them: with commas, semicolons or tabs, in UTF-8, UTF-16 or Windows' Arabic encoding.

function csvLine(cells) {
  // The apostrophe keeps a spreadsheet from running the text as a formula.
  const guarded = cells.map((text) => text.replace(/^(?=\s*[=+@-])/, "'"));
  return guarded.map((text) => `"${text.replaceAll('"', '""')}"`).join(",");
}

function decoded(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1256").decode(bytes);
  }
}

function delimiterOf(text) {
  const firstRow = text.match(/^(?!"?#).+/m)?.[0] ?? "";
  const unquoted = firstRow.replace(/"[^"]*"/g, "");
  return ["\t", ";"].find((delimiter) => unquoted.includes(delimiter)) ?? ",";
}

// Every row, as its cells. Empty rows are kept, so that rows have the numbers that a spreadsheet shows.
function tableIn(text) {
  const delimiter = delimiterOf(text);
  const quotedCell = '"((?:[^"]|"")*)"';
  const plainCell = `([^${delimiter}\\r\\n]*)`;
  const cellEnd = `(${delimiter}|\\r\\n?|\\n|$)`;
  const cellPattern = new RegExp(`(?:${quotedCell}|${plainCell})${cellEnd}`, "g");
  const table = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cellPattern)) {
    const cell = quoted?.replaceAll('""', '"') ?? plain;
    table.at(-1).push(tidied(cell.replace(/^'(?=\s*[=+@-])/, "")));
    if (end !== delimiter) table.push([]);
  }
  return table;
}
