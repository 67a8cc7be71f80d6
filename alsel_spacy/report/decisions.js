// The reader's decisions, laid over the glossary that the page was written with.
//
// A "pending" decision has not been downloaded, and shows on every page of its pipeline. It notes
// what the glossary said when it was made, so that a later change to the glossary is noticed.
// A "download" holds the decisions that have left one page. They count on that page alone, so that
// its next download is whole; a page that is written later goes by its own glossary.

function isDecision(value) {
  const hasTexts = [value.source, value.target, value.pos].every((text) => typeof text === "string");
  return hasTexts && ["accept", "forbid", null].includes(value.verdict);
}

function isPending(value) {
  return isDecision(value) && Array.isArray(value.knownTargets) && Boolean(value.page);
}

function isDownload(value) {
  return value.decisions.every(isDecision) && Boolean(value.page);
}

function nameOf(decision) {
  return JSON.stringify([fold(decision.source), decision.pos, decision.target]);
}

function bare({ source, target, verdict, pos }) {
  return { source, target, verdict, pos };
}

class Decisions {
  constructor(data, store) {
    this.page = { path: location.pathname, title: data.title, written: data.written };
    this.store = store;
    this.given = new Glossary(data.decisions.map(rowFrom));
    this.downloaded = [];
    this.refresh();
    this.noteAgreements();
  }

  refresh() {
    this.store.refresh();
    this.downloads = this.store.read(this.store.prefix("download"), isDownload);
    // A tab that stays open keeps its own, even when the page that replaced it has cleared them.
    const stored = this.downloads.get(String(this.page.written))?.decisions ?? [];
    this.downloaded = latest([...this.downloaded, ...stored]);
    this.saved = this.given.after(this.downloaded);

    const pending = [...this.store.read(this.store.prefix("pending"), isPending).values()];
    pending.sort((a, b) => a.time - b.time);
    this.pending = new Glossary(pending);
    this.made = new Glossary([...this.downloaded, ...pending]);
    this.conflicts = pending.filter((decision) => this.isConflict(decision));
    this.unsaved = pending.filter((decision) => !this.conflicts.includes(decision));
    this.current = this.saved.after(this.unsaved);
  }

  // Once the glossary has a decision, taking it out of the file again is a change too.
  noteAgreements() {
    for (const decision of this.pending.rows) {
      const said = this.given.verdictOn(decision);
      if (said === decision.verdict && said !== decision.glossarySaid) {
        this.store.write("pending", nameOf(decision), { ...decision, glossarySaid: said });
      }
    }
    this.refresh();
  }

  // The translations that the glossary has accepted since this one was accepted in their place.
  rivalsOf(decision) {
    if (decision.verdict !== "accept" || this.given.verdictOn(decision) === "accept") return [];
    const isNew = (row) => row.verdict === "accept" && !decision.knownTargets.includes(row.target);
    return this.given.about(decision).filter(isNew);
  }

  isConflict(decision) {
    const said = this.given.verdictOn(decision);
    const contradicted = said !== decision.verdict && said !== decision.glossarySaid;
    return contradicted || this.rivalsOf(decision).length > 0;
  }

  // Whether the reader has decided this in the browser, rather than in the glossary.
  hasDecided(decision) {
    return this.made.matching(decision).length > 0;
  }

  // `known` are the rows about this word that the reader could see.
  keep(decision, glossarySaid, known) {
    const knownTargets = acceptedTargets(known);
    const value = { ...bare(decision), glossarySaid, knownTargets, page: this.page, time: Date.now() };
    this.store.write("pending", nameOf(decision), value);
  }

  decide(...decisions) {
    this.refresh();
    for (const decision of decisions) {
      const isChange = decision.verdict !== this.saved.verdictOn(decision);
      if (isChange) {
        const known = [...this.given.about(decision), ...this.current.about(decision)];
        this.keep(decision, this.given.verdictOn(decision), known);
      }
      for (const earlier of this.pending.matching(decision)) {
        const isOverwritten = isChange && nameOf(earlier) === nameOf(decision);
        if (!isOverwritten) this.store.remove("pending", nameOf(earlier));
      }
    }
    this.refresh();
  }

  // Decisions from elsewhere never saw this page's glossary: where it differs, that is a conflict.
  takeOver(decisions, theirGlossary) {
    for (const decision of decisions) {
      const glossarySaid = decision.verdict ? null : this.given.verdictOn(decision);
      this.keep(decision, glossarySaid, theirGlossary.about(decision));
    }
    this.refresh();
  }

  keepMine(conflict) {
    const withoutRivals = this.rivalsOf(conflict).map((row) => ({ ...row, verdict: null }));
    this.decide(conflict, ...withoutRivals);
  }

  keepGlossary(conflict) {
    this.decide({ ...conflict, verdict: this.given.verdictOn(conflict) });
  }

  // A decision that is in conflict is not in the download, so it stays pending.
  markDownloaded() {
    if (!this.unsaved.length) return;
    const decisions = latest([...this.downloaded, ...this.unsaved.map(bare)]);
    this.store.write("download", this.page.written, { page: this.page, decisions });
    for (const decision of this.unsaved) this.store.remove("pending", nameOf(decision));
    this.refresh();
  }
}

// Each translation's last decision, in the order in which those were made.
function latest(decisions) {
  const byName = new Map();
  for (const decision of decisions) {
    byName.delete(nameOf(decision));
    byName.set(nameOf(decision), decision);
  }
  return [...byName.values()];
}
