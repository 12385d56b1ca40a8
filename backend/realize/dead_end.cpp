// Every dead end is a step at which the strategy fails. So if the shortest run to such a step has
// no answer, it is the one; and if it has, the strategy is patched.
#include "backend/realize/dead_end.h"

#include "backend/realize/challenger.h"
#include "backend/realize/inspection.h"
#include "backend/realize/responder.h"
#include "ir/cone.h"
#include "ir/replay.h"
#include "ir/tuning.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class DeadEndSearch {
public:
  DeadEndSearch(Smt& smt, ir::Game& game) : smt_(smt), arena_(game, ir::allGuarantees(game)) {}

  std::optional<DeadEnd> run(uint64_t budget) {
    const uint64_t until = smt_.work() + budget;
    if (const std::optional<uint32_t> depth = patchShortRuns(smt_.work() + budget / 2);
        depth && !arena_.theories.functions) {
      DeadEnd found{challenger_.trace(*depth), {}, true};
      complete(arena_.closed(ir::ValueMap()), found.trace);
      return found;
    }
    while (smt_.work() < until) {
      std::vector<std::string> engines{"bmc"};
      if (!part_.inputs.empty())
        engines.emplace_back("sim");
      Inspection inspection(smt_, failing(), engines, true);
      inspection.advance(until);
      DeadEnd found{inspection.outcome().trace, {}, inspection.outcome().isShortest};
      if (inspection.verdict() != Reachability::Reachable ||
          found.trace.length() > tuning::deadEndLongest)
        break;
      Solver* challenge = challenger_.at(complete(inspection.system(), found.trace));
      if (!challenge)
        break;
      if (!responder_.respond(*challenge))
        return found;
    }
    return std::nullopt;
  }

private:
  /// Gives the depth of the dead end, if it comes to one. The portfolio is better at long runs, but
  /// has to start again after each patch.
  std::optional<uint32_t> patchShortRuns(uint64_t until) {
    for (uint32_t depth = 0; smt_.work() < until && depth < tuning::deadEndMostNearSteps;) {
      Solver* challenge = challenger_.after(depth);
      if (challenge && !responder_.respond(*challenge))
        return depth;
      depth += challenge ? 0 : 1;
    }
    return std::nullopt;
  }

  /// Its target is a first breach, by the outputs of the strategy.
  ir::System failing() {
    ir::System& own = arena_.system;
    llvm::SmallVector<Value> follows;
    const ir::ValueMap terms = patches_.terms();
    for (const Value output : part_.outputs)
      follows.push_back(own.make(Op::Eq, {output, terms.at(output)}));
    ir::System system = arena_.closed(ir::ValueMap());
    const std::vector<Value> parts = moved(own, {part_.allDuties(own), own.all(follows)}, system);
    const Value kept = system.addLatch(ir::Type::boolean(), {"kept"}, system.boolean(true));
    system.setNext(kept, system.all({kept, parts[0]}));
    system.targets.push_back({"", {system.all({kept, system.make(Op::Not, parts[0]), parts[1]})}});
    return system;
  }

  /// Makes it a trace of the game, and gives the last values of the part's latches and inputs.
  std::vector<ir::Scalar> complete(ir::System system, ir::Trace& trace) {
    for (const auto [number, row] : llvm::enumerate(std::exchange(trace.inputs, {})))
      trace.inputs.insert(trace.inputs.end(), trace.steps(number), row);
    trace.repeats.clear();
    const auto defined = llvm::to_vector(arena_.definitions.keys());
    std::vector<Value> read =
        moved(arena_.system, llvm::to_vector(arena_.definitions.values()), system);
    llvm::append_range(read, llvm::concat<const Value>(part_.latches, part_.inputs));
    const std::vector<std::vector<ir::Scalar>> columns = ir::record(system, read, trace);
    for (const auto [output, column] : llvm::zip(defined, columns))
      for (const auto [row, value] : llvm::zip(trace.inputs, column))
        row[system.index(output)] = value;
    for (std::vector<ir::Scalar>& row : trace.inputs)
      row.resize(arena_.game.system.inputs().size());
    trace.initial.resize(arena_.game.system.latches().size());
    std::vector<ir::Scalar> last;
    for (const std::vector<ir::Scalar>& column : llvm::drop_begin(columns, defined.size()))
      last.push_back(column.back());
    return last;
  }

  Smt& smt_;
  Arena arena_;
  const Part part_ = arena_.whole();
  Patches patches_{arena_, part_};
  Challenger challenger_{smt_, arena_, part_, patches_};
  Responder responder_{smt_, arena_, part_, patches_};
};

/// Replays the run on the game itself. Gives a minimal set of guarantees that no outputs meet at
/// its end, or nothing if it is no dead end.
std::optional<ir::Guarantees> confirm(Smt& smt, ir::Game& game, ir::Trace& trace) {
  ir::System& system = game.system;
  const std::vector<Value> outputs = game.outputValues();
  const Value isAllowed = system.all(ir::assumptionConditions(system));
  const Value isBroken = system.any(
      llvm::map_to_vector(system.targets, [](const ir::Target& each) { return each.cases[0]; }));
  std::vector<Value> read{isAllowed, isBroken};
  llvm::append_range(read, llvm::concat<const Value>(system.latches(), system.inputs()));
  const std::vector<std::vector<ir::Scalar>> columns = ir::record(system, read, trace);
  if (!llvm::all_equal(columns[0]) || columns[0][0] != ir::Scalar::boolean(true) ||
      columns[1].size() != trace.length() ||
      llvm::any_of(llvm::drop_end(columns[1]),
                   [](const ir::Scalar& each) { return each != ir::Scalar::boolean(false); }))
    return std::nullopt;

  const std::unique_ptr<Solver> solver = makeSmtSolver(smt, system, Theories::of(system));
  solver->add(system.all(ir::tableEquations(system, trace.functions)));
  solver->add(system.make(Op::Not, game.breach(0)));
  for (const auto [variable, column] : llvm::drop_begin(llvm::zip(read, columns), 2))
    if (!llvm::is_contained(outputs, variable))
      solver->add(system.make(Op::Eq, {variable, system.makeConstant(column.back())}));
  const auto holds = [&](uint32_t each) { return system.make(Op::Not, game.breach(each)); };
  ir::Guarantees stuck = ir::allGuarantees(game);
  const auto tryWithout = [&](uint32_t left) {
    ir::Guarantees fewer = stuck;
    std::erase(fewer, left);
    if (solver->decide(llvm::map_to_vector(fewer, holds)) != SatResult::Unsat)
      return false;
    std::erase_if(fewer, [&](uint32_t each) { return !solver->needed(holds(each)); });
    stuck = std::move(fewer);
    return true;
  };
  if (!tryWithout(0))
    return std::nullopt;
  for (const uint32_t each : ir::Guarantees(stuck))
    if (llvm::is_contained(stuck, each))
      tryWithout(each);
  return stuck;
}

} // namespace

std::optional<DeadEnd> findDeadEnd(Smt& smt, ir::Game& game, uint64_t budget) try {
  std::optional<DeadEnd> found = DeadEndSearch(smt, game).run(budget);
  const std::optional<ir::Guarantees> stuck =
      found ? confirm(smt, game, found->trace) : std::nullopt;
  if (!found || !stuck)
    return std::nullopt;
  found->guarantees = *stuck;
  return found;
} catch (const Stalled&) {
  return std::nullopt;
} catch (const Inexpressible&) {
  return std::nullopt;
}

} // namespace lusv::backend
