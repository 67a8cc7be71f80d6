// Building the page. Text reaches it only as text nodes.

function byId(id) {
  return document.getElementById(id);
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function button(className, label, onclick, properties = {}) {
  return element("button", { type: "button", className, onclick, ...properties }, label);
}

function written(lang) {
  return { lang, dir: lang === "ar" ? "rtl" : "auto" };
}

// A screen reader announces a status whenever it is set, even to the same text.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString()} ${number === 1 ? singular : plural}`;
}
