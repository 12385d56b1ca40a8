#include "backend/engines/recall.h"

#include "backend/engines/sieve.h"
#include "backend/smt/decider.h"
#include "ir/cone.h"
#include "ir/replay.h"

namespace lusv::backend {
namespace {

using ir::Value;

constexpr llvm::StringLiteral name = "cache";

class Recall : public Engine {
public:
  Recall(EvidenceStore& store, Hints hints)
      : store_(store), traces_(std::move(hints.traces)),
        claims_(attachProof(store.original(), hints.claims)) {}

  bool advance() override {
    if (!traces_.empty()) {
      tryTrace(traces_.back());
      traces_.pop_back();
    } else if (!claims_.empty()) {
      tryWhole();
    } else {
      return sieve_ && !undecided().empty() && sieve_->advance();
    }
    return true;
  }

private:
  std::vector<uint32_t> undecided() const {
    std::vector<uint32_t> targets = store_.openTargets();
    llvm::erase_if(targets, [&](uint32_t target) { return store_.hasLongTrace(target); });
    return targets;
  }

  /// Each target gets the run up to the first step that reaches it.
  void tryTrace(const ir::Trace& trace) {
    const ir::System& system = store_.original();
    std::vector<uint32_t> targets = undecided();
    std::vector<Value> roots = ir::assumptionConditions(system);
    for (const uint32_t target : targets)
      llvm::append_range(roots, system.targets[target].cases);
    std::vector<ir::FunctionTable> tables = trace.functions;
    std::vector<std::pair<uint32_t, ir::Trace>> found;
    const auto observe = [&](size_t row, uint64_t step, const ir::Evaluator& evaluator) {
      llvm::erase_if(targets, [&](uint32_t target) {
        if (llvm::none_of(system.targets[target].cases,
                          [&](Value each) { return evaluator.holds(each); }))
          return false;
        found.emplace_back(target, trace).second.cut(row, step);
        return true;
      });
    };
    ir::replay(system, roots, trace, tables, observe, nullptr, ir::underTables(decideHere, tables));
    for (auto& [target, own] : found)
      if (store_.isWithinDepth(std::min<uint64_t>(own.length() - 1, UINT32_MAX)))
        store_.tryOriginalTrace(target, std::move(own), name);
  }

  void tryWhole() {
    const SatResult answer = store_.tryOriginalClaims(claims_, allowance_.units());
    if (answer == SatResult::Paused)
      return allowance_.grow();
    if (answer == SatResult::Unsat)
      store_.tryAccepted(undecided(), name, allowance_.units());
    sieve_ = makeSieve(store_, std::exchange(claims_, {}), name.str());
  }

  EvidenceStore& store_;
  std::vector<ir::Trace> traces_;
  ir::Proof claims_;
  Allowance allowance_{tuning::hintFirstUnits};
  std::unique_ptr<Engine> sieve_;
};

} // namespace

std::unique_ptr<Engine> makeRecall(EvidenceStore& store, Hints hints) {
  return std::make_unique<Recall>(store, std::move(hints));
}

} // namespace lusv::backend
