#include "backend/lookahead/eliminate.h"

#include "backend/smt/decoder.h"
#include "backend/smt/encoder.h"
#include "backend/smt/projection.h"
#include "backend/smt/query.h"
#include "ir/cone.h"
#include "ir/translate.h"
#include "passes/folder.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// With the variables that `images` holds replaced.
Value folded(ir::System& system, Value root, ir::ValueMap images) {
  for (const Value value : ir::stepCone(system, root)) {
    const auto operands =
        llvm::map_to_vector(system.operands(value), [&](Value each) { return images.at(each); });
    images.try_emplace(value, operands.empty() ? value
                              : system.op(value) == Op::Wire
                                  ? operands[0]
                                  : passes::Folder(system).make(system.op(value), operands,
                                                                system.parameter(value)));
  }
  return images.at(root);
}

} // namespace

Elimination eliminateInputs(Smt& smt, ir::System& system, Value body) {
  const Value simple = folded(system, body, ir::ValueMap());
  const Theories theories = Theories::of(system, simple).withIntegers(false);
  Encoder encode(smt.z3(), system);
  Decoder decode(system);
  std::vector<Value> inputs, latches;
  z3::expr_vector gone(smt.z3());
  for (const Value value : ir::stepCone(system, body)) {
    if (!isVariable(system.op(value)))
      continue;
    decode.bind(encode(value), value);
    (system.op(value) == Op::Input ? inputs : latches).push_back(value);
    if (system.op(value) == Op::Input)
      gone.push_back(encode(value));
  }

  // Witnesses may divide, which the faster of Z3's two arithmetic solvers handles badly.
  z3::solver solver = makeSolver(smt.z3(), {.arithmetic = theories.arithmetic,
                                            .nonlinear = theories.arithmetic,
                                            .bitVectors = theories.bitVectors,
                                            .floats = theories.floats});
  solver.add(encode(simple));
  std::vector<Value> instances, checks;
  while (true) {
    Allowance unlimited(UINT32_MAX);
    const SatResult answer = query(smt, unlimited, [&] { return solver.check(); });
    if (answer == SatResult::Unsat)
      break;
    if (answer != SatResult::Sat)
      throw std::runtime_error("the solver cannot decide whether some next step exists");
    const z3::model model = solver.get_model();
    ir::ValueMap terms, constants;
    for (const Value latch : latches) {
      model.eval(encode(latch), true);
      terms[latch] = constants[latch] = latch;
    }
    for (const Value input : inputs)
      constants[input] = system.makeConstant(decodeValue(model, encode(input), system.type(input)));
    try {
      for (const auto [input, term] :
           llvm::zip(inputs, witnesses(model, encode(simple), gone, theories)))
        terms[input] = decode(term);
      if (!model.eval(encode(folded(system, simple, terms)), true).is_true())
        terms = constants;
    } catch (const Inexpressible&) {
      terms = constants;
    }
    instances.push_back(folded(system, simple, terms));
    checks.push_back(
        system.make(Op::Implies, {instances.back(), ir::translate(system, body, system, terms)}));
    solver.add(!encode(instances.back()));
  }
  const Value formula = passes::Folder(system).any(instances);
  checks.push_back(system.make(Op::Implies, {body, formula}));
  checks.push_back(system.make(Op::Implies, {formula, system.any(instances)}));
  return {formula, system.all(checks)};
}

} // namespace lusv::backend
