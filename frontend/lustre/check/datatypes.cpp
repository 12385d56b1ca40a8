#include "frontend/lustre/check/datatypes.h"

#include "frontend/lustre/check/expressions.h"
#include "frontend/lustre/check/written_types.h"

namespace lusv::lustre::checking {
namespace {

const Type* fieldType(const Type& data, size_t constructor, size_t position) {
  const Type* own = data.parts[constructor]->parts[position];
  return own->kind == Type::Self ? &data : own;
}

/// The datatype or enum that a constructor or an enumerator belongs to. Null for anything else.
const TypeExpr* familyOf(const Expr& label, const Resolution& names) {
  const DeclId id = names.of(label);
  return names.constructor(label) ? names[id].type->type
         : id == noDecl           ? nullptr
                                  : names[id].enumeration;
}

size_t fieldCount(const TypeExpr& family, size_t number) {
  return family.kind == TypeExpr::Data ? family.parts[number]->parts.size() : 0;
}

bool belongs(const Expr& label, const Type& type, const Context& context) {
  const TypeExpr* family = familyOf(label, context.names());
  if (family && type.names.data() != family->names.data())
    context.mismatch(label.at, &type,
                     "'" + label.text + "' is no constructor of " + toString(type));
  return family && type.names.data() == family->names.data();
}

bool hasCount(const Expr& label, size_t given, const Context& context) {
  const TypeExpr* family = familyOf(label, context.names());
  const size_t wanted =
      family ? fieldCount(*family, context.names()[context.names().of(label)].position) : given;
  if (given != wanted)
    context.error(label.at, "'" + label.text + "' takes " + llvm::Twine(wanted) +
                                " value(s), not " + llvm::Twine(given));
  return given == wanted;
}

void checkPattern(const Expr& pattern, const Type* type, const Context& context) {
  const Nesting nesting(context.checker.depth, context.reporter(), pattern.at);
  if (const DeclId bound = context.names().of(pattern.names[0]); bound != noDecl)
    context.checker.result.ofDeclarations[bound] = context.types().unconstrained(type);
  const bool isTyped =
      hasCount(pattern, pattern.operands.size(), context) && belongs(pattern, *type, context);
  for (const auto [i, field] : llvm::enumerate(pattern.operands))
    checkPattern(*field,
                 isTyped ? fieldType(*type, context.names().constructor(pattern)->position, i)
                         : context.types().unknown,
                 context);
}

/// One pattern for each of some values, the next to look at last. Null matches all.
using Row = std::vector<const Expr*>;

/// Values that no row matches, in the same order (Maranget, 2007).
std::optional<std::vector<std::string>> findMissed(const std::vector<Row>& rows, size_t width,
                                                   const Context& context) {
  context.reporter().cancellation.poll();
  const auto family = [&](const Expr* each) {
    return each ? familyOf(*each, context.names()) : nullptr;
  };
  if (rows.empty())
    return std::vector<std::string>(width, "_");
  if (llvm::any_of(rows, [&](const Row& row) { return llvm::none_of(row, family); }))
    return std::nullopt;
  const auto labelled = llvm::find_if(rows, [&](const Row& row) { return family(row.back()); });
  const TypeExpr* type = labelled == rows.end() ? nullptr : family(labelled->back());
  for (size_t number = 0; number < (type ? type->names.size() : 1); ++number) {
    const size_t fields = type ? fieldCount(*type, number) : 0;
    std::vector<Row> narrower;
    for (const Row& row : rows) {
      const Expr* own = family(row.back()) ? row.back() : nullptr;
      if (own &&
          (family(own) != type || context.names()[context.names().of(*own)].position != number))
        continue;
      Row& rest = narrower.emplace_back(row.begin(), row.end() - 1);
      if (own)
        llvm::append_range(rest, llvm::reverse(own->operands));
      rest.resize(width - 1 + fields);
    }
    if (auto missed = findMissed(narrower, width - 1 + fields, context)) {
      std::string text = type ? type->names[number].text.str() : "_";
      for (size_t i = 0; i < fields; ++i, missed->pop_back())
        text += (i == 0 ? "(" : ", ") + missed->back() + (i + 1 == fields ? ")" : "");
      missed->push_back(text);
      return missed;
    }
  }
  return std::nullopt;
}

} // namespace

Typed checkConstructor(const Expr& expr, const Context& context) {
  Types& types = context.types();
  if (expr.kind == Expr::Test) {
    const Typed operand = check(expr[0], context);
    belongs(expr, *operand.type, context);
    return {types.boolean, operand.mayBeConstant};
  }
  const Declaration& constructor = *context.names().constructor(expr);
  const Type& generic =
      *context.checker.result.ofDeclarations[context.names().of(constructor.type->name)];
  const std::vector<Typed> arguments = spread(expr.operands, context);
  if (!hasCount(expr, arguments.size(), context) || generic.kind != Type::Data)
    return context.unknown();
  TypeArguments inferred;
  for (const auto [i, argument] : llvm::enumerate(arguments))
    infer(*fieldType(generic, constructor.position, i), argument.type, inferred, types);
  const Type* type = types.substitute(
      &generic, typeArguments(expr.text, expr.at, constructor.type->parameters,
                              expr.kind == Expr::Record ? expr.types[0]->parts : expr.types,
                              inferred, context));
  for (const auto [i, argument] : llvm::enumerate(arguments))
    context.expect(*fieldType(*type, constructor.position, i), *argument.type, expr.at,
                   "field '" + type->parts[constructor.position]->names[i].text + "'");
  return {type, llvm::all_of(arguments, std::mem_fn(&Typed::mayBeConstant))};
}

Typed checkMatch(const Expr& expr, const Context& context) {
  const Typed subject = check(expr[0], context);
  const size_t errorsBefore = context.reporter().diagnostics.errorCount();
  std::vector<Row> rows;
  for (size_t i = 1; i < expr.operands.size(); i += 2) {
    checkPattern(expr[i], subject.type, context);
    rows.push_back({&expr[i]});
  }
  if (subject.type->kind == Type::List)
    context.error(expr[0].at, "'match' takes one value, not a list");
  if (context.reporter().diagnostics.errorCount() == errorsBefore)
    if (const auto missed = findMissed(rows, 1, context))
      context.error(expr.at, "this 'match' has no case for " + missed->back());
  return noting(expr, context, [&](Context inner) {
    inner.isGuarded = false;
    Typed result = check(expr[2], inner);
    for (size_t i = 4; i < expr.operands.size(); i += 2)
      result = either(result, check(expr[i], inner), expr, context);
    return Typed{result.type, subject.mayBeConstant};
  });
}

const Type* selectorType(const Type& data, const Expr& selection, const Context& context) {
  const Type* found = nullptr;
  std::vector<std::string> known;
  for (const auto [number, constructor] : llvm::enumerate(data.parts)) {
    for (const auto [position, name] : llvm::enumerate(constructor->names)) {
      if (known.emplace_back(name.text) != selection.text)
        continue;
      const Type* own = fieldType(data, number, position);
      if (found)
        context.expect(*found, *own, selection.at,
                       "in each constructor, field '" + name.text + "'");
      found = own;
    }
  }
  if (found)
    return context.types().unconstrained(found);
  return context
      .error(selection.at, toString(data) + " has no field '" + selection.text + "'" +
                               ir::didYouMean(selection.text, known))
      .type;
}

} // namespace lusv::lustre::checking
