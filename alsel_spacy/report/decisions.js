// The reader's decisions, kept in the browser and downloaded as a glossary. A row is [source, target, decision, pos].

class Decisions {
  constructor(data, onUnsaved) {
    Object.assign(this, { data, onUnsaved, name: `alsel ${location.pathname} ${data.title}` });
    this.load();
  }

  load() {
    let rows = this.rows ?? this.data.decisions;
    try {
      const saved = JSON.parse(localStorage.getItem(this.name));
      // When the page is written again with another glossary, that file's rows come before the browser's.
      const given = saved?.glossary === this.data.id ? [] : this.data.decisions;
      const isGiven = (row) => given.some(([source, target]) => source === row[0] && target === row[1]);
      if (saved) rows = [...given, ...saved.rows.filter((row) => !isGiven(row))];
    } catch {
      this.onUnsaved();
    }
    this.use(rows);
  }

  use(rows) {
    this.rows = rows;
    this.bySource = Map.groupBy(rows, ([source]) => fold(source));
  }

  // A row from the user's own glossary may have no part of speech.
  of(entry) {
    return (this.bySource.get(entry.folded) ?? []).filter(([, , , pos]) => !pos || (pos === "VERB") === (entry.pos === "VERB"));
  }

  // `decision` is "accept", "forbid", or null to take one back.
  set(entry, target, decision) {
    const replaced = new Set(this.of(entry).filter((row) => row[1] === target));
    const kept = this.rows.filter((row) => !replaced.has(row));
    this.use(decision ? [...kept, [entry.headword, target, decision, entry.pos]] : kept);
    try {
      localStorage.setItem(this.name, JSON.stringify({ glossary: this.data.id, rows: this.rows }));
    } catch {
      this.onUnsaved();
    }
  }

  csv() {
    const cell = (text) => `"${text.replace(/^(?=\s*[=+@-])/, "'").replaceAll('"', '""')}"`;
    const lines = this.rows.map((row) => row.map(cell).join(","));
    return [`\ufeff# alsel glossary ${this.data.version}`, "source,target,decision,pos", ...lines, ""].join("\r\n");
  }
}
