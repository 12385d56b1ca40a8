// A program's declarations by name, and its call graph.
#pragma once

#include "frontend/lustre/ast.h"
#include "frontend/lustre/options.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::lustre {

class Module {
public:
  /// Reports names declared twice, unknown callees, recursion, and state in a function.
  Module(const Ast& ast, Reporter& reporter);

  const Node* node(llvm::StringRef name) const { return nodes_.lookup(name); }
  const Node* contract(llvm::StringRef name) const { return contracts_.lookup(name); }
  const TypeDeclaration* type(llvm::StringRef name) const { return types_.lookup(name); }

  /// Nodes and contract nodes, each after those that it calls or imports.
  const std::vector<const Node*>& calleesFirst() const { return order_; }
  bool isRecursive() const { return isRecursive_; }
  bool isUsed(const Node& node) const { return facts_.at(&node).isUsed; }
  /// Whether its outputs at a step can depend on earlier steps.
  bool hasMemory(const Node& node) const { return facts_.at(&node).hasMemory; }
  /// Whether it, or what it calls, has an output with no equation or a constant with no value.
  bool hasFreeValue(const Node& node) const { return facts_.at(&node).hasFreeValue; }
  /// Whether it has neither memory nor an `any`.
  bool isPure(const Node& node) const { return !hasMemory(node) && !facts_.at(&node).hasAny; }

  const Ast& ast;

private:
  struct Facts {
    bool isUsed = false, hasMemory = false, hasAny = false, hasFreeValue = false, isDone = false;
    size_t operations = 0; ///< With every call inlined.
  };
  const Node* resolve(const Name& use, bool isImport, Reporter& reporter);
  void visit(const Node& node, std::vector<const Node*>& path, Reporter& reporter);

  llvm::StringMap<const Node*> nodes_, contracts_;
  llvm::StringMap<const TypeDeclaration*> types_;
  llvm::DenseMap<const Node*, Facts> facts_;
  std::vector<const Node*> order_;
  bool isRecursive_ = false;
};

void reportDuplicate(const Name& name, const ir::Location& earlier, ir::Diagnostics& diagnostics);

} // namespace lusv::lustre
