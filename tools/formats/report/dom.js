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

function badge(verdict) {
  return el("span", { className: `badge ${verdict}` }, verdict);
}

function indented(depth, ...children) {
  const item = el("li", {}, ...children);
  item.style.marginLeft = `min(${Math.min(depth, 24) * 1.2}em, 30%)`;
  return item;
}

function list(items) {
  return el("ul", { className: "lines" }, items);
}

/** Scrolls only the box, and only if the element is out of its view. */
function reveal(box, element) {
  const top = element.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (top < 0 || top + element.offsetHeight > box.clientHeight)
    box.scrollTop += top - box.clientHeight / 2;
}

/** NaN for a value that is no number. */
function numberOf(text) {
  const [, top, bottom] = /^(-?\d+)\/(\d+)$/.exec(text) ?? [];
  if (!top) return /^-?\d/.test(text) ? Number(text) : NaN;
  // Either part alone may be too large for a double.
  const kept = 18;
  const dropped = (digits) => Math.max(digits.length - kept, 0);
  return (top.slice(0, kept) / bottom.slice(0, kept)) * 10 ** (dropped(top) - dropped(bottom));
}

function rounded(text) {
  if (text.length <= 11) return text;
  const number = numberOf(text);
  if (Number.isFinite(number)) return `≈${Number(number.toPrecision(5))}`;
  return text.length <= 32 ? text : `${text.slice(0, 31)}…`;
}

const exact = el("output", { className: "exact", hidden: true });

/** A long value is rounded, and a click shows it whole. */
function valueOf(name, text) {
  if (rounded(text) === text) return text;
  const onclick = () => {
    const close = el("button", { onclick: () => (exact.hidden = true) }, "Close");
    exact.replaceChildren(close, `${name} = ${text}`);
    exact.hidden = false;
  };
  return el("button", { className: "rounded", title: text, onclick }, rounded(text));
}
