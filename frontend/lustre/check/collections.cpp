#include "frontend/lustre/check/collections.h"

#include "frontend/lustre/check/expressions.h"
#include "frontend/lustre/check/written_types.h"

namespace lusv::lustre::checking {
namespace {

const Type* collection(std::vector<const Type*> parts, const ir::Span& at, const Context& context) {
  if (llvm::any_of(parts, [](const Type* part) { return part->kind == Type::List; }))
    return context
        .error(at, "a key or a value is one value, not a list; a tuple is written '(a, b)")
        .type;
  return context.types().keep(
      {.kind = parts.size() == 1 ? Type::Set : Type::Map, .parts = std::move(parts)});
}

/// A key that is updated may have been taken for the name of a field.
Typed checkKey(const Expr& key, const Context& context) {
  if (key.kind == Expr::Variable && context.names().of(key) == noDecl)
    return context.error(key.at, "unknown name '" + key.text + "'");
  return check(key, context);
}

} // namespace

const Type* collectionType(bool isMap, llvm::ArrayRef<const TypeExpr*> arguments,
                           const ir::Span& at, const Context& context) {
  if (arguments.size() != (isMap ? 2 : 1))
    return context
        .error(at,
               isMap ? "a map's type is written 'map<K, V>'" : "a set's type is written 'set<T>'")
        .type;
  std::vector<const Type*> parts;
  for (const TypeExpr* each : arguments)
    parts.push_back(typeOf(*each, context));
  return collection(std::move(parts), at, context);
}

Typed checkCollection(const Expr& expr, const Context& context) {
  if (expr.kind == Expr::Empty)
    return {collectionType(expr.types.size() == 2, expr.types, expr.at, context), true};
  if (expr.kind == Expr::Tuple) {
    const std::vector<Typed> members = spread(expr.operands, context);
    if (members.empty())
      return context.error(expr.at, "a set's literal needs a member");
    for (const Typed& each : members)
      context.expect(*members[0].type, *each.type, expr.at, "like the first, each member");
    return {collection({members[0].type}, expr.at, context),
            llvm::all_of(members, std::mem_fn(&Typed::mayBeConstant))};
  }
  const Typed key =
      expr.kind == Expr::Update ? checkKey(expr[1], context) : check(expr[0], context);
  const Typed other = check(*expr.operands.back(), context);
  const bool mayBeConstant = key.mayBeConstant && other.mayBeConstant;
  if (expr.kind == Expr::Update)
    return {collection({key.type, other.type}, expr.at, context), mayBeConstant};
  if (other.type->kind == Type::Set || other.type->kind == Type::Map)
    context.expect(*other.type->parts[0], *key.type, expr[0].at, "this key");
  else
    context.mismatch(expr.at, other.type,
                     "'in' takes a set or a map, not " + toString(*other.type));
  return {context.types().boolean, mayBeConstant};
}

const Type* valueAt(const Type& map, const Expr& key, const Context& context) {
  context.expect(*map.parts[0], *checkKey(key, context).type, key.at, "this key");
  return context.types().unconstrained(map.parts[1]);
}

bool isSetOperation(Operator op, const Type& left) {
  return left.kind == Type::Set ? op >= Operator::Add && op <= Operator::Multiply
                                : left.kind == Type::Map && op == Operator::Subtract;
}

const Type* setOperation(const Expr& expr, const Type& left, const Type& right,
                         const Context& context) {
  context.expect(*collection({left.parts[0]}, expr.at, context), right, expr[1].at, "this operand");
  return &left;
}

} // namespace lusv::lustre::checking
