// Kind 2's `-xml` document.
#include "tools/cli/text.h"
#include "tools/lusv-kind2/output.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::kind2 {
namespace {

using cli::xmlAttribute;
using cli::xmlText;
using llvm::raw_ostream;

std::string flag(const char* name, bool value) {
  return xmlAttribute(name, value ? "true" : "false");
}

std::string number(const char* name, uint64_t value) {
  return xmlAttribute(name, std::to_string(value));
}

std::string position(const Place& place) {
  return xmlAttribute("file", place.file) + number("line", place.line) +
         number("column", place.column);
}

void runtime(raw_ostream& out, const PropertyResult& result) {
  out << "<Runtime unit=\"sec\"" << flag("timeout", result.reason == "timeout")
      << llvm::formatv(">{0:F3}</Runtime>\n", result.seconds);
}

void value(raw_ostream& out, llvm::ArrayRef<size_t> sizes, llvm::ArrayRef<const Trace::Row*> rows,
           size_t position) {
  if (sizes.empty()) {
    out << xmlText(rows[0]->values[position]);
    return;
  }
  const size_t each = rows.size() / sizes[0];
  out << "<Array" << number("size", sizes[0]) << ">";
  for (size_t i = 0; i < sizes[0]; ++i) {
    out << (sizes.size() == 1 ? "<Item" + number("index", i) + ">" : "");
    value(out, sizes.drop_front(), rows.slice(i * each, each), position);
    out << (sizes.size() == 1 ? "</Item>" : "");
  }
  out << "</Array>";
}

void node(raw_ostream& out, const cli::Scope& scope, const std::vector<uint64_t>& steps) {
  out << "<Node" << xmlAttribute("name", calleeOf(scope)) << ">\n";
  for (const Signal& signal : signalsOf(scope)) {
    out << "<Stream" << xmlAttribute("name", signal.name)
        << xmlAttribute("type", signal.sizes.empty() ? signal.type : "array");
    if (signal.type == "enum")
      out << xmlAttribute("values", llvm::join(signal.elements[0]->stream.enumerators, ", "));
    out << xmlAttribute("class", signal.role) << ">\n";
    for (const auto [i, step] : llvm::enumerate(steps)) {
      value(out << "<Value" << number("instant", step) << ">", signal.sizes, signal.elements, i);
      out << "</Value>\n";
    }
    out << "</Stream>\n";
  }
  for (const cli::Scope& call : scope.calls)
    node(out, call, steps);
  out << "</Node>\n";
}

void property(raw_ostream& out, const PropertyResult& result) {
  out << "<Property" << xmlAttribute("name", result.name) << position(result.place)
      << xmlAttribute("scope", result.node) << xmlAttribute("source", sourceOf(result)) << ">\n";
  runtime(out, result);
  out << "<Answer"
      << (result.verdict == Verdict::Unknown ? "" : xmlAttribute("source", moduleOf(result))) << ">"
      << toString(result.verdict) << "</Answer>\n";
  if (result.trace) {
    const char* tag = result.isToBeReached ? "Witness" : "CounterExample";
    node(out << "<" << tag << ">\n", cli::scopesOf(result.node, *result.trace),
         result.trace->steps());
    out << "</" << tag << ">\n";
  }
  if (auto bound = boundOf(result)) {
    bound->first[0] = llvm::toUpper(bound->first[0]);
    out << llvm::formatv("<{0}>{1}</{0}>\n", bound->first, bound->second);
  }
  out << "</Property>\n";
}

void core(raw_ostream& out, const PropertyResult& result) {
  out << "<PostAnalysisStart name=\"ivc\"/>\n<ModelElementSet class=\"ivc\""
      << number("size", result.core->items.size()) << xmlAttribute("property", result.name)
      << flag("approximate", !result.core->isMinimal) << ">\n";
  runtime(out, result);
  out << "<Node" << xmlAttribute("name", result.node) << ">\n";
  for (const Core::Item& item : result.core->items)
    out << "<Element" << xmlAttribute("category", item.isEquation ? "equation" : "assertion")
        << xmlAttribute("name", item.source) << position(item.place) << "/>\n";
  out << "</Node>\n</ModelElementSet>\n<PostAnalysisEnd/>\n";
}

} // namespace

void writeXml(raw_ostream& out, const Call& call, const Report& report,
              const std::vector<Diagnostic>& log) {
  const CheckRequest& request = call.request;
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Results enabled=\"bmc,ind,ic3qe,invgenos\""
      << xmlAttribute("timeout", llvm::formatv("{0:F3}", request.timeoutSeconds.value_or(0)))
      << number("bmc_max", request.depth.value_or(0))
      << flag("compositional", request.compositional) << flag("modular", request.modular) << ">\n";
  for (const Diagnostic& each : log)
    out << "<Log" << xmlAttribute("class", levelOf(each)) << " source=\"parse\""
        << (each.line == 0 ? "" : number("line", each.line) + number("column", each.column)) << ">"
        << xmlText(each.message) << "</Log>\n";
  for (const Analysis& analysis : analysesOf(report)) {
    out << "<AnalysisStart" << xmlAttribute("top", analysis.top) << " concrete=\"\""
        << xmlAttribute("abstract", llvm::join(analysis.abstracted, ","))
        << " assumptions=\"\"/>\n";
    for (const PropertyResult* result : analysis.properties)
      property(out, *result);
    out << "<AnalysisStop/>\n";
    for (const PropertyResult* result : analysis.properties)
      if (result->core)
        core(out, *result);
  }
  out << "</Results>\n";
}

} // namespace lusv::kind2
