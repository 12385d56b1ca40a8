// Runs a trace through the evaluator: to check it, and to read values from it.
#pragma once

#include "ir/trace.h"

namespace lusv::ir {

/// Succeeds if every assumption holds at every step and the target at the last; else says why not.
llvm::Error checkTrace(const System& system, const Target& target, const Trace& trace);

/// One row per value, one entry per step. Results of unknown functions that these values need and
/// the trace leaves open are written into its tables.
std::vector<std::vector<Scalar>> record(const System& system, llvm::ArrayRef<Value> values,
                                        Trace& trace);

} // namespace lusv::ir
