// What values depend on.
#pragma once

#include "ir/system.h"

namespace lusv::ir {

/// The roots and all that they read within one step, operands first.
std::vector<Value> stepCone(const System& system, llvm::ArrayRef<Value> roots);

/// The roots and all that they read at this step or, through latches, at earlier ones.
std::vector<Value> fullCone(const System& system, llvm::ArrayRef<Value> roots);

/// Every assumption and every case of every target: all that a verdict depends on.
std::vector<Value> verdictRoots(const System& system);

std::vector<Value> assumptionConditions(const System& system);

/// The definitions of all functions that have one.
std::vector<Value> definitions(const System& system);

/// Whether any of the values is a binder or a recursive call. These take more than a fixed number
/// of operations to evaluate, and a solver may not decide them.
bool hasBindersOrRecursion(const System& system, llvm::ArrayRef<Value> values);

/// By value id: whether each variable and each call that it reads within its step is among these.
std::vector<bool> readsOnly(const System& system, llvm::ArrayRef<Value> values);

/// By value id: whether it is, or reads within its step, a box or a diamond.
std::vector<bool> modalValues(const System& system);

} // namespace lusv::ir
