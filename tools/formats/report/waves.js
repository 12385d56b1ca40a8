// Waveforms. A row's changes are a flat list: a position, the value from there on, and so on.

function changesOf(values) {
  return values.flatMap((value, i) => (i > 0 && value === values[i - 1] ? [] : [i, value]));
}

/** The place in the list of the change that is in force. */
function changeAt(changes, position) {
  let [low, high] = [0, changes.length / 2];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (changes[2 * middle] <= position) low = middle;
    else high = middle;
  }
  return 2 * low;
}

function valueAt(changes, position) {
  return changes[changeAt(changes, position) + 1];
}

/** The least and the greatest value of a row of numbers that vary, or else nothing. */
function spanOf(changes) {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 1; i < changes.length && !Number.isNaN(low); i += 2) {
    const number = numberOf(changes[i]);
    [low, high] = [Math.min(low, number), Math.max(high, number)];
  }
  return low < high && Number.isFinite(high - low) ? { low, high } : undefined;
}

/** Draws only the steps in view, so a long trace costs no more than a short one. */
class Waves {
  constructor(steps, onChoose) {
    this.steps = steps;
    this.cell = steps.length > 30 ? 56 : 80;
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
    this.rows = rows.map((row) => ({ ...row, span: spanOf(row.changes) }));
    this.draw(); // An empty track cannot be scrolled.
    this.choose(this.position);
  }

  choose(position) {
    this.position = position;
    const label = (name, value, span) =>
      el(
        "div",
        { className: span ? "tall" : "" },
        el("span", { title: name }, name),
        el("b", {}, valueOf(name, value)),
      );
    this.names.replaceChildren(
      label("step", `${this.steps[position]}`),
      ...this.rows.map((row) => label(row.name, valueAt(row.changes, position), row.span)),
    );
    const left = position * this.cell - this.view.scrollLeft;
    if (left < 0 || left + this.cell > this.view.clientWidth)
      this.view.scrollLeft += left - this.view.clientWidth / 2;
    this.draw();
  }

  box(className, from, to, text) {
    const box = el("div", { className, title: text ?? "" }, text && rounded(text));
    box.style.left = `${from * this.cell}px`;
    box.style.width = `${(to - from) * this.cell}px`;
    return box;
  }

  curve({ changes, span: { low, high } }, positions) {
    const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
    const point = (i) => {
      const height = (numberOf(valueAt(changes, i)) - low) / (high - low);
      return `${(i - positions[0] + 0.5) * this.cell},${30 - 28 * height}`;
    };
    const box = this.box("curve", positions[0], positions.at(-1) + 1);
    const line = box.appendChild(svg("svg")).appendChild(svg("polyline"));
    line.setAttribute("points", positions.map(point).join(" "));
    return box;
  }

  draw() {
    const first = Math.floor(this.view.scrollLeft / this.cell);
    const end = Math.min(this.steps.length, first + Math.ceil(innerWidth / this.cell) + 1);
    const inView = Array.from({ length: end - first }, (_, i) => first + i);
    const lane = (boxes, span) => el("div", { className: span ? "lane tall" : "lane" }, boxes);
    const skips = (i) => this.steps[i + 1] > this.steps[i] + 1;
    const wave = (row) => {
      const { changes, causes, span } = row;
      const boxes = inView
        .filter((i) => causes.has(this.steps[i]))
        .map((i) => this.box("cause", i, i + 1));
      for (let i = changeAt(changes, first); changes[i] < end; i += 2) {
        const from = Math.max(changes[i], first);
        const to = Math.min(changes[i + 2] ?? end, end);
        const shape = { true: "high", false: "low" }[changes[i + 1]];
        boxes.push(this.box(shape ?? "bus", from, to, shape ? "" : changes[i + 1]));
      }
      if (span) boxes.push(this.curve(row, inView));
      return lane(boxes, span);
    };
    this.track.replaceChildren(
      this.box("cursor", this.position, this.position + 1),
      lane(inView.map((i) => this.box("tick", i, i + 1, this.steps[i] + (skips(i) ? "…" : "")))),
      ...this.rows.map(wave),
    );
  }
}
