#include "backend/engines/ic3/frames.h"

#include "ir/tuning.h"

namespace lusv::backend::ic3 {

using ir::Op;
using ir::Value;

Frames::Frames(Smt& smt, Abstraction& abstraction) : smt_(smt), abstraction_(abstraction) {
  open();
  refresh();
}

void Frames::open() {
  ir::System& system = abstraction_.system;
  cubes_.emplace_back();
  flags_.push_back(system.addInput(ir::Type::boolean(), {"frame"}));
  if (last() > 0)
    solver_->add(system.make(Op::Implies, {flags_[last() - 1], flags_[last()]}));
}

void Frames::refresh() {
  ir::System& system = abstraction_.system;
  if (!solver_ || queries_ > tuning::ic3QueriesPerSolver) {
    queries_ = 0;
    solver_ = Solver::make(smt_, system, abstraction_.theories);
    solver_->add(abstraction_.assumed);
    solver_->add(system.make(Op::Implies, {flags_[0], abstraction_.init}));
    for (const Value lemma : lemmas_)
      solver_->add(lemma);
    for (unsigned frame = 1; frame <= last(); ++frame) {
      solver_->add(system.make(Op::Implies, {flags_[frame - 1], flags_[frame]}));
      for (const Cube& cube : cubes_[frame])
        add(cube, frame);
    }
  }
  for (const Value lemma : abstraction_.takeLemmas())
    solver_->add(lemmas_.emplace_back(lemma));
}

void Frames::add(const Cube& cube, unsigned frame) {
  std::vector<Value> clause{abstraction_.system.make(Op::Not, flags_[frame])};
  for (const CubeLiteral literal : cube)
    clause.push_back(abstraction_.now(literal ^ 1));
  solver_->add(abstraction_.system.any(clause));
}

void Frames::exclude(const Cube& cube, unsigned frame) {
  for (unsigned earlier = 1; earlier <= frame; ++earlier)
    llvm::erase_if(cubes_[earlier],
                   [&](const Cube& other) { return std::ranges::includes(other, cube); });
  cubes_[frame].push_back(cube);
  add(cube, frame);
}

bool Frames::excludes(const Cube& cube, unsigned frame) const {
  return llvm::any_of(llvm::drop_begin(cubes_, frame), [&](const std::vector<Cube>& cubes) {
    return llvm::any_of(cubes,
                        [&](const Cube& other) { return std::ranges::includes(cube, other); });
  });
}

bool Frames::admits(std::optional<unsigned> frame, std::vector<Value> assuming) {
  if (frame)
    assuming.insert(assuming.begin(), flags_[*frame]);
  ++queries_;
  // Z3 does not count the time that it takes to start a check and to build a model.
  smt_.charge(tuning::ic3UnitsPerQuery +
              (abstraction_.theories.isCircuit()
                   ? 0
                   : tuning::ic3UnitsPerAssumption * assuming.size() + abstraction_.literals()));
  Allowance allowance(abstraction_.theories.nonlinear ? tuning::firstAllowance
                                                      : tuning::ic3MostUnitsPerQuery);
  const SatResult answer = solver_->check(assuming, allowance);
  if (answer != SatResult::Sat && answer != SatResult::Unsat)
    throw NoAnswer();
  return answer == SatResult::Sat;
}

bool Frames::meetsInit(const Cube& cube) {
  std::vector<Value> open;
  for (const CubeLiteral literal : cube) {
    if (abstraction_.initially(literal) == false)
      return false;
    if (!abstraction_.initially(literal))
      open.push_back(abstraction_.now(literal));
  }
  return open.empty() || admits(0, open);
}

bool Frames::isBlocked(Cube& cube, unsigned frame) {
  std::vector<Value> assuming{abstraction_.clause(cube)};
  for (const CubeLiteral literal : cube)
    assuming.push_back(abstraction_.next(literal));
  if (admits(frame - 1, assuming))
    return false;
  Cube core;
  llvm::copy_if(cube, std::back_inserter(core),
                [&](CubeLiteral literal) { return solver_->needed(abstraction_.next(literal)); });
  if (core.size() < cube.size() && meetsInit(core)) {
    const auto apart = llvm::find_if(
        cube, [&](CubeLiteral literal) { return abstraction_.initially(literal) == false; });
    if (apart == cube.end())
      return true;
    core.insert(llvm::lower_bound(core, *apart), *apart);
  }
  cube = std::move(core);
  return true;
}

} // namespace lusv::backend::ic3
