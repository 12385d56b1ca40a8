#include "backend/lookahead/layers.h"

#include "backend/lookahead/accelerate.h"
#include "backend/realize/cube.h"
#include "ir/cone.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// A formula that implies this one, and holds in the model too. Projection takes a comparison of
/// machine integers, and a remainder, as it stands, so here those lose their cases.
Value caseInModel(Terrain& terrain, Solver& model, Value formula) {
  ir::System& system = terrain.system;
  passes::Folder& fold = terrain.fold;
  ir::ValueMap images;
  std::vector<Value> parts{formula};
  llvm::SetVector<Value> decisive;
  decisive.insert(formula);
  for (size_t done = 0; done < decisive.size(); ++done)
    decisive.insert_range(decisiveOperands(system, model, decisive[done]));
  for (const Value value : ir::stepCone(system, formula)) {
    const Op op = system.op(value);
    const auto operands =
        llvm::map_to_vector(system.operands(value), [&](Value each) { return images.at(each); });
    Value& image = images[value] =
        operands.empty() ? value : fold.make(op, operands, system.parameter(value));
    if (!decisive.contains(value))
      continue;
    if (op == Op::Ite && system.type(value).isBitVec()) {
      const bool holds = model.holds(operands[0]);
      parts.push_back(holds ? operands[0] : fold.negate(operands[0]));
      image = operands[holds ? 1 : 2];
    } else if (const ir::Scalar* modulus = op == Op::Mod ? system.constant(operands[1]) : nullptr;
               modulus && modulus->asInt() > tuning::wrapMostCases) {
      // A counter that wraps is within one turn of its range.
      const mpz_class turns = model.value(operands[0]).asInt() - model.value(value).asInt();
      if (abs(turns) > modulus->asInt())
        continue;
      const auto number = [&](const mpz_class& n) {
        return system.makeConstant(ir::Scalar::integer(n));
      };
      image = fold.make(Op::Sub, {operands[0], number(turns)});
      parts.push_back(fold.all(
          {fold.make(Op::Le, {number(0), image}), fold.make(Op::Lt, {image, operands[1]})}));
    }
  }
  parts[0] = images.at(formula);
  return fold.all(parts);
}

} // namespace

Projection widen(Terrain& terrain, Solver& model, Value formula, Value wider,
                 std::vector<Value>* spare) {
  Projection found =
      projectOut(terrain.system, model, caseInModel(terrain, model, formula), terrain.inputs);
  const std::vector<Value> all = found.literals;
  Asker own = terrain.asker();
  own.add(terrain.fold.negate(terrain.under(found.terms, wider)));
  const auto suffice = [&](std::vector<Value>& literals) {
    if (own.isPossible(literals))
      return false;
    literals = own.needed(literals);
    return true;
  };
  if (!suffice(found.literals))
    throw Inexpressible();
  shrink(found.literals, suffice);
  if (spare)
    llvm::copy_if(all, std::back_inserter(*spare),
                  [&](Value each) { return !llvm::is_contained(found.literals, each); });
  return found;
}

void addLayers(Terrain& terrain, Question& question, Solver& model) {
  passes::Folder& fold = terrain.fold;
  std::vector<Value> ends{terrain.goal(question, Side::Certain)}, spare;
  Value met = model.holds(ends[0]) ? ends[0] : Value();
  std::vector<uint32_t> into;
  for (size_t i = 0; question.isStar && i < question.layers.size(); ++i) {
    const Value enters = terrain.next(question.layers[i].states);
    if (!met && model.holds(enters))
      met = enters;
    if (met == enters || i + tuning::lookaheadLayersInView >= question.layers.size()) {
      into.insert(met == enters ? into.begin() : into.end(), i);
      ends.push_back(enters);
    }
  }
  if (!met)
    throw Inexpressible();
  const Value guard = terrain.now(question.guard);
  Projection found =
      widen(terrain, model, fold.all({guard, met}), fold.all({guard, fold.any(ends)}), &spare);
  terrain.bounds.addLayer(question,
                          {fold.all(found.literals), std::move(found.terms), std::move(into)});
  if (!question.isStar)
    return;
  if (std::optional<Layer> wider = accelerate(terrain, question, model, spare))
    terrain.bounds.addLayer(question, std::move(*wider));
}

} // namespace lusv::backend
