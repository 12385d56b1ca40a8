#include "backend/engines/per_target.h"

#include "backend/engines/bmc.h"
#include "ir/tuning.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class PerTarget : public Engine {
public:
  PerTarget(EvidenceStore& store, Bmc& bmc, llvm::StringRef name, MakeSearch make)
      : store_(store), bmc_(bmc), name_(name), make_(make), turns_(store.system().targets.size()) {}

  bool advance() override {
    Turn* chosen = nullptr;
    for (uint32_t target = 0; target < turns_.size(); ++target) {
      Turn& turn = turns_[target];
      if (!store_.isOpen(target))
        turn.search.reset();
      else if (turn.status != InvariantSearch::GaveUp && (!chosen || turn.work < chosen->work))
        chosen = &turn;
    }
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
  };

  void take(Turn& turn, uint32_t target) {
    if (turn.status == InvariantSearch::Reachable) {
      if (bmc_.isStuck(target) || !bmc_.advance(name_))
        turn.status = InvariantSearch::GaveUp;
      return;
    }
    if (turn.work < turn.bmcUntil && !bmc_.isStuck(target) && bmc_.advance(name_))
      return;
    // Starting again brings in new lemmas; waiting for the work to double bounds what is lost.
    if (!turn.search || (!turn.search->followsLemmas() && turn.lemmas != store_.lemmas().size() &&
                         turn.work >= 2 * turn.workAtStart)) {
      turn.search =
          make_(store_, target,
                Allowance(std::clamp<uint64_t>(turn.work, tuning::searchLeastWork, 1U << 30)));
      turn.lemmas = store_.lemmas().size();
      turn.workAtStart = turn.work;
    }
    try {
      const uint64_t before = store_.smt.work();
      turn.status = turn.search->advance();
      if (turn.status == InvariantSearch::Crawling)
        turn.bmcUntil =
            turn.work + std::max(tuning::crawlingBmcShare * (store_.smt.work() - before),
                                 tuning::searchLeastWork);
      if (turn.status != InvariantSearch::Proved)
        return;
      // Spacer can go wrong when it is stopped and resumed, so it gets a few longer runs afresh.
      if (!store_.prove(target, name_, turn.search->invariant()))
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
  std::vector<bool> inside(system.size());
  for (const Value value : cone)
    inside[value.id] = true;
  for (uint32_t id = 0; id < system.size(); ++id)
    if (!isVariable(system.op({id})) && system.op({id}) != Op::Apply)
      inside[id] = llvm::all_of(system.operands({id}),
                                [&](Value operand) -> bool { return inside[operand.id]; });
  std::vector<Value> usable;
  for (const ir::Claim& lemma : store.lemmas().drop_front(first))
    for (const Value conjunct : system.op(lemma.formula) == Op::And ? system.operands(lemma.formula)
                                                                    : llvm::ArrayRef(lemma.formula))
      if (inside[conjunct.id])
        usable.push_back(conjunct);
  return usable;
}

std::unique_ptr<Engine> perTarget(EvidenceStore& store, Bmc& bmc, llvm::StringRef name,
                                  MakeSearch make) {
  return std::make_unique<PerTarget>(store, bmc, name, make);
}

} // namespace lusv::backend
