// Waveforms. A row's changes are a flat list: a position, the value from there on, and so on.

function changesOf(values) {
  return values.flatMap((value, i) => (i > 0 && value === values[i - 1] ? [] : [i, value]));
}

function valueAt(changes, position) {
  let i = 0;
  while (i + 2 < changes.length && changes[i + 2] <= position) i += 2;
  return changes[i + 1];
}

/** Draws only the steps in view, so a long trace costs no more than a short one. */
class Waves {
  constructor(steps, onChoose) {
    this.steps = steps;
    this.cell = steps.length > 30 ? 44 : 72;
    this.position = steps.length - 1;
    this.names = el("div", { className: "names" });
    this.track = el("div", { className: "track" });
    this.track.style.width = `${steps.length * this.cell}px`;
    this.view = el("div", { className: "view", onscroll: () => this.draw() }, this.track);
    this.element = el("div", { className: "waves" }, this.names, this.view);
    this.track.onclick = (event) =>
      onChoose(Math.floor((event.clientX - this.track.getBoundingClientRect().left) / this.cell));
  }

  /** Each row has a name, its changes, and the set of steps at which it is a cause. */
  show(rows) {
    this.rows = rows;
    this.draw(); // An empty track cannot be scrolled.
    this.choose(this.position);
  }

  choose(position) {
    this.position = position;
    const label = (name, value) =>
      el("div", { title: `${name} = ${value}` }, el("span", {}, name), el("b", {}, value));
    this.names.replaceChildren(
      label("step", `${this.steps[position]}`),
      ...this.rows.map((row) => label(row.name, valueAt(row.changes, position))),
    );
    const left = position * this.cell - this.view.scrollLeft;
    if (left < 0 || left + this.cell > this.view.clientWidth)
      this.view.scrollLeft += left - this.view.clientWidth / 2;
    this.draw();
  }

  box(className, from, to, text) {
    const box = el("div", { className, title: text ?? "" }, text);
    box.style.left = `${from * this.cell}px`;
    box.style.width = `${(to - from) * this.cell}px`;
    return box;
  }

  draw() {
    const first = Math.floor(this.view.scrollLeft / this.cell);
    const end = Math.min(this.steps.length, first + Math.ceil(innerWidth / this.cell) + 1);
    const inView = Array.from({ length: end - first }, (_, i) => first + i);
    const lane = (boxes) => el("div", { className: "lane" }, boxes);
    const skips = (i) => this.steps[i + 1] > this.steps[i] + 1;
    const wave = ({ changes, causes }) => {
      const boxes = inView
        .filter((i) => causes.has(this.steps[i]))
        .map((i) => this.box("cause", i, i + 1));
      for (let i = 0; i < changes.length; i += 2) {
        const from = Math.max(changes[i], first);
        const to = Math.min(changes[i + 2] ?? end, end);
        const shape = { true: "high", false: "low" }[changes[i + 1]];
        if (from < to) boxes.push(this.box(shape ?? "bus", from, to, shape ? "" : changes[i + 1]));
      }
      return lane(boxes);
    };
    this.track.replaceChildren(
      this.box("cursor", this.position, this.position + 1),
      lane(inView.map((i) => this.box("tick", i, i + 1, this.steps[i] + (skips(i) ? "…" : "")))),
      ...this.rows.map(wave),
    );
  }
}
