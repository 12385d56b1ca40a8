// How IR text spells names, literals, operations and attributes, in systems and in modules.
#pragma once

#include "ir/graph.h"
#include "ir/stream.h"

#include <llvm/Support/raw_ostream.h>

namespace lusv::ir::text {

std::string inQuotes(llvm::StringRef text);
/// In quotes unless it is plain.
std::string identifier(llvm::StringRef name);
std::string place(const Location& at);
std::string literal(const Scalar& value);
void describe(const SourceType& type, std::vector<std::string>& attributes);
/// All of a definition between its `=` and its operands.
std::string operation(const Graph& graph, Value value);
void printFunctions(const Graph& graph, llvm::raw_ostream& out);
void endLine(llvm::raw_ostream& out, std::vector<std::string> attributes, const Location& location);

} // namespace lusv::ir::text
