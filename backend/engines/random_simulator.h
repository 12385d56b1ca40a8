// An evaluator with random inputs that keep the assumptions and, where they can, the guards.
#pragma once

#include "backend/engines/tied_inputs.h"
#include "backend/engines/vocabulary.h"

#include <random>

namespace lusv::backend {

class RandomSimulator {
public:
  /// Evaluates the latches and assumptions, besides `roots`. Unknown functions give zero.
  RandomSimulator(const ir::System& system, const Vocabulary& vocabulary,
                  std::vector<ir::Value> roots);

  void seed(uint32_t number) { random_.seed(std::mt19937::default_seed + number); }
  /// Draws how often each input changes from now on, and how often a Boolean one is true.
  void restyle();
  /// Evaluates a step whose inputs are like `inputs`, and puts them there. Returns false if no
  /// draw kept the assumptions.
  bool step();
  /// Sets the evaluator's inputs to `inputs`, after drawing at most one of them anew.
  void nudge();
  /// For the step just evaluated.
  bool keepsAssumptions() const;
  bool keepsGuards() const;
  /// Products can double a number's length at each step.
  bool isHuge() const;

  ir::Scalar draw(ir::Type type);
  /// Often at or near a constant that the system compares this input with.
  ir::Scalar draw(ir::Value input);
  uint32_t below(uint32_t limit) { return random_() % limit; }
  /// Adds to the cost, in operations on machine words.
  void spend(uint64_t operations) { spent_ += operations; }
  /// The cost since the last call, in Z3's units, roughly.
  uint64_t takeWork();

  const std::vector<ir::Value> roots;
  ir::Evaluator evaluator;
  std::vector<ir::Scalar> inputs;
  bool drawsExtremes = true;

private:
  /// Chances out of `certain`.
  struct Style {
    uint32_t change, truth;
  };
  static constexpr uint32_t certain = 256;

  const ir::System& system_;
  const Vocabulary& vocabulary_;
  TiedInputs tied_{system_};
  std::vector<Style> styles_;
  std::vector<std::vector<ir::Scalar>> landmarks_; ///< By input.
  std::vector<ir::Scalar> drawn_;
  std::mt19937 random_;
  uint64_t spent_ = 0;
};

} // namespace lusv::backend
