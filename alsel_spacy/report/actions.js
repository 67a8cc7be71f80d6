// What the buttons above and below the list do.

function hideMessage() {
  byId("message").hidden = true;
  remember("message", null);
}

// `changes` are what Undo takes back. They outlast a reload, but not the writing of a new page.
function showMessage(text, changes = []) {
  byId("message").hidden = false;
  byId("message-text").textContent = text;
  byId("undo").hidden = !changes.length;
  byId("undo").onclick = () => {
    decisions.undo(changes);
    hideMessage();
    showDecisions();
  };
  remember("message", changes.length ? { text, changes, written: data.written } : null);
}

function restoreMessage() {
  const message = recall("message");
  if (message?.written === data.written) showMessage(message.text, message.changes);
}

function acceptAll() {
  decisions.refresh();
  const entries = list.undecided.filter((entry) => entry.senses.length);
  const rows = entries.map((entry) => ({ ...wordOf(entry), target: entry.senses[0].text, verdict: "accept" }));
  const changes = decisions.overrule(rows);
  showMessage(`Accepted the best translation of ${counted(entries.length, "entry", "entries")}.`, changes);
  showDecisions();
  byId("undo").focus();
}

function openNewEntry() {
  byId("new-entry").hidden = false;
  // What was searched for in vain is likely what is missing.
  if (!list.listed.length) byId("new-source").value ||= byId("search").value;
  byId("new-source").focus();
}

function closeNewEntry() {
  byId("new-entry").reset();
  byId("new-entry").hidden = true;
  byId("add").focus();
}

// If there is such an entry already, this corrects it.
function addEntry(event) {
  event.preventDefault();
  const [source, target] = inOrder(tidied(byId("new-source").value), tidied(byId("new-target").value), data.languages);
  const pos = byId("new-pos").value;
  const note = tidied(byId("new-note").value);
  const rows = [{ source, target, verdict: "accept", pos }];
  if (note) rows.push({ source, target: "", verdict: note, pos });
  const placed = decisions.placed(rows);
  decisions.overrule(placed);
  closeNewEntry();
  list.showFirst(placed.map((row) => catalogue.entryFor(row)));
  showDecisions();
}

async function loadGlossary() {
  const [file] = byId("file").files;
  if (!file) return;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const rows = decisions.placed(readGlossary(bytes, data.languages, data.version));
    const changes = decisions.overrule(rows);
    const entries = new Set(changes.map(({ before }) => entryName(before)));
    const effect = entries.size ? `${counted(entries.size, "entry", "entries")} changed` : "it has nothing new";
    showMessage(`Loaded ${file.name}: ${effect}.`, changes);
    showDecisions();
  } catch (error) {
    const isAboutTheFile = error instanceof GlossaryFileError || error instanceof DOMException;
    if (!isAboutTheFile) throw error;
    showMessage(`${file.name} was not loaded. ${error.message}`);
  }
  byId("file").value = ""; // so that the same file can be chosen again
}

function download() {
  decisions.refresh();
  const file = new Blob([glossaryText(decisions.current, data.version)], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `${data.title}-glossary.csv` }).click();
  decisions.markDownloaded();
  showDecisions();
}

function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  remember("theme", theme);
}

function switchTheme() {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = document.documentElement.dataset.theme ?? systemTheme;
  setTheme(theme === "dark" ? "light" : "dark");
}
