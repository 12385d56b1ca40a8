// The page: the summary, the list of properties, and the address that chooses among them.

const results = embedded("results");
const model = embedded("model");
const main = el("main");

/** Its verdict, unless --strict does not let its proof pass. */
function standing({ verdict, objections, vacuity_unknown }) {
  if (objections) return "rejected";
  return vacuity_unknown ? "unknown" : verdict;
}

function urgency(result) {
  const ranks = { falsifiable: 0, unreachable: 0, unrealizable: 0, rejected: 0, unknown: 1 };
  return ranks[standing(result)] ?? 2;
}

class PropertyList {
  constructor(properties) {
    const link = (result) =>
      el("a", { href: addressOf(result) }, el("span", {}, fullName(result)), badge(standing(result)));
    this.entries = properties
      .map((result, index) => ({ result, index, link: link(result) }))
      .sort((a, b) => urgency(a.result) - urgency(b.result));
    const verdicts = new Set(this.entries.map(({ result }) => standing(result)));
    this.name = el("input", { type: "search", placeholder: "Name", ariaLabel: "Name" });
    this.verdict = el(
      "select",
      { ariaLabel: "Verdict" },
      el("option", { value: "" }, "All"),
      Array.from(verdicts, (verdict) => el("option", {}, verdict)),
    );
    this.name.oninput = this.verdict.onchange = () => this.filter();
    this.links = el("div", { className: "links" }, this.entries.map((entry) => entry.link));
    this.element = el("nav", {}, el("div", { className: "filter" }, this.name, this.verdict), this.links);
  }

  filter() {
    for (const { result, link } of this.entries)
      link.hidden =
        !fullName(result).toLowerCase().includes(this.name.value.toLowerCase()) ||
        ![standing(result), ""].includes(this.verdict.value);
  }

  /** Shows the property that the address names, or with no name the most urgent. */
  follow() {
    const address = new URLSearchParams(location.hash.slice(1));
    const name = address.get("property");
    const entry = this.entries.find(({ result }) => name === null || fullName(result) === name);
    this.links.querySelector(".chosen")?.classList.remove("chosen");
    exact.hidden = true;
    if (!entry) {
      const missing = `This report has no property${name === null ? "" : ` '${name}'`}.`;
      main.replaceChildren(el("p", { className: "caution" }, missing));
      return;
    }
    const view = new PropertyView(model, entry.result, embedded(`detail-${entry.index}`));
    main.replaceChildren(...view.parts());
    view.show({ call: "", place: entry.result });
    view.show({ call: address.get("call"), step: Number(address.get("step") ?? NaN) });
    if (entry.link.hidden) {
      this.name.value = this.verdict.value = "";
      this.filter();
    }
    entry.link.className = "chosen";
    reveal(this.links, entry.link);
  }
}

function runDetails(runs) {
  const lines = runs.flatMap(({ version, z3, dialect, files, ...run }) => [
    `lusv ${version}, Z3 ${z3}${dialect ? `, dialect ${dialect}` : ""}`,
    `Arguments: ${run.arguments.map((each) => (/[\s"]|^$/.test(each) ? JSON.stringify(each) : each)).join(" ")}`,
    ...files.map(({ path, sha256 }) => `${path}: SHA-256 ${sha256}`),
  ]);
  return el(
    "details",
    { className: "run" },
    el("summary", {}, "What was checked"),
    list(lines.map((line) => indented(0, line))),
  );
}

function header(verdicts) {
  const { diagnostics, objections = [], run, runs = [] } = results;
  const said = ({ severity, file, line, message }) =>
    indented(0, `${file ? `${file}:${line ?? 1}: ` : ""}${severity}: ${message}`);
  const total = ([verdict, all]) => el("span", {}, `${all.length} `, badge(verdict));
  return el(
    "header",
    {},
    el("h1", {}, document.title),
    Array.from(Map.groupBy(verdicts, String), total),
    objections.map((text) => el("p", { className: "caution" }, `Under --strict the run fails: ${text}.`)),
    runDetails([...runs, run]),
    diagnostics.length > 0 &&
      el(
        "details",
        { open: diagnostics.length <= 5 },
        el("summary", {}, plural(diagnostics.length, "diagnostic")),
        list(diagnostics.map(said)),
      ),
  );
}

if (results.obligations) {
  document.body.append(header(results.obligations.map((each) => each.status)), main);
  showCoverage(main, model, results.obligations);
} else {
  const properties = new PropertyList(results.properties);
  document.body.append(header(results.properties.map(standing)), properties.element, main, exact);
  addEventListener("hashchange", () => properties.follow());
  properties.follow();
}
