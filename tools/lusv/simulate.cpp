#include "tools/formats/simulation.h"
#include "tools/lusv/commands.h"

namespace lusv::cli {

using formats::Cells;

int SimulateCommand::run(Console& console, Files& files) {
  files.addModel(request.path, request.model);
  files.addInput(request.inputs);
  formats::StepRows rows(console.out(), format == "csv");
  Cells names;
  std::vector<Cells> columns;
  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  request.onColumns = [&](const Cells& given) {
    files.addSourcesRead();
    names = given;
    columns.resize(names.size());
    if (!console.wantsJson())
      rows.header(names);
  };
  request.onStep = [&](uint64_t step, const Cells& values) {
    if (!console.wantsJson())
      rows.row(std::to_string(step), values);
    else
      for (const auto [column, value] : llvm::zip(columns, values))
        column.push_back(value);
    return !llvm::outs().has_error();
  };

  const Simulation run = simulate(request);
  const bool isEmpty = request.inputs.empty() && run.failure == Failure::None &&
                       (run.brokenAssumption ? run.brokenAssumption->step : run.steps) == 0;
  if (isEmpty)
    console.say("warning", "no step kept the assumptions, so nothing was tested");
  if (format == "csv" || console.wantsJson())
    console.remark(formats::findings(run));
  else
    console.out() << formats::findings(run);
  console.document(
      [&](llvm::json::OStream& json) { formats::writeSimulation(json, run, names, columns); });
  if (run.failure != Failure::None)
    return exitCode(run.failure);
  const auto isViolated = [](const Simulation::Property& each) {
    return each.isProperty && each.firstAt && !each.isExpected;
  };
  if (run.difference || llvm::any_of(run.properties, isViolated))
    return Violated;
  return isEmpty ? Unknown : Success;
}

} // namespace lusv::cli
