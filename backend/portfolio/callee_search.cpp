#include "backend/portfolio/callee_search.h"

#include "backend/engines/sieve.h"
#include "backend/portfolio/callee.h"
#include "backend/portfolio/interleaver.h"
#include "ir/printer.h"
#include "passes/pass_manager.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::backend {
namespace {

class CalleeSearch : public Engine {
public:
  CalleeSearch(EvidenceStore& store, std::vector<std::string> engines)
      : store_(store), engines_(std::move(engines)) {
    for (const auto [position, target] : llvm::enumerate(store.original().targets))
      if (target.call)
        uncut_[target.call.get()].push_back(position);
  }

  bool advance() override {
    if (!uncut_.empty()) {
      add(uncut_.back().second);
      uncut_.pop_back();
      return true;
    }
    std::ranges::stable_sort(parts_, {}, &Part::work);
    return llvm::any_of(parts_, [&](Part* part) { return handOver(*part); }) || share() ||
           llvm::any_of(parts_, [&](Part* part) { return search(*part); }) || share();
  }

private:
  struct Call {
    std::vector<uint32_t> targets;
    ir::ValueMap images;
    size_t claims = 0, proved = 0; ///< How many of its part's it has been given.
  };
  struct Part {
    ir::System system;
    std::vector<Call> calls;
    std::optional<EvidenceStore> store;
    std::optional<Interleaver> interleaver;
    std::vector<uint32_t> proved;
    uint64_t work = 0;
    bool isBusy = true;
  };

  void add(const std::vector<uint32_t>& targets) {
    if (llvm::none_of(targets, [&](uint32_t target) { return store_.isOpen(target); }))
      return;
    Callee callee = cutOut(store_.original(), targets);
    store_.smt.charge(tuning::unitsPerUnrolledValue * callee.system.size());
    if (2 * callee.system.size() > wholeSize_ || Theories::of(callee.system).isUndecidable())
      return;
    std::string text;
    llvm::raw_string_ostream out(text);
    ir::print(callee.system, out);
    const auto [entry, isNew] = byText_.try_emplace(std::move(text));
    Part& part = entry->second;
    part.calls.push_back({targets, {callee.meanings.begin(), callee.meanings.end()}});
    if (!isNew)
      return;
    part.system = std::move(callee.system);
    parts_.push_back(&part);
  }

  bool search(Part& part) {
    std::vector<uint32_t> unwanted;
    for (uint32_t own = 0; own < part.calls[0].targets.size(); ++own)
      if (llvm::none_of(part.calls,
                        [&](const Call& call) { return store_.isOpen(call.targets[own]); }))
        unwanted.push_back(own);
    if (unwanted.size() == part.calls[0].targets.size()) {
      part.interleaver.reset();
      return part.isBusy = false;
    }
    if (!part.store)
      start(part);
    for (const uint32_t own : unwanted)
      part.store->drop(own);
    part.store->settings.depth = store_.settings.depth;
    const uint64_t before = effort(store_);
    const bool goesOn = part.interleaver && part.interleaver->advance();
    part.work += effort(store_) - before + 1;
    return part.isBusy = goesOn;
  }

  void start(Part& part) {
    const auto note = [&part](uint32_t target, const Outcome& outcome) {
      if (outcome.verdict == Reachability::Unreachable)
        part.proved.push_back(target);
    };
    part.store.emplace(store_.smt,
                       passes::simplify(std::move(part.system), passes::defaultPipeline()),
                       Settings{.techniques = store_.settings.techniques,
                                .wantsShortTraces = false,
                                .sharesTime = store_.settings.sharesTime},
                       EvidenceStore::Callbacks{.outcome = note});
    part.interleaver.emplace(*part.store, engines_);
  }

  /// What is proved of the calls may help the other engines. It has the work of one part.
  bool share() {
    if (!sieve_ && !unshared_.empty())
      sieve_ = makeSieve(store_, std::exchange(unshared_, {}), "mine");
    if (!sieve_ || llvm::any_of(parts_, [&](const Part* part) {
          return part->isBusy && part->work < sieveWork_;
        }))
      return false;
    const uint64_t before = effort(store_);
    if (!sieve_->advance())
      sieve_.reset();
    sieveWork_ += effort(store_) - before;
    return true;
  }

  /// Gives one call the proofs that it has not had yet.
  bool handOver(Part& part) {
    const auto call = llvm::find_if(
        part.calls, [&](const Call& each) { return each.proved < part.proved.size(); });
    if (call == part.calls.end())
      return false;
    std::vector<uint32_t> targets;
    for (; call->proved < part.proved.size(); ++call->proved)
      if (const uint32_t target = call->targets[part.proved[call->proved]]; store_.isOpen(target))
        targets.push_back(target);
    if (targets.empty())
      return true;
    const auto image = [&](ir::Value& value) {
      value = ir::translate(part.store->original(), value, store_.original(), call->images);
    };
    ir::Proof claims(part.store->accepted().begin() + call->claims, part.store->accepted().end());
    for (ir::Claim& claim : claims) {
      image(claim.formula);
      claim.distinct.reset(); // States of the callee may repeat while its arguments go on.
    }
    if (store_.tryOriginalClaims(claims, tuning::calleeMostUnits) == SatResult::Unsat) {
      call->claims += claims.size();
      llvm::append_range(unshared_, claims);
      store_.tryAccepted(targets, part.store->outcome(part.proved.back()).engine,
                         tuning::hintFirstUnits);
    }
    return true;
  }

  EvidenceStore& store_;
  std::vector<std::string> engines_;
  size_t wholeSize_ = store_.original().size();
  llvm::MapVector<const ir::Call*, std::vector<uint32_t>> uncut_;
  std::map<std::string, Part> byText_;
  std::vector<Part*> parts_;
  ir::Proof unshared_;
  std::unique_ptr<Engine> sieve_;
  uint64_t sieveWork_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeCalleeSearch(EvidenceStore& store, std::vector<std::string> engines) {
  return std::make_unique<CalleeSearch>(store, std::move(engines));
}

} // namespace lusv::backend
