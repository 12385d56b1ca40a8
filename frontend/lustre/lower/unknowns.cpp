// Values that no equation gives: unknown functions, `any` and `choose`. To take two functions for
// one, or to leave out an argument, would rule out runs and so prove too much.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

/// There is one function for each name, place and choice of the type arguments in scope.
Term Lowering::unknownFunction(const Name& name, const Type& result,
                               llvm::ArrayRef<Value> arguments, const Context& context) {
  std::string variant = name.at.file ? name.at.file->name : "";
  for (const Scope* scope = context.scope; scope; scope = scope->parent)
    for (const auto& [parameter, type] : scope->types)
      variant += " " + identity(*type);
  std::vector<ir::Type> parameters;
  for (const Value argument : arguments)
    parameters.push_back(net_.draft.type(argument));
  Term term{&result};
  forEachScalar(result, name.text.str(), [&](const Type& scalar, const std::string& own) {
    // The size of an array, and so the number of arguments, can depend on a constant input.
    std::vector<uint32_t>& known = functions_[{own, variant}];
    auto found = llvm::find_if(known, [&](uint32_t number) {
      const ir::Function& function = net_.draft.functions()[number];
      return function.parameters == parameters && function.result == scalar.scalar;
    });
    if (found == known.end())
      found = known.insert(found, net_.draft.addFunction({own, parameters, scalar.scalar}));
    term.values.push_back(net_.make(Op::Apply, arguments, {.index = *found}));
  });
  return intoEnums(std::move(term));
}

/// Tells apart types that differ at all, be it only in a constraint.
std::string Lowering::identity(const Type& type) const {
  std::string text =
      (type.isScalar() ? toString(type) : type.name) + "^" + std::to_string(type.count) + "{";
  for (const Value value : {type.low, type.high, type.size})
    text += std::to_string(value.id) + " ";
  for (const auto& [written, scope] : type.refinements)
    text += scope->instance->path + ":" + written->written.str() + " ";
  for (const Type* part : type.parts)
    text += identity(*part);
  return text + "}";
}

/// Appends values that are equal just where two terms of this type are.
void Lowering::identify(const Term& term, std::vector<Value>& into, const Context& context) {
  const Type& type = *term.type;
  if (unknownSizes(type) == 0)
    return llvm::append_range(into, term.values);
  for (size_t i = 0; i < type.count; ++i) {
    const size_t first = into.size();
    identify(term.part(i), into, context);
    for (Value& value : llvm::drop_begin(into, first))
      value = net_.choose(present(type, i), value, net_.number(net_.draft.type(value), 0));
  }
  if (type.generic)
    into.push_back(content(term, context));
}

void Lowering::refuseInChoice(const llvm::Twine& what, const ir::Location& at,
                              const Context& context) const {
  if (context.reads)
    fail(at, "a 'choose' is a function of the variables that it names, so it cannot use " + what +
                 "; name the value first, or use 'any'");
}

Term Lowering::anyValue(const Expr& expr, const Context& context) {
  const Type& type = *resolve(*expr.types[0], context);
  const uint32_t firstOwn = net_.draft.size();
  Term term =
      streams(type, hidden(expr.text, expr.at, context), [&](ir::Type scalar, ir::Stream stream) {
        return net_.declare(scalar, std::move(stream));
      });
  std::vector<Term> mentioned;
  Context inner = context.with(Polarity::Assumed);
  inner.reads = expr.kind == Expr::Choose ? &mentioned : nullptr;
  assume(conforms(type, term, inner, true), expr.at, context);
  if (expr.kind == Expr::Any)
    return term;

  // What the predicate binds itself is no argument.
  llvm::erase_if(mentioned, [&](const Term& each) {
    return llvm::any_of(each.values, [&](Value value) {
      return value.id >= firstOwn && !net_.draft.constant(value);
    });
  });
  std::vector<Value> arguments;
  for (const Term& each : mentioned)
    identify(each, arguments, context);
  if (context.reads)
    llvm::append_range(*context.reads, mentioned);
  const Term chosen =
      unknownFunction({hidden("choose", expr.at, top_).name, expr.at}, type, arguments, context);
  for (const auto [stream, value] : llvm::zip(term.values, chosen.values))
    net_.define(stream, value, expr.at);
  return term;
}

} // namespace lusv::lustre
