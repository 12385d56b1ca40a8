// A node's body: its locals, equations, assertions and properties.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

void Lowering::body(const Node& node, const Context& outer) {
  const size_t errorsBefore = reporter_.diagnostics.errorCount();
  Scope scope{outer.scope, &outer.instance()};
  const Context context = outer.in(scope);
  if (!node.modal.empty() && &context.instance() != &main_)
    reporter_.diagnostics.warning(node.modal[0].at,
                                  "a modal property is checked only where its node is the main "
                                  "node; add --modular or --node " +
                                      node.name.text);
  declareConstants(node.locals, scope);
  for (const Variable& local : node.locals) {
    if (const auto other = outer.scope->values.find(local.name.text);
        other != outer.scope->values.end())
      reportDuplicate(local.name, other->second.at, reporter_.diagnostics);
    if (local.isConstant)
      continue;
    Binding binding{Binding::Broken};
    attempt([&] { binding = {Binding::Defined, declare(local, ir::Role::Local, context)}; });
    bind(scope, local.name, binding);
  }
  settleConstants(node.locals, scope);
  bool isWhole = true;
  for (const Statement& each : node.body)
    isWhole &= attempt([&] { statement(each, context); });
  if (!isWhole || reporter_.diagnostics.errorCount() != errorsBefore)
    return;

  const auto isUndefined = [&](const Variable& variable) {
    const Binding& binding = *find(variable.name.text, scope);
    return binding.kind == Binding::Defined &&
           llvm::any_of(binding.term.values, [&](Value value) { return !net_.definition(value); });
  };
  for (const Variable& output : llvm::make_filter_range(node.outputs, isUndefined))
    reporter_.diagnostics.warning(output.name.at, "output '" + output.name.text +
                                                      "' has no equation, so it is free");
  for (const Variable& local : llvm::make_filter_range(node.locals, isUndefined))
    reporter_.diagnostics.error(local.name.at, "local '" + local.name.text + "' has no equation");
  attempt([&] { proveTypes(node.locals, context); });
}

void Lowering::proveTypes(llvm::ArrayRef<Variable> variables, const Context& context) {
  std::vector<Duty> duties;
  for (const Variable& each : variables) {
    const Term& term = lookUp(each.name, context).term;
    if (!each.isConstant)
      requireType(each, *term.type, term, context.deciding(Polarity::Checked), duties);
  }
  for (const Duty& duty : duties)
    prove(duty, context);
}

void Lowering::statement(const Statement& statement, const Context& context) {
  const Condition& stated = statement.condition;
  if (statement.kind == Statement::Assertion) {
    const Value holds = condition(*stated.expr, context.with(Polarity::Assumed));
    if (&context.instance() == &main_)
      return assume(holds, statement.at, context);
    if (isJKind()) {
      reporter_.diagnostics.warning(statement.at, "an assertion in a called node is ignored");
    } else {
      assume(holds, statement.at, context);
      calleeAssertions_.push_back(net_.implies(context.active, holds));
    }
    reporter_.dialectsDiffer(statement.at, "an assertion in a called node is an assumption",
                             "an assertion in a called node is ignored");
  } else if (statement.kind == Statement::Property) {
    Value holds = condition(*stated.expr, context.deciding(Polarity::Checked));
    if (!statement.provided)
      return prove({stated.name, holds, Origin::Annotation}, context);
    const Value guard = condition(*statement.provided, context.deciding(Polarity::Assumed));
    prove({stated.name, net_.implies(guard, holds), Origin::Annotation}, context);
    if (&context.instance() == &main_)
      sanityCheck(compose("the guard of " + stated.name.text, statement.provided->at), guard);
  } else if (statement.kind == Statement::Reachable) {
    reachable(statement, context);
  } else {
    const Assignment defined = statement.kind == Statement::Frame ? frame(statement, context)
                                                                  : assignments(statement, context);
    for (const auto& [stream, definition] : defined) {
      if (const ir::Location* earlier = net_.definition(stream)) {
        Assignment both{{stream, {stream, *earlier}}};
        assign(stream, stream, definition.second, both);
      }
      net_.define(stream, definition.first, definition.second);
    }
  }
}

