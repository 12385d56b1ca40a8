#include "backend/engines/per_target.h"

#include "backend/engines/bmc.h"
#include "ir/cone.h"
#include "ir/tuning.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// Each comparison of wrapping integers is a case split, so many such lemmas slow a search down.
bool isWorthTaking(EvidenceStore& store, const ir::Claim& lemma) {
  return !store.theories().withIntegers(store.smt.uses(Technique::Integers)).asIntegers ||
         store.system().operands(lemma.formula).size() <= tuning::searchMostWrappingLemmas;
}

class PerTarget : public Engine {
public:
  PerTarget(EvidenceStore& store, Bmc& bmc, llvm::StringRef name, MakeSearch make)
      : store_(store), bmc_(bmc), name_(name), make_(make), turns_(store.system().targets.size()) {}

  bool advance() override {
    Turn *chosen = nullptr, *live = nullptr, *oldest = nullptr;
    size_t foreign = 0;
    for (uint32_t target = 0; target < turns_.size(); ++target) {
      Turn& turn = turns_[target];
      if (!store_.isOpen(target) || turn.status >= InvariantSearch::Reachable)
        turn.search.reset();
      if (!store_.isOpen(target) || turn.status == InvariantSearch::GaveUp)
        continue;
      chosen = !chosen || turn.work < chosen->work ? &turn : chosen;
      if (!turn.search || !turn.search->isForeign())
        continue;
      ++foreign;
      live = !live || turn.work < live->work ? &turn : live;
      oldest = turn.hasHadItsShare() && (!oldest || turn.work > oldest->work) ? &turn : oldest;
    }
    if (foreign >= tuning::searchesMostLive && !chosen->search && oldest)
      oldest->search.reset();
    else if (foreign >= tuning::searchesMostLive && !chosen->search)
      chosen = live;
    if (!chosen)
      return false;
    const uint64_t before = store_.smt.work();
    take(*chosen, chosen - turns_.data());
    chosen->work += store_.smt.work() - before + 1;
    return true;
  }

private:
  struct Turn {
    std::unique_ptr<InvariantSearch> search;
    InvariantSearch::SearchStatus status = InvariantSearch::Going;
    uint64_t work = 0, workAtStart = 0, bmcUntil = 0;
    size_t lemmas = 0;
    unsigned failures = 0;

    /// Waiting for the work to double bounds what is lost by starting again.
    bool hasHadItsShare() const {
      return work >= std::max(2 * workAtStart, tuning::searchLeastWork);
    }
  };

  void take(Turn& turn, uint32_t target) {
    if (turn.status == InvariantSearch::Reachable) {
      if (bmc_.isStuck(target) || !bmc_.advance(name_))
        turn.status = InvariantSearch::GaveUp;
      return;
    }
    if (turn.work < turn.bmcUntil && !bmc_.isStuck(target) && bmc_.advance(name_))
      return;
    const size_t lemmas = llvm::count_if(
        store_.lemmas(), [&](const ir::Claim& each) { return isWorthTaking(store_, each); });
    if (!turn.search || turn.status == InvariantSearch::Spent ||
        (!turn.search->followsLemmas() && turn.lemmas != lemmas &&
         turn.work >= 2 * turn.workAtStart + tuning::firstAllowance)) {
      turn.search.reset();
      turn.search =
          make_(store_, target, {std::max(turn.work, tuning::searchLeastWork), turn.failures});
      turn.lemmas = lemmas;
      turn.workAtStart = turn.work;
    }
    try {
      const uint64_t before = store_.smt.work();
      turn.status = turn.search->advance();
      if (turn.status == InvariantSearch::Crawling)
        turn.bmcUntil =
            turn.work + (turn.work == 0 ? tuning::searchLeastWork
                                        : tuning::crawlingBmcShare * (store_.smt.work() - before));
      if (turn.status != InvariantSearch::Proved)
        return;
      if (!store_.prove(target, name_, turn.search->invariant(), turn.search->isForeign()))
        turn.status = ++turn.failures < tuning::searchMostFailures ? InvariantSearch::Going
                                                                   : InvariantSearch::GaveUp;
      turn.search.reset();
    } catch (const Inexpressible&) {
      turn.status = InvariantSearch::GaveUp;
    }
  }

  EvidenceStore& store_;
  Bmc& bmc_;
  llvm::StringRef name_;
  MakeSearch make_;
  std::vector<Turn> turns_;
};

} // namespace

std::vector<Value> lemmasWithin(EvidenceStore& store, llvm::ArrayRef<Value> cone, size_t first) {
  const ir::System& system = store.system();
  const std::vector<bool> inside = ir::readsOnly(system, cone);
  std::vector<Value> usable;
  for (const ir::Claim& lemma : store.lemmas().drop_front(first))
    for (const Value conjunct : system.op(lemma.formula) == Op::And ? system.operands(lemma.formula)
                                                                    : llvm::ArrayRef(lemma.formula))
      if (inside[conjunct.id] && isWorthTaking(store, lemma))
        usable.push_back(conjunct);
  return usable;
}

std::unique_ptr<Engine> perTarget(EvidenceStore& store, Bmc& bmc, llvm::StringRef name,
                                  MakeSearch make) {
  return std::make_unique<PerTarget>(store, bmc, name, make);
}

} // namespace lusv::backend
