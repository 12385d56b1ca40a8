#include "modal/solve/solver.h"

#include "modal/check/evaluator.h"
#include "modal/solve/search.h"
#include "passes/pass_manager.h"

namespace lusv::modal {

void solve(const ir::Formula& formula, SolveOptions options, Control& control,
           llvm::function_ref<void(Decision)> deliver) {
  const ir::System& written = formula.system;
  std::optional<passes::Simplified> simplified;
  if (options.runsPasses && !options.wantsProof)
    simplified = passes::simplify(written, passes::modalPipeline());
  const ir::System& system = simplified ? simplified->system : written;

  const FormulaGraph graph(system);
  std::optional<ProofLog> log;
  if (options.wantsProof)
    log.emplace(graph, system);
  Search search(graph, log ? &*log : nullptr, control);
  Decision decision{search.run()};
  if (decision.answer == Satisfiability::Unsatisfiable && log) {
    log->step('e', {});
    decision.proof = log->take();
  }
  if (decision.answer != Satisfiability::Satisfiable)
    return deliver(std::move(decision));

  // A pass may have dropped `p | ~p`, which is true only once p has a value.
  for (const bool isTotal : {false, true}) {
    decision.model = search.worlds.model(search.worlds.size() - 1, system, written, isTotal);
    if (KripkeEvaluator(written, decision.model).at(formula.root(), 0) == Truth::True)
      return deliver(std::move(decision));
  }
  throw std::logic_error("the evaluator does not accept the solver's model");
}

} // namespace lusv::modal
