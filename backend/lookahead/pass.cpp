#include "backend/lookahead/pass.h"

#include "backend/lookahead/lookahead.h"
#include "passes/rebuild.h"

namespace lusv::backend {

passes::Pass lookaheadPass() {
  return {lookaheadName, lookaheadSummary, [](ir::System& old, passes::Statistics& statistics) {
            Smt smt;
            Lookahead lookahead(smt, old);
            const ir::System lowered = lookahead.lowered();
            lookahead.check();
            statistics["inputs"] += lowered.inputs().size() - lookahead.ownInputs;
            statistics["eliminations"] += lookahead.tautologies().size();
            old = lookahead.system;
            return passes::rebuild(lowered, {});
          }};
}

} // namespace lusv::backend
