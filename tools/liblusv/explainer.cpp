#include "tools/liblusv/explainer.h"

#include "backend/analysis/cut_sets.h"
#include "backend/analysis/derivation.h"
#include "backend/analysis/induction_failure.h"
#include "backend/analysis/next_steps.h"
#include "backend/analysis/validity_core.h"
#include "backend/smt/substitute.h"
#include "frontend/lustre/print/term_printer.h"
#include "tools/liblusv/model.h"
#include "tools/liblusv/statement.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::detail {
namespace {

using backend::Outcome;
using ir::Value;

bool isModal(const ir::Target& target) { return target.origin == ir::Target::Origin::Modal; }

void addColumns(const ir::System& system, llvm::ArrayRef<Value> streams,
                std::vector<Shown>& columns) {
  for (const Value stream : streams)
    columns.push_back(shown(system, stream));
}

/// The streams of its own call that a property reads, itself or through a stream of its own name.
std::vector<Value> mentionedBy(const ir::System& system, const ir::Target& target) {
  constexpr size_t mostStreams = 40;
  llvm::SetVector<Value> seen(target.cases.begin(), target.cases.end());
  std::vector<Value> streams;
  for (size_t done = 0; done < seen.size() && streams.size() < mostStreams; ++done) {
    const Value value = seen[done];
    const ir::Op op = system.op(value);
    if (const ir::Stream* stream =
            op == ir::Op::Wire || isVariable(op) ? &system.stream(value) : nullptr;
        stream && stream->role != ir::Role::Hidden && stream->name != target.name) {
      if (stream->call == target.call)
        streams.push_back(value);
      continue;
    }
    seen.insert_range(system.operands(value));
    if (op == ir::Op::Latch)
      seen.insert(system.next(value));
  }
  llvm::sort(streams);
  return streams;
}

Reason toReason(const ir::System& system, const backend::DerivationEntry& entry) {
  const ir::Stream& stream = system.stream(entry.stream);
  const bool isInput = system.op(entry.stream) != ir::Op::Wire;
  const ir::Location& at = stream.definition ? stream.definition : stream.location;
  return {entry.depth,
          stream.name,
          entry.value ? ir::display(*entry.value, stream.type.get()) : "?",
          entry.step,
          publish(at),
          isInput || entry.isRepeat ? "" : sourceLine(at),
          isInput,
          isInput || entry.isRepeat ? 0 : lastLine(at)};
}

Invariant toInvariant(ir::System system, const backend::InvariantReply& found) {
  lustre::TermPrinter printer(system);
  Invariant invariant{{}, found.k, found.comparesStates, found.isMinimal};
  ir::ValueMap folded;
  llvm::DenseMap<Value, std::string> byTerm;
  llvm::StringMap<std::string> byText;
  for (const ir::Target& target : llvm::reverse(system.targets)) {
    if (isModal(target) || target.kind != ir::Target::Kind::Property)
      continue;
    const Value holds = system.make(ir::Op::Not, system.any(target.cases));
    const Value term = backend::substitute(system, holds, folded);
    byTerm[term] = byText[printer.lemma(holds, false)] = byText[printer.lemma(term, false)] =
        target.name;
  }
  for (const Value lemma : backend::attach(system, found.lemmas)) {
    std::string text = printer.lemma(lemma, found.holdsOfNextState);
    if (text == "true" || text == "true -> true")
      continue;
    text = byTerm.lookup_or(backend::substitute(system, lemma, folded),
                            byText.contains(text) ? byText.lookup(text) : text);
    if (!llvm::is_contained(invariant.lemmas, text))
      invariant.lemmas.push_back(std::move(text));
  }
  return invariant;
}

Core::Item toItem(const ir::System& system, const backend::ModelPart& part) {
  Core::Item item{part.isEquation, publish(part.at), sourceLine(part.at), lastLine(part.at)};
  item.node = system.name;
  for (const Value stream : part.streams)
    item.streams.push_back(publish(system, stream));
  return item;
}

std::vector<Core::Item> toItems(const ir::System& system, llvm::ArrayRef<backend::ModelPart> parts,
                                llvm::ArrayRef<uint32_t> switches) {
  std::vector<Core::Item> items;
  for (const uint32_t part : switches)
    items.push_back(toItem(system, parts[part]));
  std::ranges::sort(items, {}, [](const Core::Item& item) {
    return std::tie(item.place.file, item.place.line, item.place.column);
  });
  return items;
}

backend::CoreQuery withSwitches(const CheckRequest& request, const ir::System& system,
                                const ir::Target& target, backend::DetachedProof proof) {
  return backend::coreQuery(
      system, target, std::move(proof),
      [&](const backend::ModelPart& part) {
        return !request.mayDrop || request.mayDrop(toItem(system, part));
      },
      request.dropsStreams);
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
    if (!line.trap.roots.empty()) {
      step.trap = lustre::TermPrinter(*own).trap(backend::attach(*own, line.trap)[0]);
      step.relation = line.relation;
    }
    if (!line.isStep)
      continue;
    step.steps = line.inputs.size();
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
    goals = backend::modalGoals(system, target);
  } else {
    if (target.call)
      addColumns(system, mentionedBy(system, target), columns);
    columns.push_back(shownTarget(system, target));
  }
  try {
    if (request_.explain)
      for (const backend::DerivationEntry& entry :
           backend::derive(system, goals, outcome.trace, cancellation_))
        result.reasons.push_back(toReason(system, entry));
    if (request_.explain && request_.wantsSources)
      markBranches(system, outcome.trace, result.reasons);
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
    backend::CoreQuery query = withSwitches(request_, system, target, outcome.proof);
    query.request.minimises = request_.minimalCore;
    const auto done = [this, parts = query.parts, &system,
                       &result](const std::optional<backend::CoreReply>& found) {
      if (!found)
        return;
      result.core = {toItems(system, parts, found->switches), found->isMinimal};
      if (request_.onCore)
        request_.onCore(result);
    };
    scheduler_.submit(std::move(query.request), done, warn_);
  }
}

