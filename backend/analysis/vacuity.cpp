#include "backend/analysis/vacuity.h"

#include "backend/analysis/antecedents.h"
#include "backend/analysis/test_suite.h"
#include "backend/analysis/validity_core.h"
#include "backend/engines/random_simulator.h"
#include "backend/portfolio/decider.h"
#include "backend/smt/theories.h"
#include "ir/tuning.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

/// Something that ought to be reachable.
struct Vacuity::Probe {
  Value value;
  ir::Location at;
  std::string warning;
  std::optional<uint32_t> step;   ///< Set if all that it asks for is a run that gets to this step.
  std::optional<uint32_t> target; ///< Set if it matters only once this target is proved.
  Outcome outcome;
  std::vector<uint32_t> ensures; ///< Of a mode: the targets that speak of it.
};

struct Vacuity::Inquiry {
  ir::System system;
  std::vector<Probe> probes;
  size_t open = 0;
  std::vector<std::optional<bool>> isProved; ///< By target.
  std::multimap<uint32_t, uint32_t> probesOf;
  Scheduler::Withdraw withdraw;
  bool isAsked = false, endsEarly = false;

  void askForRuns(uint32_t longest) {
    const auto number = [&](uint32_t n) { return system.makeConstant(ir::Scalar::integer(n)); };
    const Value count = system.addLatch(ir::Type::integer(), {"step"}, number(0));
    system.setNext(count, system.make(Op::Add, {count, number(1)}));
    for (uint32_t step = 0; step <= longest; step += step < 4 ? 1 : step)
      probes.push_back({system.make(Op::Le, {number(step), count}),
                        {},
                        step == 0
                            ? "the assumptions admit no run, so every property holds vacuously"
                            : "the assumptions end every run early: none is longer than " +
                                  std::to_string(step) + (step == 1 ? " step" : " steps") +
                                  ", so a proof says nothing of later ones",
                        step});
  }

  /// A callee's mode is active if it is so at any call. Gives each wire's probe.
  llvm::DenseMap<Value, size_t> askForModes() {
    llvm::DenseMap<Value, size_t> positions;
    std::map<std::string, size_t> byName;
    for (const Value wire : system.wires()) {
      const ir::Stream& stream = system.stream(wire);
      if (!stream.isMode)
        continue;
      const std::string name =
          "mode '" + llvm::StringRef(stream.name).split("::").second.str() + "'";
      const std::string warning = stream.call ? name + " of '" + stream.call->callee +
                                                    "' can never be active in '" + system.name + "'"
                                              : name + " can never be active";
      const auto [entry, isNew] = byName.try_emplace(warning, probes.size());
      if (isNew)
        probes.push_back({wire, stream.definition, warning});
      Value& any = probes[positions[wire] = entry->second].value;
      any = isNew ? wire : system.any({any, wire});
    }
    return positions;
  }

  void askForAntecedents(const ir::Target& target, uint32_t position,
                         const llvm::DenseMap<Value, size_t>& modes) {
    for (const Antecedent& each : antecedentsOf(system, target)) {
      if (each.mode)
        probes[modes.at(each.mode)].ensures.push_back(position);
      else
        probes.push_back(
            {each.holds, each.at,
             "'" + target.name + "' holds vacuously: an antecedent of it can never hold",
             std::nullopt, position});
    }
  }

  /// Settles the open probes that this run reaches too. For the probes of runs, its last inputs are
  /// held, which is much sooner done than finding a long run with the solver.
  void share(ir::Trace trace) {
    std::vector<uint32_t> asked;
    std::vector<Value> goals;
    for (const auto [position, probe] : llvm::enumerate(probes)) {
      if (probe.outcome.verdict != Reachability::Unknown)
        continue;
      asked.push_back(position);
      goals.push_back(probe.value);
      if (probe.step && trace.repeats.empty() && trace.inputs.size() <= *probe.step)
        trace.inputs.resize(*probe.step + 1, std::vector(trace.inputs.back()));
    }
    if (goals.empty())
      return;
    for (const uint32_t each : TestSuite(system, goals, decideInWorker).add(std::move(trace))) {
      withdraw(asked[each]);
      probes[asked[each]].outcome.verdict = Reachability::Reachable;
    }
  }

  /// Drops the probes that a random run reaches. The work is bounded by the cost of a step.
  void simulate() {
    std::vector<Value> roots;
    roots.reserve(probes.size());
    for (const Probe& probe : probes)
      roots.push_back(probe.value);
    system.targets.clear();
    if (Theories::of(system).isUndecidable() || Theories::of(system, roots).isUndecidable())
      return;
    const Vocabulary vocabulary(system);
    RandomSimulator simulator(system, vocabulary, roots);
    for (unsigned run = 0; run < tuning::vacuityRuns && !probes.empty(); ++run) {
      for (const Value latch : system.latches())
        simulator.evaluator.set(latch, system.init(latch) ? *system.constant(system.init(latch))
                                       : run == 0         ? ir::Scalar::zero(system.type(latch))
                                                          : simulator.draw(system.type(latch)));
      for (unsigned step = 0; step < (run < 2 ? tuning::vacuityLongRun : tuning::vacuityShortRun) &&
                              !probes.empty() && !simulator.isHuge() && simulator.step();
           ++step) {
        std::erase_if(probes,
                      [&](const Probe& probe) { return simulator.evaluator.holds(probe.value); });
        simulator.evaluator.advance();
      }
      simulator.restyle();
    }
  }
};

