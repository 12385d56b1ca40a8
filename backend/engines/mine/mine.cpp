// Invariant mining: start from the strongest conjecture, and weaken it by each state that is
// initial or follows one that satisfies it, until none is left outside (Houdini: Flanagan and
// Leino, 2001). The open properties take part as conjuncts, so lemmas that need them are found too.
#include "backend/engines/engine.h"
#include "backend/engines/mine/random_walk.h"
#include "backend/smt/path.h"
#include "backend/smt/substitute.h"
#include "ir/tuning.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// Each supposes more than those before it, at a higher cost, or suits fewer systems.
constexpr Round rounds[] = {
    {Vocabulary::Plain, Round::Singles},
    {Vocabulary::Basis, Round::Triples},
    {Vocabulary::Plain, Round::Pairs},
    {Vocabulary::Plain, Round::UnitSums, Round::None, true},
    {Vocabulary::Rich, Round::Pairs, Round::None, true},
    {Vocabulary::Plain, Round::Pairs, Round::Predicates, true},
    {Vocabulary::Rich, Round::Triples, Round::Flags},
    {Vocabulary::Rich, Round::Triples, Round::None, false, 2},
};

bool suits(const Round& round, const Vocabulary& vocabulary) {
  if (round.size == Vocabulary::Basis)
    return !vocabulary.numbers.empty() && vocabulary.numbers.size() <= tuning::mineMostInBasis;
  return round.detail != Round::UnitSums ||
         llvm::any_of(vocabulary.families, [](const Vocabulary::Family& family) {
           return family.type.isInt() && family.members.size() > 2 &&
                  family.members.size() <= tuning::mineMostForUnits;
         });
}

class Miner : public Engine {
public:
  explicit Miner(EvidenceStore& store) : store_(store) {}

  bool advance() override {
    if (rounds_ == std::size(rounds) || store_.system().latches().empty())
      return false;
    if (!conjecture_ && !beginRound(rounds[rounds_])) {
      ++rounds_;
      return true;
    }
    try {
      if (!refine())
        return true;
    } catch (const Inexpressible&) {
      rounds_ = std::size(rounds) - 1;
    }
    conjecture_.reset();
    ++rounds_;
    return true;
  }

private:
  bool beginRound(const Round& round) {
    ir::System& system = store_.system();
    vocabulary_.emplace(system, round.size, round.isExact && asIntegers_);
    if (!suits(round, *vocabulary_))
      return false;
    std::vector<Value> observed = vocabulary_->predicates;
    llvm::append_range(observed, vocabulary_->numbers);
    simulator_.emplace(system, *vocabulary_, std::move(observed));
    simulator_->drawsExtremes = !asIntegers_;
    k_ = round.k;
    conjecture_.emplace(*vocabulary_, round);
    cases_.clear();
    for (const uint32_t target : leavesCasesOut() ? std::vector<uint32_t>() : store_.openTargets())
      cases_.insert_range(system.targets[target].cases);
    beginPhase(0);
    return true;
  }

  /// With products, a case at the next step has twice the degree of a bound on a latch, so the
  /// first round is about the latches alone.
  bool leavesCasesOut() const { return rounds_ == 0 && store_.theories().nonlinear; }

  void beginPhase(uint32_t step, bool startsSmall = true) {
    step_ = step;
    path_.emplace(store_.smt, store_.system(), step < k_ ? Path::Initial : Path::Anywhere);
    for (const Value latch : store_.system().latches())
      path_->at(latch, step_);
    flags_.clear();
    assuming_.clear();
    small_ = asIntegers_ && startsSmall ? supposeSmall() : Value();
  }

  /// Machine integers are first kept far from where they wrap, as if they were unbounded. Queries
  /// are then quick, and samples have no accidents of size. Returns the flag that does so.
  Value supposeSmall() {
    const ir::System& system = store_.system();
    const Value flag = path_->flag();
    for (const Value variable : llvm::concat<const Value>(system.inputs(), system.latches())) {
      const ir::Type type = system.type(variable);
      if (!type.isBitVec() || type.width <= tuning::widestBlastedWord)
        continue;
      const auto number = [&](int value) {
        return path_->flat.makeConstant(ir::Scalar::ofInteger(type, value));
      };
      passes::Folder& fold = path_->fold;
      for (uint32_t step = 0; step <= (system.op(variable) == Op::Input ? step_ : 0); ++step)
        path_->solver.add(
            fold.make(Op::Implies,
                      {flag, fold.all({fold.make(Op::SLe, {number(-tuning::mineLargestSmall),
                                                           path_->at(variable, step)}),
                                       fold.make(Op::SLe, {path_->at(variable, step),
                                                           number(tuning::mineLargestSmall)})})}));
    }
    return flag;
  }

  /// What is said of the elements at a free index, said of those at the indices that are read.
  std::vector<Value> instancesOf(llvm::ArrayRef<Value> conjuncts) {
    llvm::SetVector<Value, std::vector<Value>> found;
    if (store_.instances)
      for (ir::ValueMap& images : *store_.instances)
        for (const Value conjunct : conjuncts)
          if (const Value own = substitute(store_.system(), conjunct, images); own != conjunct)
            found.insert(own);
    return found.takeVector();
  }