void Explainer::cutSets(ir::Inlined& model, const ir::Target& target,
                        backend::VerifyRequest request, PropertyResult& result) {
  if (isModal(target))
    return;
  request.system.targets = {target};
  CutSets& all = result.cutSets.emplace();
  const std::vector<ir::Id> items = backend::switchWeakItems(request.system);
  const auto found = [this, &model, target, &all, items](backend::FoundCutSet set) {
    ir::System& system = model.system;
    std::vector<Shown> columns;
    for (const std::string& name : request_.watches)
      addColumns(system, streamsNamed(system, name), columns);
    columns.push_back(shownTarget(system, target));
    CutSet& made = all.sets.emplace_back(
        CutSet{{}, {}, Access::trace({snapshot(system), nullptr, std::move(set.trace)}, columns)});
    for (const uint32_t position : set.switches) {
      const ir::Id item = items[position];
      const std::string& name = model.weakItems.at(item).second;
      const bool isShared = llvm::count_if(model.weakItems, [&](const auto& other) {
                              return other.second.second == name;
                            }) > 1;
      made.names.push_back(isShared ? model.weakItems.at(item).first + "." + name : name);
      made.places.push_back(
          publish(std::ranges::find(system.assumptions, item, &ir::Assumption::weak)->location));
    }
    return true;
  };
  backend::findCutSets(scheduler_, std::move(request), items.size(), items.size(),
                       {found, [&all] { all.isComplete = true; }, warn_});
}

void Explainer::cuts(const ir::System& system, const ir::Target& target,
                     backend::VerifyRequest request, PropertyResult& result) const {
  if (isModal(target))
    return;
  backend::CoreQuery query = withSwitches(request_, system, target, {});
  request.system = std::move(query.request.system);
  Cuts& all = result.cuts.emplace();
  const auto found = [this, &system, &result, &all,
                      parts = query.parts](const backend::FoundCutSet& set) {
    all.sets.push_back(toItems(system, parts, set.switches));
    if (request_.onCut)
      request_.onCut(result);
    return all.sets.size() < request_.mostCuts;
  };
  backend::findCutSets(scheduler_, std::move(request), query.parts.size(), request_.largestCut,
                       {found, [&all] { all.isComplete = true; }, warn_});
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
