// Runs a system on concrete values, a step at a time. It shares no code with any solver, which is
// why a counterexample that it replays can be believed.
#pragma once

#include "ir/system.h"

#include <functional>

namespace lusv::ir {

/// Answers for the unknown functions. It must give equal results for equal arguments.
using Oracle = std::function<Scalar(uint32_t function, llvm::ArrayRef<Scalar> arguments)>;
/// The truth of a system's one target, if that is the same whatever its inputs and unknown
/// functions are. It is asked about a quantifier that has no finite range.
using Decider = std::function<std::optional<bool>(System question)>;

class Reducer;

class Evaluator {
public:
  /// Evaluates the roots and all that they depend on, which must hold no modal operation. Latches
  /// start at their initial values; other variables at zero. The system must outlive this.
  Evaluator(const System& system, llvm::ArrayRef<Value> roots, Oracle oracle, Decider decider = {});
  Evaluator(Evaluator&&) noexcept;
  Evaluator& operator=(Evaluator&&) noexcept;
  ~Evaluator();

  /// Sets an input, or the current value of a latch. It stays until set again or advanced.
  void set(Value variable, const Scalar& scalar) { store(slots_[variable.id], scalar); }
  /// The same for a Boolean (0 or 1) or an integer above INT64_MIN, without allocating.
  void setSmall(Value variable, int64_t number) { words_[slots_[variable.id]] = number; }

  /// Computes this step's values from the variables.
  void evaluate();
  /// Moves every latch to its next value. Follows evaluate().
  void advance();

  /// It may be unknown, if it depends on a binder or a recursive call.
  Scalar get(Value value) const;
  /// Whether a Boolean is known to be true, or known to be false.
  bool holds(Value value) const { return words_[slots_[value.id]] == 1; }
  bool fails(Value value) const { return words_[slots_[value.id]] == 0; }
  /// A Boolean or an integer of machine size, without allocating; nothing for any other value.
  std::optional<int64_t> getSmall(Value value) const;

  /// A number, rounded; bit-vectors are read as signed. Anything else is 0.
  double approximate(Value value) const;

  /// The time that evaluate() takes, roughly, in operations on machine words.
  uint64_t costPerStep() const { return cost_; }
  /// How many operations evaluate() performs.
  size_t operationsPerStep() const { return program_.size(); }

private:
  /// Booleans and small integers live in `words_`. This word says that a value is in `boxes_`.
  static constexpr int64_t boxed = INT64_MIN;

  struct Instruction {
    Op op;
    uint32_t result, a, b, c;
  };
  struct Move {
    uint32_t from, to;
  };

  void compile(Value value);
  bool evaluateSmall(const Instruction& instruction);
  void evaluateExactly(Value value);
  Scalar load(Value value) const;
  void store(uint32_t slot, const Scalar& scalar);
  void copy(uint32_t from, uint32_t to);

  const System* system_;
  Oracle oracle_;
  Decider decider_;
  std::unique_ptr<Reducer> reducer_; ///< Made when it is first needed.
  /// By value id. A wire shares its operand's slot, and what no root needs has slot 0.
  std::vector<uint32_t> slots_;
  std::vector<Value> values_; ///< By slot.
  std::vector<Instruction> program_;
  std::vector<Move> moves_;
  std::vector<int64_t> words_;
  std::vector<Scalar> boxes_;
  std::vector<Scalar> arguments_;
  uint64_t cost_ = 4;
};

} // namespace lusv::ir
