// The states that a strategy need not answer in: those that are lost, and those that no run reaches
// while the duties are kept.
#pragma once

#include "backend/certificate/game_evidence.h"
#include "backend/realize/responder.h"

namespace lusv::backend {

struct Exclusion {
  std::vector<ir::Value> literals;
  /// A lost one has the environment's move. Its `into` are positions among all exclusions.
  LosingSet set;
  bool isLost = true;
  std::vector<uint32_t> duties;  ///< Positions in the part's.
  std::vector<uint32_t> besides; ///< What is said of it holds only outside these earlier ones.
  uint32_t depth = 0;            ///< Of the losing sets that it rests on.
};

class Exclusions {
public:
  Exclusions(Arena& arena, const Part& part, Responder& responder)
      : arena_(arena), system_(arena.system), part_(part), responder_(responder),
        asker_(responder.asker) {}

  llvm::ArrayRef<Exclusion> all() const { return all_; }
  /// The responder must get the avoidance of each lost one, in the same order.
  void add(Exclusion exclusion);
  /// Notes that the exclusion needs these obligations of the responder's.
  void restOn(llvm::ArrayRef<uint32_t> obligations, Exclusion& exclusion) const;
  /// Its duties, and the avoidance of the sets that it rests on.
  ir::Value obligationsOf(const Exclusion& exclusion) const;

  /// If a run can start in these states, how.
  std::optional<ir::Trace> startIn(ir::Value states);
  /// If no step that keeps the duties enters these states from outside, as many as that is so of.
  std::optional<Exclusion> unreachableAround(std::vector<ir::Value> literals);

  /// The last set and those that it rests on. `used` gets the guarantees that they need.
  std::vector<LosingSet> evidence(ir::Guarantees& used) const;

private:
  Arena& arena_;
  ir::System& system_;
  const Part& part_;
  Responder& responder_;
  Asker& asker_;
  std::vector<Exclusion> all_;
  std::vector<uint32_t> lost_, unreachable_;
};

} // namespace lusv::backend
