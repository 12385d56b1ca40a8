// The left side of an equation. `a[0].f` may be one name, as JKind writes it, or a part of `a`; and
// `a[i]` a definition by index, or one element.
#include "frontend/lustre/parse/builder.h"

#include <llvm/ADT/StringSet.h>

namespace lusv::lustre {
namespace {

const Expr& baseOf(const Expr& part) {
  const Expr* base = &part;
  while (base->kind != Expr::Variable)
    base = base->operands[0];
  return *base;
}

void collect(std::vector<Statement>& statements, std::vector<Statement::Defined*>& into) {
  for (Statement& statement : statements) {
    for (Statement::Defined& each : statement.defined)
      if (each.part)
        into.push_back(&each);
    for (Statement::Branch& branch : statement.branches)
      collect(branch.body, into);
  }
}

} // namespace

/// It keeps each reading that the spelling allows, for settleTargets.
Statement::Defined Builder::target(P::TargetContext* context) {
  if (context->children.size() == 1)
    return {name(context)};
  hasSelections_ = true;
  const Expr* part = &leaf(Expr::Variable, context->start);
  std::vector<Name> indices;
  const std::vector<P::SelectorContext*> selectors = context->selector();
  for (P::SelectorContext* selector : selectors) {
    const ir::Span whole = join(at(context->start), at(selector));
    Exprs operands{part};
    for (P::ExpressionContext* each : selector->expression())
      operands.push_back(expression(each));
    part = operands.size() == 1 ? &make(Expr::Field, at(selector->stop), whole, operands)
                                : &make(operands.size() == 2 ? Expr::Index : Expr::Slice,
                                        at(selector->start), whole, operands);
    if (part->kind == Expr::Index && (*part)[1].kind == Expr::Variable &&
        selector->expression(0)->start == selector->expression(0)->stop)
      indices.push_back(name((*part)[1].text, (*part)[1].at));
  }
  if (indices.size() == selectors.size())
    return {name(context->name()), std::move(indices), part};
  return {name(context), {}, part};
}

void Builder::settleTargets(Node& node) {
  llvm::StringSet<> declared, inParts;
  for (const Variable& each : llvm::concat<Variable>(node.inputs, node.outputs, node.locals))
    declared.insert(each.name.text);
  std::vector<Statement::Defined*> targets;
  collect(node.body, targets);
  for (Statement::Defined* each : targets)
    if (const llvm::StringRef base = baseOf(*each->part).text;
        !declared.contains(each->name.text) && declared.contains(base))
      inParts.insert(base);
  for (Statement::Defined* each : targets) {
    const Expr& base = baseOf(*each->part);
    if (inParts.contains(base.text) &&
        (!each->indices.empty() || !declared.contains(each->name.text)))
      *each = {name(base.text, each->part->whole), {}, each->part};
    else
      each->part = nullptr;
  }
}

} // namespace lusv::lustre
