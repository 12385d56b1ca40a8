#include "backend/engines/optimise.h"

#include "backend/smt/decoder.h"
#include "backend/smt/query.h"
#include "backend/smt/unrolling.h"
#include "ir/cone.h"

namespace lusv::backend {
namespace {

using ir::Op;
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

class Optimiser {
public:
  Optimiser(Smt& smt, const ir::System& system, const ir::Target& target, Objective objective,
            uint32_t length, llvm::function_ref<bool(ir::Trace)> improve)
      : smt_(smt), unrolling_(system, Unrolling::Initial), encode_(smt.z3(), unrolling_.flat),
        length_(length), improve_(improve), runs_(smt.z3()), merit_(smt.z3()) {
    std::vector<Value> constraints{unrolling_.anyAt(target.cases, length - 1)};
    for (uint32_t step = 0; step < length; ++step)
      for (const ir::Assumption& assumption : system.assumptions)
        constraints.push_back(unrolling_.at(assumption.condition, step));
    const Value measure = objective.kind == Objective::Smooth
                              ? countChanges(system)
                              : unrolling_.at(objective.stream, length - 1);
    llvm::append_range(constraints, unrolling_.takeEquations());
    const Value all = unrolling_.flat.all(constraints);
    theories_ = Theories::of(unrolling_.flat, {all, measure}).withIntegers(false);
    theories_.arithmetic |= unrolling_.flat.type(measure).isBool();
    runs_ = encode_(all);
    merit_ = merit(encode_(measure), objective);
  }

  Optimum run() {
    z3::context& context = smt_.z3();
    z3::optimize optimiser(context);
    z3::params parameters(context);
    parameters.set("ctrl_c", false);
    optimiser.set(parameters);
    optimiser.add(runs_);
    for (const Value same : unchanged_)
      optimiser.add_soft(encode_(same), 1);
    const unsigned handle = unchanged_.empty() ? optimiser.maximize(merit_).h() : 0;
    Allowance patience(patienceUnits);
    if (query(smt_, patience, [&] { return optimiser.check(); }) == SatResult::Sat) {
      offer(optimiser.get_model());
      if (merit_.is_arith() && unchanged_.empty() && !theories_.nonlinear) {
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
  /// After this much work the optimiser gives way to a climb, which reports each gain at once.
  static constexpr unsigned patienceUnits = 5'000'000;

  Value countChanges(const ir::System& system) {
    const auto number = [&](int n) { return unrolling_.flat.makeConstant(ir::Scalar::integer(n)); };
    Value count = number(0);
    for (const Value input : system.inputs()) {
      for (uint32_t step = 1; step < length_ && system.stream(input).role == ir::Role::Input;
           ++step) {
        unchanged_.push_back(unrolling_.fold.make(
            Op::Eq, {unrolling_.at(input, step - 1), unrolling_.at(input, step)}));
        count = unrolling_.fold.make(
            Op::Add,
            {count, unrolling_.fold.make(Op::Ite, {unchanged_.back(), number(0), number(1)})});
      }
    }
    return count;
  }

  bool offer(const z3::model& model) {
    const auto read = [&](Value value) {
      return decodeValue(model, encode_(value), unrolling_.flat.type(value));
    };
    if (!improve_(unrolling_.trace(length_, read)))
      return false;
    best_ = model.eval(merit_, true);
    return true;
  }

  /// Asks a plain solver for a better run until there is none.
  Optimum climb() {
    constexpr unsigned mostGains = 1000;
    z3::solver solver = makeSolver(smt_.z3(), theories_);
    solver.add(runs_);
    for (unsigned gains = 0; gains < mostGains; ++gains) {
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
  Unrolling unrolling_;
  Encoder encode_;
  uint32_t length_;
  llvm::function_ref<bool(ir::Trace)> improve_;
  std::vector<Value> unchanged_;
  Theories theories_;
  z3::expr runs_, merit_;
  std::optional<z3::expr> best_;
};

} // namespace

Optimum optimise(Smt& smt, const ir::System& system, const ir::Target& target, Objective objective,
                 uint32_t length, llvm::function_ref<bool(ir::Trace)> improve) {
  try {
    return Optimiser(smt, system, target, objective, length, improve).run();
  } catch (const Inexpressible&) {
    return Optimum::Unconfirmed;
  }
}

} // namespace lusv::backend
