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
      stream.set("values", llvm::join(signal.elements[0]->stream.enumerators, ", "));
    stream.set("class", signal.role);
    for (const auto [i, step] : llvm::enumerate(steps))
      if (!signal.isAbsent(i))
        value(stream.line("Value").set("instant", step), signal.sizes, signal.elements, i);
  }
  for (const Scope& call : scope.calls)
    node(element, call, steps);
}

void property(XmlElement root, const PropertyResult& result) {
  XmlElement element = root.line("Property").set("name", result.name);
  position(element, result.place);
  element.set("scope", result.node).set("source", sourceOf(result));
  runtime(element, result);
  XmlElement answer = element.line("Answer").text(toString(result.verdict));
  if (result.verdict != Verdict::Unknown)
    answer.set("source", moduleOf(result));
  if (result.trace)
    node(element.line(result.isToBeReached ? "Witness" : "CounterExample"),
         scopesOf(result.node, *result.trace), result.trace->steps());
  if (auto bound = boundOf(result)) {
    bound->first[0] = llvm::toUpper(bound->first[0]);
    element.line(bound->first.c_str()).text(std::to_string(bound->second));
  }
}

void core(XmlElement root, const PropertyResult& result) {
  root.line("PostAnalysisStart").set("name", "ivc");
  XmlElement set = root.line("ModelElementSet");
  set.set("class", "ivc")
      .set("size", result.core->items.size())
      .set("property", result.name)
      .set("approximate", truth(!result.core->isMinimal));
  runtime(set, result);
  XmlElement items = set.line("Node").set("name", result.node);
  for (const Core::Item& item : result.core->items)
    position(items.line("Element")
                 .set("category", item.isEquation ? "equation" : "assertion")
                 .set("name", item.source),
             item.place);
  root.line("PostAnalysisEnd");
}

} // namespace

void writeXml(llvm::raw_ostream& out, const CheckRequest& request, const Report& report,
              const std::vector<Diagnostic>& log) {
  XmlDocument document("Results", 0);
  XmlElement root = document.root();
  root.set("enabled", "bmc,ind,ic3qe,invgenos")
      .set("timeout", seconds(request.timeoutSeconds.value_or(0)))
      .set("bmc_max", request.depth.value_or(0))
      .set("compositional", truth(request.compositional))
      .set("modular", truth(request.modular));
  for (const Diagnostic& each : log) {
    XmlElement entry = root.line("Log");
    entry.set("class", levelOf(each)).set("source", "parse").text(each.message);
    if (each.line != 0)
      entry.set("line", each.line).set("column", each.column);
  }
  for (const Analysis& analysis : analysesOf(report)) {
    root.line("AnalysisStart")
        .set("top", analysis.top)
        .set("concrete", "")
        .set("abstract", llvm::join(analysis.abstracted, ","))
        .set("assumptions", "");
    for (const PropertyResult* result : analysis.properties)
      property(root, *result);
    root.line("AnalysisStop");
    for (const PropertyResult* result : analysis.properties)
      if (result->core)
        core(root, *result);
  }
  out << document.toString();
}

} // namespace lusv::formats::kind2
