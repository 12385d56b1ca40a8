#include "backend/realize/approach.h"

#include "passes/folder.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

std::vector<Approach> approachesTo(ir::System& system, Value literal) {
  passes::Folder fold(system);
  const bool isNegated = system.op(literal) == Op::Not;
  const Value atom = isNegated ? system.operand(literal, 0) : literal;
  const Op op = system.op(atom);
  if (!isComparison(op) || !system.type(system.operand(atom, 0)).isRing() ||
      (op == Op::Eq && isNegated))
    return {};
  const Value a = system.operand(atom, isNegated ? 1 : 0),
              b = system.operand(atom, isNegated ? 0 : 1);
  const ir::Type type = system.type(a);
  const auto distance = [&](Value from, Value to) {
    // A rank must fall by one, and a real may move in small steps.
    constexpr int finestStep = 1'000'000;
    if (type.isBitVec())
      return fold.make(Op::UToInt, fold.make(Op::Sub, {from, to}));
    return fold.make(Op::Mul,
                     {fold.make(Op::Sub, {from, to}), system.makeConstant(ir::Scalar::ofInteger(
                                                          type, type.isReal() ? finestStep : 1))});
  };
  if (op != Op::Eq)
    return {{system.boolean(true), distance(a, b)}};
  if (!type.isBitVec())
    return {{fold.make(Op::Le, {b, a}), distance(a, b)},
            {fold.make(Op::Le, {a, b}), distance(b, a)}};
  std::vector<Approach> all;
  for (const Op order : {Op::ULe, Op::SLe})
    all.insert(all.end(), {{fold.make(order, {b, a}), distance(a, b)},
                           {fold.make(order, {a, b}), distance(b, a)}});
  return all;
}

} // namespace lusv::backend
