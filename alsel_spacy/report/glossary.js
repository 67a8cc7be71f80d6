// A glossary's rows. A row is { source, target, verdict, pos }, and its verdict is "accept" or "forbid".
// A decision is a row too, whose verdict may also be null: that takes the row out.

// A row from the user's own glossary may have no part of speech, and then it fits any.
function fitsPos(one, other) {
  return !one.pos || !other.pos || (one.pos === "VERB") === (other.pos === "VERB");
}

function rowFrom([source, target, verdict, pos]) {
  return { source, target, verdict, pos };
}

function acceptedTargets(rows) {
  return rows.filter((row) => row.verdict === "accept").map((row) => row.target);
}

class Glossary {
  constructor(rows) {
    this.bySource = Map.groupBy(rows, (row) => fold(row.source));
  }

  get rows() {
    return [...this.bySource.values()].flat();
  }

  // The rows with this word's source and part of speech.
  about(word) {
    const rows = this.bySource.get(fold(word.source)) ?? [];
    return rows.filter((row) => fitsPos(row, word));
  }

  // The rows that a decision would replace.
  matching(decision) {
    return this.about(decision).filter((row) => row.target === decision.target);
  }

  // As in the pipeline, a translation that is both accepted and forbidden is forbidden.
  verdictOn(decision) {
    const verdicts = this.matching(decision).map((row) => row.verdict);
    return verdicts.includes("forbid") ? "forbid" : (verdicts[0] ?? null);
  }

  after(decisions) {
    const glossary = new Glossary([]);
    glossary.bySource = new Map(this.bySource);
    for (const decision of decisions) {
      const source = fold(decision.source);
      const replaced = glossary.matching(decision);
      const rows = (glossary.bySource.get(source) ?? []).filter((row) => !replaced.includes(row));
      if (decision.verdict) rows.push(decision);
      glossary.bySource.set(source, rows);
    }
    return glossary;
  }

  csv(version) {
    // The apostrophe keeps a spreadsheet from running the text as a formula.
    const cell = (text) => `"${text.replace(/^(?=\s*[=+@-])/, "'").replaceAll('"', '""')}"`;
    const line = (row) => [row.source, row.target, row.verdict, row.pos].map(cell).join(",");
    const head = [`\ufeff# alsel glossary ${version}`, "source,target,decision,pos"];
    return [...head, ...this.rows.map(line), ""].join("\r\n");
  }
}
