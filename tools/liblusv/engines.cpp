#include "backend/engines/exact_depth.h"
#include "backend/portfolio/interleaver.h"
#include "backend/portfolio/scheduler.h"
#include "backend/smt/interruption.h"
#include "backend/verdict/verdict.h"
#include "tools/liblusv/circuit.h"
#include "tools/liblusv/defaults.h"

#include <lusv/engines.h>

namespace lusv {
namespace detail {

struct Session {
  /// An engine in the caller's process, with all that it has learnt.
  struct Local {
    backend::Smt smt;
    std::optional<backend::EvidenceStore> store;
    std::optional<backend::Interleaver> interleaver;
    std::optional<backend::ExactDepth> exact;
    uint64_t revision = 0;
  };

  std::shared_ptr<Circuit> circuit;
  std::string engine;
  unsigned jobs = 0, depth = 0;
  bool upToDepth = false, induction = false;
  std::optional<double> seconds;
  const std::atomic<bool>* interrupt = nullptr;
  backend::Objective objective;
  std::vector<Shown> targets, watches;
  UnseenFailures failures;

  std::unique_ptr<Local> local;
  std::shared_ptr<const ir::System> solved;
  std::vector<backend::Outcome> outcomes;
  std::vector<std::string> warnings;

  Status add(std::vector<Shown>& list, const Net& net, std::string name, const char* kind) const {
    const Result<ir::Value> value = Access::value(net, circuit);
    if (!value)
      return Error{value.error()};
    const ir::System& system = circuit->system;
    if (name.empty())
      name = isVariable(system.op(*value)) || system.op(*value) == ir::Op::Wire
                 ? system.stream(*value).name
                 : kind + std::to_string(list.size());
    addShown(system, list, {name, *value, sourceType(system, *value, net.type())});
    return {};
  }

  Status prefer(backend::Objective::Kind kind, const Net& net) {
    const Result<ir::Value> value = Access::value(net, circuit);
    if (!value)
      return Error{value.error()};
    objective = {kind, *value, net.type().kind == Type::Unsigned};
    local.reset();
    return add(watches, net, "", "objective");
  }

  Status solveHere(const ir::System& system) {
    std::optional<backend::Interruption> interruption;
    if (interrupt)
      interruption.emplace(*interrupt);
    if (!local || local->revision != circuit->revision) {
      local = std::make_unique<Local>();
      local->revision = circuit->revision;
      backend::EvidenceStore& store = local->store.emplace(
          local->smt, passes::simplify(system, passes::defaultPipeline()),
          backend::Settings{{}, true, objective},
          backend::EvidenceStore::Callbacks{
              .warning = [this](const std::string& text) { warnings.push_back(text); }});
      if (engine == "bmc" && !upToDepth && !induction)
        local->exact.emplace(store);
      else
        local->interleaver.emplace(store, induction ? std::string("kind") : engine);
    }
    backend::EvidenceStore& store = *local->store;
    local->smt.deadline = deadlineIn(seconds);
    if (engine == "bmc")
      store.settings.depth = depth;
    if (local->exact)
      local->exact->ask(depth);
    while (local->interleaver && !local->smt.isLate() && local->interleaver->advance()) {
    }
    for (uint32_t target = 0; target < outcomes.size(); ++target) {
      // A trace that an earlier, deeper call found is no answer at this depth.
      const backend::Outcome& outcome = store.outcome(target);
      if (outcome.trace.length() == 0 || store.isWithinDepth(outcome.trace.length() - 1))
        outcomes[target] = outcome;
    }
    return {};
  }

  Status solveInWorkers(const ir::System& system) {
    backend::Scheduler scheduler({jobsOrCores(jobs), deadlineIn(seconds), {}, interrupt});
    scheduler.submit({system, backend::defaultPassNames(), {}, {{}, true, objective}},
                     {[&](uint32_t target, backend::Outcome outcome, backend::Stop) {
                        outcomes[target] = std::move(outcome);
                      },
                      {},
                      [&](const std::string& text) { warnings.push_back(text); }});
    if (llvm::Error error = scheduler.run())
      return Error{llvm::toString(std::move(error))};
    return {};
  }

  Status solveOn(const ir::System& system) {
    outcomes.assign(system.targets.size(), {});
    return engine.empty() ? solveInWorkers(system) : solveHere(system);
  }

  ir::Inlined question() const {
    ir::Inlined model = *circuit;
    model.system.targets.clear();
    for (const auto [id, target] : llvm::enumerate(targets))
      model.system.targets.push_back({.name = target.name,
                                      .cases = {target.value},
                                      .kind = ir::Target::Kind::Reach,
                                      .id = static_cast<ir::Id>(id)});
    return model;
  }

  /// Leaves only the outcomes that say something of the program.
  Status decide(const ir::Inlined& model) {
    if (const Status ran = solveOn(model.system); !ran)
      return ran;
    for (backend::Outcome& outcome : outcomes)
      outcome.verdict = judge(model, outcome).verdict;
    return {};
  }

  /// The position of a target that has been solved for.
  Result<size_t> find(const Net& net) const {
    const Result<ir::Value> value = Access::value(net, circuit);
    if (!value)
      return Error{value.error()};
    const size_t position =
        llvm::find_if(targets, [&](const Shown& each) { return each.value == *value; }) -
        targets.begin();
    if (position == targets.size())
      return Error{"this net is not a target of the engine"};
    if (position >= outcomes.size())
      return Error{"there is no answer for this target yet; call solve() first"};
    return position;
  }

