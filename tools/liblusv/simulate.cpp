// Finds the node and the properties that a simulation is about.
#include "tools/formats/csv/csv.h"
#include "tools/liblusv/model.h"
#include "tools/liblusv/runner.h"

#include <llvm/ADT/StringSet.h>
#include <lusv/loaded_model.h>

#include <filesystem>
#include <fstream>

namespace lusv {
namespace {

/// The node that a file of inputs was written for, where the user names none: the one that its
/// name starts with, or else the one that its columns fit best. Empty to leave it to the model.
std::string nodeOfFile(const detail::Model& model, const std::string& path) {
  if (std::error_code notRegular; !std::filesystem::is_regular_file(path, notRegular))
    return "";
  std::map<std::string, std::vector<const ir::Stream*>> interfaces;
  llvm::StringSet<> names, columns;
  const auto stem = [](llvm::StringRef name) { return name.split('[').first.lower(); };
  for (const lustre::Program::Entry& entry : model.program().entries) {
    if (entry.index == ir::noNode)
      continue;
    const ir::ModuleNode& node = model.module().nodes[entry.index];
    std::vector<const ir::Stream*>& streams = interfaces[entry.name];
    for (const ir::Value each : llvm::concat<const ir::Value>(node.inputs, node.outputs))
      if (const ir::Stream& stream = model.module().variable(each)->stream;
          stream.role != ir::Role::Hidden)
        names.insert(stem(streams.emplace_back(&stream)->name));
  }
  std::ifstream file(path, std::ios::binary);
  for (const std::string& cell :
       formats::CsvReader(file)
           .header([&](llvm::StringRef each) { return names.contains(stem(each)); })
           .value_or(std::vector<std::string>()))
    columns.insert(stem(cell));

  const std::string fileName = std::filesystem::path(path).filename();
  std::map<std::tuple<bool, bool, size_t>, std::vector<std::string>> byFit;
  for (const auto& [node, streams] : interfaces) {
    const auto isGiven = [&](const ir::Stream* each) { return columns.contains(stem(each->name)); };
    const bool isWhole = llvm::all_of(streams, isGiven);
    const bool isMain = llvm::is_contained(model.mainNodes(), node);
    if (isWhole || (isMain && llvm::all_of(streams, [&](const ir::Stream* each) {
                      return each->role != ir::Role::Input || isGiven(each);
                    })))
      byFit[{isWhole && fileName.starts_with(node + "."), isMain, llvm::count_if(streams, isGiven)}]
          .push_back(node);
  }
  return !byFit.empty() && byFit.rbegin()->second.size() == 1 ? byFit.rbegin()->second[0] : "";
}

Simulation simulateFrom(const detail::Model::Origin& origin, const SimulationRequest& request) {
  ir::Diagnostics diagnostics;
  try {
    detail::Model model(origin,
                        detail::forNames(request.model, {request.properties, request.watches}),
                        diagnostics);
    if (request.inputs.empty() && (request.compares || !request.steps))
      model.refuse(Failure::Request,
                   request.compares
                       ? "--compare needs --inputs FILE.csv"
                       : "give --inputs FILE.csv, or --steps N to run on random inputs");
    if (const std::string node = request.model.node.empty() && !request.inputsText
                                     ? nodeOfFile(model, request.inputs)
                                     : "";
        !node.empty() && model.mainNodes() != std::vector{node}) {
      diagnostics.note({}, "the file's columns are those of node '" + node + "', so that is run");
      model.makeMain(node);
    }
    ir::System system = model.forRuns().system;
    model.selectProperties(&system, request.properties);
    model.requireStreams(&system, request.watches);
    return detail::runSystem(std::move(system), request, diagnostics);
  } catch (const detail::Refusal& refusal) {
    for (const Diagnostic& each : detail::publish(diagnostics))
      if (request.onDiagnostic)
        request.onDiagnostic(each);
    return {refusal.failure};
  }
}

} // namespace

Simulation simulate(const SimulationRequest& request) {
  return simulateFrom({request.path, request.text}, request);
}

Simulation LoadedModel::simulate(const SimulationRequest& request) const {
  return loaded_ ? simulateFrom({.loaded = loaded_}, request) : Simulation{failure_};
}

} // namespace lusv
