// `--enable interpreter`: Kind 2's input files, as a table for the simulator.
#include "tools/formats/csv/csv.h"
#include "tools/lusv-kind2/tasks.h"

#include <llvm/Support/MemoryBuffer.h>

#include <charconv>
#include <sstream>

namespace lusv::kind2 {
namespace {

using llvm::json::Value;
using Steps = std::vector<std::map<std::string, std::string>>;

llvm::Expected<std::string> scalar(const std::string& name, const Value& value) {
  if (const auto text = value.getAsString())
    return text->str();
  if (const auto truth = value.getAsBoolean())
    return *truth ? "true" : "false";
  if (const auto natural = value.getAsUINT64())
    return std::to_string(*natural);
  if (const auto whole = value.getAsInteger())
    return std::to_string(*whole);
  constexpr double largestExact = 1e15;
  std::array<char, 400> digits{};
  if (const auto number = value.getAsNumber(); number && std::abs(*number) < largestExact)
    return std::string(
        digits.begin(),
        std::to_chars(digits.begin(), digits.end(), *number, std::chars_format::fixed).ptr);
  return llvm::createStringError("'" + name + "' is null, or a number that needs quotes");
}

llvm::Error flatten(const std::string& name, const Value& value, Steps::value_type& cells) {
  if (const llvm::json::Array* items = value.getAsArray()) {
    for (const auto [i, item] : llvm::enumerate(*items))
      if (llvm::Error error = flatten(name + "[" + std::to_string(i) + "]", item, cells))
        return error;
    return llvm::Error::success();
  }
  const llvm::json::Object* fields = value.getAsObject();
  if (!fields)
    return scalar(name, value).moveInto(cells[name]);
  for (const auto& [field, item] : *fields)
    if (llvm::Error error = flatten((name.empty() ? "" : name + ".") + field.str(), item, cells))
      return error;
  // A fraction looks like a record, so both readings are offered.
  if (!name.empty() && fields->size() == 2 && cells.contains(name + ".num") &&
      cells.contains(name + ".den"))
    cells[name] = cells[name + ".num"] + "/" + cells[name + ".den"];
  return llvm::Error::success();
}

/// An array with an object for each step.
llvm::Expected<Steps> readJson(llvm::StringRef text) {
  llvm::Expected<Value> all = formats::parseJson(text);
  if (!all)
    return all.takeError();
  Steps steps;
  if (!all->getAsArray() || !llvm::all_of(*all->getAsArray(), [](const Value& step) {
        return step.getAsObject() != nullptr;
      }))
    return llvm::createStringError("expected an array with an object for each step");
  for (const Value& step : *all->getAsArray())
    if (llvm::Error error = flatten("", step, steps.emplace_back()))
      return error;
  return steps;
}

/// A row for each input: its name, and then its values.
Steps readRows(llvm::StringRef text) {
  std::istringstream in(text.str());
  formats::CsvReader reader(in);
  Steps steps;
  auto cells = reader.header([](llvm::StringRef) { return false; });
  for (bool hasRow = cells.has_value(); hasRow; hasRow = reader.next(*cells)) {
    while (cells->size() > 1 && cells->back().empty())
      cells->pop_back();
    steps.resize(std::max(steps.size(), cells->size() - 1));
    for (size_t i = 1; i < cells->size(); ++i)
      steps[i - 1][cells->front()] = (*cells)[i];
  }
  return steps;
}

/// Empty if the file has no steps.
llvm::Expected<std::string> readInputs(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::errorCodeToError(file.getError());
  const llvm::StringRef text = (*file)->getBuffer();
  llvm::Expected<Steps> steps =
      llvm::StringRef(path).ends_with_insensitive(".json") ? readJson(text) : readRows(text);
  if (!steps)
    return steps.takeError();
  if (steps->empty())
    return "";
  std::set<std::string> names{"#step"};
  for (const auto [i, cells] : llvm::enumerate(*steps)) {
    cells["#step"] = std::to_string(i);
    for (const auto& [name, cell] : cells)
      names.insert(name);
  }
  std::vector<std::string> record(names.begin(), names.end());
  std::string table = formats::csvRecord(record);
  for (auto& cells : *steps) {
    std::ranges::transform(names, record.begin(), [&](const auto& name) { return cells[name]; });
    table += formats::csvRecord(record);
  }
  return table;
}

} // namespace

Report interpret(Session& session) {
  const Call& call = session.call;
  SimulationRequest request{.path = call.request.path,
                            .model = call.request.model,
                            .inputs = call.inputsFile,
                            .steps = call.steps,
                            .text = call.request.text,
                            .wantsTrace = true,
                            .interrupt = call.request.interrupt};
  bool hasChoices = call.inputsFile.empty();
  request.onDiagnostic = [&](const Diagnostic& said) {
    if (said.file.empty() || said.file != call.inputsFile)
      return session.document.log(said);
    hasChoices |= said.severity == "note"; // Each says that a value is left open.
    session.say(said.severity.c_str(), "in '" + said.file + "', read as a table: " + said.message);
  };
  if (call.inputsFile.empty() && !call.steps) {
    session.say("error", "the interpreter needs --interpreter_input_file or --interpreter_steps");
    return {Failure::Request};
  }
  if (llvm::Error error = call.inputsFile.empty()
                              ? llvm::Error::success()
                              : readInputs(call.inputsFile).moveInto(request.inputsText)) {
    session.say("error", "cannot read '" + call.inputsFile + "': " + toString(std::move(error)));
    return {Failure::Input};
  }
  // An editor sends no steps to learn the streams.
  const bool hasSteps = request.inputsText != "" || call.steps;
  if (request.inputsText == "") {
    request.inputs.clear();
    request.steps = call.steps.value_or(1);
  }
  const Simulation run = simulate(request);
  if (run.failure != Failure::None)
    return {run.failure};
  if (const auto& broken = run.brokenAssumption; broken && hasSteps) {
    session.say(hasChoices ? "error" : "warning",
                "an assumption fails at step " + std::to_string(broken->step) +
                    (broken->place.empty() ? "" : ", at " + broken->place) +
                    (hasChoices ? "; lusv does not solve for values that the inputs leave open, "
                                  "such as those of an 'any' or of an imported node"
                                : ""));
    if (hasChoices)
      return {Failure::Other};
  }
  if (call.steps > run.steps)
    session.say("warning", "the inputs end after " + formats::count(run.steps, "step"));
  if (run.trace)
    session.document.execution(run.node, *run.trace, hasSteps);
  return {};
}

} // namespace lusv::kind2
