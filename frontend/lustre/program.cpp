#include "frontend/lustre/program.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/lowering.h"
#include "frontend/lustre/parse/parse.h"

#include <llvm/Support/thread.h>

namespace lusv::lustre {
namespace {

/// Runs the work on a stack that holds the deepest nesting allowed. Returns whether it reported no
/// error.
bool onLargeStack(ir::Diagnostics& diagnostics, llvm::function_ref<void()> work) {
  const size_t errorsBefore = diagnostics.errorCount();
  std::exception_ptr failure;
  llvm::thread(std::optional(limits::stackBytes), [&] {
    try {
      work();
    } catch (const OverLimit&) {
      return;
    } catch (...) {
      failure = std::current_exception();
    }
  }).join();
  if (failure)
    std::rethrow_exception(failure);
  return diagnostics.errorCount() == errorsBefore;
}

std::vector<std::string> chooseMainNodes(const Module& module, Dialect dialect,
                                         Reporter& reporter) {
  std::vector<std::string> marked, uncalled;
  const Node* last = nullptr;
  for (const Node& node : module.ast.nodes) {
    if (!node.hasBody)
      continue;
    last = &node;
    if (node.isMain)
      marked.push_back(node.name.text.str());
    if (!module.isUsed(node))
      uncalled.push_back(node.name.text.str());
  }
  if (!marked.empty() || !last)
    return marked;
  const std::vector<std::string> lastAlone{last->name.text.str()};
  if (uncalled != lastAlone)
    reporter.dialectsDiffer(last->name.at, "every node that nothing calls is checked",
                            "only the last node is checked");
  return dialect == Dialect::Kind2 ? uncalled : lastAlone;
}

} // namespace

struct Program::Checked {
  Options options;
  Ast ast;
  std::optional<Module> module;
  std::vector<std::string> mainNodes;
  /// Checking lowers each node that nothing calls; the first request for one takes it from here.
  llvm::StringMap<Lowered> ready;

  void check(const ir::SourceRef& source, ir::Diagnostics& diagnostics) {
    const size_t errorsBefore = diagnostics.errorCount();
    Reporter reporter(options.dialect, diagnostics);
    parse(source, options, reporter, ast);
    if (diagnostics.errorCount() != errorsBefore)
      return;
    if (ast.nodes.empty())
      return diagnostics.error({source}, "the file has no node");
    if (module.emplace(ast, reporter).isRecursive())
      return;
    mainNodes = chooseMainNodes(*module, options.dialect, reporter);
    for (const Node& node : ast.nodes) {
      if (module->isUsed(node))
        continue;
      Lowered lowered = Lowering(*module, options, {}, reporter).run(node);
      if (llvm::is_contained(mainNodes, node.name.text) && node.hasBody)
        ready[node.name.text] = std::move(lowered);
    }
  }
};

std::optional<Program> Program::load(const ir::SourceRef& source, const Options& options,
                                     ir::Diagnostics& diagnostics) {
  Program program;
  program.checked_ = std::make_shared<Checked>(options);
  if (!onLargeStack(diagnostics, [&] { program.checked_->check(source, diagnostics); }))
    return std::nullopt;
  return program;
}

std::vector<std::string> Program::nodes() const {
  std::vector<std::string> names;
  for (const Node* node : checked_->module->calleesFirst())
    if (node->hasBody)
      names.push_back(node->name.text.str());
  return names;
}

const std::vector<std::string>& Program::mainNodes() const { return checked_->mainNodes; }

std::optional<Lowered> Program::lower(llvm::StringRef node, Precision precision,
                                      ir::Diagnostics& diagnostics) const {
  std::optional<Lowered> lowered;
  const auto ready = checked_->ready.find(node);
  if (ready != checked_->ready.end() && !precision.compositional && !precision.refined) {
    lowered = std::move(ready->second);
    checked_->ready.erase(ready);
    return lowered;
  }
  // Checking has given every warning and note already.
  ir::Diagnostics again;
  Reporter reporter(checked_->options.dialect, again);
  const Module& module = *checked_->module;
  if (onLargeStack(again, [&] {
        lowered = Lowering(module, checked_->options, precision, reporter).run(*module.node(node));
      }))
    return lowered;
  for (const ir::Diagnostic& each : again.all())
    if (each.severity == ir::Severity::Error)
      diagnostics.error(each.location, each.message);
  return std::nullopt;
}

} // namespace lusv::lustre
