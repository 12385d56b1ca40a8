#include "backend/analysis/cut_sets.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class CutSetSearch : public std::enable_shared_from_this<CutSetSearch> {
public:
  CutSetSearch(Scheduler& scheduler, VerifyRequest request, CutSetListener listener)
      : scheduler_(scheduler), request_(std::move(request)), listener_(std::move(listener)),
        latches_(request_.system.latches().size()) {
    ir::System& system = request_.system;
    for (ir::Assumption& assumption : system.assumptions) {
      if (assumption.weak == ir::noId)
        continue;
      Value& isLost = losses_[assumption.weak];
      if (!isLost) {
        isLost = system.addLatch(ir::Type::boolean(), {"lost"});
        system.setNext(isLost, isLost);
      }
      assumption.condition = system.any({isLost, assumption.condition});
    }
  }

  /// First whether any set is left at all, and then for those of the next size.
  void ask(bool isOfAnySize) {
    if (size_ >= losses_.size() && isOfAnySize)
      return listener_.complete();
    VerifyRequest request = request_;
    if (!isOfAnySize)
      request.system.assumptions.push_back({atMost(request.system, size_)});
    request.settings.wantsShortTraces = !isOfAnySize;
    const auto settled = [self = shared_from_this(), isOfAnySize](uint32_t, Outcome outcome, Stop) {
      if (outcome.verdict != Reachability::Unknown)
        self->hear(std::move(outcome), isOfAnySize);
    };
    scheduler_.submit(std::move(request), {settled, {}, listener_.warning});
  }

private:
  void hear(Outcome outcome, bool isOfAnySize) {
    const bool isReached = outcome.verdict == Reachability::Reachable;
    if (isOfAnySize && !isReached)
      return listener_.complete();
    size_ += isOfAnySize ? 1 : 0;
    if (!isOfAnySize && isReached)
      keep(std::move(outcome.trace));
    ask(!isReached);
  }

  void keep(ir::Trace trace) {
    ir::System& system = request_.system;
    FoundCutSet set;
    std::vector<Value> lost;
    for (const auto [item, latch] : losses_) {
      if (!trace.initial[system.index(latch)].asBool())
        continue;
      set.items.push_back(item);
      lost.push_back(latch);
    }
    system.assumptions.push_back({system.make(Op::Not, system.all(lost))});
    set.trace = std::move(trace);
    set.trace.initial.resize(latches_);
    listener_.found(std::move(set));
  }

  /// In gates, so that a circuit stays one.
  Value atMost(ir::System& system, size_t most) const {
    std::vector<Value> atLeast(most + 2, system.boolean(false));
    atLeast[0] = system.boolean(true);
    for (const Value isLost : llvm::make_second_range(losses_))
      for (size_t count = most + 1; count > 0; --count)
        atLeast[count] = system.any({atLeast[count], system.all({atLeast[count - 1], isLost})});
    return system.make(Op::Not, atLeast.back());
  }

  Scheduler& scheduler_;
  VerifyRequest request_;
  CutSetListener listener_;
  size_t latches_;
  std::map<ir::Id, Value> losses_;
  size_t size_ = 0; ///< All smaller sets are known.
};

} // namespace

void findCutSets(Scheduler& scheduler, VerifyRequest request, CutSetListener listener) {
  std::make_shared<CutSetSearch>(scheduler, std::move(request), std::move(listener))->ask(true);
}

} // namespace lusv::backend
