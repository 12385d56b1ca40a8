#include "frontend/lustre/program.h"

#include "frontend/lustre/lower/instantiator.h"
#include "frontend/lustre/parse/parse.h"
#include "ir/stack.h"
#include "passes/module/inline.h"

#include <llvm/ADT/ScopeExit.h>

namespace lusv::lustre {
namespace {

/// The node that is verified under this one's name, if that needs no static arguments.
const Node* standsFor(const Node& node, const Resolution& names) {
  if (!node.statics.empty())
    return nullptr;
  const Node* target = node.alias ? names.target(*node.alias) : &node;
  return target && !target->isParameter &&
                 (target == &node || !target->statics.empty() || target->typeParameters.empty())
             ? target
             : nullptr;
}

bool isEntry(const Node& node, const Resolution& names) {
  const Node* target = standsFor(node, names);
  return target && target->hasBody;
}

std::vector<std::string> chooseMainNodes(const Ast& ast, const Resolution& names,
                                         Reporter& reporter) {
  std::vector<std::string> marked, uncalled;
  const Node* last = nullptr;
  for (const Node& node : ast.nodes) {
    if (!isEntry(node, names))
      continue;
    last = &node;
    if (node.isMain)
      marked.push_back(node.name.text.str());
    if (!names[names.of(node.name)].isUsed)
      uncalled.push_back(node.name.text.str());
  }
  if (!marked.empty() || !last)
    return marked;
  const std::vector<std::string> lastAlone{last->name.text.str()};
  if (uncalled != lastAlone)
    reporter.note(Difference::MainNode, last->name.at);
  return reporter.followsJKind(Difference::MainNode) ? lastAlone : uncalled;
}

/// Gives the nodes that nothing calls.
std::vector<ir::NodeIndex> lower(lowering::Instantiator& instantiator, Program& program) {
  const Resolution& names = instantiator.names;
  ir::Diagnostics& diagnostics = instantiator.reporter.diagnostics;
  const size_t errorsBefore = diagnostics.errorCount();
  std::vector<ir::NodeIndex> uncalled;
  if (!attempt([&] { instantiator.lowerConstants(); }))
    return {};
  for (const Node& node : instantiator.ast.nodes)
    if (!names[names.of(node.name)].isUsed && standsFor(node, names))
      attempt([&] { uncalled.push_back(instantiator.lowerAlone(node)); });
  if (diagnostics.errorCount() != errorsBefore)
    return {};

  // What goes wrong in a called node on its own matters only if the user asks for that.
  for (const DeclId id : names.order) {
    const Node* node = names[id].node;
    if (!node || !isEntry(*node, names))
      continue;
    Program::Entry& entry = program.entries.emplace_back(node->name.text.str());
    entry.modal = standsFor(*node, names)->modal;
    ir::Diagnostics own;
    std::swap(own, diagnostics);
    const llvm::scope_exit restore([&] { std::swap(own, diagnostics); });
    if (!attempt([&] { entry.index = instantiator.lowerAlone(*node); })) {
      entry.faults = diagnostics.all();
      continue;
    }
    program.module.nodes[entry.index].isEntry = true;
    program.module.nodes[entry.index].isMain = llvm::is_contained(program.mainNodes, entry.name);
  }
  return uncalled;
}

std::vector<ir::NodeIndex> translate(const ir::SourceRef& source, const Options& options,
                                     Reporter& reporter, Program& program) {
  ir::Diagnostics& diagnostics = reporter.diagnostics;
  const size_t errorsBefore = diagnostics.errorCount();
  const auto isSound = [&] { return diagnostics.errorCount() == errorsBefore; };
  Ast ast;
  parse(source, options, reporter, ast);
  if (ast.nodes.empty() && isSound())
    diagnostics.error({source}, "the file has no node");
  if (ast.isIncomplete)
    return {};
  const Resolution names = resolve(ast, reporter);
  if (names.isRecursive)
    return {};
  const std::unique_ptr<Checked> checked = check(ast, names, options, reporter);
  if (isSound())
    checkClocks(ast, names, *checked, reporter);
  if (!isSound())
    return {};
  program.mainNodes = chooseMainNodes(ast, names, reporter);
  lowering::Instantiator instantiator(ast, names, *checked, options, reporter, program.module);
  return lower(instantiator, program);
}

} // namespace

std::optional<Program> load(const ir::SourceRef& source, const Options& options,
                            ir::Diagnostics& diagnostics, const ir::Cancellation& cancellation) {
  const size_t errorsBefore = diagnostics.errorCount();
  Reporter reporter(options.dialect, diagnostics);
  reporter.cancellation = cancellation;
  Program program;
  std::vector<ir::NodeIndex> uncalled;
  try {
    ir::onLargeStack([&] { uncalled = translate(source, options, reporter, program); });
  } catch (const OverLimit&) {
    return std::nullopt;
  }
  const auto onCycle = [&](const ir::Location& at) { reporter.note(Difference::Cycles, at); };
  for (const ir::NodeIndex index : uncalled) {
    std::optional<ir::Inlined> inlined =
        passes::inlineCalls(program.module, index, diagnostics, {false, cancellation, onCycle});
    if (program.module.nodes[index].isMain)
      std::ranges::find(program.entries, index, &Program::Entry::index)->inlined =
          std::move(inlined);
  }
  if (diagnostics.errorCount() != errorsBefore)
    return std::nullopt;
  return program;
}

} // namespace lusv::lustre
