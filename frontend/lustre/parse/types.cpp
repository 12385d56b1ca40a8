// Written types.
#include "frontend/lustre/parse/builder.h"

namespace lusv::lustre {

TypeExpr& Builder::namedType(const Name& name, P::TypeListContext* arguments) {
  TypeExpr& result = make(TypeExpr::Named, name.at);
  result.name = name;
  result.written = name.text;
  if (!arguments)
    return result;
  result.written = keepText(name.text + "<" + written(arguments) + ">");
  if (auto* width = arguments->Integer())
    result.first = &leaf(Expr::Integer, width->getSymbol());
  std::vector<const TypeExpr*> parts;
  for (P::TypeContext* argument : arguments->type())
    parts.push_back(type(argument));
  result.parts = keep(parts);
  return result;
}

std::vector<const TypeExpr*> Builder::typeArguments(P::TypeArgumentsContext* context) {
  std::vector<const TypeExpr*> result;
  if (context)
    for (P::TypeContext* argument : context->typeList()->type())
      result.push_back(type(argument));
  return result;
}

TypeExpr& Builder::refined(const TypeExpr* base, const Name& binder, P::ExpressionContext* test) {
  TypeExpr& result = make(TypeExpr::Refinement, base->at);
  result.written = keepText(base->written + " | " + written(test));
  result.name = name(binder.text, binder.at);
  result.parts = keep(base);
  result.first = expression(test);
  return result;
}

TypeExpr& Builder::record(P::BaseTypeContext* context) {
  TypeExpr& result = make(TypeExpr::Record, at(context->start));
  std::vector<Variable> members;
  Exprs defaults;
  for (P::MemberContext* member : context->member()) {
    variables(member->group(), members);
    defaults.resize(members.size(),
                    member->expression() ? expression(member->expression()) : nullptr);
  }
  split(members, result.names, result.parts);
  result.defaults = keep(defaults);
  return result;
}

TypeExpr& Builder::baseType(P::BaseTypeContext* context) {
  if (!context->kind)
    return namedType(name(context->name(0)), context->typeList());
  const ir::Span start = at(context->start);
  const llvm::StringRef kind = at(context->kind).text();
  if (kind == "subrange") {
    const auto limit = [&](P::LimitContext* end) {
      return end->expression() ? expression(end->expression()) : nullptr;
    };
    TypeExpr& result = make(TypeExpr::Subrange, start);
    result.first = limit(context->low);
    result.second = limit(context->high);
    return result;
  }
  if (kind == "enum") {
    TypeExpr& result = make(TypeExpr::Enum, start);
    result.names = keep(names(context->name()));
    ast_.enums.push_back(&result);
    return result;
  }
  if (kind == "{")
    return record(context);
  if (kind == "[") {
    std::vector<const TypeExpr*> parts;
    for (P::TypeContext* part : context->type())
      parts.push_back(type(part));
    TypeExpr& result = make(TypeExpr::Tuple, start);
    result.parts = keep(parts);
    return result;
  }
  if (kind == "subtype") {
    P::GroupContext* group = context->group();
    if (group->declared(1) || !group->expression() || group->sampling())
      reporter_.fail(start, "a subtype is written 'subtype { x: type | condition }'");
    return refined(type(group->type()), name(group->declared(0)), group->expression());
  }
  if (kind == "history") {
    TypeExpr& result = make(TypeExpr::History, start);
    result.first = expression(context->expression());
    return result;
  }
  return namedType(name(kind, start), nullptr);
}

/// After `^` comes a sum of products, since any looser operator would be the end of the type.
const Expr* Builder::size(P::DimensionContext* context) {
  if (P::ExpressionContext* bracketed = context->expression())
    return expression(bracketed);
  const std::vector<P::SizeContext*> factors = context->size();
  const auto factor = [&](size_t i) {
    const Expr* result = primary(factors[i]->primary());
    for (P::NameContext* field : factors[i]->name())
      result = &make(Expr::Field, at(field), join(at(factors[i]), at(field)), result);
    return result;
  };
  const Expr* sum = nullptr;
  for (size_t i = 0; i < factors.size(); ++i) {
    const size_t first = i;
    const Expr* product = factor(i);
    for (; i < context->ops.size(); ++i) {
      const ir::Span op = at(context->ops[i]);
      if (op.text() == "+" || op.text() == "-")
        break;
      product = &infix(op.text(), op, join(at(factors[first]), at(factors[i + 1])), product,
                       factor(i + 1));
    }
    if (sum) {
      const ir::Span op = at(context->ops[first - 1]);
      product = &infix(op.text(), op, join(at(factors[0]), at(factors[i])), sum, product);
    }
    sum = product;
  }
  return sum;
}

const TypeExpr* Builder::type(P::TypeContext* context) {
  TypeExpr* result = &baseType(context->baseType());
  result->written = written(context->baseType());
  for (P::DimensionContext* dimension : context->dimension()) {
    TypeExpr& array = make(TypeExpr::Array, at(dimension->start));
    if (result->written.size() < 200)
      array.written = keepText(result->written + written(dimension));
    array.parts = keep<const TypeExpr*>(result);
    array.first = size(dimension);
    result = &array;
  }
  return result;
}

} // namespace lusv::lustre
