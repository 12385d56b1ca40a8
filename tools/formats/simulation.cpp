#include "tools/formats/simulation.h"

#include "tools/formats/csv/csv.h"
#include "tools/formats/json.h"
#include "tools/formats/text.h"

#include <llvm/Support/Format.h>

namespace lusv::formats {

void StepRows::header(const Cells& names) {
  constexpr size_t narrowest = 5;
  for (const std::string& name : names)
    widths_.push_back(std::max(narrowest, name.size()));
  row(llvm::is_contained(names, "step") ? "#step" : "step", names);
}

void StepRows::row(const std::string& step, const Cells& cells) {
  out_ << llvm::right_justify(step, isCsv_ ? 0 : 5);
  for (const auto [cell, width] : llvm::zip(cells, widths_)) {
    width = std::max(width, cell.size());
    if (isCsv_)
      out_ << ',' << csvCell(cell);
    else
      out_ << llvm::right_justify(printable(cell), width + 2);
  }
  out_ << '\n';
}

std::string findings(const Simulation& run) {
  std::string text;
  for (const Simulation::Property& property : run.properties)
    if (property.firstAt)
      text += printable(run.node + "." + property.name) +
              (property.isProperty ? ": violated" : ": reached") + " at step " +
              std::to_string(*property.firstAt) + "\n";
  if (const auto& broken = run.brokenAssumption)
    text += "an assumption" + (broken->place.empty() ? "" : " (" + broken->place + ")") +
            " fails at step " + std::to_string(broken->step) +
            ", so properties are not judged from there on\n";
  if (const auto& found = run.difference)
    text += "step " + std::to_string(found->step) + " differs: " + printable(found->stream) +
            " is " + printable(found->actual) + ", and the file expects " +
            printable(found->expected) + "\n";
  return text;
}

void writeSimulation(llvm::json::OStream& json, const Simulation& run, const Cells& names,
                     const std::vector<Cells>& columns) {
  json.attribute("length", run.steps);
  json.attribute("operations_per_step", run.operationsPerStep);
  json.attributeArray("properties", [&] {
    for (const Simulation::Property& property : run.properties)
      json.object([&] {
        json.attribute("node", jsonText(run.node));
        json.attribute("name", jsonText(property.name));
        json.attribute(property.isProperty ? "violated_at" : "reached_at", property.firstAt);
      });
  });
  if (const auto& broken = run.brokenAssumption)
    json.attributeObject("failed_assumption", [&] {
      json.attribute("step", broken->step);
      json.attribute("place", jsonText(broken->place));
    });
  if (const auto& found = run.difference)
    json.attributeObject("difference", [&] {
      json.attribute("step", found->step);
      json.attribute("stream", jsonText(found->stream));
      json.attribute("expected", jsonText(found->expected));
      json.attribute("actual", jsonText(found->actual));
    });
  json.attributeObject("trace", [&] {
    for (const auto [name, column] : llvm::zip(names, columns))
      onOneLine(json, name, column);
  });
}

} // namespace lusv::formats
