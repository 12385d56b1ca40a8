#include "backend/portfolio/engine_table.h"

#include "ir/diagnostics.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {
namespace {

// clang-format off
const EngineInfo table[] = {
    {"bmc",      { 8,  8,  8,  6,  8},  0, true,  {0, 0, 0}, false},
    {"kind",     { 3,  3,  4,  2,  2},  0, true,  {0, 2, 2}, false},
    {"sim",      { 6,  8,  4,  3,  6},  4, false, {0, 0, 0}, true},
    {"mine",     {22,  8,  4, 16,  4},  0, false, {1, 2, 3}, false},
    {"pdr",      { 8,  4,  1, 12,  2},  3, false, {0, 1, 1}, true},
    {"ic3",      { 4, 10, 16,  8,  2},  4, false, {1, 1, 2}, true},
    {"backward", { 1,  1,  1,  1, 24}, 20, false, {1, 2, 3}, false},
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

std::vector<WorkerPlan> distributeEngines(llvm::ArrayRef<std::string> names, unsigned jobs) {
  std::vector<const EngineInfo*> chosen;
  for (const EngineInfo& row : table)
    if (names.empty() || llvm::is_contained(names, row.name))
      chosen.push_back(&row);
  std::vector<WorkerPlan> workers(std::size(table));
  for (const auto [i, row] : llvm::enumerate(chosen))
    workers[jobs < 2                ? 0
            : jobs >= chosen.size() ? i
                                    : row->workers[std::min(jobs, 4U) - 2]]
        .engines.push_back(row->name.str());
  // A search by chance gains most from a second try, so it has a part of the second worker too.
  if (!workers[1].engines.empty() && jobs < chosen.size() &&
      llvm::is_contained(workers[0].engines, "sim")) {
    workers[1].engines.emplace_back("sim");
    workers[1].seed = jobs;
  }
  llvm::erase_if(workers, [](const WorkerPlan& worker) { return worker.engines.empty(); });
  llvm::erase_if(chosen, [](const EngineInfo* row) { return !row->takesSeed; });
  for (uint32_t extra = 0; !chosen.empty() && workers.size() < jobs; ++extra)
    workers.push_back({{chosen[extra % chosen.size()]->name.str()},
                       static_cast<uint32_t>(1 + extra / chosen.size())});
  return workers;
}

} // namespace lusv::backend
