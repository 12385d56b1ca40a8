#include "frontend/lustre/program.h"

#include "frontend/lustre/components.h"
#include "frontend/lustre/limits.h"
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

std::vector<std::string> chooseMainNodes(const Ast& ast, const Resolution& names, bool mayNote,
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
  if (mayNote && uncalled != lastAlone)
    reporter.note(Difference::MainNode, last->name.at);
  return reporter.followsJKind(Difference::MainNode) ? lastAlone : uncalled;
}

/// Gives no node after a fault, which matters only if the user asks for that node.
ir::NodeIndex lowerAside(lowering::Instantiator& instantiator, const Node& node,
                         std::vector<ir::Diagnostic>& faults) {
  ir::Diagnostics& diagnostics = instantiator.reporter.diagnostics;
  ir::Diagnostics own;
  std::swap(own, diagnostics);
  const llvm::scope_exit restore([&] { std::swap(own, diagnostics); });
  ir::NodeIndex index = ir::noNode;
  if (!attempt([&] { index = instantiator.lowerAlone(node); }))
    llvm::append_range(faults, diagnostics.all());
  return index;
}

void addComponents(lowering::Instantiator& instantiator, Program& program) {
  const Resolution& names = instantiator.names;
  for (const Node& node : instantiator.ast.nodes) {
    const Node* meant = standsFor(node, names);
    if (!meant || meant->kind == Node::ContractNode)
      continue;
    Program::Component& component = program.components.emplace_back(
        componentOf(node, *meant, names[names.of(node.name)].isUsed,
                    llvm::is_contained(program.mainNodes, node.name.text)));
    if (instantiator.options.wantsComponents)
      component.index = lowerAside(instantiator, node, component.faults);
  }
  program.sources = instantiator.ast.sources;
  program.includes = instantiator.ast.includes;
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

  for (const DeclId id : names.order) {
    const Node* node = names[id].node;
    if (!node || !isEntry(*node, names))
      continue;
    Program::Entry& entry = program.entries.emplace_back(node->name.text.str());
    entry.modal = standsFor(*node, names)->modal;
    entry.index = lowerAside(instantiator, *node, entry.faults);
    if (entry.index == ir::noNode)
      continue;
    program.module.nodes[entry.index].isEntry = true;
    program.module.nodes[entry.index].isMain = llvm::is_contained(program.mainNodes, entry.name);
  }
  addComponents(instantiator, program);
  return uncalled;
}

struct Analysed {
  Ast ast;
  Resolution names;
  std::unique_ptr<Checked> checked;
  std::vector<std::string> mainNodes;
};

/// Gives null if it reported an error.
std::unique_ptr<Analysed> analyse(const ir::SourceRef& source, const Options& options,
                                  Reporter& reporter) {
  ir::Diagnostics& diagnostics = reporter.diagnostics;
  const size_t errorsBefore = diagnostics.errorCount();
  const auto isSound = [&] { return diagnostics.errorCount() == errorsBefore; };
  auto result = std::make_unique<Analysed>();
  auto& [ast, names, checked, mainNodes] = *result;
  parse(source, options, reporter, ast);
  if (ast.nodes.empty() && isSound())
    diagnostics.error({source}, "the file has no node");
  if (ast.isIncomplete)
    return nullptr;
  names = resolve(ast, reporter);
  if (names.isRecursive)
    return nullptr;
  checked = check(ast, names, options, reporter);
  if (isSound())
    checkClocks(ast, names, *checked, reporter);
  if (!isSound())
    return nullptr;
  mainNodes = chooseMainNodes(ast, names, !options.wantsComponents, reporter);
  return result;
}

/// Frees the syntax tree once it cannot be needed again.
Program translate(std::unique_ptr<Analysed>& analysed, const Options& options, size_t expanded,
                  const std::set<lowering::NeedsAllRests>& givenAllRests, Reporter reporter) {
  Program program{.mainNodes = analysed->mainNodes};
  std::vector<ir::NodeIndex> uncalled;
  {
    lowering::Instantiator instantiator(analysed->ast, analysed->names, *analysed->checked, options,
                                        reporter, program.module, expanded);
    instantiator.givenAllRests = givenAllRests;
    uncalled = lower(instantiator, program);
    program.hasLargeArrays = instantiator.hasLargeArrays;
  }
  if (!program.hasLargeArrays)
    analysed.reset();
  const passes::InlineOptions inlining{
      .cancellation = reporter.cancellation,
      .onCycle = [&](const ir::Location& at) { reporter.note(Difference::Cycles, at); },
      .onArrayCycle =
          [&](bool isInductive) {
            if (analysed && expanded < limits::expansion && !(isInductive && options.expand))
              throw lowering::NeedsElements{limits::expansion};
          }};
  for (const ir::NodeIndex index : uncalled) {
    std::optional<ir::Inlined> inlined =
        passes::inlineCalls(program.module, index, reporter.diagnostics, inlining);
    if (program.module.nodes[index].isMain)
      std::ranges::find(program.entries, index, &Program::Entry::index)->inlined =
          std::move(inlined);
  }
  return program;
}

std::optional<Program> read(const ir::SourceRef& source, Options options, Reporter& reporter) {
  std::unique_ptr<Analysed> analysed = analyse(source, options, reporter);
  if (!analysed)
    return std::nullopt;
  const ir::Diagnostics said = reporter.diagnostics;
  const bool isModal =
      llvm::any_of(analysed->ast.nodes, [](const Node& each) { return !each.modal.empty(); });
  std::optional<ir::Diagnostics> whenWhole;
  std::set<lowering::NeedsAllRests> givenAllRests;
  const llvm::scope_exit keepFirstErrors([&] {
    if (whenWhole && reporter.diagnostics.errorCount() != said.errorCount())
      reporter.diagnostics = *whenWhole;
  });
  for (size_t expanded = isModal ? limits::expansion : 0;; reporter.diagnostics = said) {
    try {
      Program program = translate(analysed, options, expanded, givenAllRests, reporter);
      if (reporter.diagnostics.errorCount() == said.errorCount() || !program.hasLargeArrays ||
          options.expand || expanded >= limits::instances)
        return program;
      // An index that is written out is a constant, which may be all that was wrong.
      whenWhole = reporter.diagnostics;
      expanded = limits::instances;
    } catch (const lowering::NeedsElements& needed) {
      expanded = std::max(needed.count, std::min(2 * expanded, limits::instances));
    } catch (const lowering::NeedsWholeArrays&) {
      options.expand = expanded = 0;
    } catch (const lowering::NeedsAllRests& place) {
      givenAllRests.insert(place);
    }
  }
}

} // namespace

std::optional<Program> load(const ir::SourceRef& source, const Options& options,
                            ir::Diagnostics& diagnostics,
                            const ir::Cancellation& cancellation) try {
  const size_t errorsBefore = diagnostics.errorCount();
  Reporter reporter(options.dialect, diagnostics);
  reporter.cancellation = cancellation;
  std::optional<Program> program;
  ir::onLargeStack([&] { program = read(source, options, reporter); });
  return diagnostics.errorCount() == errorsBefore ? std::move(program) : std::nullopt;
} catch (const OverLimit&) {
  return std::nullopt;
}

} // namespace lusv::lustre
