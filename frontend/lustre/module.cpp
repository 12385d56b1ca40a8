#include "frontend/lustre/module.h"

#include "frontend/lustre/limits.h"

namespace lusv::lustre {
namespace {

template <class Declaration>
void enter(llvm::StringMap<const Declaration*>& table, const Declaration& declaration,
           ir::Diagnostics& diagnostics) {
  const auto [entry, isNew] = table.try_emplace(declaration.name.text, &declaration);
  if (!isNew)
    reportDuplicate(declaration.name, entry->second->name.at, diagnostics);
}

void collectDefined(llvm::ArrayRef<Statement> statements, llvm::StringSet<>& names) {
  for (const Statement& statement : statements) {
    for (const Statement::Defined& defined : statement.defined)
      names.insert(defined.name.text);
    for (const Statement::Branch& branch : statement.branches)
      collectDefined(branch.body, names);
  }
}

bool leavesFree(const Node& node) {
  llvm::StringSet<> defined;
  collectDefined(node.body, defined);
  const auto isFree = [&](const Variable& each) {
    return !each.value && !defined.contains(each.name.text);
  };
  return node.hasBody && (llvm::any_of(node.outputs, isFree) || llvm::any_of(node.locals, isFree));
}

} // namespace

void reportDuplicate(const Name& name, const ir::Location& earlier, ir::Diagnostics& diagnostics) {
  diagnostics.error(name.at, "'" + name.text + "' is declared twice");
  diagnostics.attachNote(earlier, "the other declaration is here");
}

Module::Module(const Ast& ast, Reporter& reporter) : ast(ast) {
  for (const TypeDeclaration& declaration : ast.types)
    enter(types_, declaration, reporter.diagnostics);
  for (const Node& each : ast.nodes) {
    enter(each.kind == Node::ContractNode ? contracts_ : nodes_, each, reporter.diagnostics);
    facts_[&each] = {};
  }
  std::vector<const Node*> path;
  for (const Node& each : ast.nodes)
    visit(each, path, reporter);
  for (const Name& call : ast.uses.calls)
    resolve(call, false, reporter);
}

const Node* Module::resolve(const Name& use, bool isImport, Reporter& reporter) {
  const auto& table = isImport ? contracts_ : nodes_;
  if (const Node* found = table.lookup(use.text)) {
    facts_[found].isUsed = true;
    return found;
  }
  // `floor(x)` is JKind's cast, and `A(c)` is the clock on which an enum has the value A.
  const auto lists = [&](const TypeExpr* type) {
    return llvm::any_of(type->names, [&](const Name& name) { return name.text == use.text; });
  };
  if (!isImport && (use.text == "floor" || llvm::any_of(ast.enums, lists)))
    return nullptr;
  std::vector<std::string> known;
  for (const Node& each : ast.nodes)
    if (table.contains(each.name.text))
      known.push_back(each.name.text.str());
  reporter.diagnostics.error(use.at, (isImport ? "unknown contract '" : "unknown node '") +
                                         use.text + "'" + ir::didYouMean(use.text, known));
  return nullptr;
}

void Module::visit(const Node& node, std::vector<const Node*>& path, Reporter& reporter) {
  if (facts_[&node].isDone)
    return;
  size_t depth = path.size();
  const Nesting nesting(depth, reporter, node.name.at);
  path.push_back(&node);
  size_t operations = node.uses.operations + 1;
  bool hasMemory = node.uses.memory || (!node.hasBody && node.kind == Node::Stateful);
  if (node.kind == Node::Function && node.uses.memory)
    reporter.diagnostics.error(*node.uses.memory, "function '" + node.name.text +
                                                      "' cannot have memory; make it a node");
  bool hasFreeValue = leavesFree(node);
  bool hasAny = node.uses.any.has_value();
  if (node.kind == Node::Function && hasAny)
    reporter.diagnostics.error(*node.uses.any,
                               "function '" + node.name.text +
                                   "' cannot use 'any'; write 'choose', or make it a node");
  for (const bool isImport : {false, true}) {
    for (const Name& use : isImport ? node.uses.imports : node.uses.calls) {
      const Node* callee = resolve(use, isImport, reporter);
      if (!callee)
        continue;
      if (!facts_[callee].isDone && llvm::is_contained(path, callee)) {
        std::string cycle;
        for (const Node* step : llvm::make_range(llvm::find(path, callee), path.end()))
          cycle += step->name.text.str() + " -> ";
        reporter.diagnostics.error(use.at, "recursion is not supported: " + cycle + use.text);
        isRecursive_ = true;
        continue;
      }
      visit(*callee, path, reporter);
      if (node.kind == Node::Function && !isPure(*callee))
        reporter.diagnostics.error(use.at, "function '" + node.name.text + "' cannot use '" +
                                               use.text + "', which has memory or an 'any'");
      hasMemory |= facts_[callee].hasMemory;
      hasAny |= facts_[callee].hasAny;
      hasFreeValue |= facts_[callee].hasFreeValue;
      operations += facts_[callee].operations;
    }
  }
  if (operations > limits::operations)
    reporter.overLimit(node.name.at,
                       "with its calls inlined, the number of operations in '" + node.name.text +
                           "'",
                       limits::operations);
  path.pop_back();
  facts_[&node] = {facts_[&node].isUsed, hasMemory, hasAny, hasFreeValue, true, operations};
  order_.push_back(&node);
}

} // namespace lusv::lustre
