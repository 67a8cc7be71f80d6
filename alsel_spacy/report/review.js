// The list of entries. Only a screenful or two is built at a time.

const PAGE = 40;
const NAMES = { NOUN: "noun", PROPN: "name", VERB: "verb", ADJ: "adjective", ADV: "adverb", NUM: "number", TERM: "term", X: "other" };
const data = JSON.parse(byId("data").textContent);
const [sourceLang, targetLang] = data.languages;
const store = new Store(data.identity);
const decisions = new Decisions(data, store);
const offers = new Offers(data, decisions);
const entries = data.entries.map(([headword, pos, count, ambiguous, forms, rows]) => ({
  headword, pos, count, ambiguous, forms,
  senses: rows.map(([text, count, share, examples]) => ({ text, count, share, examples })),
}));
const collator = new Intl.Collator();
const ORDERS = {
  rank: () => 0,
  count: (a, b) => b.count - a.count,
  doubt: (a, b) => (a.senses[0]?.share ?? 0) - (b.senses[0]?.share ?? 0),
  source: (a, b) => collator.compare(a.headword, b.headword),
  target: (a, b) => collator.compare(a.senses[0]?.text, b.senses[0]?.text),
};
const VIEWS = { all: () => true, terms: (entry) => entry.pos === "TERM", ambiguous: (entry) => entry.ambiguous };
let view = "all";
let listed = [];
let catchUpTimer;

function rowsOf(entry) {
  return decisions.current.about({ source: entry.headword, pos: entry.pos });
}

function decisionOn(entry, target, verdict) {
  return { source: entry.headword, target, verdict, pos: entry.pos };
}

function decide(entry, target, verdict) {
  decisions.decide(decisionOn(entry, target, verdict));
  showNotices();
}

function exampleOf([number, ...spans]) {
  const sides = data.sentences[number].map((text, side) => {
    const [start, end] = spans.slice(2 * side);
    return element("p", written(data.languages[side]), text.slice(0, start), element("mark", {}, text.slice(start, end)), text.slice(end));
  });
  return element("div", { className: "example" }, ...sides);
}

function senseOf(entry, sense, redraw) {
  const decision = decisions.current.verdictOn(decisionOn(entry, sense.text));
  const verdict = (name, label, className) =>
    button(className, label, () => {
      decide(entry, sense.text, decision === name ? null : name);
      redraw(sense.text, className);
    }, { ariaPressed: String(decision === name), ariaLabel: `${label} ${sense.text}` });
  const toggle = () => {
    sense.open = !sense.open;
    redraw(sense.text, "text");
  };
  const percent = `${Math.round(100 * sense.share)}%`;
  const row = element("div", { className: `sense ${decision ?? ""}` },
    button("text", element("bdi", { lang: targetLang }, sense.text), toggle, sense.examples.length ? { ariaExpanded: String(!!sense.open) } : {}),
    element("div", { className: "share", ariaHidden: "true" }, element("span", { style: `width: ${percent}` })),
    element("span", { className: "count" }, sense.count ? `${percent} (${sense.count})` : "yours"),
    verdict("accept", "Accept", "accept"),
    verdict("forbid", "Reject", "reject"));
  return [row, ...(sense.open ? sense.examples.map(exampleOf) : [])];
}

function articleOf(entry) {
  const senses = element("div", {});
  const redraw = (focused, className) => {
    const own = rowsOf(entry).filter((row) => !entry.senses.some((sense) => sense.text === row.target));
    const all = [...entry.senses, ...own.map((row) => ({ text: row.target, count: 0, share: 0, examples: [] }))];
    senses.replaceChildren(...all.flatMap((sense) => senseOf(entry, sense, redraw)));
    const row = senses.querySelectorAll(".sense")[Math.max(0, all.findIndex((sense) => sense.text === focused))];
    if (className) row?.querySelector(`button.${className}`).focus();
  };
  const correct = () => {
    const input = element("input", { dir: "auto", ariaLabel: `Your translation of ${entry.headword}`, placeholder: "Your translation" });
    input.onkeydown = (event) => {
      if (event.key === "Escape") redraw("", "text");
    };
    const onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) decide(entry, input.value.trim(), "accept");
      redraw(input.value.trim(), "text");
    };
    redraw();
    senses.append(element("form", { onsubmit }, input, element("button", {}, "Use")));
    input.focus();
  };
  redraw();
  const about = `${NAMES[entry.pos] ?? entry.pos} · seen ${entry.count.toLocaleString()}${entry.ambiguous ? " · ambiguous" : ""}`;
  const head = element("div", { className: "head" },
    element("h2", {}, element("bdi", written(sourceLang), entry.headword)), element("div", { className: "about" }, about), button("correct", "Correct…", correct));
  return element("article", {}, head, senses);
}

