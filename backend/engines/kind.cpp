// k-induction for k = 1, 2, ... It proves the largest set of cases that are k-inductive together,
// and these then serve as lemmas for the rest. BMC supplies the base cases.
#include "backend/engines/bmc.h"
#include "backend/engines/engine.h"
#include "backend/engines/induction.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {
namespace {

class KInduction : public Engine {
public:
  KInduction(Board& board, Bmc& bmc) : board_(board), bmc_(bmc) {}

  bool advance() override {
    // With another engine's lemmas, a small k may do where a large one did not.
    if (lemmasSeen_ != board_.lemmas().size() || !step_) {
      concludeTargets();
      step_.emplace(board_.smt, board_.system());
      k_ = 1;
      cases_.clear();
    }
    if (cases_.empty()) {
      if (!board_.isWithinDepth(k_ - 1))
        return false;
      llvm::SetVector<ir::Value, std::vector<ir::Value>> open;
      for (const uint32_t target : board_.openTargets()) {
        const bool hasBase = board_.outcome(target).safeSteps >= k_;
        if (!hasBase && !bmc_.isStuck(target))
          return bmc_.advance("kind");
        for (const ir::Value each : board_.system().targets[target].cases)
          if (hasBase && !board_.isExcluded(each))
            open.insert(each);
      }
      if (open.empty())
        return false;
      cases_ = open.takeVector();
    }

    const Answer answer = step_->refine(cases_, k_, board_.lemmas());
    if (answer == Answer::Unsat) {
      board_.addLemma(step_->claim(cases_, k_));
      concludeTargets();
    }
    if (answer == Answer::Unsat || answer == Answer::Unknown)
      cases_.clear();
    if (cases_.empty())
      ++k_;
    return true;
  }

private:
  void concludeTargets() {
    lemmasSeen_ = board_.lemmas().size();
    for (const uint32_t target : board_.openTargets())
      if (llvm::all_of(board_.system().targets[target].cases,
                       [&](ir::Value each) { return board_.isExcluded(each); }) &&
          offered_.insert(target).second)
        board_.prove(target, "kind");
  }

  Board& board_;
  Bmc& bmc_;
  std::optional<InductionStep> step_;
  uint32_t k_ = 1;
  std::vector<ir::Value> cases_; ///< Those that may still be inductive at this k.
  size_t lemmasSeen_ = 0;
  llvm::DenseSet<uint32_t> offered_;
};

} // namespace

std::unique_ptr<Engine> makeKInduction(Board& board, Bmc& bmc) {
  return std::make_unique<KInduction>(board, bmc);
}

} // namespace lusv::backend
