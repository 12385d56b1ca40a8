// What a suite of tests covers, on the source.

function showCoverage(main, model, obligations) {
  const order = ["missed", "unknown", "infeasible", "covered"];
  const worstFirst = obligations.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  const how = ({ value, status, test, step }) =>
    `${value}: ${status}${test ? ` by ${test} at step ${step}` : ""}`;

  // A stretch has the colour of its worse value, and those inside it lie on top.
  const marks = new Map();
  for (const both of Map.groupBy(obligations, (each) => `${each.range}:${each.file}`).values()) {
    const { file, range } = both[0];
    const status = order.find((status) => both.some((each) => each.status === status));
    const mark = { range, className: `is-${status}`, title: both.map(how).join("\n") };
    for (const line of linesOf({ line: range[0], end_line: range[2] }))
      marks.set(`${line}:${file}`, [...(marks.get(`${line}:${file}`) ?? []), mark]);
  }
  const source = new SourceView(model.files, [], (file, line) => marks.get(`${line}:${file}`) ?? []);

  const line = (each) => {
    const onclick = () => {
      source.goToPlace(each);
      source.view.scrollIntoView({ block: "nearest" });
    };
    return indented(0, el("button", { onclick }, `line ${each.line}`), each.text, el("i", {}, how(each)));
  };
  main.className = "wide";
  main.append(section("Source", source.element), section("Obligations", list(worstFirst.map(line))));
  source.goToPlace(worstFirst[0] ?? {});
}
