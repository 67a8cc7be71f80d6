// A glossary's rows. A row is { source, target, verdict, pos }, and its verdict is "accept" or "forbid".
// It is about the one entry with exactly that source and part of speech.
// A note is a row with no target, whose verdict is the note's text.
// A decision is a row too, whose verdict may also be null: that takes the row out.

function rowFrom([source, target, verdict, pos]) {
  return { source, target, verdict, pos };
}

function entryName({ source, pos }) {
  return JSON.stringify([source, pos]);
}

function isNote(row) {
  return !row.target;
}

function isAccepted(row) {
  return !isNote(row) && row.verdict === "accept";
}

function acceptedTargets(rows) {
  return rows.filter(isAccepted).map((row) => row.target);
}

// A note alone decides nothing.
function isDecided(rows) {
  return !rows.every(isNote);
}

function noteIn(rows) {
  const texts = rows.filter(isNote).map((row) => row.verdict);
  return [...new Set(texts)].join(" ");
}

// As Python reads a glossary's cell.
function tidied(text) {
  return text.trim().replace(/\s+/g, " ");
}

// A source and a target, whichever of them was given first.
function inOrder(first, second, [sourceLang, targetLang]) {
  if (hasArabic(first) === hasArabic(second)) return [first, second];
  const isSwapped = hasArabic(first) ? targetLang === "ar" : sourceLang === "ar";
  return isSwapped ? [second, first] : [first, second];
}

class Glossary {
  constructor(rows) {
    this.byEntry = Map.groupBy(rows, entryName);
  }

  get rows() {
    return [...this.byEntry.values()].flat();
  }

  // The rows with this word's source and part of speech.
  about(word) {
    return this.byEntry.get(entryName(word)) ?? [];
  }

  // The rows that a decision would replace.
  matching(decision) {
    return this.about(decision).filter((row) => row.target === decision.target);
  }

  // As in the pipeline, a translation that is both accepted and forbidden is forbidden.
  verdictOn(decision) {
    const rows = this.matching(decision);
    if (isNote(decision)) return noteIn(rows) || null;
    const verdicts = rows.map((row) => row.verdict);
    return verdicts.includes("forbid") ? "forbid" : (verdicts[0] ?? null);
  }

  after(decisions) {
    const glossary = new Glossary([]);
    glossary.byEntry = new Map(this.byEntry);
    for (const decision of decisions) {
      const rows = glossary.about(decision).filter((row) => row.target !== decision.target);
      if (decision.verdict) rows.push(decision);
      glossary.byEntry.set(entryName(decision), rows);
    }
    return glossary;
  }

  // The decisions that put some rows on top. What they accept for an entry replaces what was accepted.
  changesFor(rows) {
    const later = new Glossary(rows);
    const isReplaced = (row) => later.about(row).some(isAccepted) && !later.verdictOn(row);
    const replaced = this.rows.filter(isAccepted).filter(isReplaced);
    const settled = rows.map((row) => ({ ...row, verdict: later.verdictOn(row) }));
    const changed = settled.filter((row) => row.verdict !== this.verdictOn(row));
    return [...replaced.map((row) => ({ ...row, verdict: null })), ...changed];
  }
}
