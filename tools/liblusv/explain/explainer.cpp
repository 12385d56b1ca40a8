#include "tools/liblusv/explain/explainer.h"

#include "ir/cone.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/explain/derivation.h"
#include "tools/liblusv/explain/next_steps.h"
#include "tools/liblusv/explain/parts.h"
#include "tools/liblusv/explain/speller.h"
#include "tools/liblusv/model.h"

namespace lusv::detail {
namespace {

using backend::Job;
using backend::Outcome;
using ir::Op;
using ir::Value;

bool isModal(const ir::Target& target) { return target.origin == ir::Target::Origin::Modal; }

Job jobFor(const ir::System& system, const ir::Target& target) {
  Job job{system};
  job.system.targets = {target};
  return job;
}

Invariant spellInvariant(ir::System system, const Outcome& found) {
  Speller speller(system);
  const ir::Claim shape = backend::Message(found.proof[0]).takeLemma(system);
  Invariant invariant{
      {}, shape.k, shape.distinct.has_value(), found.optimum == backend::Optimum::Reached};
  for (const std::string& lemma : llvm::drop_begin(found.proof))
    if (std::string text = speller.lemma(backend::Message(lemma).takeLemma(system).formula,
                                         found.holdsOfNextState);
        text != "true" && text != "true -> true")
      invariant.lemmas.push_back(std::move(text));
  return invariant;
}

} // namespace

void Explainer::submit(Job job, std::function<void(Outcome)> use) const {
  scheduler_.add(std::move(job), {[use = std::move(use)](uint32_t, Outcome outcome, backend::Stop) {
                                    use(std::move(outcome));
                                  },
                                  [](uint32_t, uint32_t) {}, warn_});
}

void Explainer::reached(ir::System& system, const ir::Target& target, Outcome outcome,
                        PropertyResult& result) const {
  std::vector<Shown> columns;
  std::vector<std::string> names = request_.watches;
  if (const std::string objective = request_.minimize + request_.maximize; !objective.empty())
    names.push_back(objective);
  for (const std::string& name : names)
    for (const Value stream : streamsNamed(system, name))
      columns.push_back(shown(system, stream));

  std::vector<Value> goals(target.cases.begin(), target.cases.end());
  if (isModal(target)) {
    goals = propositions(system, target);
    for (const Value stream : goals)
      columns.push_back(shown(system, stream));
    result.tree = nextSteps(system, goals, columns, outcome);
    // The next steps start from all the memory that the formula and the assumptions can see.
    for (const Value value : ir::fullCone(system, llvm::to_vector(llvm::concat<const Value>(
                                                      goals, ir::assumptionConditions(system)))))
      if (system.op(value) == Op::Latch)
        goals.push_back(system.next(value));
  } else {
    columns.push_back(shownTarget(system, target));
  }
  if (request_.explain)
    result.reasons = derive(system, goals, outcome.trace);
  result.trace = Access::trace(
      {std::make_shared<ir::System>(system), nullptr, std::move(outcome.trace), {}, goals},
      columns);
}

void Explainer::proved(ir::System& system, const ir::Target& target, const Outcome& outcome,
                       PropertyResult& result) const {
  if (isModal(target) || !(request_.explain || request_.core))
    return;
  Job job = jobFor(system, target);
  job.proof = outcome.proof;
  if (request_.explain) {
    job.task = Job::Invariant;
    submit(job, [&](const Outcome& found) {
      if (!found.proof.empty())
        result.invariant = spellInvariant(system, found);
    });
  }
  if (!request_.core)
    return;
  if (!request_.minimalCore)
    job.settings.budget = 0;
  const std::vector<Part> parts = addSwitches(job, true);
  submit(std::move(job), [parts, &result](const Outcome& found) {
    if (found.optimum == backend::Optimum::NotAsked)
      return;
    Core& core = result.core.emplace(Core{{}, found.optimum == backend::Optimum::Reached});
    for (const uint32_t part : found.core)
      core.items.push_back(
          {parts[part].isEquation, publish(parts[part].at), sourceLine(parts[part].at)});
    std::ranges::sort(core.items, {}, [](const Core::Item& item) {
      return std::tie(item.place.file, item.place.line, item.place.column);
    });
  });
}

/// This is a counterexample of two steps to a system that may start anywhere.
void Explainer::unknown(const ir::System& system, const ir::Target& target,
                        llvm::ArrayRef<ir::Target> proved, PropertyResult& result) const {
  constexpr size_t mostRows = 40;
  if (isModal(target))
    return;
  const auto anywhere = std::make_shared<ir::System>(system);
  for (const Value latch : system.latches())
    anywhere->setInit(latch, {});
  for (const ir::Target& other : proved)
    anywhere->assumptions.push_back({anywhere->make(Op::Not, anywhere->any(other.cases))});
  const Value held = anywhere->addLatch(ir::Type::boolean(), {"held"}, anywhere->boolean(false));
  anywhere->setNext(held, anywhere->make(Op::Not, anywhere->any(target.cases)));

  std::vector<Shown> columns;
  for (const Value value : ir::fullCone(system, target.cases)) {
    const Value stored = system.op(value) == Op::Latch ? system.next(value) : value;
    if (stored != value && system.op(stored) == Op::Wire &&
        system.stream(stored).role != ir::Role::Hidden && columns.size() < mostRows)
      columns.push_back(shown(system, stored));
  }
  for (const std::string& name : request_.watches)
    for (const Value stream : streamsNamed(system, name))
      columns.push_back(shown(system, stream));
  columns.push_back(shownTarget(*anywhere, target));

  Job job = jobFor(*anywhere, {target.name, {anywhere->all({held, anywhere->any(target.cases)})}});
  job.passes = defaultPassNames();
  job.engines = {"bmc"};
  job.settings.depth = 1;
  submit(std::move(job), [anywhere, columns, &result](Outcome found) {
    if (found.verdict == backend::Reachability::Reachable)
      result.counterexampleToInduction =
          Access::trace({anywhere, nullptr, std::move(found.trace)}, columns);
  });
}

} // namespace lusv::detail