  /// Asks for a step that breaks a conjunct, and follows one that keeps them all.
  void pose() {
    ir::System& system = store_.system();
    conjuncts_ = conjecture_->conjuncts(system);
    llvm::erase_if(conjuncts_, [&](Value conjunct) { return proved_.contains(conjunct); });
    guesses_ = conjuncts_.size();
    for (const Value each : cases_)
      if (!store_.isExcluded(each))
        conjuncts_.push_back(system.make(Op::Not, each));
    path_->extendTo(step_, store_.lemmas());
    passes::Folder& fold = path_->fold;
    broken_.clear();
    kept_ = 0;
    for (const auto [i, conjunct] : llvm::enumerate(conjuncts_)) {
      broken_.push_back(fold.negate(path_->at(conjunct, step_)));
      if (step_ < k_)
        continue;
      Value& flag = flags_[conjunct];
      if (!flag) {
        flag = path_->flag();
        std::vector<Value> given = i < guesses_ ? instancesOf(conjunct) : std::vector<Value>();
        given.push_back(conjunct);
        for (uint32_t step = 0; step < k_; ++step)
          path_->solver.add(fold.make(Op::Implies, {flag, path_->at(system.all(given), step)}));
      }
      assuming_.push_back(flag);
    }
    assuming_.push_back(path_->flag());
    path_->solver.add(fold.make(Op::Implies, {assuming_.back(), fold.any(broken_)}));
    store_.smt.charge(tuning::mineUnitsPerConjunct * conjuncts_.size());
  }

  /// One query. Returns whether the round is over.
  bool refine() {
    if (assuming_.empty())
      pose();
    // With products, one conjunct at a time is surer, given those before it.
    std::vector<Value> asked = assuming_;
    const bool asksSingly = store_.theories().isPolynomial() && kept_ < broken_.size();
    for (size_t i = 0; asksSingly && i <= kept_; ++i)
      asked.push_back(i < kept_ ? path_->fold.negate(broken_[i]) : broken_[i]);
    if (small_)
      asked.insert(asked.begin(), small_);
    const SatResult answer = path_->check(asked);
    if (answer == SatResult::Unsat && std::exchange(small_, Value()))
      return false;
    if (answer == SatResult::Unsat && asksSingly && ++kept_ < broken_.size())
      return false;
    if (answer == SatResult::Paused || answer == SatResult::Unknown)
      return answer == SatResult::Unknown;
    if (answer == SatResult::Unsat && step_ == k_) {
      publish();
      return true;
    }
    if (answer == SatResult::Unsat) {
      beginPhase(step_ + 1);
      return false;
    }
    const auto model = [&](Value value) { return path_->solver.value(path_->at(value, step_)); };
    bool weakened = cases_.remove_if([&](Value each) { return model(each).asBool(); });
    weakened |= walk(store_.system(), *vocabulary_, *simulator_, model, *conjecture_, step_ < k_,
                     !store_.instances || store_.instances->empty());
    store_.smt.charge(simulator_->takeWork());
    path_->solver.add(path_->fold.negate(assuming_.back()));
    assuming_.clear();
    // Conjuncts that were given up still weigh on the solver.
    if (flags_.size() > 2 * conjuncts_.size() + tuning::mineSpareConjuncts)
      beginPhase(step_, bool(small_));
    return !weakened;
  }

  void publish() {
    if (conjuncts_.empty())
      return;
    ir::System& system = store_.system();
    proved_.insert_range(conjuncts_);
    store_.addLemma({system.all(conjuncts_), k_});
    if (const auto more = instancesOf(llvm::ArrayRef(conjuncts_).take_front(guesses_));
        !more.empty())
      store_.addLemma({system.all(more)});
    store_.proveExcluded("mine");
    if (!leavesCasesOut())
      return;
    Path& step = path_.emplace(store_.smt, system, Path::Anywhere);
    step.extendTo(0, store_.lemmas());
    for (const uint32_t target : store_.openTargets()) {
      const Value reached = step.anyAt(system.targets[target].cases, 0);
      SatResult answer = SatResult::Paused;
      for (unsigned tries = 0; answer == SatResult::Paused && tries < tuning::kindMostPauses;
           ++tries)
        answer = step.check(reached);
      if (answer == SatResult::Unsat)
        store_.prove(target, "mine");
    }
  }

  EvidenceStore& store_;
  std::optional<Vocabulary> vocabulary_;
  std::optional<RandomSimulator> simulator_;
  llvm::DenseSet<Value> proved_;
  unsigned rounds_ = 0;
  bool asIntegers_ =
      store_.theories().withIntegers(store_.smt.uses(Technique::Integers)).asIntegers;

  // The round in progress.
  std::optional<Conjecture> conjecture_;
  llvm::SetVector<Value> cases_; ///< Those that may still be excluded.
  std::optional<Path> path_;
  uint32_t k_ = 1;
  uint32_t step_ = 0; ///< Below k while the first steps of runs are examined.
  Value small_;
  ir::ValueMap flags_;
  std::vector<Value> conjuncts_, assuming_; ///< Of the query in progress.
  std::vector<Value> broken_;               ///< For each conjunct, that the last step breaks it.
  size_t kept_ = 0;                         ///< How many of those are impossible.
  size_t guesses_ = 0;                      ///< The conjuncts that come before the cases.
};

} // namespace

std::unique_ptr<Engine> makeMiner(EvidenceStore& store, Bmc&) {
  return std::make_unique<Miner>(store);
}

} // namespace lusv::backend