void Lowering::reachable(const Statement& statement, const Context& context) {
  const Condition& stated = statement.condition;
  std::vector<Value> conditions{context.active,
                                condition(*stated.expr, context.deciding(Polarity::Assumed))};
  if (statement.earliest || statement.latest) {
    const Type& count = *keep({Type::Integer, ir::Type::integer()});
    const Value step = net_.declare(count.scalar, hidden("step", statement.at, context));
    const Value later =
        net_.make(Op::Add, {memory(step, statement.at, context), net_.number(count.scalar, 1)});
    net_.define(step,
                net_.choose(first(*context.clock, context), net_.number(count.scalar, 0), later),
                statement.at);
    if (statement.earliest)
      conditions.push_back(
          net_.make(Op::Le, {literal(*statement.earliest, false, count).values[0], step}));
    if (statement.latest)
      conditions.push_back(
          net_.make(Op::Le, {step, literal(*statement.latest, false, count).values[0]}));
  }
  net_.addTarget({context.instance().qualify(stated.name.text),
                  {net_.make(Op::And, conditions)},
                  ir::Target::Kind::Reach,
                  stated.name.at,
                  Origin::Annotation,
                  context.instance().call});
}

void Lowering::assign(Value stream, Value value, const ir::Location& at, Assignment& into) {
  const auto [entry, isNew] = into.try_emplace(stream, value, at);
  if (isNew)
    return;
  reporter_.diagnostics.error(at, "'" + written(stream) + "' is defined twice");
  reporter_.diagnostics.attachNote(entry->second.second, "the other definition is here");
  throw Abandon();
}

/// A stream's name without the path of its instance.
std::string Lowering::written(Value stream) const {
  const ir::Stream& source = net_.draft.stream(stream);
  return source.name.substr(source.call ? pathOf(source.call).size() + 1 : 0);
}

void Lowering::equation(const Statement& equation, const Context& context, Assignment& into) {
  std::vector<Term> targets;
  for (const auto& [name, indices] : equation.defined) {
    if (name.text == "_" && !find("_", *context.scope)) {
      targets.emplace_back();
      continue;
    }
    const Binding& binding = lookUp(name, context);
    if (binding.kind != Binding::Defined)
      fail(name.at, "'" + name.text + "' is an input or a constant, so it cannot have an equation");
    const auto text = [](const Name& index) { return index.text; };
    if (!std::ranges::equal(indices, equation.defined[0].indices, {}, text, text))
      fail(name.at, "all that one equation defines must have the same indices");
    targets.push_back(binding.term);
  }
  byIndex(equation, targets, 0, context, into);
}

/// Defines the targets, which are what the first `depth` indices of the left side select.
void Lowering::byIndex(const Statement& equation, const std::vector<Term>& targets, size_t depth,
                       const Context& context, Assignment& into) {
  if (!targets.empty() && depth < equation.defined[0].indices.size()) {
    const Name& index = equation.defined[0].indices[depth];
    for (const Term& target : targets)
      if (!target.type || target.type->kind != Type::Array ||
          target.type->count != targets[0].type->count)
        fail(index.at, "an index on the left side needs arrays of one size");
    const Type& array = *targets[0].type;
    for (size_t i = 0; i < array.count; ++i) {
      Scope scope{context.scope, &context.instance()};
      bind(scope, index, {Binding::Given, {int_, {indexOf(array, i)}}});
      Context inner = context.in(scope);
      inner.active = net_.both(context.active, present(array, i));
      std::vector<Term> elements;
      elements.reserve(targets.size());
      for (const Term& target : targets)
        elements.push_back(target.part(i));
      byIndex(equation, elements, depth + 1, inner, into);
    }
    return;
  }

  const Expr& right = *equation.condition.expr;
  const std::vector<Term> values = evaluate(right, context).spread();
  if (values.size() != targets.size())
    fail(equation.at, "the left side has " + llvm::Twine(targets.size()) +
                          " name(s), and the right side " + llvm::Twine(values.size()) +
                          " value(s)");
  for (const auto [defined, target, value] : llvm::zip(equation.defined, targets, values)) {
    if (!target.type)
      continue;
    expect(*target.type, value, right.at, "the value of '" + defined.name.text + "'");
    checkRanges(target, value, right.at);
    for (const auto [stream, scalar] : llvm::zip(target.values, value.values))
      assign(stream, scalar, defined.name.at, into);
  }
}

} // namespace lusv::lustre
