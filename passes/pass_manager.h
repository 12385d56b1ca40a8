// The table of passes, and running a list of them.
#pragma once

#include "passes/way_back.h"

#include <llvm/Support/raw_ostream.h>

#include <map>

namespace lusv::passes {

/// Named counters, such as how often each rewrite fired.
using Statistics = std::map<std::string, uint64_t, std::less<>>;

struct PassResult {
  ir::System system;
  WayBack back;
};

struct Pass {
  llvm::StringRef name;
  llvm::StringRef summary;
  /// May add inputs and values to `old`, and changes nothing else in it.
  PassResult (*run)(ir::System& old, Statistics& statistics);
};

llvm::ArrayRef<Pass> allPasses();
/// What runs unless the user says otherwise.
std::vector<Pass> defaultPipeline();
/// The same for a modal formula.
std::vector<Pass> modalPipeline();
/// The passes of these names, or an error that suggests the near name. `more` are the caller's
/// own, such as those that need a solver.
llvm::Expected<std::vector<Pass>> findPasses(llvm::ArrayRef<std::string> names,
                                             llvm::ArrayRef<Pass> more = {});

/// The debugging flags that `lusv` and `lusv-opt` share.
struct Instrumentation {
  llvm::raw_ostream* out = nullptr; ///< Where the three reports below go.
  bool printAfterAll = false;
  bool statistics = false;
  bool timePasses = false;
  bool verifyEach = false; ///< A pass that breaks a rule of the IR throws std::logic_error.
};

/// With no passes, the result is a copy and the way back is the identity.
Simplified simplify(ir::System system, llvm::ArrayRef<Pass> pipeline,
                    const Instrumentation& instrumentation = {});

} // namespace lusv::passes
