#include "frontend/lustre/check/aggregates.h"

#include "frontend/lustre/check/collections.h"
#include "frontend/lustre/check/datatypes.h"
#include "frontend/lustre/check/expressions.h"
#include "frontend/lustre/check/written_types.h"

namespace lusv::lustre::checking {
namespace {

bool allConstant(llvm::ArrayRef<Typed> values) {
  return llvm::all_of(values, [](const Typed& each) { return each.mayBeConstant; });
}
/// A part may be constant though the whole is not.
bool anyConstant(llvm::ArrayRef<Typed> values) {
  return values.empty() ||
         llvm::any_of(values, [](const Typed& each) { return each.mayBeConstant; });
}

Typed sequence(const Expr& expr, const Context& context) {
  Types& types = context.types();
  const std::vector<Typed> values = spread(expr.operands, context);
  std::vector<const Type*> parts;
  parts.reserve(values.size());
  for (const Typed& each : values)
    parts.push_back(each.type);
  if (expr.kind == Expr::List)
    return {types.list(parts), allConstant(values)};
  if (expr.kind == Expr::Tuple)
    return {types.keep({.kind = Type::Tuple, .parts = parts}), anyConstant(values)};
  if (parts.empty())
    return context.error(expr.at, "an array literal needs an element");
  const Type* element = parts[0];
  for (const Type* part : parts)
    if (context.expect(*parts[0], *part, expr.at, "like the first, each element"))
      element = types.join(element, part);
  return {types.arrayOf(element, {parts.size()}), anyConstant(values)};
}

std::optional<size_t> field(const Type& type, llvm::StringRef name, const ir::Span& at,
                            const Context& context) {
  if (type.kind != Type::Record) {
    context.mismatch(at, &type,
                     toString(type) + " is not a record, so it has no field '" + name + "'");
    return std::nullopt;
  }
  if (const auto* found = std::ranges::find(type.names, name, &Name::text);
      found != type.names.end())
    return found - type.names.begin();
  std::vector<std::string> known;
  for (const Name& each : type.names)
    known.push_back(each.text.str());
  context.error(at, toString(type) + " has no field '" + name + "'" + ir::didYouMean(name, known));
  return std::nullopt;
}

Typed record(const Expr& expr, const Context& context) {
  if (!expr.whole.text().ends_with("}"))
    return context.error(
        expr.at, "type arguments must be followed by a call's arguments or a record's fields");
  std::vector<Typed> values;
  for (const Expr* operand : expr.operands)
    values.push_back(check(*operand, context));
  const TypeExpr& written = *expr.types[0];
  const DeclId id = context.names().of(written);
  const TypeDeclaration* declaration = id == noDecl ? nullptr : context.names()[id].type;
  const Type* type = nullptr;
  if (declaration && !declaration->parameters.empty()) {
    type = context.checker.result.ofDeclarations[id];
    TypeArguments inferred;
    for (const auto [name, value] : llvm::zip(expr.names, values))
      for (const auto [own, formal] : llvm::zip(type->names, type->parts))
        if (own.text == name.text)
          infer(*formal, value.type, inferred, context.types());
    type = context.types().substitute(type, typeArguments(written.name.text, written.at,
                                                          declaration->parameters, written.parts,
                                                          inferred, context));
  } else {
    type = typeOf(written, context);
  }
  if (type->kind != Type::Record)
    return context.mismatch(expr.at, type, "'" + written.name.text + "' is not a record type");

  Type result = *type;
  std::vector<bool> isGiven(type->parts.size());
  for (const auto [name, value] : llvm::zip(expr.names, values)) {
    const std::optional<size_t> i = field(*type, name.text, name.at, context);
    if (!i)
      return context.unknown();
    if (isGiven[*i])
      return context.error(name.at, "field '" + name.text + "' is given twice");
    isGiven[*i] = true;
    if (context.expect(*type->parts[*i], *value.type, name.at, "field '" + name.text + "'"))
      result.parts[*i] = value.type;
  }
  const Type* rest = values.size() > expr.names.size() ? values.back().type : nullptr;
  if (rest && !context.expect(*type, *rest, expr.operands.back()->at, "the record before 'with'"))
    return context.unknown();
  for (const auto [i, name] : llvm::enumerate(type->names)) {
    if (isGiven[i])
      continue;
    const Expr* preset = context.names().defaultOf(written, i);
    if (!rest && !preset)
      return context.error(expr.at, "field '" + name.text + "' has no value");
    if (!rest)
      values.push_back({context.checker.result.ofExprs[preset->id], true});
    result.parts[i] = !rest ? values.back().type : rest->parts.empty() ? rest : rest->parts[i];
  }
  return {context.types().keep(std::move(result)), anyConstant(values)};
}

std::optional<mpz_class> constantInteger(const Expr& expr, const Context& context) {
  const Typed found = check(expr, context);
  if (found.type->kind != Type::Integer || !found.mayBeConstant)
    context.mismatch(expr.at, found.type, variableInteger);
  return found.value.known;
}

/// Which part the selector picks, if that is known; for an array, its one element type.
std::optional<size_t> position(const Type& whole, const Expr& selector, bool isRead,
                               const Context& context) {
  const bool isName = selector.kind == Expr::Variable;
  if (isName && !isRead && (whole.kind == Type::Record || whole.kind == Type::Unknown))
    return field(whole, selector.text, selector.at, context);
  if (whole.kind != Type::Array && whole.kind != Type::Tuple) {
    context.mismatch(selector.at, &whole,
                     toString(whole) + " is neither an array nor a tuple, so it has no index");
    check(selector, context);
    return std::nullopt;
  }
  if (isName && !isRead && context.names().of(selector) == noDecl)
    context.error(selector.at, "unknown name '" + selector.text + "'");
  if (whole.kind == Type::Tuple) {
    const std::optional<mpz_class> i = constantInteger(selector, context);
    if (i && *i >= 0 && *i < whole.parts.size())
      return i->get_ui();
    if (i)
      context.error(selector.at, noComponent(whole.parts.size()));
    return std::nullopt;
  }
  const Typed index = check(selector, context);
  if (index.type->kind != Type::Integer)
    context.mismatch(selector.at, index.type,
                     "an index must be an integer, not " + toString(*index.type));
  const std::optional<mpz_class>& known = index.value.known;
  context.checker.result.writesAtVariableIndex |= !isRead && !index.mayBeConstant;
  if (isRead && whole.size.known &&
      (!index.mayBeConstant ||
       (known && selector.kind != Expr::Binary && (*known < 0 || *known >= *whole.size.known))))
    context.reporter().note(Difference::OutOfBounds, selector.at);
  return 0;
}

Typed select(const Expr& expr, const Context& context) {
  const Typed whole = check(expr[0], context);
  if (whole.type->kind == Type::Data && expr.kind == Expr::Field)
    return {selectorType(*whole.type, expr, context), whole.mayBeConstant};
  if (whole.type->kind == Type::Map && expr.kind == Expr::Index)
    return {valueAt(*whole.type, expr[1], context), whole.mayBeConstant};
  const std::optional<size_t> i = expr.kind == Expr::Field
                                      ? field(*whole.type, expr.text, expr.at, context)
                                      : position(*whole.type, expr[1], true, context);
  return {i ? whole.type->parts[*i] : context.types().unknown,
          whole.mayBeConstant &&
              (expr.kind == Expr::Field || context.checker.result.mayBeConstant[expr[1].id])};
}

Typed update(const Expr& expr, const Context& context) {
  const Typed whole = check(expr[0], context);
  const Typed part = check(expr[2], context);
  const bool mayBeConstant = whole.mayBeConstant || part.mayBeConstant;
  if (whole.type->kind == Type::Map) {
    context.expect(*valueAt(*whole.type, expr[1], context), *part.type, expr[2].at,
                   "the new value");
    return {whole.type, mayBeConstant};
  }
  const std::optional<size_t> i = position(*whole.type, expr[1], false, context);
  if (!i || !context.expect(*whole.type->parts[*i], *part.type, expr[2].at, "the new value"))
    return {context.types().unconstrained(whole.type), mayBeConstant};
  if (!whole.type->hasSubrange)
    return {whole.type, mayBeConstant};
  Type result = *whole.type;
  result.parts[*i] =
      result.kind == Type::Array ? context.types().join(result.parts[*i], part.type) : part.type;
  return {context.types().keep(std::move(result)), mayBeConstant};
}

Typed range(const Expr& expr, const Context& context) {
  const Typed whole = check(expr[0], context);
  const std::optional<mpz_class> first = constantInteger(expr[1], context);
  const std::optional<mpz_class> second = constantInteger(expr[2], context);
  const Type& type = *whole.type;
  if (expr.kind == Expr::Slice) {
    if (type.kind != Type::Array)
      return context.mismatch(expr.at, &type,
                              "a slice is taken from an array of known size, not from " +
                                  toString(type));
    const std::optional<mpz_class> step =
        expr.operands.size() > 3 ? constantInteger(expr[3], context) : 1;
    Size size;
    if (first && second && step && *step != 0 && (*second - *first) * *step >= 0)
      size.known = (*second - *first) / *step + 1;
    return {context.types().arrayOf(type.parts[0], size), whole.mayBeConstant};
  }
  if (!type.isMachine())
    return context.mismatch(expr.at, &type,
                            "bits are taken from a machine integer, not from " + toString(type));
  const bool isKnown =
      first && second && *second >= 0 && *second <= *first && *first < type.scalar.width;
  return {isKnown ? machine(first->get_ui() - second->get_ui() + 1, true, expr.at, context)
                  : context.types().unknown,
          whole.mayBeConstant};
}

Typed concatenate(const Expr& expr, const Context& context) {
  const Typed sides[] = {check(expr[0], context), check(expr[1], context)};
  const Type& left = *sides[0].type;
  const Type& right = *sides[1].type;
  if (left.isMachine() && right.isMachine() && expr.text == "++")
    return {machine(left.scalar.width + right.scalar.width, true, expr.at, context),
            allConstant(sides)};
  if (left.kind != Type::Array || right.kind != Type::Array)
    return context.mismatch(expr.at, {&left, &right},
                            "'" + expr.text + "' does not join " + toString(left) + " and " +
                                toString(right));
  if (!context.expect(*left.parts[0], *right.parts[0], expr.at, "like the first, each element"))
    return context.unknown();
  Size size;
  if (left.size.known && right.size.known)
    size.known = *left.size.known + *right.size.known;
  return {context.types().arrayOf(context.types().join(left.parts[0], right.parts[0]), size),
          anyConstant(sides)};
}

} // namespace

Typed checkAggregate(const Expr& expr, const Context& context) {
  if (context.names().isSet(expr) ||
      (expr.kind == Expr::Update && context.names().startsMap(expr[0])))
    return checkCollection(expr, context);
  switch (expr.kind) {
  case Expr::Repeat: {
    const Typed element = check(expr[0], context);
    return {arrayOf(element.type, expr[1], context), element.mayBeConstant};
  }
  case Expr::Record: return record(expr, context);
  case Expr::Field:
  case Expr::Index: return select(expr, context);
  case Expr::Slice:
  case Expr::Bits: return range(expr, context);
  case Expr::Concatenate: return concatenate(expr, context);
  case Expr::Update: return update(expr, context);
  default: return sequence(expr, context);
  }
}

} // namespace lusv::lustre::checking
