#include "backend/portfolio/engine_table.h"

#include "ir/diagnostics.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {
namespace {

// clang-format off
const EngineInfo table[] = {
    {"bmc",      { 8,  8,  8},  0, true,  {0, 0, 0}},
    {"kind",     { 4,  4,  4},  0, true,  {0, 2, 2}},
    {"sim",      { 6,  6,  4},  4, false, {0, 0, 0}},
    {"mine",     {22,  8,  4},  0, false, {1, 2, 3}},
    {"pdr",      { 6,  4,  1},  0, false, {1, 1, 1}},
    {"ic3",      { 4, 12, 16},  4, false, {1, 1, 2}},
    {"backward", { 1,  1,  1}, 20, false, {1, 2, 3}},
};
// clang-format on

} // namespace

llvm::ArrayRef<EngineInfo> allEngines() { return table; }

llvm::Expected<EngineSelection> chooseEngines(llvm::ArrayRef<std::string> names,
                                              llvm::ArrayRef<std::string> without) {
  EngineSelection selection;
  std::vector<std::string> known;
  for (const EngineInfo& row : table) {
    known.push_back(row.name.str());
    if ((names.empty() || llvm::is_contained(names, row.name)) &&
        !llvm::is_contained(without, row.name))
      selection.engines.push_back(known.back());
  }
  const auto check = [&](llvm::ArrayRef<std::string> given, const char* what) -> llvm::Error {
    for (const std::string& name : given)
      if (!llvm::is_contained(known, name))
        return llvm::createStringError("no " + llvm::Twine(what) + " is named '" + name +
                                       "' (there are " + llvm::join(known, ", ") + ")" +
                                       ir::didYouMean(name, known));
    return llvm::Error::success();
  };
  if (llvm::Error error = check(names, "engine"))
    return error;
  for (const auto [bit, name] : llvm::enumerate(techniqueNames))
    if (llvm::is_contained(without, known.emplace_back(name)))
      selection.techniques.off |= 1U << bit;
  if (llvm::Error error = check(without, "engine or technique"))
    return error;
  if (selection.engines.empty())
    return llvm::createStringError("--without leaves no engine");
  return selection;
}

std::vector<std::vector<std::string>> distributeEngines(llvm::ArrayRef<std::string> names,
                                                        unsigned jobs) {
  std::vector<std::vector<std::string>> workers(std::size(table));
  for (const auto [i, row] : llvm::enumerate(table))
    if (names.empty() || llvm::is_contained(names, row.name))
      workers[jobs < 2                 ? 0
              : jobs >= workers.size() ? i
                                       : row.workers[std::min(jobs, 4U) - 2]]
          .push_back(row.name.str());
  llvm::erase_if(workers, [](const auto& engines) { return engines.empty(); });
  return workers;
}

} // namespace lusv::backend
