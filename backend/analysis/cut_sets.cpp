#include "backend/analysis/cut_sets.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class CutSetSearch : public std::enable_shared_from_this<CutSetSearch> {
public:
  CutSetSearch(Scheduler& scheduler, VerifyRequest request, uint32_t switches, size_t most,
               CutSetListener listener)
      : scheduler_(scheduler), request_(std::move(request)), listener_(std::move(listener)),
        switches_(request_.system.latches().take_back(switches)),
        most_(std::min<size_t>(most, switches)) {}

  /// First whether any set is left at all, and then for those of the next size.
  void ask(bool isOfAnySize) {
    if (size_ >= most_ && isOfAnySize)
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
    if (isOfAnySize || !isReached || keep(std::move(outcome.trace)))
      ask(!isReached);
  }

  bool keep(ir::Trace trace) {
    ir::System& system = request_.system;
    FoundCutSet set;
    std::vector<Value> lost;
    for (const auto [position, latch] : llvm::enumerate(switches_)) {
      if (trace.initial[system.index(latch)].asBool())
        continue;
      set.switches.push_back(position);
      lost.push_back(latch);
    }
    system.assumptions.push_back({system.any(lost)});
    set.trace = std::move(trace);
    set.trace.initial.resize(system.latches().size() - switches_.size());
    return listener_.found(std::move(set));
  }

  /// In gates, so that a circuit stays one.
  Value atMost(ir::System& system, size_t most) const {
    std::vector<Value> atLeast(most + 2, system.boolean(false));
    atLeast[0] = system.boolean(true);
    for (const Value isOn : switches_)
      for (size_t count = most + 1; count > 0; --count)
        atLeast[count] = system.any(
            {atLeast[count], system.all({atLeast[count - 1], system.make(Op::Not, isOn)})});
    return system.make(Op::Not, atLeast.back());
  }

  Scheduler& scheduler_;
  VerifyRequest request_;
  CutSetListener listener_;
  std::vector<Value> switches_;
  size_t most_;
  size_t size_ = 0; ///< All smaller sets are known.
};

} // namespace

std::vector<ir::Id> switchWeakItems(ir::System& system) {
  std::vector<ir::Id> items;
  std::map<ir::Id, Value> switches;
  for (ir::Assumption& assumption : system.assumptions) {
    if (assumption.weak == ir::noId)
      continue;
    Value& isOn = switches[assumption.weak];
    if (!isOn) {
      isOn = system.addLatch(ir::Type::boolean(), {"on"});
      system.setNext(isOn, isOn);
      items.push_back(assumption.weak);
    }
    assumption.condition = system.make(Op::Implies, {isOn, assumption.condition});
  }
  return items;
}

void findCutSets(Scheduler& scheduler, VerifyRequest request, uint32_t switches, size_t most,
                 CutSetListener listener) {
  std::make_shared<CutSetSearch>(scheduler, std::move(request), switches, most, std::move(listener))
      ->ask(true);
}

} // namespace lusv::backend
