#include "backend/portfolio/side_search.h"

#include "backend/portfolio/interleaver.h"
#include "ir/binders.h"
#include "ir/replay.h"
#include "passes/pass_manager.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {
namespace {

using ir::Value;

class SideSearch : public Engine {
public:
  using Approximate = std::optional<Approximation> (*)(ir::System&);
  SideSearch(EvidenceStore& store, Approximate approximate, std::vector<std::string> engines)
      : store_(store), approximate_(approximate), engines_(std::move(engines)) {}

  bool advance() override {
    if (approximate_)
      start();
    if (!interleaver_)
      return false;
    side_->settings.depth = store_.settings.depth;
    for (const uint32_t target : side_->openTargets())
      if (!store_.isOpen(target))
        side_->drop(target);
    return interleaver_->advance();
  }

private:
  void start() {
    approximation_ = std::exchange(approximate_, nullptr)(store_.system());
    if (!approximation_)
      return;
    // No pass runs, since the instances speak of these very terms.
    side_.emplace(
        store_.smt, passes::simplify(approximation_->system, {}),
        Settings{.techniques = store_.settings.techniques,
                 .sharesTime = store_.settings.sharesTime},
        EvidenceStore::Callbacks{
            .outcome = [this](uint32_t target, const Outcome& outcome) { offer(target, outcome); },
            .confirm = [this](uint32_t target, llvm::StringRef engine,
                              const ir::Proof& proof) { return confirm(target, engine, proof); }});
    side_->instances = approximation_->instances;
    interleaver_.emplace(*side_, engines_);
  }

  void offer(uint32_t target, const Outcome& outcome) {
    if (outcome.verdict != Reachability::Reachable || !store_.isOpen(target) ||
        store_.settings.objective.kind)
      return;
    const ir::System& whole = store_.system();
    const auto image = [&](Value variable) { return approximation_->images.at(variable); };
    ir::Trace own = outcome.trace;
    ir::Trace trace = ir::zeroTrace(whole, own.inputs.size());
    trace.functions = own.functions;
    trace.repeats = own.repeats;
    for (const auto [row, given] : llvm::zip(trace.inputs, own.inputs))
      for (const auto [input, value] : llvm::zip(whole.inputs(), row))
        value = given[side_->original().index(image(input))];
    own.inputs.resize(1);
    own.repeats.clear();
    const auto starts =
        ir::record(side_->original(), llvm::map_to_vector(whole.latches(), image), own);
    for (const auto [value, start] : llvm::zip(trace.initial, starts))
      value = start[0];
    store_.tryTrace(target, trace, outcome.engine);
  }

  /// What holds at a free index holds at all.
  bool confirm(uint32_t target, llvm::StringRef engine, const ir::Proof& proof) {
    if (approximation_->meanings.empty())
      return true;
    ir::System& whole = store_.system();
    const ir::System& own = side_->system();
    ir::Proof claims(proof.begin() + confirmed_, proof.end());
    for (ir::Claim& claim : claims) {
      std::vector<Value> conjuncts;
      for (const Value part : own.op(claim.formula) == ir::Op::And
                                  ? own.operands(claim.formula)
                                  : llvm::ArrayRef(claim.formula)) {
        Value& closed =
            conjuncts.emplace_back(ir::translate(own, part, whole, approximation_->meanings));
        closed = ir::bindAll(whole, ir::Op::Forall, ir::holesOf(whole, closed), closed);
      }
      claim.formula = whole.all(conjuncts);
    }
    if (!store_.tryProof(target, claims, engine))
      return false;
    confirmed_ = proof.size();
    return true;
  }

  EvidenceStore& store_;
  Approximate approximate_; ///< Null once it has been called.
  std::vector<std::string> engines_;
  std::optional<Approximation> approximation_;
  std::optional<EvidenceStore> side_;
  std::optional<Interleaver> interleaver_;
  size_t confirmed_ = 0; ///< The claims that the real store has accepted.
};

} // namespace

std::unique_ptr<Engine> makeSideSearch(EvidenceStore& store,
                                       std::optional<Approximation> (*approximate)(ir::System&),
                                       std::vector<std::string> engines) {
  return std::make_unique<SideSearch>(store, approximate, std::move(engines));
}

} // namespace lusv::backend
