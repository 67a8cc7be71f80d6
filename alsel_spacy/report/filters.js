// The view, the search, the filters and the sort: which entries are listed, and in what order.

const CONTROLS = ["search", "sort", "pos", "origin", "status", "minimum"];
const collator = new Intl.Collator();
const VIEWS = {
  all: () => true,
  terms: (entry) => entry.pos === "TERM" || (!entry.pos && entry.headword.includes(" ")),
  ambiguous: (entry) => entry.ambiguous,
};
const STATUSES = {
  "": () => true,
  open: (entry, rows) => !isDecided(rows),
  decided: (entry, rows) => isDecided(rows),
  unsaved: (entry) => decisions.pending.about(wordOf(entry)).length > 0,
  noted: (entry, rows) => rows.some(isNote),
  own: (entry) => entry.isOwn,
};
const ORDERS = {
  rank: () => 0,
  count: (a, b) => b.entry.count - a.entry.count,
  doubt: (a, b) => bestShare(a.entry) - bestShare(b.entry),
  source: (a, b) => collator.compare(a.entry.headword, b.entry.headword),
  target: (a, b) => collator.compare(bestTarget(a), bestTarget(b)),
};

function bestShare(entry) {
  return entry.senses[0]?.share ?? 0;
}

function bestTarget({ entry, rows }) {
  return acceptedTargets(rows)[0] ?? entry.senses[0]?.text ?? "";
}

function viewButtons() {
  return [...document.querySelectorAll("nav button")];
}

class Filters {
  constructor(entries, onchange) {
    for (const pos of new Set(entries.map((entry) => entry.pos))) {
      if (pos) byId("pos").append(new Option(POS_NAMES[pos] ?? pos, pos));
    }
    const origins = new Set(entries.map(originOf));
    for (const [origin, label] of Object.entries(ORIGINS)) {
      if (origins.has(origin)) byId("origin").append(new Option(label, origin));
    }
    byId("origin").parentElement.hidden = byId("origin").length === 1;
    this.restore(recall("filters") ?? {});

    const changed = () => {
      remember("filters", this.values);
      onchange();
    };
    for (const id of CONTROLS) byId(id).oninput = changed;
    for (const tab of viewButtons()) {
      tab.onclick = () => {
        this.setView(tab.dataset.view);
        changed();
      };
    }
  }

  get values() {
    const values = Object.fromEntries(CONTROLS.map((id) => [id, byId(id).value]));
    return { ...values, view: this.view };
  }

  setView(view) {
    this.view = view;
    for (const tab of viewButtons()) tab.ariaPressed = String(tab.dataset.view === view);
  }

  restore(values) {
    this.setView(values.view ?? "all");
    for (const id of CONTROLS.filter((id) => id in values)) {
      const control = byId(id);
      control.value = values[id];
      // The page may have been written again, without that choice.
      if (control.selectedIndex === -1) control.selectedIndex = 0;
    }
  }

  apply(entries) {
    const { view, sort, pos, origin, status, minimum } = this.values;
    const query = tidied(this.values.search);
    const closeness = query ? search().matcher(query) : () => SAME_TEXT;
    const found = [];
    for (const entry of entries) {
      const rows = decisions.current.about(wordOf(entry));
      const fitsPos = !pos || entry.pos === pos;
      const fitsOrigin = !origin || originOf(entry) === origin;
      const isFrequent = entry.count >= Number(minimum);
      if (!(VIEWS[view](entry) && fitsPos && fitsOrigin && isFrequent && STATUSES[status](entry, rows))) continue;
      const score = closeness(entry, rows);
      if (score) found.push({ entry, rows, score });
    }
    found.sort((a, b) => ORDERS[sort](a, b) || b.score - a.score);
    return found.map(({ entry }) => entry);
  }
}
