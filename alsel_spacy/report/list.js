// The list of entries. Only a screenful or two is built at a time.
//
// An entry that is shown stays where it is until the reader changes the filters, even if it no longer fits them.

const ENTRIES_AT_A_TIME = 40;

// A job's page leaves out the rest of the glossary, except for what was decided on that page.
function allEntries() {
  if (!data.isJob) return catalogue.entriesWith(decisions.current.rows);
  return catalogue.entriesWith(decisions.madeHere.flatMap((decision) => decisions.current.about(decision)));
}

function isUndecided(entry) {
  return !isDecided(decisions.current.about(wordOf(entry)));
}

class EntryList {
  constructor(filters) {
    this.filters = filters;
    this.cards = new Map(); // by entry, and kept through searches, with whatever is typed in them
    this.shown = new Set();
    this.listed = []; // all that fit the filters
  }

  get undecided() {
    return this.listed.filter(isUndecided);
  }

  get waiting() {
    return this.listed.filter((entry) => !this.shown.has(entry));
  }

  // The entry's card, brought up to date, for the caller to put on the page.
  show(entry) {
    if (!this.cards.has(entry)) this.cards.set(entry, new Card(entry));
    const card = this.cards.get(entry);
    card.update();
    card.dropUndoneSenses();
    this.shown.add(entry);
    return card.node;
  }

  showMore(number = ENTRIES_AT_A_TIME) {
    const next = this.waiting.slice(0, number);
    byId("entries").append(...next.map((entry) => this.show(entry)));
    byId("more").hidden = !this.waiting.length;
  }

  showFirst(entries) {
    byId("entries").prepend(...entries.map((entry) => this.show(entry)));
  }

  // After the filters have changed.
  restart() {
    this.shown.clear();
    byId("entries").replaceChildren();
    this.update();
  }

  // After decisions have changed.
  update() {
    const entries = allEntries();
    this.listed = this.filters.apply(entries);
    for (const entry of this.shown) this.cards.get(entry).update();
    this.showMore(Math.max(0, ENTRIES_AT_A_TIME - this.shown.size));
    setText(byId("found"), `${this.listed.length.toLocaleString()} of ${counted(entries.length, "entry", "entries")}`);
    const undecided = this.undecided;
    setText(byId("left"), `${undecided.length.toLocaleString()} left to decide`);
    const acceptable = undecided.filter((entry) => entry.senses.length);
    setText(byId("accept-all"), `Accept all (${acceptable.length.toLocaleString()})`);
    byId("accept-all").disabled = !acceptable.length;
    byId("nothing").hidden = this.shown.size > 0;
  }
}
