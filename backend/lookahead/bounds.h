// What has been shown of each box, diamond and star of a system, and the tautologies that show it.
// Searches may offer anything here: no bound counts until check() has passed.
#pragma once

#include "backend/certificate/conditions.h"
#include "backend/smt/smt.h"
#include "ir/translate.h"

#include <deque>
#include <map>

namespace lusv::backend {

/// That a formula has a truth value.
using SignedFormula = std::pair<ir::Value, bool>;

/// Of a formula: one that implies it, or one that it implies.
enum class Side : uint8_t { Certain, Possible };

/// States in which certain inputs are allowed and make the goal true. Under a star they may instead
/// lead into an earlier layer, or stay in this one while a rank that is not negative falls by one.
struct Layer {
  ir::Value states;
  std::vector<std::pair<ir::Value, ir::Value>> inputs; ///< With a term over the latches for each.
  std::vector<uint32_t> into{}; ///< Those layers, first the one that it was found from.
  ir::Value rank{};
};

/// A machine integer is read as unsigned.
ir::Value hasFallen(ir::System& system, ir::Value rank, ir::Value nextRank);

/// In which states does some step, or under a star some run of one or more, end in the goal?
struct Question {
  ir::Value guard; ///< Each step keeps this: the assumptions, and a star's relation.
  SignedFormula goal;
  bool isStar = false;
  /// Over the latches, and meant only of states that follow a step.
  ir::Value certain, possible;
  std::vector<Layer> layers{};

  bool isExact() const { return certain == possible; }
};

class Bounds {
public:
  Bounds(Smt& smt, ir::System& system);

  bool isModal(ir::Value value) const { return isModal_[value.id]; }
  /// A plain formula over the system's own variables.
  ir::Value of(SignedFormula literal, Side side);
  /// What a box, diamond or star asks about the next state. It stays where it is.
  Question& question(ir::Value modal);
  /// Those asked for so far, inner ones first.
  std::deque<Question>& questions() { return questions_; }
  /// That a step keeps the guard and ends in the goal, in a state that follows a step.
  ir::Value step(const Question& question, Side side);

  void addLayer(Question& question, Layer layer);
  /// No step from these states that keeps the guard ends in the goal, or under a star leaves them.
  void addTrap(Question& question, ir::Value states);
  /// All states outside the layers are a trap.
  void close(Question& question);
  /// For a question with no star, whose goal is exact: the answer, given that tautology.
  void answer(Question& question, ir::Value states, ir::Value tautology);

  /// The bounds are right if these are valid.
  const std::vector<Tautology>& tautologies() const { return tautologies_; }
  /// Has a fresh solver confirm them, or throws std::runtime_error.
  void check();

  const ir::Value assumed;

private:
  ir::Value bound(ir::Value formula, Side side);
  ir::Value connective(ir::Value formula, Side side);
  ir::Value next(ir::Value term);
  ir::Value afterAStep(ir::Value formula);
  void claim(const std::string& kind, std::string meaning, ir::Value formula);

  Smt& smt_;
  ir::System& system_;
  std::vector<bool> isModal_;
  std::deque<Question> questions_;
  llvm::DenseMap<ir::Value, Question*> byValue_;
  std::map<std::pair<ir::Value, Side>, ir::Value> bounds_;
  ir::ValueMap next_, later_;
  std::vector<Tautology> tautologies_;
  size_t checked_ = 0;
};

} // namespace lusv::backend
