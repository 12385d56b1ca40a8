#include "modal/solve/theorems.h"

namespace lusv::modal {

void Theorems::merged(Literal literal) {
  if (!isNew('m', literal))
    return;
  const Literal box = literal & ~1U;
  std::vector<Literal> clause{box};
  for (const Literal body : graph_.operands(graph_.body(box))) {
    const Literal one = log_.box(graph_.index(box), body);
    clause.push_back(one ^ 1);
    if (literal != box)
      log_.step('m', {one, box ^ 1});
  }
  if (literal == box)
    log_.step('m', clause);
}

void Theorems::reflexive(Literal box) {
  if (graph_.logic.has(Axiom::Reflexive) && isNew('T', box))
    log_.axiom(Axiom::Reflexive, graph_.index(box), graph_.body(box));
}

void Theorems::serial(uint32_t relation) {
  if (!isNew('D', graph_.deadEnd(relation)))
    return;
  log_.step('m', log_.box(relation, FormulaGraph::truth));
  log_.axiom(Axiom::Serial, relation, FormulaGraph::truth);
}

/// From 5: `[r]B | [r]~B`, for the box B.
void Theorems::alike(Literal box) {
  if (!isNew('a', box))
    return;
  const uint32_t relation = graph_.index(box);
  const Literal always = graph_.boxed(box), never = graph_.boxed(box ^ 1);
  log_.axiom(Axiom::Euclidean, relation, graph_.body(box) ^ 1); // ~B -> never
  log_.axiom(Axiom::Euclidean, relation, box);                  // ~never -> [r]~never
  log_.step('m', {always, log_.box(relation, never ^ 1) ^ 1});
  log_.step('l', {always, never});
}

/// From 5: each successor has `[r]f -> f` and `[r]f -> [r][r]f`.
void Theorems::guard(uint32_t relation) {
  const Literal whole = graph_.guard(relation);
  if (!isNew('g', whole))
    return;
  std::vector<Literal> clause{log_.box(relation, whole)};
  for (Literal box = 0; box < graph_.literals(); box += 2) {
    if (graph_.boxed(box) == FormulaGraph::truth || graph_.index(box) != relation)
      continue;
    alike(box);
    const Literal never = graph_.boxed(box ^ 1);
    for (const auto& [implied, otherwise] :
         {std::pair(graph_.body(box), box),
          std::pair(graph_.boxed(box), log_.box(relation, never ^ 1))}) {
      const Literal holds = log_.box(relation, log_.conjunction({box, implied ^ 1}) ^ 1);
      log_.step('m', {holds, never ^ 1});
      log_.step('m', {holds, otherwise ^ 1});
      log_.step('l', holds);
      clause.push_back(holds ^ 1);
    }
  }
  log_.step('m', clause);
}

/// The box of the demand, which then follows from its reason by unit propagation.
Literal Theorems::boxOf(uint32_t relation, const Demand& demand) {
  const Literal literal = demand.literal;
  if (demand.rule == Demand::Body)
    return demand.since;
  if (demand.rule == Demand::Guard) {
    guard(relation);
  } else if (demand.rule == Demand::Alike) {
    alike(literal & ~1U);
  } else if (demand.rule == Demand::Back) {
    if (isNew('B', literal))
      log_.axiom(Axiom::Symmetric, relation, demand.since);
  } else if (literal % 2 == 1) {
    if (isNew('5', literal))
      log_.axiom(Axiom::Euclidean, relation, graph_.body(literal));
  } else if (graph_.logic.has(Axiom::Transitive) && isNew('4', literal)) {
    log_.axiom(Axiom::Transitive, relation, graph_.body(literal));
  }
  return log_.box(relation, literal);
}

void Theorems::refuted(Literal diamond, llvm::ArrayRef<Demand> demands,
                       llvm::ArrayRef<Literal> lemma) {
  llvm::SmallVector<Literal, 16> clause{diamond ^ 1};
  for (const Demand& demand : demands)
    clause.push_back(boxOf(graph_.index(diamond), demand) ^ 1);
  log_.step('m', clause);
  if (llvm::ArrayRef<Literal>(clause) != lemma)
    log_.step('l', lemma);
}

} // namespace lusv::modal