function showMore() {
  const shown = byId("entries").children.length;
  byId("entries").append(...listed.slice(shown, shown + PAGE).map(articleOf));
  byId("more").hidden = shown + PAGE >= listed.length;
}

// A headword or its usual translation counts for more than a rarer translation.
function closeness(entry, matches) {
  entry.indexes ??= [[entry.headword, ...entry.forms, entry.senses[0]?.text ?? ""], entry.senses.map((sense) => sense.text)].map(indexOf);
  return Math.max(2 * matches(entry.indexes[0]), 1.5 * matches(entry.indexes[1]));
}

function refresh() {
  const [query, pos, status, minimum, sort] = ["search", "pos", "status", "minimum", "sort"].map((id) => byId(id).value);
  const matches = matcher(query);
  const wanted = (entry) =>
    VIEWS[view](entry) && (!pos || entry.pos === pos) && entry.count >= minimum && (!status || rowsOf(entry).length > 0 === (status === "decided"));
  const scored = entries.filter(wanted).map((entry) => [entry, query ? closeness(entry, matches) : 1]).filter(([, score]) => score);
  listed = scored.sort(([a, x], [b, y]) => ORDERS[sort](a, b) || y - x).map(([entry]) => entry);
  byId("found").textContent = `${listed.length.toLocaleString()} of ${entries.length.toLocaleString()} entries`;
  byId("entries").replaceChildren();
  showMore();
}

function redrawPage() {
  decisions.refresh();
  showNotices();
  refresh();
}

// With another tab's decisions. Drawing the entries again would wipe a half-typed correction.
function catchUp() {
  decisions.refresh();
  showNotices();
  const isTyping = [...document.querySelectorAll("form input")].some((input) => input.value);
  if (!isTyping) refresh();
}

function download() {
  decisions.refresh();
  const file = new Blob([decisions.current.csv(data.version)], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `${data.title}-glossary.csv` }).click();
  decisions.markDownloaded();
  showNotices();
}

function move(step) {
  const at = () => [...document.querySelectorAll(".sense")];
  const next = at().indexOf(document.activeElement.closest(".sense")) + step;
  if (next >= at().length) showMore();
  (at()[next]?.querySelector(".text") ?? (next < 0 ? byId("search") : null))?.focus();
}

// By `code`, so that the keys work on an Arabic keyboard layout too.
document.onkeydown = (event) => {
  const typing = event.target.matches("input, select");
  const click = (scope, className) => () => event.target.closest(scope)?.querySelector(`button.${className}`).click();
  const actions = typing ? { ArrowDown: event.target.id === "search" && (() => move(1)) } : {
    Slash: () => (byId("search").focus(), byId("search").select()), ArrowDown: () => move(1), ArrowUp: () => move(-1),
    KeyA: click(".sense", "accept"), KeyR: click(".sense", "reject"), KeyC: click("article", "correct"),
  };
  if (actions[event.code] && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    actions[event.code]();
  }
};

for (const pos of new Set(entries.map((entry) => entry.pos))) byId("pos").append(new Option(NAMES[pos] ?? pos, pos));
for (const id of ["search", "pos", "status", "minimum", "sort"]) byId(id).oninput = refresh;
for (const tab of document.querySelectorAll("nav button")) {
  tab.onclick = () => {
    view = tab.dataset.view;
    for (const other of document.querySelectorAll("nav button")) other.ariaPressed = String(other === tab);
    refresh();
  };
}
byId("more").onclick = showMore;
byId("theme").onclick = () => {
  const root = document.documentElement.dataset;
  root.theme = (root.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark" ? "light" : "dark";
};
byId("download").onclick = download;
// A download in another tab sends an event for each decision, and one answer does for all.
window.onstorage = () => {
  clearTimeout(catchUpTimer);
  catchUpTimer = setTimeout(catchUp, 20);
};
window.onbeforeunload = (event) => {
  const wouldBeLost = store.queue.length > 0 && decisions.pending.rows.length > 0;
  if (wouldBeLost) event.preventDefault();
};
new IntersectionObserver(([seen]) => seen.isIntersecting && showMore()).observe(byId("more"));
redrawPage();
