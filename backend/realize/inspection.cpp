#include "backend/realize/inspection.h"

#include "backend/portfolio/engine_table.h"
#include "passes/pass_manager.h"

namespace lusv::backend {

Inspection::Inspection(Smt& smt, ir::System system, const std::vector<std::string>& engines,
                       bool wantsShortTrace)
    : Inspection(smt, passes::simplify(std::move(system), passes::defaultPipeline()), engines,
                 {.wantsShortTraces = wantsShortTrace}, {}) {}

Inspection::Inspection(Smt& smt, passes::Simplified problem,
                       const std::vector<std::string>& engines, const Settings& settings,
                       EvidenceStore::Callbacks callbacks)
    : store_(smt, std::move(problem), settings, std::move(callbacks)),
      interleaver_(store_, distributeEngines(engines, 1)[0].engines) {}

bool Inspection::advance(uint64_t until) {
  while (store_.smt.work() < until) {
    store_.smt.charge(tuning::unitsPerSlice);
    if (!interleaver_.advance())
      return false;
  }
  return store_.isOpen(0);
}

} // namespace lusv::backend
