// Declaring streams and constants, and finding them by name.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

Binding& Lowering::bind(Scope& scope, const Name& name, Binding binding) {
  binding.at = name.at;
  const auto [entry, isNew] = scope.values.try_emplace(name.text, std::move(binding));
  if (!isNew)
    reportDuplicate(name, entry->second.at, reporter_.diagnostics);
  return entry->second;
}

Binding* Lowering::find(llvm::StringRef name, Scope& scope) {
  for (Scope* each = &scope; each; each = each->parent) {
    const auto found = each->values.find(name);
    if (found == each->values.end())
      continue;
    if (found->second.kind == Binding::Pending)
      settle(found->second, *each);
    return &found->second;
  }
  return nullptr;
}

Binding& Lowering::lookUp(const Name& name, const Context& context) {
  Binding* binding = find(name.text, *context.scope);
  if (!binding) {
    std::vector<std::string> known;
    for (const Scope* scope = context.scope; scope; scope = scope->parent)
      llvm::append_range(known, llvm::map_range(scope->values.keys(),
                                                [](llvm::StringRef key) { return key.str(); }));
    llvm::sort(known);
    fail(name.at, "unknown name '" + name.text + "'" +
                      (module_.node(name.text) ? "; a call of that node needs parentheses"
                                               : ir::didYouMean(name.text, known)));
  }
  if (binding->kind == Binding::Underway)
    fail(name.at, "constant '" + name.text + "' is defined in terms of itself");
  if (binding->kind == Binding::Broken)
    throw Abandon();
  return *binding;
}

Term Lowering::variable(const Name& name, const Context& context) {
  Term term = lookUp(name, context).term;
  if (context.reads)
    context.reads->push_back(term);
  if (context.delayed)
    for (Value& value : term.values)
      value = memory(value, name.at, context);
  return term;
}

/// JKind lets a variable be declared under a name such as `a[0].f`.
std::optional<Name> Lowering::flatName(const Expr& expr, const Context& context) {
  std::string selectors;
  const Expr* base = &expr;
  for (; base->kind != Expr::Variable; base = base->operands[0]) {
    if (base->kind == Expr::Field)
      selectors.insert(0, "." + base->text.str());
    else if (base->kind == Expr::Index && (*base)[1].kind == Expr::Integer)
      selectors.insert(0, "[" + (*base)[1].text.str() + "]");
    else
      return std::nullopt;
  }
  if (find(base->text, *context.scope) || !find(base->text.str() + selectors, *context.scope))
    return std::nullopt;
  return compose(base->text + selectors, base->at);
}

void Lowering::declareConstants(llvm::ArrayRef<Variable> variables, Scope& scope) {
  for (const Variable& each : variables)
    if (each.isConstant)
      bind(scope, each.name, {Binding::Pending, {}, {}, &each});
}

void Lowering::settleConstants(llvm::ArrayRef<Variable> variables, Scope& scope) {
  for (const Variable& each : variables)
    if (each.isConstant)
      find(each.name.text, scope);
}

void Lowering::settle(Binding& binding, Scope& scope) {
  const Variable& constant = *binding.constant;
  const Context context = top_.in(scope);
  binding.kind = Binding::Underway;
  const bool settled = attempt([&] {
    const Type* type = constant.type ? resolve(*constant.type, context) : nullptr;
    if (!constant.value) {
      const ir::Role role = scope.instance == &main_ ? ir::Role::Input : ir::Role::Local;
      binding.term = streams(*type,
                             {scope.instance->qualify(constant.name.text), role,
                              scope.instance->call, nullptr, constant.name.at},
                             [&](ir::Type scalar, ir::Stream stream) {
                               return net_.frozen(scalar, std::move(stream));
                             });
      return assume(conforms(*type, binding.term, context.with(Polarity::Assumed), true),
                    constant.name.at, context);
    }
    binding.term = evaluate(*constant.value, context);
    if (binding.term.type->kind == Type::List ||
        !llvm::all_of(binding.term.values, [&](Value value) { return net_.isRigid(value); }))
      fail(constant.value->at, "the value of '" + constant.name.text + "' is not a constant");
    if (!type)
      return;
    expect(*type, binding.term, constant.value->at, "'" + constant.name.text + "'");
    checkRanges({type, binding.term.values}, binding.term, constant.value->at);
    std::vector<Duty> duties;
    requireType(constant, *type, binding.term, context.deciding(Polarity::Checked), duties);
    for (const Duty& duty : duties)
      prove(duty, context);
  });
  binding.kind = settled ? Binding::Given : Binding::Broken;
}

/// What the IR's type does not say of a scalar type, if anything. An enum's streams share one copy.
std::shared_ptr<const ir::SourceType> Lowering::describe(const Type& scalar) {
  if (const auto known = described_.lookup(&scalar))
    return known;
  ir::SourceType described{scalar.name, scalar.isUnsigned, scalar.names};
  described.low = scalar.low ? knownInteger({&scalar, {scalar.low}}) : std::nullopt;
  described.high = scalar.high ? knownInteger({&scalar, {scalar.high}}) : std::nullopt;
  if (scalar.kind < Type::Enum && !scalar.isUnsigned && !described.low && !described.high)
    return nullptr;
  return described_[&scalar] = std::make_shared<ir::SourceType>(std::move(described));
}

/// One new stream for each scalar of the type, named after `stream`.
Term Lowering::streams(const Type& type, ir::Stream stream, MakeScalar make) {
  Term term{&type};
  const std::string base = stream.name;
  streams_ += type.scalars;
  nameBytes_ += type.scalars * (2 * base.size());
  if (streams_ > limits::streams)
    reporter_.overLimit(stream.location,
                        "with calls inlined and arrays expanded, the number of streams",
                        limits::streams);
  if (nameBytes_ > limits::nameBytes)
    reporter_.overLimit(stream.location,
                        "with their paths of calls, the length of the streams' names",
                        limits::nameBytes);
  forEachScalar(type, base, [&](const Type& scalar, const std::string& name) {
    stream.name = name;
    stream.type = describe(scalar);
    term.values.push_back(make(scalar.scalar, stream));
    if (isJKind() && scalar.kind == Type::Enum)
      ranges_[term.values.back()] = {0, scalar.names.size() - 1};
    else if (isJKind() && stream.type && (stream.type->low || stream.type->high))
      ranges_[term.values.back()] = {stream.type->low, stream.type->high};
  });
  return term;
}

Term Lowering::declare(const Variable& variable, ir::Role role, const Context& context) {
  const Instance& owner = context.instance();
  return streams(
      *resolve(*variable.type, context),
      {owner.qualify(variable.name.text), role, owner.call, nullptr, variable.name.at},
      [&](ir::Type scalar, ir::Stream stream) { return net_.declare(scalar, std::move(stream)); });
}

} // namespace lusv::lustre
