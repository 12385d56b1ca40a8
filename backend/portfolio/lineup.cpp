#include "backend/portfolio/lineup.h"

#include "ir/diagnostics.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {
namespace {

const LineupRow table[] = {
    {"bmc", 8, {0, 0, 0}}, {"kind", 4, {0, 2, 2}},     {"mine", 12, {1, 2, 3}},
    {"pdr", 6, {1, 1, 1}}, {"backward", 1, {1, 2, 3}},
};

} // namespace

llvm::ArrayRef<LineupRow> lineup() { return table; }

llvm::Error checkEngineNames(llvm::ArrayRef<std::string> names) {
  std::vector<std::string> known;
  for (const LineupRow& row : table)
    known.push_back(row.name.str());
  for (const std::string& name : names)
    if (!llvm::is_contained(known, name))
      return llvm::createStringError("no engine is named '" + name + "' (there are " +
                                     llvm::join(known, ", ") + ")" + ir::didYouMean(name, known));
  return llvm::Error::success();
}

std::vector<std::vector<std::string>> seatEngines(llvm::ArrayRef<std::string> names,
                                                  unsigned jobs) {
  std::vector<std::vector<std::string>> workers(4);
  for (const LineupRow& row : table)
    if (names.empty() || llvm::is_contained(names, row.name))
      workers[jobs < 2 ? 0 : row.seats[std::min(jobs, 4U) - 2]].push_back(row.name.str());
  llvm::erase_if(workers, [](const auto& engines) { return engines.empty(); });
  return workers;
}

} // namespace lusv::backend
