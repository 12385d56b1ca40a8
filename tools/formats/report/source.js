// The model: its source with notes beside the lines, and its calls as a tree.

/** Draws only the lines in view. */
class SourceView {
  static lineHeight = 20;

  /** Files are pairs of a name and a text. `core` has an item for each line to highlight. */
  constructor(files, core) {
    this.files = files.map(([name, text]) => ({ name, lines: text.split(/\r?\n/) }));
    this.core = new Set(core.map((item) => `${item.line}:${item.file}`));
    this.notes = () => "";
    this.picker = el(
      "select",
      { onchange: () => this.goTo(this.picker.selectedIndex, 1), ariaLabel: "File" },
      files.map(([name]) => el("option", {}, name)),
    );
    this.sheet = el("div", { className: "sheet" });
    this.view = el("div", { className: "source", onscroll: () => this.draw() }, this.sheet);
    this.element = el("div", {}, this.picker, this.view);
  }

  goToPlace(place) {
    const file = this.files.findIndex((each) => each.name === place.file);
    this.goTo(Math.max(file, 0), place.line ?? 1);
  }

  goTo(file, line) {
    if (!this.files[file]) return;
    this.picker.selectedIndex = file;
    this.line = line;
    this.sheet.style.height = `${this.files[file].lines.length * SourceView.lineHeight}px`;
    this.view.scrollTop = (line - 12) * SourceView.lineHeight;
    this.draw();
  }

  draw() {
    const file = this.picker.selectedIndex;
    if (file < 0) return;
    const { name, lines } = this.files[file];
    const first = Math.floor(this.view.scrollTop / SourceView.lineHeight);
    const row = (text, i) => {
      const line = first + i + 1;
      const note = this.notes(file, line);
      const element = el(
        "div",
        { className: this.core.has(`${line}:${name}`) ? "line core" : "line" },
        el("span", { className: line === this.line ? "number here" : "number" }, `${line}`),
        text,
        note && el("span", { className: "note" }, note),
      );
      element.style.top = `${(line - 1) * SourceView.lineHeight}px`;
      return element;
    };
    this.sheet.replaceChildren(...lines.slice(first, first + 30).map(row));
  }
}

/** A branch's children are made when it is first opened. */
function callTree(node, allCalls, onChoose) {
  const calls = new Map();
  for (const [path, caller, name] of allCalls) {
    if (!calls.has(caller)) calls.set(caller, []);
    calls.get(caller).push([path, name]);
  }
  const tree = el("div", { className: "tree" });
  const branch = (path, name) => {
    const button = el("button", { className: path ? "" : "chosen" }, name);
    button.onclick = () => {
      tree.querySelector(".chosen").className = "";
      button.className = "chosen";
      onChoose(path);
    };
    if (!calls.has(path)) return el("div", { className: "leaf" }, button);
    const details = el("details", { open: !path }, el("summary", {}, button));
    details.ontoggle = () => {
      if (details.children.length > 1) return;
      for (const call of calls.get(path)) details.append(branch(...call));
    };
    if (!path) details.ontoggle();
    return details;
  };
  tree.append(branch("", node));
  return tree;
}
