// The solver for circuits of Booleans and bit-vectors, on CaDiCaL.
#include "backend/smt/blaster.h"
#include "backend/smt/interruption.h"
#include "backend/smt/solver.h"
#include "backend/smt/substitute.h"
#include "ir/semantics.h"
#include "ir/tuning.h"

#include <cadical.hpp>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Scalar;
using ir::Value;

class SatSolver : public Solver, CaDiCaL::Terminator {
public:
  SatSolver(Smt& smt, ir::System& formulas) : smt_(smt), formulas_(formulas) {
    solver_.connect_terminator(this);
  }

  void add(Value formula) override {
    const bool isClause = formulas_.op(formula) == Op::Or;
    llvm::SmallVector<Bit> clause;
    for (const Value literal : isClause ? formulas_.operands(formula) : llvm::ArrayRef(formula))
      clause.push_back(bit(literal));
    gates_.clause(clause);
  }

  SatResult check(llvm::ArrayRef<Value> assuming, Allowance& allowance) override {
    constexpr int sat = 10, unsat = 20;
    const auto bits = llvm::map_to_vector(assuming, [&](Value each) { return bit(each); });
    for (const Bit each : bits)
      solver_.assume(each);
    const int64_t before = solver_.get_statistic_value("propagations");
    solver_.limit("conflicts", allowance.units() / tuning::satUnitsPerConflict);
    int result = 0;
    Interruption::during(smt_, [&] { result = solver_.solve(); });
    smt_.charge((solver_.get_statistic_value("propagations") - before) /
                    tuning::satPropagationsPerUnit +
                gates_.variables() / tuning::satVariablesPerUnit + 1);

    // CaDiCaL forgets its answer at the next clause.
    model_.assign(result == sat ? gates_.variables() + 1 : 0, false);
    for (int variable = 1; result == sat && variable <= solver_.vars(); ++variable)
      model_[variable] = solver_.val(variable) > 0;
    values_.clear();
    core_.clear();
    for (const auto [assumption, each] : llvm::zip(assuming, bits))
      if (result == unsat && solver_.failed(each))
        core_.insert(assumption);
    if (result != 0)
      return result == sat ? SatResult::Sat : SatResult::Unsat;
    allowance.grow();
    return SatResult::Paused;
  }

  /// What the solver has not seen is computed, with zero for its variables.
  Scalar value(Value term) override {
    walk(
        term, [&](Value each) { return values_.contains(each) || isModelled(each); },
        [&](Value each) {
          const Op op = formulas_.op(each);
          const auto operands = llvm::map_to_vector(formulas_.operands(each),
                                                    [&](Value operand) { return read(operand); });
          values_[each] = op == Op::Const  ? *formulas_.constant(each)
                          : isVariable(op) ? Scalar::zero(formulas_.type(each))
                          : op == Op::Wire ? operands[0]
                                           : ir::compute(op, operands, formulas_.parameter(each));
        });
    return read(term);
  }

  /// A circuit's variables have finitely many values, so the model's own will do.
  std::vector<Value> witnesses(Value, llvm::ArrayRef<Value> variables) override {
    std::vector<Value> constants;
    for (const Value variable : variables)
      constants.push_back(formulas_.makeConstant(value(variable)));
    return constants;
  }

  std::vector<Value> project(Value formula, llvm::ArrayRef<Value> variables) override {
    ir::ValueMap images;
    for (const auto [variable, constant] : llvm::zip(variables, witnesses(formula, variables)))
      images[variable] = constant;
    return {substitute(formulas_, formula, images)};
  }

  bool needed(Value assumption) override { return core_.contains(assumption); }

private:
  bool terminate() override { return smt_.isLate() || Interruption::isDue(); }

  /// Makes each value below the root that is not done, operands first.
  void walk(Value root, llvm::function_ref<bool(Value)> isDone,
            llvm::function_ref<void(Value)> make) {
    for (llvm::SmallVector<Value, 32> stack{root}; !stack.empty();) {
      const Value top = stack.back();
      if (!isDone(top)) {
        llvm::copy_if(formulas_.operands(top), std::back_inserter(stack), std::not_fn(isDone));
        if (stack.back() != top)
          continue;
        make(top);
      }
      stack.pop_back();
    }
  }

  Bit bit(Value formula) {
    words_.resize(formulas_.size());
    walk(
        formula, [&](Value each) { return !words_[each.id].empty(); },
        [&](Value each) {
          words_[each.id] = blast(gates_, formulas_, each,
                                  llvm::map_to_vector(formulas_.operands(each), [&](Value operand) {
                                    return words_[operand.id];
                                  }));
        });
    return words_[formula.id][0];
  }

  bool isModelled(Value term) const {
    return term.id < words_.size() && !words_[term.id].empty() &&
           llvm::all_of(
               words_[term.id],
               [&](Bit each) { return static_cast<size_t>(std::abs(each)) < model_.size(); });
  }

  Scalar read(Value term) const {
    if (!isModelled(term))
      return values_.at(term);
    llvm::APInt bits(words_[term.id].size(), 0);
    for (const auto [i, each] : llvm::enumerate(words_[term.id]))
      bits.setBitVal(i, model_[std::abs(each)] == (each > 0));
    return formulas_.type(term).isBool() ? Scalar::boolean(bits.isOne()) : Scalar::bitVec(bits);
  }

  Smt& smt_;
  ir::System& formulas_;
  CaDiCaL::Solver solver_;
  Gates gates_{solver_};
  std::vector<Word> words_; ///< By value id.
  std::vector<bool> model_;
  llvm::DenseMap<Value, Scalar> values_;
  llvm::DenseSet<Value> core_;
};

} // namespace

std::unique_ptr<Solver> makeSatSolver(Smt& smt, ir::System& formulas) {
  return std::make_unique<SatSolver>(smt, formulas);
}

} // namespace lusv::backend
