// The page: the summary, and all that is known of the chosen property.

const results = embedded("results");
const model = embedded("model");
const main = el("main");

function badge(verdict) {
  return el("span", { className: `badge ${verdict}` }, verdict);
}

function indented(depth, ...children) {
  const item = el("li", {}, ...children);
  item.style.marginLeft = `${Math.min(depth, 24) * 1.2}em`;
  return item;
}

function list(items) {
  return el("ul", { className: "lines" }, items);
}

/** Holds the chosen call and step, and keeps the waveforms and the source in line with them. */
class PropertyView {
  constructor(result, detail) {
    this.result = result;
    this.changes = detail.changes ?? {};
    this.streams = Object.hasOwn(model.streams, result.node) ? model.streams[result.node] : [];
    this.source = new SourceView(model.files, result.core?.items ?? result.conflict_places?.flat() ?? []);
    this.trace = result.trace ?? result.counterexample_to_induction;
    if (!this.trace) return;
    const steps = result.steps ?? Object.values(this.trace)[0].map((_, i) => i);
    this.waves = new Waves(steps, (position) => this.chooseStep(position));
    this.slider = el("input", { type: "range", min: 0, max: steps.length - 1, ariaLabel: "Step" });
    this.slider.value = steps.length - 1;
    this.slider.oninput = () => this.chooseStep(Number(this.slider.value));
  }

  chooseStep(position) {
    if (position < 0) return;
    this.slider.value = position;
    this.waves.choose(position);
    this.source.draw();
  }

  chooseCall(instance) {
    const mostRows = 400;
    const own = this.streams.filter((stream) => stream[1] === instance);
    const [, , file, line] = own[0] ?? [];
    if (instance) this.source.goTo(file, line);
    if (!this.trace) return;
    const short = (name) => (instance ? name.slice(instance.length + 1) : name);
    const rows = new Map();
    for (const [name, values] of instance ? [] : Object.entries(this.trace))
      rows.set(name, changesOf(values));
    const atLine = new Map();
    for (const [name, , file, line] of own.filter(([name]) => Object.hasOwn(this.changes, name))) {
      if (rows.size < mostRows) rows.set(name, this.changes[name]);
      if (!atLine.has(`${file}:${line}`)) atLine.set(`${file}:${line}`, []);
      atLine.get(`${file}:${line}`).push(name);
    }
    const causes = new Map(Object.entries(this.result.causes ?? {}));
    this.waves.show(
      Array.from(rows, ([name, changes]) => ({
        name: short(name),
        changes,
        causes: new Set(causes.get(name)),
      })),
    );
    this.source.notes = (file, line) =>
      (atLine.get(`${file}:${line}`) ?? [])
        .map((name) => `${short(name)} = ${valueAt(this.changes[name], this.waves.position)}`)
        .join(", ");
    this.source.draw();
  }

  /** A line that leads to its place in the source, and to its step. */
  link(item, text) {
    const onclick = () => {
      if (item.step !== undefined) this.chooseStep(this.waves.steps.indexOf(item.step));
      this.source.goToPlace(item);
      this.source.view.scrollIntoView({ block: "nearest" });
    };
    return el("button", { onclick }, text);
  }

  waveSection() {
    if (this.result.stuck_on) {
      const legend = `At the last step, no outputs meet ${this.result.stuck_on.join(" and ")}.`;
      const step = el("label", {}, "Step ", this.slider);
      return section("A run into a dead end", el("p", {}, legend), step, this.waves.element);
    }
    const isReal = Boolean(this.result.trace);
    const legend = isReal
      ? el("p", {}, el("span", { className: "key" }), " A cause: other inputs do not matter.")
      : el("p", { className: "caution" }, "Not a real run: it starts in any state.");
    const title = isReal ? "Trace" : "Counterexample to induction";
    return section(title, legend, el("label", {}, "Step ", this.slider), this.waves.element);
  }

  modelSection() {
    const { node } = this.result;
    const calls = Object.hasOwn(model.calls, node) ? model.calls[node] : [];
    const tree = callTree(node, calls, (path) => this.chooseCall(path));
    return section("Source", el("div", { className: "model" }, tree, this.source.element));
  }

  reasonSection() {
    const mostLines = 1000;
    const { reasons } = this.result;
    const line = (reason) =>
      indented(
        reason.depth,
        this.link(reason, `${reason.stream} = ${reason.value} at step ${reason.step}`),
        el("i", {}, reason.input ? "an input" : reason.source || "as above"),
      );
    const rest = reasons.length > mostLines && `${reasons.length - mostLines} more are in the JSON.`;
    return section("Why", list(reasons.slice(0, mostLines).map(line)), rest);
  }

