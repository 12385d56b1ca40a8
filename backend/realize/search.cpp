#include "backend/realize/search.h"

#include "backend/realize/terms.h"
#include "backend/smt/substitute.h"
#include "ir/replay.h"
#include "ir/tuning.h"
#include "passes/folder.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

GameSearch::GameSearch(Smt& smt, Arena& arena, Part part)
    : status(part.duties.empty() ? Won : Open), smt_(smt), arena_(arena), part_(std::move(part)) {}

void GameSearch::advance(Engine engine, uint64_t units) {
  const uint64_t until = smt_.work() + units;
  while (status == Open && !hasGivenUp(engine) && smt_.work() < until) {
    decidedBy = engine;
    try {
      engine == Fixpoint ? fixpoint() : engine == Forward ? forward() : induction(until);
    } catch (const Stalled&) {
      return;
    } catch (const Inexpressible&) {
      ++failures_[engine];
    }
  }
  if (status == Open && hasGivenUp(Fixpoint) && hasGivenUp(Induction))
    status = Stuck;
}

/// Returns whether there was an answer.
bool GameSearch::meet(Solver& challenge) {
  if (responder_.respond(challenge))
    return true;
  if (tryGuesses())
    return false;
  Exclusion found = losing_.widen(challenge);
  exclude(excluded_.unreachableAround(found.literals).value_or(found));
  if (status == Open)
    if (std::optional<Exclusion> wider = losing_.accelerate())
      exclude(std::move(*wider));
  return false;
}

/// Most games have no dead end, and need no invariant. Returns false if all have been tried before.
bool GameSearch::tryGuesses() {
  const size_t before = guessed_;
  while (guessed_ < arena_.guesses.size()) {
    const std::vector<Value>& literals = arena_.guesses[guessed_++];
    if (readAmong(arena_.system, literals, part_.latches).size() ==
        readAmong(arena_.system, literals, arena_.system.latches()).size())
      if (std::optional<Exclusion> found = excluded_.unreachableAround(literals))
        exclude(std::move(*found));
  }
  return guessed_ != before;
}

void GameSearch::exclude(Exclusion found) {
  const Value states = found.set.states;
  const std::optional<ir::Trace> start = found.isLost ? excluded_.startIn(states) : std::nullopt;
  excluded_.add(std::move(found));
  if (start) {
    refutation = {excluded_.evidence(used), *start};
    status = Lost;
    return;
  }
  anywhere_.exclude(states);
  reached_.exclude(states);
  if (!excluded_.all().back().isLost)
    return;
  const Value avoidance = passes::Folder(arena_.system).negate(arena_.next(states));
  responder_.addAvoidance(avoidance);
  patches_.addAvoidance(avoidance);
  anywhere_.addAvoidance(avoidance);
  reached_.addAvoidance(avoidance);
}

void GameSearch::fixpoint() {
  if (Solver* challenge = anywhere_.anywhere()) {
    meet(*challenge);
    return;
  }
  std::vector<Value> safe;
  for (const Exclusion& each : excluded_.all())
    safe.push_back(passes::Folder(arena_.system).negate(each.set.states));
  if (!safe.empty())
    proof = {detachClaim(arena_.system, {arena_.system.all(safe)})};
  status = Won;
}

/// A new losing set makes challenges of the steps before it.
void GameSearch::forward() {
  if (Solver* challenge = reached_.after(depth_)) {
    if (!meet(*challenge) && depth_ > 0)
      --depth_;
  } else if (++depth_ > deepest_) {
    deepest_ = depth_;
    if (const size_t known = excluded_.all().size();
        std::exchange(excludedAtSweep_, known) != known)
      depth_ = 0;
  }
}

void GameSearch::induction(uint64_t until) {
  ir::System& system = arena_.system;
  ir::ValueMap terms = patches_.terms();
  llvm::SmallVector<Value> equations;
  for (const Value output : part_.outputs)
    equations.push_back(system.make(Op::Eq, {output, terms.at(output)}));
  if (const Value now = system.all(equations);
      std::exchange(inspected_, now) != now || !inspection_) {
    ir::System closed = arena_.closed(terms);
    const Value breach = substitute(system, system.make(Op::Not, part_.allDuties(system)), terms);
    closed.targets.push_back({"", {moved(system, breach, closed)[0]}});
    inspection_.emplace(smt_, std::move(closed), std::vector<std::string>(), false);
  }
  if (inspection_->advance(until))
    return;
  if (inspection_->verdict() == Reachability::Unknown)
    throw Inexpressible();
  if (inspection_->verdict() == Reachability::Reachable)
    return follow(inspection_->outcome().trace);
  proof = inspection_->proof();
  status = Won;
}

/// From its last step back, for as long as the steps turn out to be lost.
void GameSearch::follow(ir::Trace trace) {
  const auto seen = llvm::to_vector(llvm::concat<const Value>(part_.latches, part_.inputs));
  const std::vector<std::vector<ir::Scalar>> columns =
      ir::record(inspection_->system(), seen, trace);
  inspection_.reset();
  size_t rows = trace.inputs.size();
  for (const std::vector<ir::Scalar>& column : columns)
    rows = std::min(rows, column.size());
  for (size_t row = rows; row-- > 0 && status == Open;) {
    std::vector<ir::Scalar> values;
    values.reserve(columns.size());
    for (const std::vector<ir::Scalar>& column : columns)
      values.push_back(column[row]);
    if (Solver* challenge = anywhere_.at(values); challenge && meet(*challenge))
      return;
  }
  // The other engines have their turn, since the same run may come again.
  throw Stalled();
}

} // namespace lusv::backend