  Result<Trace> trace(size_t target) const {
    if (target >= outcomes.size() || outcomes[target].verdict != backend::Reachability::Reachable)
      return Error{"there is no trace: the last solve() did not reach the target"};
    std::vector<Shown> columns = watches;
    columns.push_back(targets[target]);
    if (llvm::any_of(columns, [&](const Shown& each) { return each.value.id >= solved->size(); }))
      return Error{"a watched net was made after the trace was found; call solve() again"};
    for (const Shown& column : columns)
      if (const Status runnable = checkRunnable(*solved, column.value); !runnable)
        return Error{runnable.error()};
    return Access::trace({solved, circuit, outcomes[target].trace, {}, {targets[target].value}},
                         columns);
  }
};

} // namespace detail

Engine::Engine(const Context& context, const std::string& name)
    : session_(std::make_unique<detail::Session>(detail::Access::circuit(context), name)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

Status Engine::addTarget(const Net& target, const std::string& name) {
  if (target && target.type() != Context::boolType())
    return session_->failures.watch("addTarget", Error{"a target must be Boolean"});
  session_->local.reset();
  return session_->failures.watch("addTarget",
                                  session_->add(session_->targets, target, name, "target"));
}

Status Engine::addWatch(const Net& net, const std::string& name) {
  return session_->add(session_->watches, net, name, "watch");
}

void Engine::setTimeLimit(double seconds) { session_->seconds = seconds; }

void Engine::setInterrupt(const std::atomic<bool>* flag) { session_->interrupt = flag; }

Status Engine::minimize(const Net& net) {
  return session_->failures.watch("minimize", session_->prefer(backend::Objective::Minimize, net));
}

Status Engine::maximize(const Net& net) {
  return session_->failures.watch("maximize", session_->prefer(backend::Objective::Maximize, net));
}

void Engine::smooth() {
  session_->objective = {backend::Objective::Smooth};
  session_->local.reset();
}

Result<Answer> Engine::solve() {
  detail::Session& session = *session_;
  session.outcomes.clear();
  session.warnings.clear();
  for (const Status& asked : {session.circuit->failures.check(), session.failures.check()})
    if (!asked)
      return Error{asked.error()};
  if (session.targets.empty())
    return Error{"the engine has no target; call addTarget() first"};
  const auto model = std::make_shared<const ir::Inlined>(session.question());
  const std::shared_ptr<const ir::System> system(model, &model->system);
  const ir::Value objective = session.objective.stream;
  if (const Status runnable =
          detail::checkRunnable(*system, objective ? objective : session.targets[0].value);
      !runnable)
    return Error{runnable.error()};

  session.solved = system;
  try {
    if (const Status ran = session.decide(*model); !ran) {
      session.outcomes.clear();
      return Error{ran.error()};
    }
  } catch (const ir::Cancelled&) {
    session.local.reset();
  } catch (const std::exception& error) {
    session.local.reset();
    session.outcomes.clear();
    return Error{error.what()};
  }
  const auto count = [&](backend::Reachability verdict) -> size_t {
    return std::ranges::count(session.outcomes, verdict, &backend::Outcome::verdict);
  };
  if (count(backend::Reachability::Reachable) > 0)
    return Answer::Reachable;
  return count(backend::Reachability::Unknown) > 0 ? Answer::Unknown : Answer::Unreachable;
}

Result<Answer> Engine::answer(const Net& target) const {
  const Result<size_t> position = session_->find(target);
  if (!position)
    return Error{position.error()};
  return static_cast<Answer>(session_->outcomes[*position].verdict);
}

Result<Trace> Engine::trace(const Net& target) const {
  const Result<size_t> position = session_->find(target);
  return position ? session_->trace(*position) : Error{position.error()};
}

Result<Trace> Engine::trace() const {
  const auto& outcomes = session_->outcomes;
  return session_->trace(
      std::ranges::find(outcomes, backend::Reachability::Reachable, &backend::Outcome::verdict) -
      outcomes.begin());
}

Result<Optimum> Engine::optimum(const Net& target) const {
  const Result<size_t> position = session_->find(target);
  if (!position)
    return Error{position.error()};
  return static_cast<Optimum>(session_->outcomes[*position].optimum);
}

Result<std::string> Engine::certificate(const Net& target) const {
  const Result<size_t> position = session_->find(target);
  if (!position)
    return Error{position.error()};
  if (session_->engine == "bmc" && !session_->induction)
    return Error{"plain BMC proves nothing, so it has no certificate; turn induction on"};
  if (session_->outcomes[*position].verdict != backend::Reachability::Unreachable)
    return Error{"there is no certificate: the target was not shown unreachable"};
  return session_->outcomes[*position].certificate;
}

const std::vector<std::string>& Engine::warnings() const { return session_->warnings; }

void Bmc::setDepth(unsigned depth) { session_->depth = depth; }

void Bmc::setUpToDepth(bool enabled) {
  if (std::exchange(session_->upToDepth, enabled) != enabled)
    session_->local.reset();
}

void Bmc::setInduction(bool enabled) {
  if (std::exchange(session_->induction, enabled) != enabled)
    session_->local.reset();
}

Portfolio::Portfolio(const Context& context, unsigned jobs) : Engine(context, "") {
  session_->jobs = jobs;
}

} // namespace lusv
