#include "backend/certificate/leap.h"

#include "backend/smt/solver.h"
#include "backend/smt/unrolling.h"
#include "ir/cone.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

llvm::Error checkLeap(Smt& smt, const ir::System& system, const ir::Leap& leap,
                      llvm::ArrayRef<ir::FunctionTable> tables) {
  Unrolling steps(system, Unrolling::Anywhere);
  ir::System& flat = steps.flat;
  passes::Folder& fold = steps.fold;
  const auto constant = [&](const ir::Scalar& scalar) { return flat.makeConstant(scalar); };
  const auto moves = [](const ir::Scalar& stride) {
    return stride != ir::Scalar::zero(stride.type());
  };
  const bool inBits = llvm::any_of(
      leap.strides, [&](const ir::Scalar& each) { return moves(each) && each.type().isBitVec(); });
  const ir::Type count = inBits ? ir::Type::bitVec(64) : ir::Type::integer();
  const Value round = flat.addInput(count, {"round"});
  const auto roundAs = [&](ir::Type type) {
    if (type.isBitVec())
      return flat.make(type.width < count.width ? Op::Extract : Op::ZExt, round, {type});
    const Value number = inBits ? flat.make(Op::UToInt, round) : round;
    return type.isReal() ? flat.make(Op::ToReal, number) : number;
  };
  const Op atMost = inBits ? Op::ULe : Op::Le;
  std::vector<Value> given{
      flat.make(atMost, {constant(ir::Scalar::zero(count)), round}),
      flat.make(atMost, {round, constant(ir::Scalar::ofInteger(count, leap.rounds - 1))})};
  std::vector<Value> claimed;
  std::vector<Value> ends;
  for (const auto [variable, start, stride] : llvm::zip(leap.variables, leap.start, leap.strides)) {
    const Value now =
        moves(stride)
            ? fold.make(Op::Add, {fold.make(Op::Mul, {roundAs(stride.type()), constant(stride)}),
                                  constant(start)})
            : constant(start);
    const bool isLatch = system.op(variable) == Op::Latch;
    for (unsigned step = 0; step < (isLatch ? 1 : leap.period); ++step)
      steps.bind(variable, step, now);
    ends.push_back(moves(stride) ? fold.make(Op::Add, {now, constant(stride)}) : now);
  }
  for (const auto [variable, end] : llvm::zip(leap.variables, ends))
    if (system.op(variable) == Op::Latch)
      claimed.push_back(fold.make(Op::Eq, {steps.at(system.next(variable), leap.period - 1), end}));
  for (unsigned step = 0; step < leap.period; ++step)
    for (const ir::Assumption& assumption : system.assumptions)
      claimed.push_back(steps.at(assumption.condition, step));
  llvm::append_range(given, ir::tableEquations(flat, tables));
  llvm::append_range(given, steps.takeEquations());
  given.push_back(fold.negate(fold.all(claimed)));
  const std::unique_ptr<Solver> solver = Solver::make(smt, flat, Theories::of(flat, given));
  solver->add(flat.all(given));
  if (solver->decide({}) != SatResult::Unsat)
    return llvm::createStringError("the solver does not confirm a leap over " +
                                   llvm::Twine(leap.rounds * leap.period) + " steps");
  return llvm::Error::success();
}

} // namespace lusv::backend
