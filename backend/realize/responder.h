// The component's side: finds outputs for a challenge, and patches the strategy with them.
#pragma once

#include "backend/realize/asker.h"
#include "backend/realize/patches.h"

namespace lusv::backend {

class Responder {
public:
  /// The part's duties come first, and then the avoidances.
  struct Obligation {
    ir::Value formula, selector;
    std::vector<ir::Value> outputs; ///< That it reads.
  };

  Responder(Smt& smt, Arena& arena, const Part& part, Patches& patches);

  void addAvoidance(ir::Value duty) { add(duty); }
  /// Returns false, with no patch, if no outputs meet the obligations.
  bool respond(Solver& challenge);

  /// Equations for all that the component sees and cannot change.
  std::vector<ir::Value> situation(Solver& challenge);
  /// Assumptions under which all obligations hold.
  std::vector<ir::Value> selectors() const;
  /// After an impossible question, by position.
  std::vector<uint32_t> neededObligations();

  Asker asker;
  std::vector<Obligation> obligations;

private:
  void add(ir::Value formula);
  bool patch(Solver& challenge, std::vector<ir::Value> outputs);
  std::vector<ir::Value> grouped(std::vector<ir::Value> outputs,
                                 llvm::function_ref<bool(ir::Value)> mayJoin) const;

  Arena& arena_;
  ir::System& system_;
  const Part& part_;
  Patches& patches_;
};

} // namespace lusv::backend
