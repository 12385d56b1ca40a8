#include "frontend/lustre/lower/datatypes.h"

#include "frontend/lustre/lower/calls.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/equality.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/packing.h"
#include "frontend/lustre/lower/types.h"
#include "frontend/lustre/lower/unknowns.h"

namespace lusv::lustre::lowering {
namespace {

const Shape& fieldShape(const Shape& data, size_t number, size_t position, const Context& context) {
  const Shape& own = *data.parts[number]->parts[position];
  return own.kind == Shape::Self ? *unconstrained(data, context) : own;
}

/// Whether the term has the constructor or enumerator that the expression names.
Value hasLabel(const Term& term, const Expr& label, const Context& context) {
  const Declaration& declared = context.names()[context.names().of(label)];
  const TypeExpr& family = declared.enumeration ? *declared.enumeration : *declared.type->type;
  context.require(term.shape->names.data() == family.names.data(), label.at, term.shape);
  return declared.enumeration ? hasValue(term, declared.position, context)
                              : hasConstructor(term, declared.position, context);
}

/// Binds the pattern's variables in the context's scope.
Value matches(const Expr& pattern, const Term& term, const Context& context) {
  const Nesting nesting(context.program.depth, context.reporter(), pattern.at);
  if (const DeclId bound = context.names().of(pattern.names[0]); bound != noDecl)
    context.scope->values[bound] = term;
  if (context.names().of(pattern) == noDecl)
    return context.build().boolean(true);
  std::vector<Value> conditions{hasLabel(term, pattern, context)};
  if (const Declaration* constructor = context.names().constructor(pattern))
    for (const auto [inner, field] :
         llvm::zip(pattern.operands, fieldsOf(term, constructor->position, context)))
      conditions.push_back(matches(*inner, field, context));
  return context.build().make(Op::And, conditions);
}

} // namespace

const Shape* dataShape(const TypeExpr& written, const Context& context) {
  Shape shape{.kind = Shape::Data, .name = written.name.text, .names = written.names};
  ir::Datatype description{shape.name.str()};
  for (const auto [name, fields] : llvm::zip(written.names, written.parts)) {
    const Shape& record = *shape.parts.emplace_back(shapeOf(*fields, context));
    requireSmallArrays(record);
    ir::Datatype::Constructor& constructor = description.constructors.emplace_back(name.text.str());
    for (const auto [label, field] : llvm::zip(record.names, record.parts))
      constructor.fields.push_back({label.text.str(), field->kind == Shape::Self
                                                          ? std::nullopt
                                                          : std::optional(packedType(*field))});
  }
  shape.scalar = ir::Type::data(description);
  const Shape* result = context.program.keep(std::move(shape), written.at);
  if (llvm::any_of(description.constructors,
                   std::mem_fn(&ir::Datatype::Constructor::isRecursive)) &&
      (result->isConstrained || !result->isPlain))
    context.fail(written.at,
                 "a recursive datatype with a subrange, a refinement, a map, a float, or an "
                 "array of large or unknown size in it is not supported");
  return result;
}

Value hasConstructor(const Term& data, uint32_t number, const Context& context) {
  return data.shape->parts.size() == 1
             ? context.build().boolean(true)
             : context.build().make(Op::Is, data.values, {.index = number});
}

std::vector<Term> fieldsOf(const Term& data, uint32_t number, const Context& context) {
  std::vector<Term> fields;
  for (size_t i = 0; i < data.shape->parts[number]->parts.size(); ++i) {
    const Value packed = context.build().make(
        Op::Field, data.values, {.index = data.shape->scalar.datatype().number(number, i)});
    fields.push_back(unpack(fieldShape(*data.shape, number, i, context), packed, context));
  }
  return fields;
}

Term construct(const Expr& expr, const Context& context) {
  if (expr.kind == Expr::Test)
    return {context.program.boolean, {hasLabel(evaluate(expr[0], context), expr, context)}};
  const Declaration& constructor = *context.names().constructor(expr);
  const TypeDeclaration& declaration = *constructor.type;
  const llvm::ArrayRef<const TypeExpr*> formals =
      declaration.type->parts[constructor.position]->parts;
  const std::vector<Term> arguments = spread(expr.operands, context);
  context.require(arguments.size() == formals.size(), expr.at, {});
  std::vector<std::pair<const TypeExpr*, const Shape*>> actuals;
  for (const auto [formal, argument] : llvm::zip(formals, arguments))
    actuals.emplace_back(formal, argument.shape);
  const Shape& shape =
      *declaredShape(context.names().of(declaration.name),
                     typeArguments(declaration.parameters,
                                   expr.kind == Expr::Record ? expr.types[0]->parts : expr.types,
                                   actuals, expr.at, context),
                     context);
  std::vector<Value> fields;
  for (const auto [i, argument] : llvm::enumerate(arguments)) {
    context.expect(fieldShape(shape, constructor.position, i, context), argument, expr.at);
    fields.push_back(pack(argument, context));
  }
  return {&shape,
          {context.build().make(Op::Construct, fields, {shape.scalar, constructor.position})}};
}

/// With another constructor, it is an unknown function of the value.
Term selectField(const Term& data, const Expr& selection, const Context& context) {
  std::vector<std::pair<Value, Term>> cases;
  for (const auto [number, constructor] : llvm::enumerate(data.shape->parts))
    for (const auto [position, name] : llvm::enumerate(constructor->names))
      if (name.text == selection.text)
        cases.emplace_back(hasConstructor(data, number, context),
                           fieldsOf(data, number, context)[position]);
  context.require(!cases.empty(), selection.at, data.shape);
  std::vector<Value> identity;
  if (cases.size() != data.shape->parts.size())
    identify(data, identity, context);
  Term result = cases.size() == data.shape->parts.size()
                    ? cases.back().second
                    : unknownFunction((data.shape->name + "." + selection.text).str(), "",
                                      *cases[0].second.shape, identity, context);
  for (const auto& [isTaken, field] : cases)
    if (field.values != result.values)
      result = choose(isTaken, field, result, selection.at, context);
  return result;
}

/// Each result runs on the clock of its case. The checker has seen to it that one is taken.
Term match(const Expr& expr, const Context& context) {
  const ir::Builder build = context.build();
  const Term subject = evaluate(expr[0], driving(context.checked().inner.lookup(&expr), context));
  std::vector<std::pair<Value, Term>> cases;
  Value isLeft = build.boolean(true);
  for (size_t i = 1; i < expr.operands.size(); i += 2) {
    Scope scope{context.scope, std::to_string(context.module().newId())};
    const Context inner = context.in(scope);
    const Value fits = matches(expr[i], subject, inner);
    Term& result =
        cases.emplace_back(fits, evaluate(expr[i + 1], inner.sampled(build.both(isLeft, fits))))
            .second;
    result.shape = unconstrained(*result.shape, context);
    isLeft = build.both(isLeft, build.negate(fits));
  }
  Term result = cases.back().second;
  for (const auto& [fits, term] : llvm::drop_begin(llvm::reverse(cases)))
    result = choose(fits, term, result, expr.at, context);
  return result;
}

} // namespace lusv::lustre::lowering
