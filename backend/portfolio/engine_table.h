// Which engines there are, and how they share the workers.
#pragma once

#include "backend/technique.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace lusv::backend {

/// The kinds of system that call for different shares.
enum class Profile : uint8_t { Small, Large, Circuit };

struct EngineInfo {
  llvm::StringRef name;
  unsigned shares[3];  ///< Of its worker's effort, by profile.
  unsigned delay;      ///< The work that the others do first, in thousands of units for each share.
  bool takesBinders;   ///< If not, it works only on an approximation of a system that has them.
  unsigned workers[3]; ///< Its worker, when there are two, three, and four to six.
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

/// The engines of each worker. With no names, all of them.
std::vector<std::vector<std::string>> distributeEngines(llvm::ArrayRef<std::string> names,
                                                        unsigned jobs);

} // namespace lusv::backend
