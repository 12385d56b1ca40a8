// Runs a trace through the evaluator: to check it, and to read values from it.
#pragma once

#include "ir/hold.h"
#include "ir/trace.h"

#include <llvm/Support/Error.h>

namespace lusv::ir {

/// Succeeds if every assumption holds at every step and the target at the last; else says why not.
/// `leaps` gets the stretches that were not taken step by step.
llvm::Error checkTrace(const System& system, const Target& target, const Trace& trace,
                       std::vector<Leap>* leaps = nullptr, const Decider& decider = {});

/// For each value, what it is at the first step of each of the trace's rows. Results of unknown
/// functions that these values need and the trace leaves open are written into its tables. The
/// lists end early at a row that is too long to take step by step, and allows no leap.
std::vector<std::vector<Scalar>> record(const System& system, llvm::ArrayRef<Value> values,
                                        Trace& trace, const Decider& decider = {});

/// Shows `observe` the steps that are computed: the row, and the step within it. Returns false if
/// it ended early, as record() does.
bool replay(const System& system, llvm::ArrayRef<Value> roots, const Trace& trace,
            std::vector<FunctionTable>& tables,
            llvm::function_ref<void(size_t, uint64_t, const Evaluator&)> observe,
            std::vector<Leap>* leaps = nullptr, const Decider& decider = {});

/// The decider, for a run in which the unknown functions are as the tables say.
Decider underTables(Decider decider, const std::vector<FunctionTable>& tables);

} // namespace lusv::ir