  conflictSection() {
    const { conflicts, conflict_places, minimal, all_conflicts } = this.result;
    const line = (name, place) => indented(0, this.link(place, `line ${place.line}`), name);
    return section(
      `${conflicts.length > 1 ? "Conflicts" : "Conflict"} (${minimal ? "" : "not known to be "}minimal)`,
      ...conflicts.flatMap((names, i) => [
        el("p", {}, "No component can meet all of these:"),
        list(names.map((name, j) => line(name, conflict_places[i][j]))),
      ]),
      all_conflicts === false && "A limit was reached, so there may be other conflicts.",
    );
  }

  coreSection() {
    const { minimal, items } = this.result.core;
    const line = (item) => indented(0, this.link(item, `line ${item.line}`), item.source);
    return section(
      `Core (${minimal ? "minimal" : "not known to be minimal"})`,
      el("p", {}, `The proof needs ${plural(items.length, "item")}, highlighted in the source.`),
      list(items.map(line)),
    );
  }
}

function nextStepSection(tree) {
  const line = ({ depth, exists, formula, truth, values }) =>
    indented(
      depth,
      `${exists ? "a" : "no"} next step makes ${formula} ${truth}`,
      el("i", {}, Object.entries(values).map(([name, value]) => `${name} = ${value}`).join(", ")),
    );
  return section("Next steps, from the trace's last", list(tree.map(line)));
}

function invariantSection({ k, distinct_states, lemmas }) {
  const how = `${k}-inductive${distinct_states ? " over distinct states" : ""}`;
  return section(
    "Invariant",
    el("p", {}, `The property is ${how} ${lemmas.length ? "with these lemmas:" : "by itself."}`),
    list(lemmas.map((lemma) => indented(0, `${lemma};`))),
  );
}

function certificateSection(script) {
  const mostShown = 100000;
  const href = URL.createObjectURL(new Blob([script], { type: "text/plain" }));
  const shown = script.length > mostShown ? `${script.slice(0, mostShown)}\n…` : script;
  return section(
    "Certificate",
    el("p", {}, el("a", { href, download: "proof.smt2" }, "Save it"), " for z3 or cvc5."),
    el("details", {}, el("summary", {}, "SMT-LIB 2"), el("pre", {}, shown)),
  );
}

function showProperty(index) {
  const result = results.properties[index];
  const detail = embedded(`detail-${index}`);
  const view = new PropertyView(result, detail);
  const facts = [
    result.engine,
    result.reason,
    result.holds_for !== undefined && `holds for ${plural(result.holds_for, "step")}`,
    result.length && plural(result.length, "step") + (result.shortest ? ", shortest" : ""),
    result.contracts && `rests on the contracts of ${result.contracts.join(", ")}`,
    result.unproved && `rests on the unproved ${result.unproved.join(", ")}`,
    `${result.seconds} s`,
  ];
  const parts = [
    el("h2", {}, `${result.node}.${result.name} `, badge(result.verdict)),
    el("p", {}, facts.filter(Boolean).join(" · ")),
    result.conflicts && view.conflictSection(),
    view.trace && view.waveSection(),
    result.tree && nextStepSection(result.tree),
    result.invariant && invariantSection(result.invariant),
    model.files.length > 0 && view.modelSection(),
    result.reasons && view.reasonSection(),
    result.core && view.coreSection(),
    detail.certificate && certificateSection(detail.certificate),
  ];
  main.replaceChildren(...parts.filter(Boolean));
  view.source.goToPlace(result);
  view.chooseCall("");
  for (const [i, link] of document.querySelectorAll("nav a").entries())
    link.className = i === index ? "chosen" : "";
}

/** The property that the address names, else the first that needs attention. */
function showChosen() {
  const first = (...verdicts) => results.properties.findIndex((each) => verdicts.includes(each.verdict));
  const named = location.hash ? Number(location.hash.slice(1)) : -1;
  const index = [named, first("falsifiable", "unreachable", "unrealizable"), first("unknown"), 0].find(
    (i) => results.properties[i],
  );
  if (index !== undefined) showProperty(index);
}

function header() {
  const totals = new Map();
  for (const { verdict } of results.properties) totals.set(verdict, (totals.get(verdict) ?? 0) + 1);
  const { diagnostics } = results;
  const said = ({ severity, file, line, message }) =>
    indented(0, `${file ? `${file}:${line ?? 1}: ` : ""}${severity}: ${message}`);
  return el(
    "header",
    {},
    el("h1", {}, document.title),
    Array.from(totals, ([verdict, total]) => el("span", {}, `${total} `, badge(verdict))),
    diagnostics.length > 0 &&
      el(
        "details",
        { open: diagnostics.length <= 5 },
        el("summary", {}, plural(diagnostics.length, "diagnostic")),
        list(diagnostics.map(said)),
      ),
  );
}

const entry = ({ node, name, verdict }, i) =>
  el("a", { href: `#${i}` }, el("span", {}, `${node}.${name}`), badge(verdict));
document.body.append(header(), el("nav", {}, results.properties.map(entry)), main);
addEventListener("hashchange", showChosen);
showChosen();
