// One translation of an entry, with its examples and the buttons that decide on it.

function exampleOf([number, ...spans]) {
  const sides = data.sentences[number].map((text, side) => {
    const [start, end] = spans.slice(2 * side);
    const marked = element("mark", {}, text.slice(start, end));
    return element("p", written(data.languages[side]), text.slice(0, start), marked, text.slice(end));
  });
  return element("div", { className: "example" }, ...sides);
}

function ownSense(text) {
  return { text, count: 0, share: 0, examples: [], isOwn: true };
}

// How often the corpus has the translation. One that it lacks has no figures.
function figuresOf(sense) {
  const share = element("div", { className: "share", ariaHidden: "true" });
  const count = element("span", { className: "count" }, sense.isOwn ? "yours" : "");
  if (sense.count) {
    const percent = `${Math.round(100 * sense.share)}%`;
    share.append(element("span", { style: `width: ${percent}` }));
    count.append(`${percent} (${sense.count.toLocaleString()})`);
  }
  return [share, count];
}

class SenseRow {
  constructor(entry, sense) {
    this.sense = sense;
    this.subject = { ...wordOf(entry), target: sense.text };
    this.text = button("text", element("bdi", written(targetLang), sense.text), () => this.toggleExamples());
    if (sense.examples.length) this.text.ariaExpanded = "false";
    this.accept = button("accept", "Accept", () => this.toggle("accept"), { ariaLabel: `Accept ${sense.text}` });
    this.reject = button("reject", "Reject", () => this.toggle("forbid"), { ariaLabel: `Reject ${sense.text}` });
    this.line = element("div", { className: "sense" }, this.text, ...figuresOf(sense), this.accept, this.reject);
    this.examples = element("div", {});
    this.node = element("div", {}, this.line, this.examples);
  }

  update() {
    this.verdict = decisions.current.verdictOn(this.subject);
    this.line.className = `sense ${this.verdict ?? ""}`;
    this.accept.ariaPressed = String(this.verdict === "accept");
    this.reject.ariaPressed = String(this.verdict === "forbid");
  }

  toggle(verdict) {
    decisions.decide([{ ...this.subject, verdict: this.verdict === verdict ? null : verdict }]);
    showDecisions();
  }

  toggleExamples() {
    if (!this.sense.examples.length) return;
    const opens = !this.examples.hasChildNodes();
    this.text.ariaExpanded = String(opens);
    this.examples.replaceChildren(...(opens ? this.sense.examples.map(exampleOf) : []));
  }
}
