#include "backend/engines/sieve.h"

#include "backend/engines/induction.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Sieve : public Engine {
public:
  Sieve(EvidenceStore& store, ir::Proof claims, std::string engine)
      : store_(store), claims_(std::move(claims)), engine_(std::move(engine)) {}

  bool advance() override {
    if (!claims_.empty())
      takeConjuncts();
    if (depths_.empty())
      return false;
    sift();
    return true;
  }

private:
  /// Those that can be said of the simplified system, and the open properties.
  void takeConjuncts() {
    ir::System& original = store_.original();
    ir::System& system = store_.system();
    ir::ValueMap images;
    for (const Value variable : llvm::concat<const Value>(system.inputs(), system.latches()))
      images[store_.meanings().at(variable)] = variable;
    std::vector<bool> isKnown(original.size());
    for (uint32_t id = 0; id < original.size(); ++id)
      isKnown[id] = images.contains({id}) ||
                    (!isVariable(original.op({id})) &&
                     llvm::all_of(original.operands({id}),
                                  [&](Value each) -> bool { return isKnown[each.id]; }));
    passes::Folder folder(system);
    for (const ir::Claim& claim : std::exchange(claims_, {})) {
      depths_.insert(claim.k);
      for (std::vector<Value> parts{claim.formula}; !parts.empty();) {
        const Value part = parts.back();
        parts.pop_back();
        if (original.op(part) == Op::And && !images.contains(part))
          llvm::append_range(parts, original.operands(part));
        else if (isKnown[part.id])
          breaches_.insert(folder.negate(ir::translate(original, part, system, images)));
      }
    }
    for (const uint32_t target : store_.openTargets())
      breaches_.insert_range(system.targets[target].cases);
  }

  /// One query of a search for the largest subset that is k-inductive.
  void sift() try {
    const uint32_t k = *depths_.begin();
    if (!base_)
      base_.emplace(store_.smt, store_.system(), Path::Initial);
    if (safeSteps_ < k)
      return siftBase();
    if (!step_) {
      step_.emplace(store_.smt, store_.system(), false);
      breaches_.remove_if([&](Value each) { return store_.isExcluded(each); });
      left_.assign(breaches_.begin(), breaches_.end());
    }
    const SatResult answer =
        left_.empty() ? SatResult::Unknown : step_->refine(left_, k, store_.lemmas());
    if (answer == SatResult::Unsat) {
      store_.addLemma(step_->claim(left_, k));
      store_.proveExcluded(engine_);
    }
    if (answer == SatResult::Unsat || answer == SatResult::Unknown) {
      step_.reset();
      depths_.erase(k);
    }
  } catch (const Inexpressible&) {
    depths_.clear();
  }

  void siftBase() {
    base_->extendTo(safeSteps_, {});
    const auto now = [&](Value each) { return base_->readable(base_->at(each, safeSteps_)); };
    const SatResult answer = base_->check(base_->fold.any(llvm::map_to_vector(breaches_, now)));
    if (answer == SatResult::Unsat)
      ++safeSteps_;
    else if (answer == SatResult::Unknown ||
             (answer == SatResult::Sat &&
              !breaches_.remove_if([&](Value each) { return base_->solver.holds(now(each)); })))
      depths_.clear();
  }

  EvidenceStore& store_;
  ir::Proof claims_;
  std::string engine_;

  std::set<uint32_t> depths_;       ///< Each k that is still to be tried.
  llvm::SetVector<Value> breaches_; ///< The negations of the conjuncts that hold for `safeSteps_`.
  uint32_t safeSteps_ = 0;
  std::optional<Path> base_;
  std::optional<InductionStep> step_;
  std::vector<Value> left_;
};

} // namespace

std::unique_ptr<Engine> makeSieve(EvidenceStore& store, ir::Proof claims, std::string engine) {
  return std::make_unique<Sieve>(store, std::move(claims), std::move(engine));
}

} // namespace lusv::backend
