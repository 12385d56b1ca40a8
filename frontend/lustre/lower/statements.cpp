#include "frontend/lustre/lower/statements.h"

#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/equations.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/memory.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/parts.h"

namespace lusv::lustre::lowering {
namespace {

using ir::Item;
using Origin = ir::Target::Origin;

Item item(Item::Kind kind, const Name& name, Value condition) {
  return {.kind = kind,
          .name = name.text.str(),
          .condition = condition,
          .location = name.at,
          .origin = Origin::Annotation};
}

void assertion(const Statement& statement, const Context& context) {
  context.state({.kind = Item::Assertion,
                 .condition = condition(*statement.condition.expr, context.with(Polarity::Assumed)),
                 .location = statement.at});
}

void property(const Statement& statement, const Context& context) {
  const Condition& stated = statement.condition;
  const Value holds = condition(*stated.expr, context.with(Polarity::Checked));
  if (!statement.provided)
    return context.state(item(Item::Property, stated.name, holds));
  const Value guard = condition(*statement.provided, context.with(Polarity::Assumed));
  context.state(item(Item::Property, stated.name, context.build().implies(guard, holds)));
  context.state({.kind = Item::Reach,
                 .name = "the guard of " + stated.name.text.str(),
                 .condition = guard,
                 .location = statement.provided->at,
                 .applies = Item::AsMain,
                 .origin = Origin::NonVacuity});
}

void reachable(const Statement& statement, const Context& context) {
  const ir::Builder build = context.build();
  std::vector<Value> conditions{
      condition(*statement.condition.expr, context.with(Polarity::Assumed))};
  if (statement.earliest || statement.latest) {
    const Shape& count = *context.program.exactInteger;
    const Value step =
        context.node.variable(ir::Variable::Defined, count.scalar, hidden("step", statement.at));
    const Value later =
        build.make(Op::Add, {memory(step, statement.at, context), build.number(count.scalar, 1)});
    context.node.define(
        step, build.choose(context.node.first(context.clock), build.number(count.scalar, 0), later),
        statement.at);
    if (statement.earliest)
      conditions.push_back(
          build.atMost(literal(*statement.earliest, false, count, context).values[0], step));
    if (statement.latest)
      conditions.push_back(
          build.atMost(step, literal(*statement.latest, false, count, context).values[0]));
  }
  context.state(item(Item::Reach, statement.condition.name, build.make(Op::And, conditions)));
}

/// To ask a question must not change the program. Named types and constants can hide from the
/// parser what would, and an atom's own arithmetic is no fault of the program.
void atom(const Statement& equation, const Context& context) {
  ir::ModuleNode& node = context.node.node;
  const size_t items = node.items.size(), instances = node.instances.size();
  define(assignments(equation, context), context);
  if (node.instances.size() != instances ||
      llvm::any_of(llvm::drop_begin(node.items, items),
                   [](const ir::Item& each) { return each.kind != ir::Item::Fault; }))
    context.fail(equation.at,
                 "a type or a constant here brings a call or a constraint, which is not "
                 "supported in a modal formula; define a stream with it, and name that");
  node.items.resize(items);
}

} // namespace

void lowerBody(const Node& node, const Context& outer) {
  Scope scope{outer.scope, outer.scope->identity + " body", &outer.node};
  Context context = outer.in(scope);
  context.marksDecisions = true;
  declareConstants(node.locals, context);
  for (const Variable& local : node.locals)
    if (local.isAtom)
      context.module().edit(declare(local, ir::Role::Hidden, context).values[0]).stream.isAtom =
          true;
    else if (!local.isConstant)
      declare(local, ir::Role::Local, context);
  settleConstants(node.locals, context);
  for (const Statement& each : node.body) {
    if (each.kind == Statement::Assertion)
      assertion(each, onClockOf(*each.condition.expr, context));
    else if (each.kind == Statement::Property)
      property(each, onClockOf(*each.condition.expr, context));
    else if (each.kind == Statement::Reachable)
      reachable(each, onClockOf(*each.condition.expr, context));
    else if (each.isAtom)
      atom(each, context);
    else
      define(assignments(each, context), context);
  }
  completeParts(node, context);
  markClocks(node.locals, context);
  for (const Variable& local : node.locals)
    if (!local.isConstant)
      checkType(local, lookUp(context.names().of(local.name), context), context);
}

} // namespace lusv::lustre::lowering
