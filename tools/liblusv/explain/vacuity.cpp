#include "tools/liblusv/explain/vacuity.h"

#include "backend/engines/random_simulator.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/explain/parts.h"
#include <set>

namespace lusv::detail {

using backend::Job;
using backend::Outcome;
using ir::Op;
using ir::Value;

/// Something that ought to be reachable.
struct Vacuity::Probe {
  Value value;
  ir::Location at;
  std::string warning;
  std::optional<uint32_t> step; ///< Set if all that it asks for is a run that gets to this step.
  Outcome outcome;
};

struct Vacuity::Inquiry {
  ir::System system;
  std::vector<Probe> probes;
  size_t open = 0;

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
  void askForAntecedents(const ir::Target& target) {
    constexpr size_t mostParts = 64;
    if (system.op(target.cases[0]) != Op::Not)
      return;
    struct Visit {
      Value value, guard;
      ir::Location at;
    };
    std::vector<Visit> parts{
        {system.operand(target.cases[0], 0), system.boolean(true), target.location}};
    for (size_t done = 0; done < std::min(parts.size(), mostParts); ++done) {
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
             "'" + target.name + "' holds vacuously: an antecedent of it can never hold"});
      }
    }
  }

  /// Drops the probes that a random run reaches. The work is bounded by the cost of a step.
  void simulate() {
    constexpr unsigned mostSteps = 160, mostRuns = 24, shortRun = 4;
    std::vector<Value> roots;
    roots.reserve(probes.size());
    for (const Probe& probe : probes)
      roots.push_back(probe.value);
    const backend::Vocabulary vocabulary(system);
    backend::RandomSimulator simulator(system, vocabulary, roots);
    for (unsigned run = 0; run < mostRuns && !probes.empty(); ++run) {
      for (const Value latch : system.latches())
        simulator.evaluator.set(latch, system.init(latch) ? *system.constant(system.init(latch))
                                       : run == 0         ? ir::Scalar::zero(system.type(latch))
                                                          : simulator.draw(system.type(latch)));
      for (unsigned step = 0; step < (run < 2 ? mostSteps : shortRun) && !probes.empty() &&
                              !simulator.isHuge() && simulator.step();
           ++step) {
        std::erase_if(probes,
                      [&](const Probe& probe) { return simulator.evaluator.holds(probe.value); });
        simulator.evaluator.advance();
      }
      simulator.restyle();
    }
  }
};

void Vacuity::note(const ir::System& system, const ir::Target& target, bool isProved) {
  Node& node = nodes_.try_emplace(system.name, &system).first->second;
  if (isProved && target.origin != ir::Target::Origin::Modal)
    node.proved.push_back(target);
}

void Vacuity::search() {
  for (auto& [name, node] : nodes_) {
    if (!node.isNew && node.proved.empty())
      continue;
    const auto inquiry = std::make_shared<Inquiry>(*node.system);
    if (node.isNew && !inquiry->system.assumptions.empty())
      inquiry->askForRuns(isThorough_ ? 1024 : 128);
    if (std::exchange(node.isNew, false))
      inquiry->askForModes();
    for (const ir::Target& target : std::exchange(node.proved, {}))
      inquiry->askForAntecedents(target);
    if (!inquiry->probes.empty())
      inquiry->simulate();
    if (!inquiry->probes.empty())
      inquire(inquiry);
  }
}

void Vacuity::submit(Job job, std::function<void(uint32_t, Outcome)> use) {
  // The budget is in work, so that runs repeat. The seconds are for a solver that does not count.
  constexpr uint64_t budget = 150'000;
  if (!isThorough_ && job.task == Job::Verify)
    job.settings.budget = budget;
  scheduler_.add(std::move(job),
                 {[use = std::move(use)](uint32_t target, Outcome outcome, backend::Stop) {
                    use(target, std::move(outcome));
                  },
                  [](uint32_t, uint32_t) {}, [](const std::string&) {}},
                 deadlineIn(isThorough_ ? std::nullopt : std::optional(3.0)));
}

void Vacuity::inquire(const std::shared_ptr<Inquiry>& inquiry) {
  Job job{inquiry->system, defaultPassNames(), {}, {.wantsProofs = true}};
  job.system.targets.clear();
  for (const Probe& probe : inquiry->probes)
    job.system.targets.push_back({std::to_string(inquiry->open++), {probe.value}});
  submit(std::move(job), [this, inquiry](uint32_t probe, Outcome outcome) {
    inquiry->probes[probe].outcome = std::move(outcome);
    if (--inquiry->open == 0)
      conclude(*inquiry);
  });
}

void Vacuity::conclude(const Inquiry& inquiry) {
  std::set<std::string> said;
  bool endsEarly = false;
  for (const Probe& probe : inquiry.probes) {
    if (probe.outcome.verdict != backend::Reachability::Unreachable)
      continue;
    if (!probe.step && said.insert(probe.warning).second)
      say_({ir::Severity::Warning, probe.at, probe.warning});
    if (!probe.step || std::exchange(endsEarly, true))
      continue;

    // The core of this proof is the assumptions to blame.
    Job job{inquiry.system};
    job.system.targets = {{"", {probe.value}}};
    job.proof = probe.outcome.proof;
    const std::vector<Part> parts = addSwitches(job, false);
    const auto blame = [this, parts, warning = probe.warning](uint32_t, const Outcome& found) {
      say_({ir::Severity::Warning, parts[found.core.empty() ? 0 : found.core[0]].at, warning});
      for (size_t i = 1; i < found.core.size(); ++i)
        say_({ir::Severity::Note, parts[found.core[i]].at, "together with this assumption"});
    };
    if (parts.size() == 1)
      blame(0, {});
    else
      submit(std::move(job), blame);
    if (probe.step == 0)
      return;
  }
}

} // namespace lusv::detail
