#include "tools/liblusv/explainer.h"

#include "backend/analysis/derivation.h"
#include "backend/analysis/induction_failure.h"
#include "backend/analysis/next_steps.h"
#include "backend/analysis/validity_core.h"
#include "frontend/lustre/print/term_printer.h"
#include "tools/liblusv/model.h"

namespace lusv::detail {
namespace {

using backend::Outcome;
using ir::Value;

bool isModal(const ir::Target& target) { return target.origin == ir::Target::Origin::Modal; }

/// The line at a place, trimmed, and cut short if it is very long.
std::string sourceLine(const ir::Location& at) {
  constexpr size_t longest = 200;
  const llvm::StringRef line = at ? at.file->line(at.line).trim() : "";
  return line.take_front(longest).str() + (line.size() > longest ? " ..." : "");
}

void addColumns(const ir::System& system, llvm::ArrayRef<Value> streams,
                std::vector<Shown>& columns) {
  for (const Value stream : streams)
    columns.push_back(shown(system, stream));
}

Reason toReason(const ir::System& system, const backend::DerivationEntry& entry) {
  const ir::Stream& stream = system.stream(entry.stream);
  const bool isInput = system.op(entry.stream) != ir::Op::Wire;
  const ir::Location& at = stream.definition ? stream.definition : stream.location;
  return {
      entry.depth, stream.name, entry.value ? ir::display(*entry.value, stream.type.get()) : "?",
      entry.step,  publish(at), isInput || entry.isRepeat ? "" : sourceLine(at),
      isInput};
}

Invariant toInvariant(ir::System system, const backend::InvariantReply& found) {
  lustre::TermPrinter printer(system);
  Invariant invariant{{}, found.k, found.comparesStates, found.isMinimal};
  for (const Value lemma : backend::attach(system, found.lemmas))
    if (std::string text = printer.lemma(lemma, found.holdsOfNextState);
        text != "true" && text != "true -> true")
      invariant.lemmas.push_back(std::move(text));
  return invariant;
}

Core toCore(llvm::ArrayRef<backend::ModelPart> parts, const backend::CoreReply& found) {
  Core core{{}, found.isMinimal};
  for (const uint32_t part : found.switches)
    core.items.push_back(
        {parts[part].isEquation, publish(parts[part].at), sourceLine(parts[part].at)});
  std::ranges::sort(core.items, {}, [](const Core::Item& item) {
    return std::tie(item.place.file, item.place.line, item.place.column);
  });
  return core;
}

/// Each step has the values of the main node's inputs and outputs, and of `more`.
std::vector<NextStep> toTree(const ir::System& system, llvm::ArrayRef<Value> propositions,
                             const std::vector<Shown>& more, const Outcome& outcome) {
  const auto own = std::make_shared<ir::System>(system);
  lustre::TermPrinter printer(*own);
  std::vector<NextStep> tree;
  for (const auto [i, line] : llvm::enumerate(outcome.tree)) {
    NextStep& step = tree.emplace_back(
        line.depth, line.isStep,
        printer.modalFormula(backend::attach(*own, line.formula)[0], propositions), line.truth);
    if (!line.isStep)
      continue;
    const Trace trace = Access::trace({own, nullptr, backend::runToLine(outcome, i)}, more);
    for (const Trace::Row& row : trace.rows())
      step.values.emplace_back(row.name, row.values.back());
  }
  return tree;
}

} // namespace

/// The traces of one system share a copy, until it gains a value.
std::shared_ptr<const ir::System> Explainer::snapshot(ir::System& system) {
  std::shared_ptr<const ir::System>& last = snapshots_[&system];
  if (last && last->size() == system.size())
    return last;
  for (const ir::Target& target : system.targets)
    shownTarget(system, target);
  return last = std::make_shared<ir::System>(system);
}

void Explainer::reached(ir::System& system, const ir::Target& target, Outcome outcome,
                        PropertyResult& result) {
  std::vector<Shown> columns;
  std::vector<std::string> names = request_.watches;
  if (const std::string objective = request_.minimize + request_.maximize; !objective.empty())
    names.push_back(objective);
  for (const std::string& name : names)
    addColumns(system, streamsNamed(system, name), columns);

  std::vector<Value> goals(target.cases.begin(), target.cases.end());
  if (isModal(target)) {
    const std::vector<Value> propositions = backend::propositions(system, target);
    addColumns(system, propositions, columns);
    result.tree = toTree(system, propositions, columns, outcome);
    goals = backend::modalGoals(system, propositions);
  } else {
    columns.push_back(shownTarget(system, target));
  }
  try {
    if (request_.explain)
      for (const backend::DerivationEntry& entry :
           backend::derive(system, goals, outcome.trace, cancellation_))
        result.reasons.push_back(toReason(system, entry));
  } catch (const ir::Cancelled&) {
    warn_("a limit was reached before the trace of '" + target.name + "' was explained");
  }
  result.trace =
      Access::trace({snapshot(system), nullptr, std::move(outcome.trace), {}, goals}, columns);
}

void Explainer::proved(ir::System& system, const ir::Target& target, const Outcome& outcome,
                       PropertyResult& result) const {
  if (isModal(target))
    return;
  if (request_.explain) {
    backend::InvariantRequest request{system, outcome.proof};
    request.system.targets = {target};
    const auto done = [&](const std::optional<backend::InvariantReply>& found) {
      if (found)
        result.invariant = toInvariant(system, *found);
    };
    scheduler_.submit(std::move(request), done, warn_);
  }
  if (request_.core) {
    backend::CoreQuery query = backend::coreQuery(system, target, outcome.proof, true);
    query.request.minimises = request_.minimalCore;
    const auto done = [parts = query.parts,
                       &result](const std::optional<backend::CoreReply>& found) {
      if (found)
        result.core = toCore(parts, *found);
    };
    scheduler_.submit(std::move(query.request), done, warn_);
  }
}

void Explainer::unknown(const ir::System& system, const ir::Target& target,
                        llvm::ArrayRef<ir::Target> proved, PropertyResult& result) const {
  if (isModal(target))
    return;
  backend::VerifyRequest request = backend::inductionFailureRequest(system, target, proved);
  const auto anywhere = std::make_shared<ir::System>(request.system);
  std::vector<Shown> columns;
  addColumns(system, backend::rememberedStreams(system, target), columns);
  for (const std::string& name : request_.watches)
    addColumns(system, streamsNamed(system, name), columns);
  columns.push_back(shownTarget(*anywhere, target));

  const auto settled = [anywhere, columns, &result](uint32_t, Outcome found, backend::Stop) {
    if (found.verdict == backend::Reachability::Reachable)
      result.counterexampleToInduction =
          Access::trace({anywhere, nullptr, std::move(found.trace)}, columns);
  };
  scheduler_.submit(std::move(request), {settled, {}, warn_});
}

} // namespace lusv::detail
