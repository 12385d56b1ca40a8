#include "modal/solve/solver.h"

#include "modal/check/judge.h"
#include "modal/check/proof.h"
#include "modal/solve/assembly.h"
#include "modal/solve/search.h"
#include "modal/solve/tuning.h"

#include <future>

namespace lusv::modal {
namespace {

Decision checked(const ir::Formula& formula, const FormulaGraph& graph, Search& search,
                 Satisfiability answer) {
  Decision decision{answer};
  if (answer == Satisfiability::Satisfiable) {
    const KripkeModel model = assemble(search.worlds, search.root, graph, formula.system);
    std::future<void> printed = std::async(
        model.worlds() >= tuning::printAsideWorlds ? std::launch::async : std::launch::deferred,
        [&] {
          llvm::raw_string_ostream out(decision.evidence);
          model.print(out);
        });
    const Judgement judgement = judgeModel(formula, model, graph.logic);
    printed.get();
    if (judgement.status != Judgement::Accepted)
      throw std::logic_error("the checker does not accept the solver's model: " + judgement.text);
  } else if (answer == Satisfiability::Unsatisfiable && search.log) {
    search.log->step('e', {});
    const ir::SourceRef proof = ir::makeSource("proof", search.log->text(formula.system));
    ir::Diagnostics faults;
    if (checkProof(formula, proof, graph.logic, faults) != ProofStatus::Accepted)
      throw std::logic_error("the checker does not accept the solver's proof: " +
                             errorLine(faults));
    decision.evidence = proof->text;
  }
  return decision;
}

} // namespace

void solve(const ir::Formula& formula, SolveOptions options, Control& control,
           llvm::function_ref<void(const Decision&)> deliver) {
  std::promise<void> ending;
  const std::shared_future<void> end = ending.get_future();
  const auto race = [&](Habits habits) {
    const auto isFirst = [&] {
      const bool result = !control.stop.exchange(true);
      if (result)
        ending.set_value();
      return result;
    };
    bool hasWon = false;
    try {
      habits.flattens &= options.runsPasses;
      const FormulaGraph graph(formula.system, options.logic, habits);
      Search search(graph, options.wantsProof, control);
      const Satisfiability answer = search.run();
      hasWon = isFirst();
      if (hasWon)
        deliver(checked(formula, graph, search, answer));
    } catch (...) {
      if (hasWon || isFirst())
        throw;
    }
  };
  std::vector<std::future<void>> others;
  for (const Habits& habits : llvm::ArrayRef(lineUp).take_front(options.jobs).drop_front())
    others.push_back(std::async(std::launch::async, [&race, &control, end, habits] {
      constexpr std::chrono::milliseconds tick(10);
      for (auto waited = tick; end.wait_for(tick) == std::future_status::timeout && !control.stop;
           waited += tick)
        if (control.lemmas >= tuning::aloneLemmas || waited.count() >= tuning::aloneMilliseconds)
          return race(habits);
    }));
  race(lineUp[0]);
  for (std::future<void>& other : others)
    other.get();
}

} // namespace lusv::modal
