#include "backend/smt/optimiser.h"

#include "backend/smt/z3/encoder.h"
#include "backend/smt/z3/model_reader.h"
#include "backend/smt/z3/query.h"
#include "ir/tuning.h"

namespace lusv::backend {
namespace {

using ir::Value;

/// A number or an unsigned bit-vector that is larger for a better value.
z3::expr merit(z3::expr value, Objective objective) {
  z3::context& context = value.ctx();
  const bool minimizes = objective.kind != Objective::Maximize;
  if (value.is_bool())
    value = z3::ite(value, context.int_val(1), context.int_val(0));
  if (value.is_arith())
    return minimizes ? -value : value;
  z3::expr bits = value.is_fpa() ? value.mk_to_ieee_bv() : value;
  const unsigned width = bits.get_sort().bv_size();
  const z3::expr sign = z3::shl(context.bv_val(1, width), context.bv_val(width - 1, width));
  if (value.is_fpa())
    bits = z3::ite(bits < 0, ~bits, bits ^ sign);
  else if (!objective.isUnsigned)
    bits = bits ^ sign;
  bits = minimizes ? ~bits : bits;
  return value.is_fpa() ? z3::ite(value.mk_is_nan(), context.bv_val(0, width), bits) : bits;
}

class Z3Optimiser {
public:
  Z3Optimiser(Smt& smt, const ir::System& formulas, const OptimisationProblem& problem,
              llvm::function_ref<bool(ModelReader)> accept)
      : smt_(smt), formulas_(formulas), encode_(smt.sorts(), formulas, {.definitions = true}),
        accept_(accept), soft_(problem.softConstraints),
        theories_(Theories::of(formulas, {problem.formula, problem.objective.stream})
                      .withIntegers(false)),
        formula_(encode_(problem.formula)),
        merit_(merit(encode_(problem.objective.stream), problem.objective)) {
    theories_.arithmetic |= formulas.type(problem.objective.stream).isBool();
  }

  Optimum run() {
    z3::context& context = smt_.z3();
    z3::optimize optimiser(context);
    z3::params parameters(context);
    parameters.set("ctrl_c", false);
    optimiser.set(parameters);
    optimiser.add(formula_);
    for (const Value wish : soft_)
      optimiser.add_soft(encode_(wish), 1);
    const unsigned handle = soft_.empty() ? optimiser.maximize(merit_).h() : 0;
    Allowance patience(tuning::optimiserPatience);
    if (query(smt_, patience, [&] { return optimiser.check(); }) == SatResult::Sat) {
      offer(optimiser.get_model());
      if (merit_.is_arith() && soft_.empty() && !theories_.nonlinear) {
        // The bound is a * infinity + b + c * epsilon.
        const z3::expr_vector bound(context,
                                    Z3_optimize_get_upper_as_vector(context, optimiser, handle));
        const auto isZero = [&](int i) { return (bound[i] == 0).simplify().is_true(); };
        if (!isZero(0) || !isZero(2))
          return isZero(0) ? Optimum::Unattained : Optimum::Unbounded;
      }
    }
    return climb();
  }

private:
  bool offer(const z3::model& model) {
    const auto read = [&](Value value) {
      return decodeValue(model, encode_(value), formulas_.type(value));
    };
    if (!accept_(read))
      return false;
    best_ = model.eval(merit_, true);
    return true;
  }

  /// Asks a plain solver for a better model until there is none.
  Optimum climb() {
    z3::solver solver = makeSolver(smt_.z3(), theories_);
    solver.add(formula_);
    for (unsigned gains = 0; gains < tuning::optimiserMostGains; ++gains) {
      if (best_)
        solver.add(merit_.is_bv() ? z3::ugt(merit_, *best_) : merit_ > *best_);
      Allowance unlimited(UINT32_MAX);
      const SatResult answer = query(smt_, unlimited, [&] { return solver.check(); });
      if (answer == SatResult::Unsat && best_)
        return Optimum::Reached;
      if (answer != SatResult::Sat || !offer(solver.get_model()))
        break;
    }
    return smt_.isLate() ? Optimum::Unfinished : Optimum::Unconfirmed;
  }

  Smt& smt_;
  const ir::System& formulas_;
  Encoder encode_;
  llvm::function_ref<bool(ModelReader)> accept_;
  llvm::ArrayRef<Value> soft_;
  Theories theories_;
  z3::expr formula_, merit_;
  std::optional<z3::expr> best_;
};

} // namespace

Optimum findOptimum(Smt& smt, const ir::System& formulas, const OptimisationProblem& problem,
                    llvm::function_ref<bool(ModelReader)> accept) {
  try {
    return Z3Optimiser(smt, formulas, problem, accept).run();
  } catch (const Inexpressible&) {
    return Optimum::Unconfirmed;
  }
}

} // namespace lusv::backend
