// The sections that say why a property has its verdict.

function reasonSection(view) {
  const mostLines = 1000;
  const { reasons } = view.result;
  const line = (reason) =>
    indented(
      reason.depth,
      view.link(reason, `${reason.stream} = ${rounded(reason.value)} at step ${reason.step}`),
      reason.input || !reason.source
        ? el("i", {}, reason.input ? "an input" : "as above")
        : view.source.excerpt(reason),
    );
  const rest = reasons.length > mostLines && `${reasons.length - mostLines} more are in the JSON.`;
  return section("Why", list(reasons.slice(0, mostLines).map(line)), rest);
}

function conflictSection(view) {
  const { conflicts, conflict_places, minimal, all_conflicts } = view.result;
  const line = (name, place) => indented(0, view.link(place, `line ${place.line}`), name);
  return section(
    `${conflicts.length > 1 ? "Conflicts" : "Conflict"} (${minimal ? "" : "not known to be "}minimal)`,
    ...conflicts.flatMap((names, i) => [
      el("p", {}, "No component can meet all of these:"),
      list(names.map((name, j) => line(name, conflict_places[i][j]))),
    ]),
    all_conflicts === false && "A limit was reached, so there may be other conflicts.",
  );
}

function coreSection(view) {
  const { minimal, items } = view.result.core;
  const line = (item) => indented(0, view.link(item, `line ${item.line}`), view.source.excerpt(item));
  return section(
    `Core (${minimal ? "minimal" : "not known to be minimal"})`,
    el("p", {}, `The proof needs ${plural(items.length, "item")}, highlighted in the source.`),
    list(items.map(line)),
  );
}

function cutSetSection({ cut_sets, cut_set_traces, all_cut_sets }) {
  const one = (names, i) => {
    const { trace, steps, length } = cut_set_traces[i];
    const waves = new Waves(steps ?? Array.from({ length }, (_, step) => step), (position) =>
      waves.choose(position),
    );
    const row = ([name, values]) => ({ name, changes: changesOf(values), causes: new Set() });
    return el(
      "details",
      { ontoggle: () => waves.show(Object.entries(trace).map(row)) },
      el("summary", {}, `It fails without ${names.map((name) => `'${name}'`).join(" and ")}`),
      waves.element,
    );
  };
  const none = cut_sets.length === 0 && "It holds without any of the items marked 'weakly'.";
  const caveat = all_cut_sets ? none : "A question was left open, so there may be more.";
  return section("Cut sets", cut_sets.map(one), caveat);
}

function nextStepSection(tree) {
  const subject = ({ exists, steps, trap, relation }) => {
    if (trap) return relation === 1 ? "no run" : `no run of r${relation} steps`;
    return steps ? `a run of ${steps} steps` : `${exists ? "a" : "no"} next step`;
  };
  const detail = ({ trap, values }) =>
    trap
      ? `the trap: ${trap}`
      : Object.entries(values).map(([name, value]) => `${name} = ${value}`).join(", ");
  const line = (each) =>
    indented(
      each.depth,
      `${subject(each)} makes ${each.formula} ${each.truth}`,
      el("i", {}, detail(each)),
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

function certificateSection(name, script) {
  const mostShown = 100000;
  const href = URL.createObjectURL(new Blob([script], { type: "text/plain" }));
  const download = `${name.replace(/[^\w.~-]/g, "_").slice(0, 200)}.smt2`;
  const shown = script.length > mostShown ? `${script.slice(0, mostShown)}\n…` : script;
  return section(
    "Certificate",
    el(
      "p",
      {},
      el("a", { href, download }, "Save it"),
      " and run ",
      el("code", {}, `z3 ${download}`),
      ". Every answer must be unsat.",
    ),
    el("details", {}, el("summary", {}, "SMT-LIB 2"), el("pre", {}, shown)),
  );
}
