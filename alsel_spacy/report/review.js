// The page's parts, and what connects them.

const data = JSON.parse(byId("data").textContent);
const [sourceLang, targetLang] = data.languages;
const pageTitle = document.title;
const catalogue = new Catalogue(data);
const store = new Store(data.identity);
const decisions = new Decisions(data, store, catalogue);
const offers = new Offers(data, decisions);
const list = new EntryList(new Filters(catalogue.entries, () => list.restart()));
let searchOnceNeeded;
let catchUpTimer;

// Not built at the start, so that a large page opens sooner.
function search() {
  searchOnceNeeded ??= new Search(data.inflections);
  return searchOnceNeeded;
}

function showUnsaved() {
  const unsaved = decisions.unsaved.length;
  setText(byId("decided"), glossaryLines(decisions.current).length.toLocaleString());
  setText(byId("unsaved"), unsaved ? `${unsaved.toLocaleString()} not downloaded` : "");
  document.title = unsaved ? `● ${pageTitle}` : pageTitle;
}

function showDecisions() {
  showProblems();
  showNotices();
  showUnsaved();
  list.update();
}

// With another tab's decisions. A download there sends an event for each of them, and one answer does for all.
function catchUp() {
  clearTimeout(catchUpTimer);
  catchUpTimer = setTimeout(() => {
    decisions.refresh();
    showDecisions();
  }, 20);
}

function askBeforeLosingDecisions(event) {
  const wouldBeLost = store.queue.size > 0 && decisions.pending.rows.length > 0;
  if (wouldBeLost) event.preventDefault();
}

for (const [pos, name] of Object.entries(POS_NAMES)) byId("new-pos").append(new Option(name, pos));
byId("theme").onclick = switchTheme;
byId("add").onclick = openNewEntry;
byId("new-entry").onsubmit = addEntry;
byId("new-entry").onkeydown = (event) => {
  if (event.key === "Escape") closeNewEntry();
};
byId("new-cancel").onclick = closeNewEntry;
byId("load").onclick = () => byId("file").click();
byId("file").onchange = loadGlossary;
byId("accept-all").onclick = acceptAll;
byId("more").onclick = () => list.showMore();
byId("dismiss").onclick = hideMessage;
byId("download").onclick = download;
document.onkeydown = onKey;
window.onstorage = catchUp;
window.onbeforeunload = askBeforeLosingDecisions;
new IntersectionObserver(([more]) => more.isIntersecting && list.showMore()).observe(byId("more"));
setTheme(recall("theme"));
restoreMessage();
showDecisions();
