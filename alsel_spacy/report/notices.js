// What stands above the entries: trouble with the storage, conflicts, and offers.

const PROBLEMS = {
  blocked: "This browser will not keep your decisions. Download the glossary before you leave.",
  full: "This browser's storage is full, so it will not keep your decisions. Download the glossary before you leave.",
  newer: "A newer version of this page has kept decisions that this one cannot read. " +
    "Write the page again with that version.",
  damaged: "Some decisions in this browser's storage are damaged, and are left out.",
};
const OFFERS = {
  format1: {
    heading: "Decisions from an older page",
    advice: "They may belong to another lexicon. Take over those that belong to this one.",
    decline: "Set aside",
  },
  download: {
    heading: "Downloaded decisions that this page's glossary lacks",
    advice: "Leave them out if you changed the file on purpose. Take them over if this page was written without it.",
    decline: "Leave them out",
  },
  other: {
    heading: "Decisions on another pipeline",
    advice: "They have not been downloaded. Taking them over copies them, and that pipeline keeps its own.",
  },
};
const VERDICTS = { accept: "accept", forbid: "reject", null: "no decision on" };
const unticked = new Set(); // outlives the boxes, which a decision may draw again
let noticesShown = "";

function sourceOf(decision) {
  return element("bdi", written(sourceLang), decision.source);
}

function verdictOf({ verdict, target }) {
  if (!target) return element("span", {}, verdict ? "note " : "no note", element("bdi", {}, verdict ?? ""));
  return element("span", {}, `${VERDICTS[verdict]} `, element("bdi", { lang: targetLang }, target));
}

function choice(label, act) {
  return button("", label, () => {
    act();
    decisions.refresh();
    showDecisions();
  });
}

function conflictOf(conflict) {
  const said = { ...conflict, verdict: decisions.given.verdictOn(conflict) };
  const rivals = decisions.rivalsOf(conflict);
  const theirs = said.verdict || !rivals.length ? [said, ...rivals] : rivals;
  const choices = [
    choice("Keep mine", () => decisions.keepMine(conflict)),
    choice("Keep the glossary's", () => decisions.keepGlossary(conflict)),
  ];
  if (rivals.length) choices.push(choice("Accept both", () => decisions.decide([conflict])));
  return element("li", { className: "conflict" },
    element("b", {}, sourceOf(conflict)),
    element("div", {}, "Yours: ", verdictOf(conflict)),
    element("div", {}, "Glossary: ", ...theirs.flatMap((row) => [", ", verdictOf(row)]).slice(1)),
    element("div", { className: "bar" }, ...choices));
}

function conflictsNotice() {
  const heading = "Conflicts with the glossary";
  const advice = "The glossary differs from these decisions, which you have not downloaded. " +
    "Until you choose, the page and its downloads follow the glossary.";
  return element("section", { className: "notice conflicts", ariaLabel: heading },
    element("h3", {}, heading),
    element("p", {}, advice),
    element("ul", {}, ...decisions.conflicts.map(conflictOf)));
}

function tickBoxOf(offer, decision) {
  const name = `${offer.kind} ${offer.page.path} ${nameOf(decision)}`;
  const onchange = (event) => (event.target.checked ? unticked.delete(name) : unticked.add(name));
  return element("input", { type: "checkbox", checked: !unticked.has(name), onchange });
}

function offerNotice(offer) {
  const { heading, advice, decline } = OFFERS[offer.kind];
  const boxes = offer.missing.map((decision) => tickBoxOf(offer, decision));
  const items = offer.missing.map((decision, n) =>
    element("li", {}, element("label", {}, boxes[n], sourceOf(decision), verdictOf(decision))));
  const chosen = () => offer.missing.filter((_, n) => boxes[n].checked);
  const choices = [choice("Take over", () => offers.take(offer, chosen()))];
  if (!offer.isSetAside) choices.push(choice(decline, () => offers.decline(offer)));
  if (offer.erase) {
    const question = "Delete all that the older page kept in this browser? No lexicon can take it over afterwards.";
    choices.push(choice("Delete…", () => confirm(question) && offer.erase()));
  }
  return element("section", { className: "notice", ariaLabel: heading },
    element("h3", {}, heading),
    element("p", { className: "about" }, element("bdi", {}, offer.page.title), " · ", readablePath(offer.page.path)),
    element("p", {}, advice),
    element("ul", {}, ...items),
    element("div", { className: "bar" }, ...choices));
}

function readablePath(path) {
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // a name that is not UTF-8
  }
}

function showProblems() {
  setText(byId("warning"), [...store.problems].map((problem) => PROBLEMS[problem]).join(" "));
  byId("warning").hidden = !store.problems.size;
}

function showNotices() {
  const all = offers.list();
  // Drawing the same notices again would lose the reader's place in them.
  const offered = all.map((offer) => [offer.page, offer.missing, offer.isSetAside]);
  const contents = JSON.stringify([decisions.conflicts, offered]);
  if (contents === noticesShown) return;
  noticesShown = contents;
  const open = all.filter((offer) => !offer.isSetAside);
  const setAside = all.filter((offer) => offer.isSetAside);
  const conflicts = decisions.conflicts.length ? [conflictsNotice()] : [];
  byId("notices").replaceChildren(...conflicts, ...open.map(offerNotice));
  byId("set-aside").replaceChildren(...setAside.map(offerNotice));
  byId("set-aside").parentElement.hidden = !setAside.length;
}
