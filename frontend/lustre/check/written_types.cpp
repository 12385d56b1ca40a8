#include "frontend/lustre/check/written_types.h"

#include "frontend/lustre/check/collections.h"
#include "frontend/lustre/check/expressions.h"
#include "frontend/lustre/limits.h"

#include <llvm/ADT/StringSet.h>

namespace lusv::lustre::checking {
namespace {

const Type* named(const TypeExpr& written, const Context& context) {
  Types& types = context.types();
  const llvm::StringRef name = written.name.text;
  const DeclId id = context.names().of(written);
  if (id == noDecl) {
    if (const std::optional<MachineName> sized = machineType(written))
      return machine(sized->width, sized->isUnsigned, written.at, context);
    if (name == "set" || name == "map")
      return collectionType(name == "map", written.parts, written.at, context);
    return name == "bool" ? types.boolean : name == "int" ? types.integer : types.real;
  }
  const Type* declared = context.checker.result.ofDeclarations[id];
  const TypeDeclaration* declaration = context.names()[id].type;
  if (!declaration)
    return declared;
  const Effects effects = context.checker.effectsOfTypes.lookup(id);
  context.cause(effects, written.at, name, true);
  const TypeArguments arguments = typeArguments(name, written.at, declaration->parameters,
                                                written.parts, {}, context.giving(effects));
  return types.substitute(declared, arguments);
}

const Type* subrange(const TypeExpr& written, const Context& context) {
  Type type = *context.types().integer;
  type.hasSubrange = true;
  for (const auto& [expr, end] :
       {std::pair(written.first, &type.low), {written.second, &type.high}}) {
    if (!expr)
      continue;
    const Typed bound = check(*expr, context);
    context.expect(*context.types().integer, *bound.type, expr->at, "a subrange's bound");
    *end = bound.value.known;
    type.needsProof |= !*end;
  }
  if (type.low && type.high && *type.low > *type.high)
    return context.error(written.at, emptySubrange).type;
  return context.types().keep(std::move(type));
}

void checkDefault(const Name& field, const Type& type, const Expr& value, const Context& context) {
  const Typed given = check(value, context);
  context.expect(type, *given.type, value.at, "field '" + field.text + "'");
  if (!given.mayBeConstant)
    context.error(value.at, notConstant(field.text));
}

} // namespace

const Type* enumType(const TypeExpr& written, const Context& context) {
  const Type*& known = context.checker.enums[&written];
  if (!known) {
    Type type{.kind = Type::Enum, .names = written.names};
    for (const TypeDeclaration& declaration : context.checker.ast.types)
      if (declaration.type == &written)
        type.name = declaration.name.text;
    known = context.types().keep(std::move(type));
  }
  return known;
}

const Type* machine(unsigned width, bool isUnsigned, const ir::Span& at, const Context& context) {
  if (width == 0 || width > limits::bits)
    return context.error(at, "a machine integer has 1 to " + llvm::Twine(limits::bits) + " bits")
        .type;
  return context.types().keep({Type::Integer, ir::Type::bitVec(width), isUnsigned});
}

const Type* arrayOf(const Type* element, const Expr& size, const Context& context) {
  const Typed length = check(size, context);
  if (length.type->kind != Type::Integer || !length.mayBeConstant)
    context.mismatch(size.at, length.type, variableSize);
  else if (length.value.known && *length.value.known < 0)
    context.error(size.at, negativeSize);
  if (element->kind == Type::List)
    return context.error(size.at, "an array's element is one value, not a list").type;
  return context.types().arrayOf(element, length.value);
}

void checkRefinement(const TypeExpr& refinement, const Context& outer) {
  Context context = outer;
  context.later = nullptr;
  context.isGuarded = false;
  checkCondition(*refinement.first, context);
}

void declareTypeParameters(llvm::ArrayRef<Name> parameters, const Context& context) {
  for (const Name& name : parameters)
    context.checker.result.ofDeclarations[context.names().of(name)] = context.types().keep(
        {.kind = Type::Parameter, .name = name.text, .parameter = context.names().of(name)});
}

const Type* typeOf(const TypeExpr& written, const Context& context) {
  const Nesting nesting(context.checker.depth, context.reporter(), written.at);
  Type type;
  switch (written.kind) {
  case TypeExpr::Named: break;
  case TypeExpr::Enum: return enumType(written, context);
  case TypeExpr::Array: return arrayOf(typeOf(*written.parts[0], context), *written.first, context);
  case TypeExpr::Subrange: return subrange(written, context);
  case TypeExpr::Self: type.kind = Type::Self; break;
  case TypeExpr::Data:
    type = {.kind = Type::Data, .name = written.name.text, .names = written.names};
    for (const TypeExpr* part : written.parts)
      type.parts.push_back(typeOf(*part, context));
    if (llvm::all_of(written.parts, [](const TypeExpr* each) {
          return llvm::is_contained(llvm::map_range(each->parts, std::mem_fn(&TypeExpr::kind)),
                                    TypeExpr::Self);
        }))
      context.error(written.at,
                    "datatype '" + type.name + "' has no value: each constructor needs another");
    break;
  case TypeExpr::Record:
  case TypeExpr::Tuple:
    type = {.kind = written.kind == TypeExpr::Record ? Type::Record : Type::Tuple,
            .names = written.names};
    for (llvm::StringSet<> seen; const Name& each : written.names)
      if (!seen.insert(each.text).second)
        context.error(each.at, "field '" + each.text + "' is declared twice");
    for (const TypeExpr* part : written.parts)
      type.parts.push_back(typeOf(*part, context));
    for (const auto [name, part, value] : llvm::zip(written.names, type.parts, written.defaults))
      if (value)
        checkDefault(name, *part, *value, context);
    break;
  case TypeExpr::Refinement: {
    const Type* base = typeOf(*written.parts[0], context);
    context.checker.result.ofDeclarations[context.names().of(written)] = base;
    context.later ? context.later->push_back(&written) : checkRefinement(written, context);
    type = *base;
    type.needsProof = true;
    break;
  }
  case TypeExpr::History:
    context.cause({.hasMemory = true}, written.at, "history");
    type = *context.types().unconstrained(check(*written.first, context).type);
    type.needsProof = true;
    break;
  }
  const Type* result = written.kind == TypeExpr::Named ? named(written, context)
                                                       : context.types().keep(std::move(type));
  context.effects->checks |= result->hasSubrange || result->needsProof;
  if (result->weight > limits::scalars)
    context.reporter().overLimit(written.at, "the number of scalars in this value",
                                 limits::scalars);
  return result;
}

void infer(const Type& formal, const Type* actual, TypeArguments& inferred, Types& types) {
  if (!formal.isGeneric)
    return;
  if (formal.kind == Type::Parameter)
    inferred.try_emplace(formal.parameter, types.unconstrained(actual));
  for (const auto& [own, given] :
       {std::pair(&formal.arguments, &actual->arguments), {&formal.parts, &actual->parts}})
    for (const auto [i, part] : llvm::enumerate(*own))
      if (i < given->size() || actual->kind == Type::Unknown)
        infer(*part, i < given->size() ? (*given)[i] : actual, inferred, types);
}

TypeArguments typeArguments(llvm::StringRef of, const ir::Span& at, llvm::ArrayRef<Name> parameters,
                            llvm::ArrayRef<const TypeExpr*> written,
                            const std::optional<TypeArguments>& inferred, const Context& context) {
  TypeArguments result;
  const bool infers = written.empty() && inferred;
  if (!infers && written.size() != parameters.size())
    context.error(at, "'" + of + "' takes " + llvm::Twine(parameters.size()) +
                          " type argument(s), not " + llvm::Twine(written.size()));
  for (const auto [i, name] : llvm::enumerate(parameters)) {
    const DeclId id = context.names().of(name);
    if (infers && !inferred->contains(id))
      context.error(at,
                    "nothing here says what type '" + name.text + "' is; write '" + of + "@<...>'");
    result[id] = i < written.size() ? typeOf(*written[i], context)
                 : infers           ? inferred->lookup_or(id, context.types().unknown)
                                    : context.types().unknown;
  }
  return result;
}

} // namespace lusv::lustre::checking
