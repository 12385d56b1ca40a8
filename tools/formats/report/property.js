// All that is known of one property.

function fullName({ node, name }) {
  return `${node}.${name}`;
}

function addressOf(result, rest) {
  return `#${new URLSearchParams({ property: fullName(result), ...rest })}`;
}

/** Holds the chosen call and step, and keeps the waveforms, the source and the address in line. */
class PropertyView {
  constructor(model, result, detail) {
    const ofNode = (table) => (Object.hasOwn(table, result.node) ? table[result.node] : []);
    this.result = result;
    this.detail = detail;
    this.changes = detail.changes ?? {};
    this.streams = ofNode(model.streams);
    this.source = new SourceView(model.files, result.core?.items ?? result.conflict_places?.flat() ?? []);
    this.tree = new CallTree(result.node, ofNode(model.calls), (call) => this.move({ call }));
    this.trace = result.trace ?? result.counterexample_to_induction;
    if (!this.trace) return;
    const steps = result.steps ?? Object.values(this.trace)[0].map((_, i) => i);
    this.waves = new Waves(steps, (position) => this.move({ step: steps[position] }));
    this.slider = el("input", { type: "range", min: 0, max: steps.length - 1, ariaLabel: "Step" });
    // Browsers limit how often the address may change.
    this.slider.oninput = () => this.show({ step: steps[this.slider.value] });
    this.slider.onchange = () => this.move({});
  }

  /** What is left out, or is not in this report, stays as it is. */
  show({ step, call, place }) {
    const isCall = call === "" || this.tree.callers.has(call);
    if (isCall && call !== this.call) this.chooseCall(call);
    const first = isCall && this.own.filter(({ line }) => line).sort((a, b) => a.line - b.line)[0];
    if (place) this.source.goToPlace(place);
    else if (first) this.source.goTo(first.file, { line: first.line });
    if (!this.trace) return;
    const position = this.waves.steps.indexOf(step);
    if (position >= 0) this.waves.choose(position);
    this.slider.value = this.waves.position;
    this.source.annotate(
      this.own
        .filter(({ changes }) => changes)
        .map((stream) => ({ ...stream, value: valueAt(stream.changes, this.waves.position) })),
    );
  }

  move(choice) {
    this.show(choice);
    const step = this.trace && { step: this.waves.steps[this.waves.position] };
    history.replaceState(null, "", addressOf(this.result, { ...step, ...(this.call && { call: this.call }) }));
  }

  chooseCall(call) {
    const mostRows = 400;
    this.call = call;
    this.tree.choose(call);
    this.own = this.streams
      .filter(([, instance]) => instance === call)
      .map(([path, , file, line]) => ({
        path,
        name: call ? path.slice(call.length + 1) : path,
        changes: Object.hasOwn(this.changes, path) && this.changes[path],
        file,
        line,
      }));
    if (!this.trace) return;
    const rows = new Map();
    for (const [name, values] of call ? [] : Object.entries(this.trace))
      rows.set(name, { name, changes: changesOf(values) });
    for (const stream of this.own) if (stream.changes && rows.size < mostRows) rows.set(stream.path, stream);
    const causes = new Map(Object.entries(this.result.causes ?? {}));
    this.waves.show(Array.from(rows, ([path, row]) => ({ ...row, causes: new Set(causes.get(path)) })));
  }

  /** Leads to an item's place in the source, and to its step and its instance. */
  link(item, text) {
    const onclick = () => {
      const call = this.streams.find(([path]) => path === item.stream)?.[1];
      this.move({ step: item.step, call, place: item });
      this.source.view.scrollIntoView({ block: "nearest" });
    };
    return el("button", { onclick }, text);
  }

  waveSection() {
    const { stuck_on, trace } = this.result;
    const show = (title, legend) =>
      section(title, legend, el("label", {}, "Step ", this.slider), this.waves.element);
    if (stuck_on)
      return show("A run into a dead end", el("p", {}, `At the last step, no outputs meet ${stuck_on.join(" and ")}.`));
    return trace
      ? show("Trace", el("p", {}, el("span", { className: "key" }), " A cause: other inputs do not matter."))
      : show("Counterexample to induction", el("p", { className: "caution" }, "Not a real run: it starts in any state."));
  }

  facts() {
    const { result } = this;
    const event = { falsifiable: "fails", reachable: "is reached" }[result.verdict];
    return [
      event && result.length && `${event} at step ${result.length - 1}`,
      result.length && plural(result.length, "step") + (result.shortest ? ", shortest" : ""),
      result.engine,
      result.reason,
      result.holds_for !== undefined && `holds for ${plural(result.holds_for, "step")}`,
      result.vacuous && "vacuous",
      result.contracts && `rests on the contracts of ${result.contracts.join(", ")}`,
      result.unproved && `rests on the unproved ${result.unproved.join(", ")}`,
      `${result.seconds} s`,
    ];
  }

  parts() {
    const { result, detail } = this;
    const caution = (text) => el("p", { className: "caution" }, text);
    return [
      el("h2", {}, `${fullName(result)} `, badge(result.verdict)),
      el("p", {}, this.facts().filter(Boolean).join(" · ")),
      result.objections && caution(`Under --strict it fails: ${result.objections.join("; ")}.`),
      result.vacuity_unknown && caution("It is unknown whether its proof means anything."),
      result.conflicts && conflictSection(this),
      this.trace && this.waveSection(),
      result.tree && nextStepSection(result.tree),
      result.invariant && invariantSection(result.invariant),
      result.cut_sets && cutSetSection(result),
      this.source.files.length > 0 &&
        section("Source", el("div", { className: "model" }, this.tree.element, this.source.element)),
      result.reasons && reasonSection(this),
      result.core && coreSection(this),
      detail.certificate && certificateSection(fullName(result), detail.certificate),
    ].filter(Boolean);
  }
}
