// Records and tuples, and what they share with arrays: selection, update and equality.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

Term Lowering::record(const Expr& expr, const Context& context) {
  if (expr.names.empty())
    fail(expr.at, "type arguments must be followed by a call's arguments or a record's fields");
  std::vector<Term> values;
  values.reserve(expr.operands.size());
  for (const Expr* operand : expr.operands)
    values.push_back(evaluate(*operand, context));

  const TypeExpr& written = *expr.types[0];
  const TypeDeclaration* declaration = module_.type(written.name.text);
  const Type* type = nullptr;
  if (declaration && declaration->type && !declaration->parameters.empty()) {
    std::vector<const Type*> inferred(declaration->parameters.size());
    for (const auto [name, value] : llvm::zip(expr.names, values))
      for (const auto [own, formal] : llvm::zip(declaration->type->names, declaration->type->parts))
        if (own.text == name.text)
          infer(*formal, *value.type, declaration->parameters, inferred);
    type = instantiate(*declaration, typeArguments(written.name, declaration->parameters,
                                                   written.parts, inferred, context));
  } else {
    type = resolve(written, context);
  }
  if (type->kind != Type::Record)
    fail(expr.at, "'" + written.name.text + "' is not a record type");

  Term result{type};
  result.values.resize(type->scalars);
  std::vector<bool> given(type->count);
  for (const auto [name, value] : llvm::zip(expr.names, values)) {
    const size_t i =
        field(result, {Expr::Variable, Operator::None, 0, name.at, name.at, name.text});
    if (given[i])
      fail(name.at, "field '" + name.text + "' is given twice");
    given[i] = true;
    expect(type->part(i), value, name.at, "field '" + name.text + "'");
    llvm::copy(value.values, result.values.begin() + type->offset(i));
  }
  for (size_t i = 0; i < given.size(); ++i)
    if (!given[i])
      fail(expr.at, "field '" + type->names[i] + "' has no value");
  return result;
}

size_t Lowering::field(const Term& record, const Expr& name) {
  const Type& type = *record.type;
  if (type.kind != Type::Record)
    fail(name.at, toString(type) + " is not a record, so it has no field '" + name.text + "'");
  const auto found = llvm::find(type.names, name.text);
  if (found == type.names.end())
    fail(name.at, toString(type) + " has no field '" + name.text + "'" +
                      ir::didYouMean(name.text, type.names));
  return found - type.names.begin();
}

/// Which part of a record or a tuple is meant.
size_t Lowering::position(const Term& whole, const Expr& selector, const Context& context) {
  const Type& type = *whole.type;
  if (type.kind == Type::Record && selector.kind == Expr::Variable)
    return field(whole, selector);
  if (type.kind != Type::Tuple)
    fail(selector.at, toString(type) + " is neither an array nor a tuple, so it has no index");
  const mpz_class i = constantInteger(selector, context);
  if (i < 0 || i >= type.count)
    fail(selector.at, "this tuple has components 0 to " + llvm::Twine(type.count - 1));
  return i.get_ui();
}

Term Lowering::select(const Expr& expr, const Context& context) {
  if (const std::optional<Name> name = flatName(expr, context))
    return variable(*name, context);
  // Reading a variable in place keeps a definition by index linear in the array's size.
  const bool inPlace = expr[0].kind == Expr::Variable && !context.delayed && !context.reads;
  const Term computed = inPlace ? Term() : evaluate(expr[0], context);
  const Term& whole = inPlace ? lookUp({expr[0].text, expr[0].at}, context).term : computed;
  if (expr.kind == Expr::Field)
    return whole.part(field(whole, expr));
  return whole.type->kind == Type::Array ? read(whole, expr[1], context)
                                         : whole.part(position(whole, expr[1], context));
}

Term Lowering::update(const Expr& expr, const Context& context) {
  Term result = evaluate(expr[0], context);
  const Type& type = *result.type;
  const Term part = evaluate(expr[2], context);
  const auto replace = [&](size_t i, Value where) {
    expect(type.part(i), part, expr[2].at, "the new value");
    for (const auto [k, value] : llvm::enumerate(part.values)) {
      Value& old = result.values[type.offset(i) + k];
      old = net_.choose(where, value, old);
    }
  };
  if (type.kind != Type::Array) {
    replace(position(result, expr[1], context), net_.boolean(true));
    return result;
  }
  const Term at = index(type, expr[1], context);
  for (size_t i = 0; i < type.count; ++i)
    replace(i, selects(type, i, at));
  return result;
}

Value Lowering::equal(const Term& a, const Term& b, const Context& context) {
  const Type& type = *a.type;
  if (type.isScalar())
    return net_.make(type.scalar.isFloat() ? Op::FEq : Op::Eq, {a.values[0], b.values[0]});
  std::vector<Value> parts;
  parts.reserve(type.count);
  for (size_t i = 0; i < type.count; ++i)
    parts.push_back(net_.implies(present(type, i), equal(a.part(i), b.part(i), context)));
  if (type.generic)
    parts.push_back(net_.make(Op::Eq, {content(a, context), content(b, context)}));
  return net_.make(Op::And, parts);
}

} // namespace lusv::lustre
