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

class Miner : public Engine {
public:
  explicit Miner(EvidenceStore& store) : store_(store) {}

  bool advance() override {
    if (rounds_ == Conjecture::rounds || store_.system().latches().empty())
      return false;
    if (!conjecture_)
      beginRound();
    try {
      if (!refine())
        return true;
    } catch (const Inexpressible&) {
      rounds_ = Conjecture::rounds - 1;
    }
    conjecture_.reset();
    ++rounds_;
    return true;
  }

private:
  void beginRound() {
    ir::System& system = store_.system();
    if (!vocabulary_)
      vocabulary_.emplace(system);
    if (rounds_ == Conjecture::firstRichRound)
      vocabulary_.emplace(system, Vocabulary::Rich);
    std::vector<Value> observed = vocabulary_->predicates;
    llvm::append_range(observed, vocabulary_->numbers);
    simulator_.emplace(system, *vocabulary_, std::move(observed));
    k_ = rounds_ > Conjecture::firstRichRound ? 2 : 1;
    conjecture_.emplace(*vocabulary_, rounds_);
    cases_.clear();
    for (const uint32_t target : store_.openTargets())
      cases_.insert_range(system.targets[target].cases);
    beginPhase(0);
  }

  void beginPhase(uint32_t step) {
    step_ = step;
    path_.emplace(store_.smt, store_.system(), step < k_ ? Path::Initial : Path::Anywhere);
    for (const Value latch : store_.system().latches())
      path_->at(latch, step_);
    flags_.clear();
    assuming_.clear();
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
    std::vector<Value> broken;
    for (const auto [i, conjunct] : llvm::enumerate(conjuncts_)) {
      broken.push_back(fold.negate(path_->at(conjunct, step_)));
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
    path_->solver.add(fold.make(Op::Implies, {assuming_.back(), fold.any(broken)}));
    store_.smt.charge(tuning::mineUnitsPerConjunct * conjuncts_.size());
  }

  /// One query. Returns whether the round is over.
  bool refine() {
    if (assuming_.empty())
      pose();
    const SatResult answer = path_->check(assuming_);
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
      beginPhase(step_);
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
    for (const uint32_t target : store_.openTargets())
      if (llvm::all_of(system.targets[target].cases,
                       [&](Value each) { return store_.isExcluded(each); }))
        store_.prove(target, "mine");
  }

  EvidenceStore& store_;
  std::optional<Vocabulary> vocabulary_;
  std::optional<RandomSimulator> simulator_;
  llvm::DenseSet<Value> proved_;
  unsigned rounds_ = 0;

  // The round in progress.
  std::optional<Conjecture> conjecture_;
  llvm::SetVector<Value> cases_; ///< Those that may still be excluded.
  std::optional<Path> path_;
  uint32_t k_ = 1;
  uint32_t step_ = 0; ///< Below k while the first steps of runs are examined.
  ir::ValueMap flags_;
  std::vector<Value> conjuncts_, assuming_; ///< Of the query in progress.
  size_t guesses_ = 0;                      ///< The conjuncts that come before the cases.
};

} // namespace

std::unique_ptr<Engine> makeMiner(EvidenceStore& store, Bmc&) {
  return std::make_unique<Miner>(store);
}

} // namespace lusv::backend
