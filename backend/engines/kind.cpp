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
  KInduction(EvidenceStore& store, Bmc& bmc) : store_(store), bmc_(bmc) {}

  bool advance() override {
    // With another engine's lemmas, a small k may do where a large one did not.
    if (lemmasSeen_ != store_.lemmas().size() || !step_) {
      concludeTargets();
      step_.emplace(store_.smt, store_.system(), !isUndecidable_ && !store_.isOfElements());
      k_ = 1;
      cases_.clear();
      singles_.clear();
    }
    if (cases_.empty() && !singles_.empty())
      cases_ = {singles_.pop_back_val()};
    if (cases_.empty()) {
      if (!store_.isWithinDepth(k_ - 1))
        return false;
      llvm::SetVector<ir::Value, std::vector<ir::Value>> open;
      bool lacksBase = false;
      for (const uint32_t target : store_.openTargets()) {
        const bool hasBase = store_.outcome(target).safeSteps >= k_;
        lacksBase |= !hasBase && !bmc_.isStuck(target);
        if (!hasBase && !bmc_.isStuck(target) && !bmc_.isSlow(target))
          return bmc_.advance("kind");
        for (const ir::Value each : store_.system().targets[target].cases)
          if (hasBase && !store_.isExcluded(each))
            open.insert(each);
      }
      if (open.empty())
        return lacksBase && bmc_.advance("kind");
      cases_ = open.takeVector();
    }

    const SatResult answer = step_->refine(cases_, k_, store_.lemmas());
    if (answer == SatResult::Unsat) {
      store_.addLemma(step_->claim(cases_, k_));
      concludeTargets();
    }
    // With no model to say which cases fail, each is tried alone.
    pauses_ = answer == SatResult::Paused ? pauses_ + 1 : 0;
    if (isUndecidable_ &&
        (pauses_ > tuning::kindMostPauses || (answer == SatResult::Unknown && cases_.size() > 1))) {
      singles_.insert(singles_.begin(), cases_.rbegin(), cases_.rend());
      cases_.clear();
      pauses_ = 0;
    }
    if (answer == SatResult::Unsat || answer == SatResult::Unknown)
      cases_.clear();
    if (cases_.empty() && singles_.empty())
      ++k_;
    return true;
  }

private:
  void concludeTargets() {
    lemmasSeen_ = store_.lemmas().size();
    store_.proveExcluded("kind");
  }

  EvidenceStore& store_;
  Bmc& bmc_;
  std::optional<InductionStep> step_;
  uint32_t k_ = 1;
  unsigned pauses_ = 0;
  std::vector<ir::Value> cases_; ///< Those that may still be inductive at this k.
  llvm::SmallVector<ir::Value> singles_;
  bool isUndecidable_ = store_.theories().isUndecidable();
  size_t lemmasSeen_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeKInduction(EvidenceStore& store, Bmc& bmc) {
  return std::make_unique<KInduction>(store, bmc);
}

} // namespace lusv::backend
