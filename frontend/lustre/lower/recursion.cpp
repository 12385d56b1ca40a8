#include "frontend/lustre/lower/recursion.h"

#include "frontend/lustre/lower/calls.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/datatypes.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/unknowns.h"

namespace lusv::lustre::lowering {
namespace {

std::vector<Term> measureOf(const Instantiation& wanted, llvm::ArrayRef<Term> inputs,
                            const Context& context) {
  const Node& node = *wanted.node;
  Scope scope{&context.program.globals, std::to_string(context.module().newId()), &context.node};
  for (const auto [parameter, type] : llvm::zip(node.typeParameters, wanted.types))
    scope.types[context.names().of(parameter)] = type;
  for (const auto [input, term] : llvm::zip(node.inputs, inputs))
    scope.values[context.names().of(input.name)] = term;
  Context inner = context.in(scope).observed();
  inner.marksDecisions = false;
  inner.decision = nullptr;
  return node.contract ? spread(node.contract->measure, inner) : std::vector<Term>();
}

/// It looks as deep as the patterns of a `match` are likely to go.
Value isWithin(const Term& part, const Term& whole, size_t budget, const Context& context) {
  const ir::Builder build = context.build();
  std::vector<std::pair<Value, Term>> fields;
  for (uint32_t number = 0; number < whole.shape->parts.size(); ++number)
    for (const auto [declared, field] :
         llvm::zip(whole.shape->parts[number]->parts, fieldsOf(whole, number, context)))
      if (declared->kind == Shape::Self)
        fields.emplace_back(hasConstructor(whole, number, context), field);
  Value result = build.boolean(false);
  for (const auto& [exists, field] : fields) {
    const size_t share = budget / (fields.size() + 2);
    const Value deeper = share == 0 ? build.boolean(false) : isWithin(part, field, share, context);
    result = build.either(
        result,
        build.both(exists,
                   build.either(build.make(Op::Eq, {part.values[0], field.values[0]}), deeper)));
  }
  return result;
}

/// In the order of the dictionary. An integer must not have been negative.
Value decreases(llvm::ArrayRef<Term> before, llvm::ArrayRef<Term> after, const ir::Span& at,
                const Context& context) {
  const ir::Builder build = context.build();
  constexpr size_t mostParts = 200;
  Value result = build.boolean(false);
  for (size_t i = std::min(before.size(), after.size()); i-- > 0;) {
    const Shape& shape = *before[i].shape;
    if (!agree(shape, *after[i].shape) ||
        (shape.kind != Shape::Integer && shape.kind != Shape::Data))
      context.fail(at, "this call's measure has " + toString(*after[i].shape) +
                           " where its caller's has " + toString(shape));
    const Value old = before[i].values[0];
    const Value now = after[i].values[0];
    const Value isLess =
        shape.kind == Shape::Data
            ? isWithin(after[i], before[i], mostParts, context)
            : build.both(build.less(now, old, shape.isUnsigned),
                         build.atMost(build.number(shape.scalar, 0), old, shape.isUnsigned));
    result = build.either(isLess, build.both(build.make(Op::Eq, {now, old}), result));
  }
  return result;
}

/// Otherwise there would be no end of instantiations.
void requireSameStatics(const Instantiation& wanted, llvm::ArrayRef<Term> arguments,
                        const Recursion& caller, const Context& context) {
  for (const Shape* type : wanted.types)
    if (llvm::none_of(caller.wanted.types, [&](const Shape* own) { return agree(*own, *type); }))
      context.fail(wanted.at, "a recursive call must pass on its caller's type arguments");
  for (const auto [input, argument] : llvm::zip(wanted.node->inputs, arguments))
    if (input.isConstant && llvm::none_of(caller.constants, [&](const Term& own) {
          return own.values == argument.values;
        }))
      context.fail(wanted.at,
                   "a recursive call must pass on one of its caller's constant inputs for '" +
                       input.name.text + "'; to change it, drop its 'const'");
}

} // namespace

Recursion enterRecursion(const Instantiation& wanted, llvm::ArrayRef<Term> inputs,
                         const Context& context) {
  Recursion result{wanted, {}, measureOf(wanted, inputs, context)};
  for (const auto [input, term] : llvm::zip(wanted.node->inputs, inputs))
    if (input.isConstant)
      result.constants.push_back(term);
  return result;
}

void captureStatics(const Instantiation& wanted, const Context& context) {
  std::vector<Value> values;
  for (const Term& constant : wanted.constants)
    llvm::append_range(values, constant.values);
  for (const Shape* type : wanted.types)
    llvm::append_range(values, mentionedBy(*type, context));
  for (const Value value : values)
    context.node.variable(ir::Variable::Computed, context.module().type(value), {"static"}, value);
}

void linkDefinition(ir::ModuleNode& body, const ir::ModuleNode& called) {
  const auto isGuarantee = [](const ir::Item& item) { return item.kind == ir::Item::Guarantee; };
  body.defines = called.id;
  for (const auto [own, stated] :
       llvm::zip_equal(llvm::make_filter_range(body.items, isGuarantee),
                       llvm::make_filter_range(called.items, isGuarantee)))
    own.subject = stated.id;
}

Term callRecursive(Instantiation wanted, llvm::ArrayRef<Term> arguments,
                   llvm::ArrayRef<ir::Span> places, const Context& context) {
  const Node& node = *wanted.node;
  const ir::Span at = wanted.at;
  if (llvm::any_of(wanted.types, std::mem_fn(&Shape::isConstrained)))
    context.fail(
        at,
        "a subrange or a refinement as a type argument of a recursive function is not supported");
  const Recursion* caller = context.node.recursion;
  const auto group = context.names().groups.lookup(&node);
  if (!caller || !group || group != context.names().groups.lookup(caller->wanted.node))
    return intoEnums(addPlainInstance(std::move(wanted), arguments, places, context), context);

  requireSameStatics(wanted, arguments, *caller, context);
  const Value isLess =
      decreases(caller->measure, measureOf(wanted, arguments, context), at, context);
  const ir::Location place = at;
  context.state({.kind = ir::Item::Property,
                 .name = ("termination of " + node.name.text + " at " + llvm::Twine(place.line) +
                          ":" + llvm::Twine(place.column))
                             .str(),
                 .condition = isLess,
                 .location = place});
  Term results = addPlainInstance(std::move(wanted), arguments, places, context.sampled(isLess));
  std::vector<Value> operands = given(context);
  for (const Term& argument : arguments)
    llvm::append_range(operands, argument.values);
  for (Value& value : results.values) {
    ir::Function function{
        "undefined " + node.name.text.str(), {}, context.module().type(value), true};
    for (const Value operand : operands)
      function.parameters.push_back(context.module().type(operand));
    value = context.build().choose(
        isLess, value,
        context.module().make(Op::Apply, operands,
                              {.index = context.module().addFunction(std::move(function))}));
  }
  return intoEnums(std::move(results), context);
}

} // namespace lusv::lustre::lowering
