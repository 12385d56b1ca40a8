// A game as the engines play it: with small guarantees, and without the outputs that those define.
#pragma once

#include "backend/smt/theories.h"
#include "ir/game.h"
#include "ir/translate.h"

namespace lusv::backend {

/// A conjunct of a guarantee.
struct Duty {
  ir::Value formula;
  uint32_t guarantee;
};

/// Duties, with all that they and the assumptions depend on.
struct Part {
  std::vector<Duty> duties;
  std::vector<ir::Value> latches, inputs, outputs;

  ir::Value allDuties(ir::System& system) const;
};

class Arena {
public:
  Arena(const ir::Game& game, const ir::Guarantees& guarantees);

  Part whole() const { return partOf(duties_); }
  /// Parts that share no output. The game is won if each is, and lost if one is.
  std::vector<Part> parts() const;

  /// A term over the latches, one step later.
  ir::Value next(ir::Value term);
  ir::Value initial(const Part& part);
  /// For each output of the game, given terms for those that are not defined.
  std::vector<ir::Value> completed(ir::ValueMap terms);
  /// With those that define an output on which they depend.
  ir::Guarantees withDefining(ir::Guarantees guarantees) const;
  /// The game's variables and assumptions with no target, where these terms stand for outputs.
  ir::System closed(ir::ValueMap terms);

  const ir::Game& game;
  /// It starts as a copy of the game's. The engines add inputs to it, as unknowns of their own.
  ir::System system;
  ir::Value assumption;
  Theories theories;
  ir::ValueMap definitions; ///< Over the outputs that have none.
  /// Conjunctions that are likely to be unreachable: that the last step broke a guarantee.
  std::vector<std::vector<ir::Value>> guesses;

private:
  bool define();
  void guess();
  Part partOf(std::vector<Duty> duties) const;

  std::vector<ir::Value> free_;
  std::vector<Duty> duties_;
  llvm::DenseMap<ir::Value, uint32_t> definedBy_;
  ir::ValueMap nexts_;
};

/// The same terms in another system that has the variables that they read.
std::vector<ir::Value> moved(const ir::System& from, llvm::ArrayRef<ir::Value> terms,
                             ir::System& to);

} // namespace lusv::backend
