#include "modal/solve/graph.h"

#include "ir/cone.h"

namespace lusv::modal {

using ir::Op;

Literal FormulaGraph::add(Op kind, uint32_t index, llvm::SmallVector<Literal> operands) {
  std::ranges::sort(operands);
  llvm::SmallVector<ir::Value> values;
  for (const Literal operand : operands)
    if (values.empty() || values.back().id != operand)
      values.push_back({operand});
  const Literal literal = 2 * nodes_.intern({kind, ir::Type::boolean(), index, values}).id;
  if (literal < costs_.size())
    return literal;
  views_.emplace_back();
  operands.erase(llvm::unique(operands), operands.end());
  if (kind == Op::And)
    setParts(literal, operands);

  constexpr float ofAtom = 0.01F, ofBox = 1, ofDiamond = 2, most = 1e30F;
  float all = kind == Op::Box ? ofBox : ofAtom;
  float cheapest = kind == Op::Input ? ofAtom : most;
  for (const ir::Value operand : values) {
    all = std::min(most, all + costs_[operand.id]);
    cheapest = std::min(cheapest, costs_[operand.id ^ 1]);
  }
  costs_.insert(costs_.end(), {all, kind == Op::Box ? cheapest + ofDiamond : cheapest});
  return literal;
}

void FormulaGraph::setParts(Literal conjunction, llvm::ArrayRef<Literal> parts) {
  views_[conjunction / 2].first = parts_.size();
  views_[conjunction / 2].count = parts.size();
  llvm::append_range(parts_, parts);
}

FormulaGraph::FormulaGraph(const ir::System& system, Logic logic, Habits habits)
    : logic(logic), habits(habits) {
  add(Op::And, 0, {});
  translate(system);
  if (habits.flattens)
    runPasses();
  if (logic.has(Axiom::Euclidean) && !logic.has(Axiom::Transitive))
    addGuards();
}

void FormulaGraph::addGuards() {
  std::map<uint32_t, llvm::SmallVector<Literal>> axioms;
  for (Literal box = 0, end = literals(); box < end; box += 2) {
    if (kind(box) != Op::Box)
      continue;
    for (const Literal literal : {box, box ^ 1})
      boxed_[literal] = add(Op::Box, index(box), {literal});
    for (const Literal implied : {body(box), boxed(box)})
      axioms[index(box)].push_back(add(Op::And, 0, {box, implied ^ 1}) ^ 1);
  }
  for (auto& [relation, all] : axioms)
    guards_[relation] = add(Op::Wire, relation, std::move(all));
}

void FormulaGraph::translate(const ir::System& system) {
  const std::vector<ir::Value> roots = ir::verdictRoots(system);
  std::vector<Literal> images(system.size());
  for (const ir::Value value : ir::stepCone(system, roots)) {
    const Op op = system.op(value);
    const Literal dual = op == Op::Or || op == Op::Diamond ? 1 : 0;
    llvm::SmallVector<Literal> parts;
    for (const ir::Value operand : system.operands(value))
      parts.push_back(images[operand.id] ^ dual);
    const auto implies = [&](Literal from, Literal to) {
      return add(Op::And, 0, {from, to ^ 1}) ^ 1;
    };
    Literal& image = images[value.id];
    switch (op) {
    case Op::Const: image = truth ^ (system.constant(value)->asBool() ? 0 : 1); break;
    case Op::Input: image = add(op, system.index(value), {}); break;
    case Op::Not: image = parts[0] ^ 1; break;
    case Op::And:
    case Op::Or: image = add(Op::And, 0, parts) ^ dual; break;
    case Op::Implies: image = implies(parts[0], parts[1]); break;
    case Op::Eq:
      image = add(Op::And, 0, {implies(parts[0], parts[1]), implies(parts[1], parts[0])});
      break;
    case Op::Box:
    case Op::Diamond:
      image = add(Op::Box, system.index(value), parts) ^ dual;
      if (!deadEnds_.contains(system.index(value)))
        deadEnds_[system.index(value)] = add(Op::Box, system.index(value), {truth ^ 1});
      break;
    default:
      throw std::logic_error("'" + info(op).name.str() + "' is not an operation of modal logic");
    }
  }
  root = images[roots[0].id];
}

} // namespace lusv::modal
