// The model: its source with notes beside the lines, and its calls as a tree.

/** A line's text, with a span for each stretch that a mark covers. Later marks lie on top. */
function marked(text, line, marks) {
  if (marks.length === 0) return [text];
  const characters = Array.from(text);
  const owners = characters.map(() => undefined);
  for (const mark of marks) {
    const [first, column, last, end] = mark.range;
    if (first <= line && line <= last)
      owners.fill(mark, line === first ? column - 1 : 0, line === last ? end - 1 : undefined);
  }
  const parts = [];
  for (let from = 0, to = 1; from < characters.length; to += 1) {
    if (to < characters.length && owners[to] === owners[from]) continue;
    const part = characters.slice(from, to).join("");
    const { className, title } = owners[from] ?? {};
    parts.push(className ? el("span", { className, title }, part) : part);
    from = to;
  }
  return parts;
}

function branchMarks({ taken = [], passed = [] }) {
  return [
    ...taken.map((range) => ({ range, className: "taken", title: "The branch taken" })),
    ...passed.map((range) => ({ range, className: "passed", title: "Not taken" })),
  ];
}

function linesOf({ line, end_line = line }) {
  return Array.from({ length: end_line - line + 1 }, (_, i) => line + i);
}

/** Every line of the chosen file is on the page, so that the browser's search finds it. */
class SourceView {
  /** Files are pairs of a name and a text. `core` has the items to highlight. */
  constructor(files, core, marksAt = () => []) {
    this.files = files.map(([name, text]) => ({ name, lines: text.split(/\r?\n/) }));
    this.core = new Set(core.flatMap((item) => linesOf(item).map((line) => `${line}:${item.file}`)));
    this.marksAt = marksAt;
    this.notes = [];
    this.here = [];
    this.picker = el(
      "select",
      { onchange: () => this.goTo(this.picker.selectedIndex, { line: 1 }), ariaLabel: "File" },
      files.map(([name]) => el("option", {}, name)),
    );
    this.view = el("div", { className: "source" });
    this.element = el("div", {}, this.picker, this.view);
  }

  fileOf(place) {
    return this.files.findIndex((each) => each.name === place.file);
  }

  /** The whole of an equation or an item, with the branches that it took. */
  excerpt(item) {
    const mostCharacters = 20000;
    const lines = this.files[this.fileOf(item)]?.lines;
    const texts = lines && item.line ? linesOf(item).map((line) => lines[line - 1]) : [];
    if (texts.length === 0 || texts.join("").length > mostCharacters) return item.source;
    const row = (text, i) => el("div", {}, marked(text, item.line + i, branchMarks(item)));
    return el("div", { className: "excerpt" }, texts.map(row));
  }

  goToPlace(place) {
    this.goTo(Math.max(this.fileOf(place), 0), { line: 1, ...place });
  }

  goTo(file, place) {
    if (!this.files[file]) return;
    const { name, lines } = this.files[file];
    const row = (line, isHere) =>
      el(
        "div",
        { className: `line${this.core.has(`${line}:${name}`) ? " core" : ""}${isHere ? " here" : ""}` },
        marked(lines[line - 1], line, [
          ...this.marksAt(name, line),
          ...(isHere ? branchMarks(place) : []),
        ]),
      );
    if (file !== this.file) {
      this.picker.selectedIndex = this.file = file;
      this.rows = lines.map((_, i) => row(i + 1));
      this.view.replaceChildren(el("div", { className: "sheet" }, this.rows));
      this.here = [];
    }
    const redraw = (line, isHere) =>
      this.rows[line - 1].replaceWith((this.rows[line - 1] = row(line, isHere)));
    for (const line of this.here) redraw(line, false);
    this.here = linesOf(place).filter((line) => this.rows[line - 1]);
    for (const line of this.here) redraw(line, true);
    this.annotate(this.notes);
    if (this.here.length > 0) reveal(this.view, this.rows[this.here[0] - 1]);
  }

  /** Each note has a file's position, a line, a name and a value. */
  annotate(notes) {
    this.notes = notes;
    for (const note of this.view.querySelectorAll(".note")) note.remove();
    for (const { file, line, name, value } of notes)
      if (file === this.file)
        this.rows[line - 1]?.append(el("span", { className: "note" }, `${name} = `, valueOf(name, value)));
  }
}

/** A branch's children are made when it is first opened. */
class CallTree {
  constructor(node, calls, onChoose) {
    this.onChoose = onChoose;
    this.callers = new Map(calls.map(([path, caller]) => [path, caller]));
    this.callees = Map.groupBy(calls, ([, caller]) => caller);
    this.branches = new Map();
    this.element = el("div", { className: "tree" }, this.branch("", node));
    this.open("");
  }

  branch(path, name) {
    const button = el("button", { onclick: () => this.onChoose(path) }, name);
    const element = this.callees.has(path)
      ? el("details", { ontoggle: () => this.fill(path) }, el("summary", {}, button))
      : el("div", { className: "leaf" }, button);
    this.branches.set(path, { button, element });
    return element;
  }

  fill(path) {
    for (const [callee, , name] of this.callees.get(path) ?? [])
      if (!this.branches.has(callee)) this.branches.get(path).element.append(this.branch(callee, name));
  }

  open(path) {
    if (path) this.open(this.callers.get(path));
    this.fill(path);
    this.branches.get(path).element.open = true;
  }

  choose(path) {
    if (path) this.open(this.callers.get(path));
    this.element.querySelector(".chosen")?.classList.remove("chosen");
    const { button } = this.branches.get(path);
    button.className = "chosen";
    reveal(this.element, button);
  }
}
