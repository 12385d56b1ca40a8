// The passes on a formula's graph: a conjunction takes in the conjunctions that only it uses, and
// `[r]a & [r]b` becomes `[r](a & b)`. Negated, these serve disjunctions and diamonds.
#include "modal/solve/graph.h"

namespace lusv::modal {

using ir::Op;

/// A box whose negation occurs too stays whole: propagation sees that the two clash, and after
/// merging only a search of the next worlds would.
bool FormulaGraph::mergeBoxes(llvm::SmallVector<Literal>& parts, llvm::ArrayRef<uint8_t> signs) {
  auto* const boxes = std::partition(parts.begin(), parts.end(), [&](Literal each) {
    return each % 2 == 1 || kind(each) != Op::Box ||
           (each < signs.size() && signs[each] && signs[each ^ 1]);
  });
  if (parts.end() - boxes < 2)
    return false;
  std::map<uint32_t, llvm::SmallVector<Literal>> byRelation;
  for (const Literal box : llvm::make_range(boxes, parts.end()))
    byRelation[index(box)].push_back(body(box));
  parts.erase(boxes, parts.end());
  for (auto& [relation, bodies] : byRelation) {
    const bool isAlone = bodies.size() == 1;
    parts.push_back(add(Op::Box, relation, {isAlone ? bodies[0] : add(Op::And, 0, bodies)}));
    views_[parts.back() / 2].isRewritten |= !isAlone;
  }
  return true;
}

void FormulaGraph::runPasses() {
  std::vector<uint8_t> signs(literals()); // Whether the root depends on the literal.
  std::vector<uint32_t> uses(literals() / 2);
  signs[root] = true;
  for (Literal literal = literals(); literal-- > 0;) {
    for (const Literal operand : operands(literal)) {
      signs[operand ^ (literal & 1)] |= signs[literal];
      uses[operand / 2] += literal & 1;
    }
  }

  std::vector<bool> isDone;
  llvm::SmallVector<Literal> open{root}, nested, flat;
  while (!open.empty()) {
    const Literal whole = open.pop_back_val() & ~1U;
    isDone.resize(literals());
    if (isDone[whole])
      continue;
    isDone[whole] = true;
    if (kind(whole) != Op::And) {
      llvm::append_range(open, operands(whole));
      continue;
    }
    flat.clear();
    llvm::append_range(nested, operands(whole));
    while (!nested.empty()) {
      const Literal part = nested.pop_back_val();
      if (part % 2 == 0 && kind(part) == Op::And && part / 2 < uses.size() && uses[part / 2] == 1)
        llvm::append_range(nested, operands(part));
      else if (part != truth)
        flat.push_back(part);
    }
    std::ranges::sort(flat);
    const size_t count = flat.size();
    flat.erase(llvm::unique(flat), flat.end());
    const bool hasRepeats = flat.size() < count;
    const bool isMerged = habits.mergesBoxes && mergeBoxes(flat, signs);
    std::ranges::sort(flat);
    flat.erase(llvm::unique(flat), flat.end());
    views_[whole / 2].isRewritten = isMerged || hasRepeats;
    setParts(whole, flat);
    open.append(flat);
  }
}

} // namespace lusv::modal
