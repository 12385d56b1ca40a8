// Which engines there are, and how they share the workers.
#pragma once

#include "backend/technique.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace lusv::backend {

/// The kinds of system that call for different shares. A table is large, with few latches.
enum class Profile : uint8_t { Small, Large, Circuit, Wrapping, Table };

struct EngineInfo {
  llvm::StringRef name;
  unsigned shares[5];  ///< Of its worker's effort, by profile.
  unsigned delay;      ///< The work that the others do first, in thousands of units for each share.
  bool takesBinders;   ///< If not, it works only on an approximation of a system that has them.
  unsigned workers[3]; ///< Its worker, when there are two, three, and four to six.
  bool takesSeed;
};

llvm::ArrayRef<EngineInfo> allEngines();

struct EngineSelection {
  std::vector<std::string> engines; ///< Empty for all.
  Techniques techniques;
};

/// The engines named, or all if none is, less the engines and techniques in `without`. Fails,
/// suggesting the near name, if a name is neither.
llvm::Expected<EngineSelection> chooseEngines(llvm::ArrayRef<std::string> names,
                                              llvm::ArrayRef<std::string> without);

struct WorkerPlan {
  std::vector<std::string> engines;
  uint32_t seed = 0;
};

/// With no names, of all the engines. Where there are more jobs than engines, those that gain from
/// another seed run again with one.
std::vector<WorkerPlan> distributeEngines(llvm::ArrayRef<std::string> names, unsigned jobs);

} // namespace lusv::backend
