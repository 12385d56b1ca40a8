// Kind 2's `-xml` document.
#include "tools/formats/xml.h"

#include "tools/formats/kind2/documents.h"
#include "tools/formats/kind2/terms.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::formats::kind2 {
namespace {

std::string truth(bool value) { return value ? "true" : "false"; }

std::string seconds(double value) { return llvm::formatv("{0:F3}", value); }

void position(XmlElement element, const Place& place) {
  element.set("file", place.file).set("line", place.line).set("column", place.column);
}

void runtime(XmlElement parent, const PropertyResult& result) {
  parent.line("Runtime")
      .set("unit", "sec")
      .set("timeout", truth(result.reason == "timeout"))
      .text(seconds(result.seconds));
}

void value(XmlElement parent, llvm::ArrayRef<size_t> sizes, llvm::ArrayRef<const Trace::Row*> rows,
           size_t position) {
  if (sizes.empty()) {
    parent.text(rows[0]->values[position]);
    return;
  }
  const size_t each = rows.size() / sizes[0];
  XmlElement array = parent.child("Array").set("size", sizes[0]);
  for (size_t i = 0; i < sizes[0]; ++i)
    value(sizes.size() == 1 ? array.child("Item").set("index", i) : array, sizes.drop_front(),
          rows.slice(i * each, each), position);
}

void node(XmlElement parent, const Scope& scope, const std::vector<uint64_t>& steps) {
  XmlElement element = parent.line("Node").set("name", scope.node);
  for (const Signal& signal : signalsOf(scope)) {
    XmlElement stream = element.line("Stream");
    stream.set("name", signal.name).set("type", signal.sizes.empty() ? signal.type : "array");
    if (signal.type == "enum")
      stream.set("enumName", signal.elements[0]->stream.typeName)
          .set("values", llvm::join(signal.elements[0]->stream.enumerators, ", "));
    stream.set("class", signal.role);
    for (const auto [i, step] : llvm::enumerate(steps))
      if (!signal.isAbsent(i))
        value(stream.line("Value").set("instant", step), signal.sizes, signal.elements, i);
  }
  for (const Scope& call : scope.calls)
    node(element, call, steps);
}

void trace(XmlElement parent, const std::string& top, const Trace& run) {
  node(parent, scopesOf(top, run), run.steps());
}

XmlElement describe(XmlElement element, const ElementSet& set) {
  element.set("class", set.kind)
      .set("size", set.elements.size())
      .set("approximate", truth(set.isApproximate));
  runtime(element, *set.property);
  for (const auto& [name, elements] : byNode(set)) {
    XmlElement items = element.line("Node").set("name", name.str());
    for (const Element* each : elements)
      position(items.line("Element")
                   .set("category", each->category == "nodeCall" ? "node_call" : each->category)
                   .set("name", each->name),
               each->place);
  }
  return element;
}

class Writer : public Document {
public:
  Writer(llvm::raw_ostream& out, const CheckRequest& request) : out_(out) {
    document_.root()
        .set("enabled", "bmc,ind,ic3qe,invgenos")
        .set("timeout", seconds(request.timeoutSeconds.value_or(0)))
        .set("bmc_max", request.depth.value_or(0))
        .set("compositional", truth(request.compositional))
        .set("modular", truth(request.modular));
  }

  void log(const Diagnostic& diagnostic) override {
    add("Log", [&](XmlElement entry) {
      entry.set("class", levelOf(diagnostic)).set("source", "parse").text(diagnostic.message);
      if (diagnostic.line != 0)
        entry.set("line", diagnostic.line).set("column", diagnostic.column);
    });
  }

  void startAnalysis(const Analysis& analysis) override {
    add("AnalysisStart", [&](XmlElement start) {
      start.set("top", analysis.top)
          .set("concrete", llvm::join(analysis.concrete, ","))
          .set("abstract", llvm::join(analysis.abstract, ","))
          .set("assumptions", "");
      if (analysis.context)
        start.set("context", analysis.context);
    });
  }

  void property(const PropertyResult& result) override {
    add("Property", [&](XmlElement element) {
      position(element.set("name", result.name), result.place);
      element.set("scope", result.node).set("source", sourceOf(result));
      runtime(element, result);
      if (const std::optional<size_t> depth = depthOf(result))
        element.line("K").text(std::to_string(*depth));
      XmlElement answer = element.line("Answer").text(toString(result.verdict));
      if (result.verdict != Verdict::Unknown)
        answer.set("source", result.engine);
      if (result.trace)
        trace(element.line(result.isToBeReached ? "Witness" : "CounterExample"), result.node,
              *result.trace);
      if (auto bound = boundOf(result)) {
        bound->first[0] = llvm::toUpper(bound->first[0]);
        element.line(bound->first.c_str()).text(std::to_string(bound->second));
      }
    });
  }

  void realizability(const PropertyResult& result, const ElementSet& conflict) override {
    add("RealizabilityCheck", [&](XmlElement check) {
      check.line("Result").text(toString(result.verdict));
      runtime(check, result);
      if (result.trace)
        trace(check.line("DeadlockingTrace"), result.node, *result.trace);
      if (result.verdict == Verdict::Unrealizable)
        describe(check.line("ConflictingSet"), conflict);
    });
  }

  void stopAnalysis() override {
    add("AnalysisStop", [](XmlElement) {});
  }

  void startPostAnalysis(const char* name) override {
    add("PostAnalysisStart", [&](XmlElement start) { start.set("name", name); });
  }

  void elements(const ElementSet& set) override {
    add("ModelElementSet", [&](XmlElement element) {
      position(describe(element, set).set("property", set.property->name), set.property->place);
    });
  }

  void noElements(const char* kind, const PropertyResult& result, bool isSure) override {
    add("NoModelElementSet", [&](XmlElement element) {
      element.set("class", kind).set("property", result.name);
      element.line("Answer").text(isSure ? "no_solution" : "unknown");
      runtime(element, result);
    });
  }

  void stopPostAnalysis() override {
    add("PostAnalysisEnd", [](XmlElement) {});
  }

  void execution(const std::string& top, const Trace& run, bool hasSteps) override {
    add("Execution", [&](XmlElement element) {
      node(element, scopesOf(top, run), hasSteps ? run.steps() : std::vector<uint64_t>());
    });
  }

  void finish(const Report&) override { out_ << document_.drain(true); }

private:
  void add(const char* name, llvm::function_ref<void(XmlElement)> fill) {
    fill(document_.root().line(name));
    (out_ << document_.drain()).flush();
  }

  llvm::raw_ostream& out_;
  XmlDocument document_{"Results", 0};
};

} // namespace

std::unique_ptr<Document> xmlDocument(llvm::raw_ostream& out, const CheckRequest& request) {
  return std::make_unique<Writer>(out, request);
}

} // namespace lusv::formats::kind2
