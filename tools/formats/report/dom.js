// Builds elements. Strings become text nodes, so users' text is never read as markup.
"use strict";

function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

function section(title, ...children) {
  return el("section", {}, el("h3", {}, title), ...children);
}

function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "{}");
}

function plural(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
