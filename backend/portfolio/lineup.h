// Which engines there are, and how they share the workers.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace lusv::backend {

struct LineupRow {
  llvm::StringRef name;
  unsigned share;    ///< Of its worker's effort.
  unsigned seats[3]; ///< Its worker, when there are two, three, and four or more.
};

llvm::ArrayRef<LineupRow> lineup();

/// Fails, suggesting the near name, if one of these is not an engine.
llvm::Error checkEngineNames(llvm::ArrayRef<std::string> names);

/// The engines of each worker. With no names, all of them.
std::vector<std::vector<std::string>> seatEngines(llvm::ArrayRef<std::string> names, unsigned jobs);

} // namespace lusv::backend
