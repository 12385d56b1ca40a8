// Widens a challenge that has no answer to a set of losing states.
#pragma once

#include "backend/realize/exclusions.h"

namespace lusv::backend {

class LosingSets {
public:
  LosingSets(Arena& arena, const Part& part, Responder& responder, const Exclusions& known)
      : arena_(arena), system_(arena.system), part_(part), responder_(responder),
        asker_(responder.asker), known_(known) {}

  /// Just after the responder has found no answer.
  Exclusion widen(Solver& challenge);
  /// Where the last set only moves a bound of one before it: all states from which the bound can be
  /// forced, however far off they are.
  std::optional<Exclusion> accelerate();

private:
  std::vector<ir::Value> unanswered(Solver& challenge);
  void dropLiterals(Exclusion& found, Asker& own) const;
  Asker escapes(const Exclusion& found, ir::Value progress);

  Arena& arena_;
  ir::System& system_;
  const Part& part_;
  Responder& responder_;
  Asker& asker_;
  const Exclusions& known_;
};

} // namespace lusv::backend
