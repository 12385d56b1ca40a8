#include "tools/lusv/commands.h"

#include <llvm/Support/Format.h>

namespace lusv::cli {
namespace {

using Cells = std::vector<std::string>;

/// Prints a row for each step as it comes. Columns widen if a later value needs it.
class Rows {
public:
  Rows(Console& console, bool isCsv) : console_(console), isCsv_(isCsv) {}

  void header(const Cells& names) {
    constexpr size_t narrowest = 5;
    for (const std::string& name : names)
      widths_.push_back(std::max(narrowest, name.size()));
    print(llvm::is_contained(names, "step") ? "#step" : "step", names);
  }

  void print(const std::string& step, const Cells& cells) {
    llvm::raw_ostream& out = console_.out();
    out << llvm::right_justify(step, isCsv_ ? 0 : 5);
    for (const auto [cell, width] : llvm::zip(cells, widths_)) {
      width = std::max(width, cell.size());
      if (isCsv_)
        out << ',' << csvText(cell);
      else
        out << llvm::right_justify(printable(cell), width + 2);
    }
    out << '\n';
  }

private:
  Console& console_;
  bool isCsv_;
  std::vector<size_t> widths_;
};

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
  return text;
}

void writeFindings(llvm::json::OStream& json, const Simulation& run) {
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
}

} // namespace

int SimulateCommand::run(Console& console) {
  Rows rows(console, format == "csv");
  Cells names;
  std::vector<Cells> columns;
  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  request.onColumns = [&](const Cells& given) {
    names = given;
    columns.resize(names.size());
    if (!console.wantsJson())
      rows.header(names);
  };
  request.onStep = [&](uint64_t step, const Cells& values) {
    if (!console.wantsJson())
      rows.print(std::to_string(step), values);
    else
      for (const auto [column, value] : llvm::zip(columns, values))
        column.push_back(value);
    return !llvm::outs().has_error();
  };

  const Simulation run = simulate(request);
  if (format == "csv" || console.wantsJson())
    console.remark(findings(run));
  else
    console.out() << findings(run);
  console.document([&](llvm::json::OStream& json) {
    writeFindings(json, run);
    json.attributeObject("trace", [&] {
      for (const auto [name, column] : llvm::zip(names, columns)) {
        json.attributeBegin(jsonText(name));
        json.rawValue([&](llvm::raw_ostream& out) { out << llvm::json::Value(column); });
        json.attributeEnd();
      }
    });
  });
  if (run.failure != Failure::None)
    return exitCode(run.failure);
  const auto isViolated = [](const Simulation::Property& each) {
    return each.isProperty && each.firstAt;
  };
  return llvm::any_of(run.properties, isViolated) ? Violated : Success;
}

} // namespace lusv::cli
