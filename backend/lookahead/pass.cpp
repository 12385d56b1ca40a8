#include "backend/lookahead/pass.h"

#include "backend/lookahead/saturation.h"
#include "passes/rebuild.h"

namespace lusv::backend {

passes::Pass lookaheadPass() {
  return {lookaheadName, lookaheadSummary, [](ir::System& old, passes::Statistics& statistics) {
            Smt smt;
            Lookahead lookahead(smt, old);
            Terrain terrain(smt, lookahead);
            const bool hasStar =
                llvm::any_of(lookahead.bounds.questions(), std::mem_fn(&Question::isStar));
            if (!Saturation(terrain).advance(hasStar ? tuning::lookaheadFirstRound : UINT64_MAX))
              throw std::runtime_error(
                  hasStar ? "no formula was found for all the states from which some run reaches a "
                            "goal; 'lusv check' needs one only for those that are reachable"
                          : "the solver cannot decide whether some next step exists");
            const ir::System lowered = lookahead.lowered();
            lookahead.bounds.check();
            statistics["inputs"] += lowered.inputs().size() - lookahead.ownInputs;
            statistics["eliminations"] += lookahead.bounds.tautologies().size();
            old = lookahead.system;
            return passes::rebuild(lowered, {});
          }};
}

} // namespace lusv::backend
