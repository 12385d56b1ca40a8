#include "backend/analysis/test_suite.h"

#include "backend/engines/random_simulator.h"
#include "backend/smt/theories.h"
#include "ir/cone.h"
#include "ir/replay.h"
#include "ir/tuning.h"

#include <llvm/ADT/Sequence.h>

namespace lusv::backend {

using ir::Value;

std::vector<uint32_t> TestSuite::add(ir::Trace trace) {
  const std::vector<Value> assumptions = ir::assumptionConditions(system_);
  Test test{std::move(trace)};
  std::vector<uint64_t> starts{0};
  for (size_t row = 0; row < test.trace.inputs.size(); ++row)
    starts.push_back(starts.back() + test.trace.steps(row));
  auto open = llvm::to_vector(llvm::seq<uint32_t>(goals_.size()));
  bool isAllowed = true;
  ir::replay(
      system_, llvm::to_vector(llvm::concat<const Value>(goals_, assumptions)), test.trace,
      test.trace.functions,
      [&](size_t row, uint64_t step, const ir::Evaluator& evaluator) {
        isAllowed &= llvm::all_of(assumptions, [&](Value each) { return evaluator.holds(each); });
        llvm::erase_if(open, [&](uint32_t goal) {
          return isAllowed && evaluator.holds(goals_[goal]) &&
                 test.steps.emplace(goal, starts[row] + step).second;
        });
      },
      nullptr, decider_);
  std::vector<uint32_t> news;
  for (const uint32_t goal : llvm::make_first_range(test.steps))
    if (!isCovered_[goal])
      isCovered_[news.emplace_back(goal)] = true;
  if (!news.empty())
    tests_.push_back(std::move(test));
  return news;
}

void TestSuite::simulate(uint32_t seed, llvm::function_ref<bool()> isStopped) {
  if (Theories::of(system_).isUndecidable() || Theories::of(system_, goals_).isUndecidable())
    return;
  ir::System own = system_;
  own.targets = {{"", {goals_.begin(), goals_.end()}}};
  const Vocabulary vocabulary(own);
  RandomSimulator simulator(own, vocabulary, goals_);
  simulator.seed(seed);
  simulator.drawsExtremes = false;
  uint64_t work = 0;
  for (unsigned run = 0; run < tuning::testgenRuns && work < tuning::testgenSimulationBudget &&
                         llvm::is_contained(isCovered_, false) && !isStopped();
       ++run, work += simulator.takeWork()) {
    ir::Trace trace = ir::zeroTrace(own, 0);
    for (const auto [latch, value] : llvm::zip(own.latches(), trace.initial)) {
      value = own.init(latch) ? *own.constant(own.init(latch)) : simulator.draw(own.type(latch));
      simulator.evaluator.set(latch, value);
    }
    bool hasNews = false;
    while (trace.inputs.size() < tuning::testgenLongestRun && !simulator.isHuge() &&
           simulator.step()) {
      trace.inputs.push_back(simulator.inputs);
      for (const auto [goal, value] : llvm::enumerate(goals_))
        hasNews |= !isCovered_[goal] && simulator.evaluator.holds(value);
      simulator.evaluator.advance();
    }
    if (hasNews)
      add(std::move(trace));
    simulator.restyle();
  }
}

std::vector<TestSuite::Test> TestSuite::fewest() const {
  std::vector<unsigned> counts(goals_.size());
  const auto gain = [&](const Test& test) {
    return llvm::count_if(test.steps, [&](const auto& each) { return counts[each.first] == 0; });
  };
  std::vector<Test> chosen;
  while (!tests_.empty()) {
    const Test& best = *std::ranges::max_element(tests_, {}, gain);
    if (gain(best) == 0)
      break;
    for (const uint32_t goal : llvm::make_first_range(chosen.emplace_back(best).steps))
      ++counts[goal];
  }
  // What later tests cover too is cut from the earlier ones.
  for (Test& test : chosen) {
    uint64_t length = 0;
    for (const auto [goal, step] : test.steps)
      length = counts[goal] == 1 ? std::max(length, step + 1) : length;
    std::erase_if(test.steps, [&](const auto& each) {
      return each.second >= length && --counts[each.first] != 0;
    });
    size_t row = 0;
    for (; length > test.trace.steps(row); ++row)
      length -= test.trace.steps(row);
    if (length != 0)
      test.trace.cut(row, length - 1);
  }
  std::erase_if(chosen, [](const Test& test) { return test.steps.empty(); });
  return chosen;
}

} // namespace lusv::backend
