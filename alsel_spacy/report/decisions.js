// The reader's decisions, laid over the glossary that the page was written with.
//
// A "pending" decision has not been downloaded, and shows on every page of its pipeline. It records
// what the glossary said when it was made, so that a later change to the glossary is noticed.
// A "download" holds the decisions that have left one page. They count on that page alone, so that
// its next download is whole; a page that is written later goes by its own glossary.
//
// Notes are stored apart from the rest, where a page that knows no notes leaves them alone.

const PENDING_KINDS = ["pending", "note"];

function isDecision(value) {
  const hasTexts = [value.source, value.target, value.pos].every((text) => typeof text === "string");
  const isNoteText = isNote(value) && typeof value.verdict === "string";
  return hasTexts && (isNoteText || ["accept", "forbid", null].includes(value.verdict));
}

function isPending(value) {
  return isDecision(value) && Array.isArray(value.knownTargets) && Boolean(value.page);
}

function decisionsIn(download) {
  return [...download.decisions, ...(download.notes ?? [])];
}

function isDownload(value) {
  return decisionsIn(value).every(isDecision) && Boolean(value.page);
}

function nameOf(decision) {
  return JSON.stringify([decision.source, decision.pos, decision.target]);
}

function kindOf(decision) {
  return isNote(decision) ? "note" : "pending";
}

function bare({ source, target, verdict, pos, inFile }) {
  return { source, target, verdict, pos, inFile };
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

class Decisions {
  constructor(data, store, catalogue) {
    this.page = { path: location.pathname, title: data.title, written: data.written };
    this.store = store;
    this.catalogue = catalogue;
    this.given = new Glossary(catalogue.givenRows);
    this.downloaded = [];
    this.refresh();
    this.recordAgreements();
  }

  // Stored decisions may come from an older page, which left a row's source as the glossary had it.
  placed(decisions) {
    return decisions.flatMap((decision) => this.catalogue.placed(decision));
  }

  // A pipeline's pending decisions, oldest first. Older pages name them otherwise, so each has its `storedAs`.
  pendingOf(identity) {
    const pending = [];
    for (const kind of PENDING_KINDS) {
      const stored = this.store.read(this.store.prefix(kind, identity), isPending);
      for (const [storedAs, decision] of stored) pending.push({ ...decision, storedAs });
    }
    return this.placed(pending.sort((a, b) => a.time - b.time));
  }

  refresh() {
    this.store.refresh();
    this.downloads = this.store.read(this.store.prefix("download"), isDownload);
    // A tab that stays open keeps its own, even when the page that replaced it has cleared them.
    const download = this.downloads.get(String(this.page.written));
    if (download) this.downloaded = latest([...this.downloaded, ...this.placed(decisionsIn(download))]);
    this.saved = this.given.after(this.downloaded);

    const pending = this.pendingOf(this.store.identity);
    this.pending = new Glossary(pending);
    this.made = new Glossary([...this.downloaded, ...pending]);
    this.conflicts = pending.filter((decision) => this.isConflict(decision));
    this.unsaved = pending.filter((decision) => !this.conflicts.includes(decision));
    this.current = this.saved.after(this.unsaved);
  }

  // Once the glossary has a decision, taking it out of the file again is a change too.
  recordAgreements() {
    for (const { storedAs, ...decision } of this.pending.rows) {
      const said = this.given.verdictOn(decision);
      if (said === decision.verdict && said !== decision.glossarySaid) {
        this.store.write(kindOf(decision), nameOf(decision), { ...decision, glossarySaid: said });
        if (storedAs !== nameOf(decision)) this.store.remove(kindOf(decision), storedAs);
      }
    }
    this.refresh();
  }

  // The translations that the glossary has accepted since this one was accepted in their place.
  rivalsOf(decision) {
    if (!isAccepted(decision) || this.given.verdictOn(decision) === "accept") return [];
    const isNew = (row) => isAccepted(row) && !decision.knownTargets.includes(row.target);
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

  // Those made on this page, and not on another page of the pipeline.
  get madeHere() {
    return [...this.downloaded, ...this.unsaved.filter((decision) => decision.page.path === this.page.path)];
  }

  // `known` are the rows about this word that the reader could see.
  keep(decision, glossarySaid, known) {
    const knownTargets = acceptedTargets(known);
    const value = { ...bare(decision), glossarySaid, knownTargets, page: this.page, time: Date.now() };
    this.store.write(kindOf(decision), nameOf(decision), value);
  }

  decide(decisions) {
    this.refresh();
    for (const decision of decisions) {
      const isChange = decision.verdict !== this.saved.verdictOn(decision);
      if (isChange) {
        const known = [...this.given.about(decision), ...this.current.about(decision)];
        this.keep(decision, this.given.verdictOn(decision), known);
      }
      for (const earlier of this.pending.matching(decision)) {
        const isOverwritten = isChange && earlier.storedAs === nameOf(decision);
        if (!isOverwritten) this.store.remove(kindOf(earlier), earlier.storedAs);
      }
    }
    this.refresh();
  }

  // Put rows on top of what is decided. Each change is returned with what it replaced, for `undo`.
  overrule(rows) {
    this.refresh();
    const decisions = this.current.changesFor(rows);
    const changes = decisions.map((decision) => {
      const [replaced] = this.current.matching(decision);
      const before = { ...decision, inFile: replaced?.inFile, verdict: this.current.verdictOn(decision) };
      return { before: bare(before), after: decision.verdict };
    });
    this.decide(decisions);
    return changes;
  }

  // What has been decided otherwise since then stays.
  undo(changes) {
    this.refresh();
    const standing = changes.filter(({ before, after }) => this.current.verdictOn(before) === after);
    this.decide(standing.map(({ before }) => before));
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
    this.decide([conflict, ...withoutRivals]);
  }

  keepGlossary(conflict) {
    this.decide([{ ...conflict, verdict: this.given.verdictOn(conflict) }]);
  }

  // A decision that is in conflict is not in the download, so it stays pending.
  markDownloaded() {
    // What the glossary has already needs no record, so this frees room even in storage that is full.
    const changes = this.unsaved.filter((decision) => decision.verdict !== this.saved.verdictOn(decision));
    if (changes.length) {
      const all = latest([...this.downloaded, ...this.unsaved]).map(bare);
      const decisions = all.filter((decision) => !isNote(decision));
      this.store.write("download", this.page.written, { page: this.page, decisions, notes: all.filter(isNote) });
    }
    for (const decision of this.unsaved) this.store.remove(kindOf(decision), decision.storedAs);
    this.refresh();
  }
}
