// The keyboard. Keys go by their `code`, so that they work on an Arabic layout too.

// The arrows stop at each translation, and at an entry that has none.
function stops() {
  return [...document.querySelectorAll(".sense .text, article:not(:has(.sense)) .correct")];
}

function move(step) {
  const focused = document.activeElement;
  const around = focused.closest(".sense") ?? focused.closest("article");
  const next = stops().findIndex((stop) => around?.contains(stop)) + step;
  if (next >= stops().length) list.showMore();
  if (next < 0) byId("search").focus();
  else stops()[next]?.focus();
}

function focusSearch() {
  byId("search").focus();
  byId("search").select();
}

function pressInside(scope, className) {
  document.activeElement.closest(scope)?.querySelector(`button.${className}`).click();
}

const KEYS = {
  Slash: focusSearch,
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  KeyA: () => pressInside(".sense", "accept"),
  KeyR: () => pressInside(".sense", "reject"),
  KeyC: () => pressInside("article", "correct"),
  KeyN: () => pressInside("article", "annotate"),
};

function onKey(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const leavesSearch = event.target.id === "search" && event.code === "ArrowDown";
  const isTyping = event.target.matches("input, select") && !leavesSearch;
  if (hasModifier || isTyping || !KEYS[event.code]) return;
  event.preventDefault();
  KEYS[event.code]();
}
