#include "frontend/lustre/lower/records.h"

#include "frontend/lustre/check/faults.h"
#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/collections.h"
#include "frontend/lustre/lower/datatypes.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/types.h"

namespace lusv::lustre::lowering {
namespace {

size_t field(const Shape& shape, llvm::StringRef name, const ir::Span& at, const Context& context) {
  const auto* found = std::ranges::find(shape.names, name, &Name::text);
  context.require(shape.kind == Shape::Record && found != shape.names.end(), at, &shape);
  return found - shape.names.begin();
}

/// Which part of a record or a tuple is meant.
size_t position(const Shape& shape, const Expr& selector, const Context& context) {
  if (shape.kind == Shape::Record && selector.kind == Expr::Variable)
    return field(shape, selector.text, selector.at, context);
  context.require(shape.kind == Shape::Tuple, selector.at, &shape);
  const mpz_class i = constantInteger(selector, context);
  if (i < 0 || i >= shape.count)
    context.fail(selector.at, noComponent(shape.count));
  return i.get_ui();
}

void replace(Term& whole, size_t i, const Term& part, const ir::Span& at, const Context& context) {
  context.expect(whole.shape->part(i), part, at);
  llvm::copy(part.values, whole.values.begin() + whole.shape->offset(i));
}

} // namespace

Term record(const Expr& expr, const Context& context) {
  std::vector<Term> values;
  values.reserve(expr.operands.size());
  for (const Expr* operand : expr.operands)
    values.push_back(evaluate(*operand, context));
  const TypeExpr& written = *expr.types[0];
  const DeclId id = context.names().of(written);
  const TypeDeclaration* declaration = context.names()[id].type;
  Term result;
  if (declaration && declaration->type && !declaration->parameters.empty()) {
    std::vector<std::pair<const TypeExpr*, const Shape*>> actuals;
    for (const auto [name, value] : llvm::zip(expr.names, values))
      for (const auto [own, formal] : llvm::zip(declaration->type->names, declaration->type->parts))
        if (own.text == name.text)
          actuals.emplace_back(formal, value.shape);
    result.shape = declaredShape(
        id, typeArguments(declaration->parameters, written.parts, actuals, expr.at, context),
        context);
  } else {
    result.shape = shapeOf(written, context);
  }
  result.values.resize(result.shape->scalars);
  if (values.size() > expr.names.size()) {
    context.expect(*result.shape, values.back(), expr.operands.back()->at);
    result.values = values.back().values;
  } else {
    for (const auto [i, name] : llvm::enumerate(result.shape->names))
      if (const Expr* preset = context.names().defaultOf(written, i);
          preset &&
          !llvm::is_contained(llvm::map_range(expr.names, std::mem_fn(&Name::text)), name.text))
        replace(result, i, evaluate(*preset, context), preset->at, context);
  }
  for (const auto [name, value] : llvm::zip(expr.names, values))
    replace(result, field(*result.shape, name.text, name.at, context), value, name.at, context);
  context.require(!llvm::is_contained(result.values, Value()), expr.at, result.shape);
  return result;
}

Term select(const Expr& expr, const Context& context) {
  // Reading a variable in place keeps a definition by index linear in the array's size.
  const DeclId id = expr[0].kind == Expr::Variable ? context.names().of(expr[0]) : noDecl;
  const bool inPlace =
      id != noDecl && !context.names()[id].enumeration && !context.names().constructor(expr[0]);
  const Term computed = inPlace ? Term() : evaluate(expr[0], context);
  const Term& whole = inPlace ? lookUp(id, context) : computed;
  if (expr.kind == Expr::Field && whole.shape->kind == Shape::Data)
    return selectField(whole, expr, context);
  if (expr.kind == Expr::Index && whole.shape->kind == Shape::Map)
    return readKey(whole, expr[1], context);
  if (expr.kind == Expr::Field)
    return whole.part(field(*whole.shape, expr.text, expr.at, context));
  return whole.shape->kind == Shape::Array ? readElement(whole, expr[1], context)
                                           : whole.part(position(*whole.shape, expr[1], context));
}

Term update(const Expr& expr, const Context& context) {
  Term result = evaluate(expr[0], context);
  const Term part = evaluate(expr[2], context);
  context.require(result.shape->kind == Shape::Record || expr[1].kind != Expr::Variable ||
                      context.names().of(expr[1]) != noDecl,
                  expr[1].at, result.shape);
  if (result.shape->kind == Shape::Map)
    return writeKey(std::move(result), evaluate(expr[1], context), part, expr.at, context);
  if (result.shape->kind == Shape::Array)
    return writeElement(std::move(result), expr[1], part, context);
  replace(result, position(*result.shape, expr[1], context), part, expr[2].at, context);
  return result;
}

} // namespace lusv::lustre::lowering
