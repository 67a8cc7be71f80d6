// One entry on the page. It is built once and then changed in place, so that nothing typed or focused is lost.

const ORIGINS = {
  glossary: "Approved in the glossary",
  memory: "From the translation memory",
  general: "From the general dictionary",
  none: "No translation found",
};

function originOf(entry) {
  if (entry.isOwn) return "";
  return entry.senses.length ? entry.origin : "none";
}

function descriptionOf(entry) {
  const seen = data.isJob ? `${counted(entry.count, "time")} in the job` : `seen ${entry.count.toLocaleString()}`;
  const parts = [POS_NAMES[entry.pos] ?? entry.pos, entry.isOwn ? "your entry" : seen];
  if (entry.ambiguous) parts.push("ambiguous");
  return parts.filter(Boolean).join(" · ");
}

// The job's sentence, with the entry's words marked.
function jobExampleOf(entry) {
  const isForm = search().formFinder(entry);
  const pieces = entry.example.split(/([\p{L}\p{M}\p{N}]+)/u);
  const marked = pieces.map((piece) => (isForm(piece) ? element("mark", {}, piece) : piece));
  return element("p", { className: "job-example", ...written(sourceLang) }, ...marked);
}

class Card {
  constructor(entry) {
    this.entry = entry;
    this.senseRows = new Map(); // by translation
    this.forms = new Map(); // those that are open, by the button that opened them
    this.senses = element("div", {});
    this.note = element("p", { className: "note", dir: "auto" });
    this.body = element("div", {}, this.senses, this.note);
    this.correctButton = button("correct", entry.senses.length ? "Correct…" : "Translate…", () => this.correct());
    this.noteButton = button("annotate", "Note…", () => this.annotate());
    if (originOf(entry)) this.body.prepend(element("p", { className: "origin" }, ORIGINS[originOf(entry)]));
    if (entry.example) this.body.append(jobExampleOf(entry));
    const head = element("div", { className: "head" },
      element("h2", {}, element("bdi", written(sourceLang), entry.headword)),
      element("div", { className: "about" }, descriptionOf(entry)),
      element("div", { className: "edits" }, this.correctButton, this.noteButton));
    this.node = element("article", {}, head, this.body);
    for (const sense of entry.senses) this.addSense(sense);
  }

  get rows() {
    return decisions.current.about(wordOf(this.entry));
  }

  addSense(sense) {
    const senseRow = new SenseRow(this.entry, sense);
    this.senseRows.set(sense.text, senseRow);
    this.senses.append(senseRow.node);
  }

  // A translation of the reader's own stays when it is undone, so that one press brings it back.
  update() {
    const rows = this.rows;
    for (const row of rows) {
      if (!isNote(row) && !this.senseRows.has(row.target)) this.addSense(ownSense(row.target));
    }
    for (const senseRow of this.senseRows.values()) senseRow.update();
    setText(this.note, noteIn(rows));
    this.node.classList.toggle("decided", isDecided(rows));
  }

  dropUndoneSenses() {
    for (const [text, senseRow] of this.senseRows) {
      if (senseRow.sense.isOwn && !senseRow.verdict) {
        senseRow.node.remove();
        this.senseRows.delete(text);
      }
    }
  }

  // A form for one line of text. `use` gets the text once the form has closed.
  ask(opener, inputProperties, label, use) {
    if (!this.forms.has(opener)) {
      const input = element("input", { dir: "auto", autocomplete: "off", ...inputProperties });
      const close = () => {
        this.forms.get(opener).remove();
        this.forms.delete(opener);
        opener.focus();
      };
      const form = element("form", {}, input, element("button", {}, label), button("", "Cancel", close));
      form.onkeydown = (event) => {
        if (event.key === "Escape") close();
      };
      form.onsubmit = (event) => {
        event.preventDefault();
        close();
        use(tidied(input.value));
      };
      this.forms.set(opener, form);
      this.note.after(form);
    }
    this.forms.get(opener).querySelector("input").focus();
  }

  correct() {
    const input = { ariaLabel: `Your translation of ${this.entry.headword}`, placeholder: "Your translation" };
    this.ask(this.correctButton, { ...input, lang: targetLang }, "Use", (target) => {
      if (!target) return;
      decisions.overrule([{ ...wordOf(this.entry), target, verdict: "accept" }]);
      showDecisions();
      this.dropUndoneSenses();
      this.senseRows.get(target)?.text.focus();
    });
  }

  annotate() {
    const input = { ariaLabel: `Note on ${this.entry.headword}`, placeholder: "Your note", value: noteIn(this.rows) };
    this.ask(this.noteButton, input, "Save", (text) => {
      decisions.decide([{ ...wordOf(this.entry), target: "", verdict: text || null }]);
      showDecisions();
    });
  }
}
