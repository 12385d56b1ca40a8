#include "backend/analysis/vacuity.h"

#include "backend/analysis/validity_core.h"
#include "backend/engines/random_simulator.h"
#include "backend/smt/theories.h"
#include "ir/replay.h"
#include "ir/tuning.h"

#include <set>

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
};

struct Vacuity::Inquiry {
  ir::System system;
  std::vector<Probe> probes;
  size_t open = 0;
  std::vector<std::optional<bool>> isProved; ///< By target.
  std::multimap<uint32_t, uint32_t> probesOf;
  Scheduler::Withdraw withdraw;
  std::set<std::string> said;
  bool endsEarly = false;

  bool isMode(Value value) const {
    return system.op(value) == Op::Wire && system.stream(value).isMode;
  }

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

  void askForModes() {
    for (const Value wire : system.wires())
      if (const ir::Stream& stream = system.stream(wire); isMode(wire) && !stream.call)
        probes.push_back(
            {wire, stream.definition, "mode '" + stream.name.substr(2) + "' can never be active"});
  }

  /// Goes down through conjunctions, implications and `->`, with the guard that leads there.
  void askForAntecedents(const ir::Target& target, uint32_t position) {
    if (system.op(target.cases[0]) != Op::Not)
      return;
    struct GuardedPart {
      Value value, guard;
      ir::Location at;
    };
    std::vector<GuardedPart> parts{
        {system.operand(target.cases[0], 0), system.boolean(true), target.location}};
    for (size_t done = 0; done < std::min(parts.size(), tuning::vacuityMostParts); ++done) {
      const auto [value, guard, at] = parts[done];
      const llvm::ArrayRef<Value> operands = system.operands(value);
      if (system.op(value) == Op::Wire) {
        const ir::Stream& stream = system.stream(value);
        parts.push_back(
            {operands[0], guard, stream.definition && !stream.call ? stream.definition : at});
      } else if (system.op(value) == Op::And) {
        for (const Value conjunct : operands)
          parts.push_back({conjunct, guard, at});
      } else if (system.op(value) == Op::Ite && system.op(operands[0]) == Op::Latch &&
                 operands[1] == system.boolean(true)) {
        parts.push_back({operands[2], system.all({guard, system.make(Op::Not, operands[0])}), at});
      } else if (system.op(value) == Op::Implies && !isMode(operands[0])) {
        parts.push_back({operands[1], system.all({guard, operands[0]}), at});
        probes.push_back(
            {parts.back().guard, at,
             "'" + target.name + "' holds vacuously: an antecedent of it can never hold",
             std::nullopt, position});
      }
    }
  }

  /// The open probes for runs that this run answers too, if its last inputs are held. That is much
  /// sooner found than a long run of the solver's.
  std::vector<uint32_t> answeredByHolding(ir::Trace trace) const {
    const auto isOpenRun = [](const Probe& probe) {
      return probe.step && probe.outcome.verdict == Reachability::Unknown;
    };
    const auto longest = llvm::find_if(llvm::reverse(probes), isOpenRun);
    if (longest == probes.rend() || !trace.repeats.empty())
      return {};
    trace.inputs.resize(*longest->step + 1, std::vector(trace.inputs.back()));
    if (llvm::errorToBool(ir::checkTrace(system, {"", {longest->value}}, trace)))
      return {};
    std::vector<uint32_t> answered;
    for (const auto [position, probe] : llvm::enumerate(probes))
      if (isOpenRun(probe))
        answered.push_back(position);
    return answered;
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

/// The budget is in work, so that runs repeat. The seconds are for a solver that does not count.
Deadline Vacuity::deadline() const {
  return deadlineIn(isThorough_ ? std::nullopt : std::optional(tuning::vacuitySeconds));
}

void Vacuity::inquire(Inquiry& inquiry, const ir::System& system) {
  inquiry.system = system;
  if (!system.assumptions.empty())
    inquiry.askForRuns(isThorough_ ? tuning::vacuityThoroughDepth : tuning::vacuityDepth);
  inquiry.askForModes();
  for (const auto [position, target] : llvm::enumerate(system.targets))
    if (inquiry.isProved[position] != false && target.origin != ir::Target::Origin::Modal &&
        !target.isAuxiliary)
      inquiry.askForAntecedents(target, position);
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
    if (const Probe& own = inquiry.probes[probe];
        own.step && own.outcome.verdict == Reachability::Reachable)
      scheduler_.defer([&inquiry, &own] {
        for (const uint32_t each : inquiry.answeredByHolding(own.outcome.trace))
          inquiry.withdraw(each);
      });
  };
  inquiry.withdraw = scheduler_.submit(std::move(request), {settled}, deadline());
}

/// The core of the probe's proof is the assumptions to blame.
void Vacuity::blame(const Inquiry& inquiry, const Probe& probe) {
  CoreQuery query = coreQuery(inquiry.system, {"", {probe.value}}, probe.outcome.proof, false);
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
    if (!probe.step && inquiry.said.insert(probe.warning).second)
      report_({ir::Severity::Warning, probe.at, probe.warning});
    if (probe.step && !std::exchange(inquiry.endsEarly, true))
      blame(inquiry, probe);
    if (probe.step == 0)
      return;
  }
}

} // namespace lusv::backend
