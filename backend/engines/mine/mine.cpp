// Invariant mining: start from the strongest conjecture, and weaken it by each state that is
// initial or follows one that satisfies it, until none is left outside (Houdini: Flanagan and
// Leino, 2001). The open properties take part as conjuncts, so lemmas that need them are found too.
#include "backend/engines/engine.h"
#include "backend/engines/mine/walker.h"
#include "backend/smt/path.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Miner : public Engine {
public:
  explicit Miner(Board& board) : board_(board) {}

  bool advance() override {
    if (rounds_ == Conjecture::rounds || board_.system().latches().empty())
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
    ir::System& system = board_.system();
    if (!vocabulary_)
      walker_.emplace(system, vocabulary_.emplace(system));
    conjecture_.emplace(*vocabulary_, rounds_);
    cases_.clear();
    for (const uint32_t target : board_.openTargets())
      cases_.insert_range(system.targets[target].cases);
    beginPhase(Path::Initial);
  }

  void beginPhase(Path::Start start) {
    step_ = start == Path::Initial ? 0 : 1;
    path_.emplace(board_.smt, board_.system(), start);
    for (const Value latch : board_.system().latches())
      path_->at(latch, step_);
    flags_.clear();
    assuming_.clear();
  }

  /// Asks for a step that breaks a conjunct, and follows one that keeps them all.
  void pose() {
    ir::System& system = board_.system();
    conjuncts_ = conjecture_->conjuncts(system);
    llvm::erase_if(conjuncts_, [&](Value conjunct) { return proved_.contains(conjunct); });
    for (const Value each : cases_)
      if (!board_.isExcluded(each))
        conjuncts_.push_back(system.make(Op::Not, each));
    path_->extendTo(step_, board_.lemmas());
    passes::Folder& fold = path_->fold;
    std::vector<Value> broken;
    for (const Value conjunct : conjuncts_) {
      broken.push_back(fold.negate(path_->at(conjunct, step_)));
      if (step_ == 0)
        continue;
      Value& flag = flags_[conjunct];
      if (!flag) {
        flag = path_->flag();
        path_->solver.add(fold.make(Op::Implies, {flag, path_->at(conjunct, 0)}));
      }
      assuming_.push_back(flag);
    }
    assuming_.push_back(path_->flag());
    path_->solver.add(fold.make(Op::Implies, {assuming_.back(), fold.any(broken)}));
    board_.smt.charge(4 * conjuncts_.size());
  }

  /// One query. Returns whether the round is over.
  bool refine() {
    if (assuming_.empty())
      pose();
    const Answer answer = path_->check(assuming_);
    if (answer == Answer::Paused || answer == Answer::Unknown)
      return answer == Answer::Unknown;
    if (answer == Answer::Unsat && step_ == 1) {
      publish();
      return true;
    }
    if (answer == Answer::Unsat) {
      beginPhase(Path::Anywhere);
      return false;
    }
    const auto model = [&](Value value) { return path_->solver.value(path_->at(value, step_)); };
    bool weakened = cases_.remove_if([&](Value each) { return model(each).asBool(); });
    weakened |= walker_->walk(model, *conjecture_);
    board_.smt.charge(walker_->takeWork());
    path_->solver.add(path_->fold.negate(assuming_.back()));
    assuming_.clear();
    // Conjuncts that were given up still weigh on the solver.
    if (flags_.size() > 2 * conjuncts_.size() + 200)
      beginPhase(Path::Anywhere);
    return !weakened;
  }

  void publish() {
    if (conjuncts_.empty())
      return;
    ir::System& system = board_.system();
    proved_.insert_range(conjuncts_);
    board_.addLemma({system.all(conjuncts_)});
    for (const uint32_t target : board_.openTargets())
      if (llvm::all_of(system.targets[target].cases,
                       [&](Value each) { return board_.isExcluded(each); }))
        board_.prove(target, "mine");
  }

  Board& board_;
  std::optional<Vocabulary> vocabulary_;
  std::optional<Walker> walker_;
  llvm::DenseSet<Value> proved_;
  unsigned rounds_ = 0;

  // The round in progress.
  std::optional<Conjecture> conjecture_;
  llvm::SetVector<Value> cases_; ///< Those that may still be excluded.
  std::optional<Path> path_;
  uint32_t step_ = 0; ///< 0 while the initial states are examined, then 1.
  ir::ValueMap flags_;
  std::vector<Value> conjuncts_, assuming_; ///< Of the query in progress.
};

} // namespace

std::unique_ptr<Engine> makeMiner(Board& board, Bmc&) { return std::make_unique<Miner>(board); }

} // namespace lusv::backend
