// A module as text, and the words that the printer and the reader share.
#pragma once

#include "ir/module.h"

#include <llvm/Support/raw_ostream.h>

namespace lusv::ir {

void print(const Module& module, llvm::raw_ostream& out);

namespace text {

// Each list follows its enum.
constexpr llvm::StringRef variableKinds[] = {
    "parameter", "defined", "computed", "result",   "free",  "choice", "frozen", "start",  "tick",
    "reset",     "present", "first",    "previous", "bound", "forall", "exists", "byindex"};
constexpr llvm::StringRef itemKinds[] = {"constraint", "assertion",  "property",  "reach",
                                         "fault",      "assumption", "guarantee", "clock"};
constexpr llvm::StringRef applications[] = {"always", "body", "bodiless", "main"};
constexpr llvm::StringRef origins[] = {"annotation", "generated", "assumption", "guarantee",
                                       "ensure",     "somemode",  "nonvacuity", "modal"};
constexpr llvm::StringRef useKinds[] = {"guard", "delay", "hold"};

template <class Of>
struct Flag {
  llvm::StringRef word;
  bool Of::* field;
};
constexpr Flag<Rules> ruleFlags[] = {{"ignoresassertions", &Rules::ignoresCalleeAssertions},
                                     {"sharesstart", &Rules::sharesStart},
                                     {"solvescycles", &Rules::solvesCycles}};
constexpr Flag<ModuleNode> nodeFlags[] = {
    {"main", &ModuleNode::isMain},           {"entry", &ModuleNode::isEntry},
    {"body", &ModuleNode::hasBody},          {"abstraction", &ModuleNode::isAbstraction},
    {"functional", &ModuleNode::isFunction}, {"contract", &ModuleNode::hasContract},
    {"opaque", &ModuleNode::isOpaque},       {"transparent", &ModuleNode::isTransparent},
    {"shared", &ModuleNode::isShared},       {"memory", &ModuleNode::hasMemory},
    {"recursive", &ModuleNode::isRecursive}};

} // namespace text
} // namespace lusv::ir
