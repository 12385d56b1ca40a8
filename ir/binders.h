// Terms under `all`, `some` and `lambda`. A bound variable is known by how many binders lie between
// it and its own (de Bruijn, 1972), so terms that differ only in names are one value, and copying a
// term captures nothing. While a body is being built, a hole stands for its variable.
#pragma once

#include "ir/graph.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace lusv::ir {

/// Makes an operation, and may simplify it.
using Make = llvm::function_ref<Value(Op, llvm::ArrayRef<Value>, Parameter)>;

/// One that no term has yet.
Value newHole(Graph& graph, Type type);
/// Those that the roots read, the oldest first.
std::vector<Value> holesOf(const Graph& graph, llvm::ArrayRef<Value> roots);

/// The binder whose variable the hole stands for.
Value bind(Graph& graph, Op binder, Value hole, Value body);
/// One binder for each of the holes, the first outermost.
Value bindAll(Graph& graph, Op binder, llvm::ArrayRef<Value> holes, Value body);
/// The definition in which the holes stand for the parameters.
Value bindParameters(Graph& graph, llvm::ArrayRef<Value> holes, Value body);
/// The binder's body at that argument.
Value instantiate(Graph& graph, Value binder, Value argument, Make make);
/// The term with these closed values for the variables that it does not bind, the innermost first.
Value closeOver(Graph& graph, Value term, llvm::ArrayRef<Value> arguments);

/// The term with each of the keys replaced where an open part reads it. No image may have a bound
/// variable that it does not bind.
Value substitute(Graph& graph, Value root, const llvm::DenseMap<Value, Value>& images, Make make);

/// An element of an array, with each `lambda` that it may come from applied. A thorough read
/// also goes through the writes and choices that lead to no `lambda`.
Value readThrough(Graph& graph, Value array, Value index, Make make, bool isThorough = false);

} // namespace lusv::ir