void Vacuity::watch(const ir::System& system) {
  Inquiry& inquiry = *(inquiries_[{system.name, &system}] = std::make_shared<Inquiry>());
  inquiry.isProved.resize(system.targets.size());
  if (!system.targets.empty())
    scheduler_.defer([this, &inquiry, &system] { inquire(inquiry, system); });
}

void Vacuity::note(const ir::System& system, uint32_t target, bool isProved) {
  Inquiry& inquiry = *inquiries_.at({system.name, &system});
  inquiry.isProved[target] = isProved;
  for (const auto& [own, probe] : llvm::make_range(inquiry.probesOf.equal_range(target)))
    if (!isProved)
      inquiry.withdraw(probe);
}

void Vacuity::report() {
  for (const auto& [key, inquiry] : inquiries_)
    if (inquiry->open == 0)
      conclude(*inquiry);
}

void Vacuity::reportOpen() const {
  for (const auto& [key, inquiry] : inquiries_) {
    bool hasSpokenOfRuns = false;
    for (const Probe& probe : inquiry->probes)
      if (probe.outcome.verdict == Reachability::Unknown &&
          (!probe.target || inquiry->isProved[*probe.target] == true) &&
          (!probe.step || !std::exchange(hasSpokenOfRuns, true)))
        report_({ir::Severity::Note, probe.at, "left open, whether " + probe.warning});
  }
}

Vacuity::Standing Vacuity::standing(const ir::System& system, uint32_t target) const {
  const Inquiry& inquiry = *inquiries_.at({system.name, &system});
  Standing found{.isOpen = !inquiry.isAsked};
  for (const Probe& probe : inquiry.probes) {
    const bool concerns =
        probe.step || probe.target == target || llvm::is_contained(probe.ensures, target);
    found.isVacuous |= concerns && probe.outcome.verdict == Reachability::Unreachable;
    found.isOpen |= (concerns || !probe.target) && probe.outcome.verdict == Reachability::Unknown;
  }
  return found;
}

/// The budget is in work, so that runs repeat. The seconds are for a solver that does not count.
Deadline Vacuity::deadline() const {
  return deadlineIn(isThorough_ ? std::nullopt : std::optional(tuning::vacuitySeconds));
}

void Vacuity::inquire(Inquiry& inquiry, const ir::System& system) {
  inquiry.system = system;
  inquiry.isAsked = true;
  if (!system.assumptions.empty())
    inquiry.askForRuns(isThorough_ ? tuning::vacuityThoroughDepth : tuning::vacuityDepth);
  const llvm::DenseMap<Value, size_t> modes = inquiry.askForModes();
  for (const auto [position, target] : llvm::enumerate(system.targets))
    if (inquiry.isProved[position] != false && target.origin != ir::Target::Origin::Modal &&
        !target.isAuxiliary)
      inquiry.askForAntecedents(target, position, modes);
  if (!inquiry.probes.empty())
    inquiry.simulate();
  if (inquiry.probes.empty()) {
    inquiry.system = {};
    return;
  }

  VerifyRequest request{
      inquiry.system, defaultPassNames(), {}, {.wantsProofs = true, .wantsShortTraces = false}};
  if (!isThorough_)
    request.settings.budget = tuning::vacuityBudget;
  for (const Probe& probe : inquiry.probes) {
    if (probe.target)
      inquiry.probesOf.emplace(*probe.target, inquiry.open);
    request.system.targets.push_back({std::to_string(inquiry.open++), {probe.value}});
  }
  const auto settled = [this, &inquiry](uint32_t probe, Outcome outcome, Stop) {
    inquiry.probes[probe].outcome = std::move(outcome);
    --inquiry.open;
    if (const Outcome& own = inquiry.probes[probe].outcome; own.verdict == Reachability::Reachable)
      scheduler_.defer([&inquiry, &own] { inquiry.share(own.trace); });
  };
  inquiry.withdraw = scheduler_.submit(std::move(request), {settled}, deadline());
}

/// The core of the probe's proof is the assumptions to blame.
void Vacuity::blame(const Inquiry& inquiry, const Probe& probe) {
  CoreQuery query = coreQuery(inquiry.system, {"", {probe.value}}, probe.outcome.proof,
                              [](const ModelPart& part) { return !part.isEquation; });
  const auto done = [this, parts = query.parts,
                     warning = probe.warning](const std::optional<CoreReply>& core) {
    const std::vector<uint32_t> blamed = core.value_or(CoreReply()).switches;
    report_({ir::Severity::Warning, parts[blamed.empty() ? 0 : blamed[0]].at, warning});
    for (size_t i = 1; i < blamed.size(); ++i)
      report_({ir::Severity::Note, parts[blamed[i]].at, "together with this assumption"});
  };
  if (query.parts.size() == 1)
    done(std::nullopt);
  else
    scheduler_.submit(std::move(query.request), done, {}, deadline());
}

void Vacuity::conclude(Inquiry& inquiry) {
  for (const Probe& probe : inquiry.probes) {
    if (probe.outcome.verdict != Reachability::Unreachable ||
        (probe.target && inquiry.isProved[*probe.target] != true))
      continue;
    if (!probe.step && said_.emplace(inquiry.system.name, probe.warning).second) {
      report_({ir::Severity::Warning, probe.at, probe.warning});
      if (!probe.target)
        deadModes_.push_back(probe.warning);
    }
    if (probe.step && !std::exchange(inquiry.endsEarly, true))
      blame(inquiry, probe);
    if (probe.step == 0)
      return;
  }
}

} // namespace lusv::backend
