#include "backend/engines/induction.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include <numeric>

namespace lusv::backend {

using ir::Op;
using ir::Value;

SatResult InductionStep::refine(std::vector<Value>& cases, uint32_t k,
                                llvm::ArrayRef<ir::Claim> lemmas) {
  path_.extendTo(k, lemmas);
  // A model says nothing of a state that is unrolled only afterwards.
  for (; unrolled_ <= k; ++unrolled_)
    for (const Value latch : system_.latches())
      path_.at(latch, unrolled_);
  const auto atEnd = [&](Value each) { return path_.readable(path_.at(each, k)); };
  std::vector<Value> assuming{path_.fold.any(llvm::map_to_vector(cases, atEnd))};
  for (const Value each : cases) {
    Hypothesis& hypothesis = hypotheses_[each];
    if (!hypothesis.flag)
      hypothesis.flag = path_.flag();
    for (; hypothesis.steps < k; ++hypothesis.steps)
      path_.solver.add(
          path_.fold.negate(path_.fold.all({hypothesis.flag, path_.at(each, hypothesis.steps)})));
    assuming.push_back(hypothesis.flag);
  }
  if (distinct_)
    assuming.push_back(distinct_);
  const SatResult answer = path_.check(assuming);
  if (answer != SatResult::Sat)
    return answer;
  try {
    std::vector<Value> rest = cases;
    llvm::erase_if(rest, [&](Value each) { return path_.solver.holds(atEnd(each)); });
    if (rest.size() == cases.size())
      return SatResult::Unknown;
    if (!comparesStates_ || !forbidRepeats(k))
      cases = std::move(rest);
  } catch (const Inexpressible&) {
    return SatResult::Unknown;
  }
  return answer;
}

bool InductionStep::forbidRepeats(uint32_t k) {
  // Most states differ early on, so they are told apart latch by latch.
  std::vector<std::vector<uint32_t>> alike(1, std::vector<uint32_t>(k + 1));
  std::iota(alike[0].begin(), alike[0].end(), 0);
  for (const Value latch : system_.latches()) {
    for (const std::vector<uint32_t>& steps : std::exchange(alike, {})) {
      std::map<ir::Scalar, std::vector<uint32_t>> byValue;
      for (const uint32_t step : steps)
        byValue[path_.solver.value(path_.at(latch, step))].push_back(step);
      for (auto& [value, same] : byValue)
        if (same.size() > 1)
          alike.push_back(std::move(same));
    }
  }
  if (!alike.empty() && !distinct_)
    distinct_ = path_.flag();
  for (const std::vector<uint32_t>& steps : alike) {
    for (size_t i = 1; i < steps.size(); ++i) {
      std::vector<Value> same{distinct_};
      for (const Value latch : system_.latches())
        same.push_back(
            path_.fold.make(Op::Eq, {path_.at(latch, steps[i - 1]), path_.at(latch, steps[i])}));
      path_.solver.add(path_.fold.negate(path_.fold.all(same)));
    }
  }
  return !alike.empty();
}

ir::Claim InductionStep::claim(llvm::ArrayRef<Value> cases, uint32_t k) {
  std::vector<Value> conjuncts;
  for (const Value each : cases)
    conjuncts.push_back(system_.make(Op::Not, each));
  ir::Claim result{system_.all(conjuncts), k};
  if (distinct_ && path_.solver.needed(distinct_))
    result.distinct = system_.latches();
  return result;
}

} // namespace lusv::backend
