// From written types to types, and the inference of type arguments.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/lowering.h"

#include <llvm/ADT/ScopeExit.h>

namespace lusv::lustre {

const Type* Lowering::keep(Type type, const ir::Location& at) {
  if (!type.isScalar()) {
    type.count = type.kind == Type::Array ? type.count : type.parts.size();
    type.starts = {0};
    for (const Type* part : type.parts)
      type.starts.push_back(type.starts.back() + part->scalars);
    type.scalars = type.offset(type.count);
    type.weight = type.parts.empty() ? 1 : 0;
    for (const Type* part : type.parts)
      type.weight +=
          part->weight * (type.kind == Type::Array ? std::max<size_t>(type.count, 1) : 1);
  }
  if (type.weight > limits::scalars)
    reporter_.overLimit(at, "the number of scalars in this value", limits::scalars);
  type.isConstrained =
      type.low || type.high || !type.refinements.empty() ||
      llvm::any_of(type.parts, [](const Type* part) { return part->isConstrained; });
  return &types_.emplace_back(std::move(type));
}

const Type* Lowering::machine(unsigned width, bool isUnsigned, const ir::Location& at) {
  // Half of what the IR takes, so that an overflow check can compute in twice the width.
  constexpr unsigned widest = ir::Type::maxWidth / 2;
  if (width == 0 || width > widest)
    fail(at, "a machine integer has 1 to " + llvm::Twine(widest) + " bits");
  return keep({Type::Integer, ir::Type::bitVec(width), isUnsigned});
}

const Type* Lowering::instantiate(const TypeDeclaration& declaration,
                                  llvm::ArrayRef<const Type*> arguments) {
  const auto underway = [&](const auto& entry) {
    return entry.first.first == &declaration && !entry.second;
  };
  const auto found = instances_.find({&declaration, arguments});
  if (found != instances_.end() && found->second)
    return found->second;
  if (std::any_of(instances_.lower_bound({&declaration, {}}),
                  instances_.lower_bound({&declaration + 1, {}}), underway))
    fail(declaration.name.at, "type '" + declaration.name.text + "' is defined in terms of itself");
  const auto entry = instances_.try_emplace({&declaration, arguments}).first;
  const llvm::scope_exit forgetOnError([&] {
    if (!entry->second)
      instances_.erase(entry);
  });

  Type type{Type::Abstract, ir::Type::integer(), false, declaration.name.text.str()};
  if (declaration.type) {
    Scope& scope = typeScopes_.emplace_back(&globals_, &main_);
    for (const auto [parameter, argument] : llvm::zip(declaration.parameters, arguments))
      scope.types[parameter.text] = argument;
    type = *resolve(*declaration.type, top_.in(scope));
    if (declaration.type->kind == TypeExpr::Record)
      type.name = declaration.name.text;
  }
  if (!arguments.empty())
    type.arguments = arguments;
  return entry->second = keep(std::move(type));
}

const Type* Lowering::named(const TypeExpr& written, const Context& context) {
  llvm::StringRef name = written.name.text;
  if (name == "bool" || name == "int" || name == "real")
    return name == "bool" ? bool_ : name == "int" ? int_ : real_;
  for (const Scope* scope = context.scope; scope; scope = scope->parent)
    if (const Type* parameter = scope->types.lookup(name))
      return parameter;
  if (const TypeDeclaration* declaration = module_.type(name))
    return instantiate(*declaration, typeArguments(written.name, declaration->parameters,
                                                   written.parts, {}, context));
  unsigned width = 0;
  const bool isUnsigned = name.starts_with("u");
  if ((name == "sint" || name == "uint") && written.first) {
    llvm::StringRef(written.first->text).getAsInteger(10, width);
    return machine(width, isUnsigned, written.at);
  }
  if (name == "map" || name == "set")
    fail(written.at, name + "s are not supported");
  if (name.consume_front(isUnsigned ? "uint" : "int") && !name.getAsInteger(10, width) &&
      llvm::is_contained({8U, 16U, 32U, 64U}, width))
    return machine(width, isUnsigned, written.at);
  std::vector<std::string> known{"bool", "int", "real"};
  for (const TypeDeclaration& declaration : module_.ast.types)
    known.push_back(declaration.name.text.str());
  fail(written.at,
       "unknown type '" + written.name.text + "'" + ir::didYouMean(written.name.text, known));
}

const Type* Lowering::resolve(const TypeExpr& written, const Context& context) {
  const Nesting nesting(depth_, reporter_, written.at);
  Type type;
  switch (written.kind) {
  case TypeExpr::Named: return named(written, context);
  case TypeExpr::Enum: return enums_.at(&written);
  case TypeExpr::Array:
    return arrayOf(*resolve(*written.parts[0], context), *written.first, context.observed());
  case TypeExpr::Subrange: {
    const auto bound = [&](const Expr* expr) {
      if (!expr)
        return Value();
      const Term term = evaluate(*expr, context.observed());
      expect(*int_, term, expr->at, "a subrange's bound");
      return term.values[0];
    };
    type = *int_;
    type.low = bound(written.first);
    type.high = bound(written.second);
    if (type.low && type.high &&
        compare(Operator::AtMost, type, type.low, type.high) == net_.boolean(false))
      fail(written.at, "this subrange is empty: its first bound is above its second");
    break;
  }
  case TypeExpr::Record:
  case TypeExpr::Tuple:
    type.kind = written.kind == TypeExpr::Record ? Type::Record : Type::Tuple;
    for (llvm::StringSet<> seen; const Name& each : written.names) {
      if (!seen.insert(each.text).second)
        fail(each.at, "field '" + each.text + "' is declared twice");
      type.names.push_back(each.text.str());
    }
    for (const TypeExpr* part : written.parts)
      type.parts.push_back(resolve(*part, context));
    break;
  case TypeExpr::Refinement:
  case TypeExpr::History:
    type = written.kind == TypeExpr::History
               ? *unconstrained(*evaluate(*written.first, context.observed()).type)
               : *resolve(*written.parts[0], context);
    type.refinements.push_back({&written, context.scope});
    break;
  }
  return keep(std::move(type), written.at);
}

const Type* Lowering::unconstrained(const Type& type) {
  if (!type.isConstrained)
    return &type;
  Type plain = type;
  plain.low = plain.high = {};
  plain.refinements.clear();
  for (std::vector<const Type*>* types : {&plain.parts, &plain.arguments})
    for (const Type*& each : *types)
      each = unconstrained(*each);
  return keep(std::move(plain));
}

/// Reads type parameters off the type of an actual value. The first reading of each one stands.
void Lowering::infer(const TypeExpr& formal, const Type& actual, llvm::ArrayRef<Name> parameters,
                     std::vector<const Type*>& inferred) {
  inferred.resize(parameters.size());
  if (formal.kind == TypeExpr::Refinement)
    return infer(*formal.parts[0], actual, parameters, inferred);
  const bool isNamed = formal.kind == TypeExpr::Named;
  for (const auto [parameter, type] : llvm::zip(parameters, inferred))
    if (isNamed && !type && parameter.text == formal.name.text)
      type = unconstrained(actual);
  for (const auto [part, type] : llvm::zip(formal.parts, isNamed ? actual.arguments : actual.parts))
    infer(*part, *type, parameters, inferred);
}

std::vector<const Type*> Lowering::typeArguments(const Name& of, llvm::ArrayRef<Name> parameters,
                                                 llvm::ArrayRef<const TypeExpr*> given,
                                                 std::vector<const Type*> inferred,
                                                 const Context& context) {
  if (given.empty() && !inferred.empty()) {
    for (const auto [parameter, type] : llvm::zip(parameters, inferred))
      if (!type)
        fail(of.at, "nothing here says what type '" + parameter.text + "' is; write '" + of.text +
                        "@<...>'");
    return inferred;
  }
  if (given.size() != parameters.size())
    fail(of.at, "'" + of.text + "' takes " + llvm::Twine(parameters.size()) +
                    " type argument(s), not " + llvm::Twine(given.size()));
  std::vector<const Type*> types;
  for (const TypeExpr* each : given)
    types.push_back(resolve(*each, context));
  return types;
}

void Lowering::expect(const Type& wanted, const Term& term, const ir::Location& at,
                      const llvm::Twine& what) {
  if (compatible(wanted, *term.type))
    return;
  const bool wantsReal = wanted.kind == Type::Real && term.type->kind == Type::Integer;
  fail(at, what + " must be " + toString(wanted) + ", not " + toString(*term.type) +
               (wantsReal ? "; write 1.0 for 1, or convert with real(...)" : ""));
}

} // namespace lusv::lustre
