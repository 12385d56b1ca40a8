// JKind's `-xml` file. Its reader goes by lines, and polls the file while it grows.
#include "tools/formats/xml.h"

#include "tools/lusv-jkind/answer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::jkind {
namespace {

using formats::XmlElement;

std::string valueOf(const std::string& type, const std::string& text) {
  return type != "bool" ? text : text == "true" ? "1" : "0";
}

void addFunction(XmlElement element, const Counterexample::Function& function) {
  element.set("name", function.name);
  for (const auto& each : function.columns)
    element.line(&each == &function.columns.back() ? "Output" : "Input")
        .set("name", each.first)
        .set("type", each.second);
  for (const std::vector<std::string>& row : function.rows) {
    XmlElement entry = element.line("FunctionValue");
    for (const auto [column, value] : llvm::zip(function.columns, row))
      entry.line(&value == &row.back() ? "OutputValue" : "InputValue")
          .text(valueOf(column.second, value));
  }
}

void addCounterexample(XmlElement element, const Counterexample& run) {
  for (const Counterexample::Signal& signal : run.signals) {
    XmlElement values = element.line("Signal").set("name", signal.name).set("type", signal.type);
    for (const auto [step, value] : llvm::zip(run.steps, signal.values))
      if (!value.empty())
        values.line("Value").set("time", step).text(valueOf(signal.type, value));
  }
  for (const Counterexample::Function& function : run.functions)
    addFunction(element.line("Function"), function);
}

void addEach(XmlElement parent, const char* name, const auto& texts) {
  for (const std::string& text : texts)
    parent.line(name).text(text);
}

class Xml : public Writer {
public:
  explicit Xml(llvm::raw_ostream& out) : out_(out) { flush(); }

  void write(const Answer& answer) override {
    XmlElement property = document_.root().line("Property").set("name", answer.name);
    property.line("Runtime").set("unit", "sec").text(llvm::formatv("{0:F3}", answer.seconds));
    XmlElement verdict = property.line("Answer").text(
        std::array{"valid", "falsifiable", "unknown", "inconsistent"}[answer.kind]);
    if (answer.kind != Answer::Unknown)
      verdict.set("source", answer.source);
    if (answer.kind == Answer::Unknown || !answer.counterexample)
      property.line(answer.kind == Answer::Unknown ? "TrueFor" : "K")
          .text(std::to_string(answer.k));
    if (answer.counterexample) {
      property.line("K").text(std::to_string(answer.counterexample->length));
      addCounterexample(property.line("Counterexample"), *answer.counterexample);
    }
    if (!answer.allCores.empty()) {
      property.line("NumberOfIVCs").text(std::to_string(answer.allCores.size()));
      property.line("TimedoutLoop").text(answer.mayLackCores ? "yes" : "no");
    }
    addEach(property, answer.allCores.empty() ? "Ivc" : "MustElem", answer.core);
    for (const auto [i, core] : llvm::enumerate(answer.allCores))
      addEach(property.line("IvcSet").set("number", i + 1), "Ivc", core);
    if (!answer.conflicts.empty())
      addEach(property.line("Conflicts"), "Conflict", answer.conflicts);
    flush();
  }

  void progress(const std::set<std::string>& open, uint32_t steps) override {
    XmlElement element = document_.root().line("Progress");
    element.set("source", "bmc").set("trueFor", steps);
    for (const std::string& name : open)
      element.line("PropertyProgress").set("name", name);
    flush();
  }

  void finish() override { (out_ << document_.drain(true)).flush(); }

private:
  void flush() { (out_ << document_.drain()).flush(); }

  llvm::raw_ostream& out_;
  formats::XmlDocument document_{"Results", 2};
};

} // namespace

std::unique_ptr<Writer> xmlWriter(llvm::raw_ostream& out) { return std::make_unique<Xml>(out); }

} // namespace lusv::jkind
