#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

Lowering::Lowering(const Module& module, const Options& options, Precision precision,
                   Reporter& reporter)
    : module_(module), options_(options), precision_(precision), reporter_(reporter),
      globals_{nullptr, &main_}, base_{net_.boolean(true), net_.boolean(false)},
      top_{&globals_, &base_, base_.tick, base_.tick}, bool_(keep({Type::Bool})),
      int_(keep({Type::Integer, options.intType})), real_(keep({Type::Real, options.realType})) {}

void Lowering::declareGlobals() {
  const Ast& ast = module_.ast;
  for (const TypeExpr* written : ast.enums) {
    Type type{Type::Enum, options_.intType};
    for (const Name& name : written->names)
      type.names.push_back(name.text.str());
    for (const TypeDeclaration& declaration : ast.types)
      if (declaration.type == written)
        type.name = declaration.name.text;
    if (type.scalar.isBitVec() && type.names.size() >> (type.scalar.width - 1) != 0)
      type.scalar = ir::Type::integer();
    const Type* kept = enums_[written] = keep(std::move(type));
    for (const auto [number, name] : llvm::enumerate(written->names))
      bind(globals_, name, {Binding::Given, {kept, {net_.number(kept->scalar, number)}}});
  }
  declareConstants(ast.constants, globals_);
  settleConstants(ast.constants, globals_);
}

Lowered Lowering::run(const Node& main) {
  const size_t errorsBefore = reporter_.diagnostics.errorCount();
  net_.draft.name = main.name.text;
  result_.modal = main.modal;
  declareGlobals();
  Scope scope{&globals_, &main_};
  for (const Name& parameter : main.typeParameters)
    scope.types[parameter.text] =
        keep({Type::Abstract, ir::Type::integer(), false, parameter.text.str()});
  attempt([&] { instance(main, {}, nullptr, top_.in(scope)); });
  if (reporter_.diagnostics.errorCount() == errorsBefore) {
    result_.system = net_.finish(options_.dialect, reporter_);
    const llvm::ArrayRef<ir::Target> targets = result_.system.targets;
    for (const auto& [guarantee, range] : provisos_)
      result_.provisos[targets[guarantee].name] = targets.slice(range.first, range.second);
  }

  // Last, so that a type that nothing uses is checked but adds nothing to the system.
  const bool hasUnknownSizes = result_.hasUnknownSizes;
  for (const TypeDeclaration& declaration : module_.ast.types)
    if (declaration.parameters.empty())
      attempt([&] { instantiate(declaration, {}); });
  result_.hasUnknownSizes = hasUnknownSizes;
  return std::move(result_);
}

void Lowering::prove(const Duty& duty, const Context& context) {
  net_.addTarget({context.instance().qualify(duty.name.text),
                  {net_.negate(net_.implies(context.active, duty.holds))},
                  ir::Target::Kind::Property,
                  duty.name.at,
                  duty.origin,
                  context.instance().call});
}

void Lowering::sanityCheck(const Name& name, Value reached) {
  net_.addTarget(
      {name.text.str(), {reached}, ir::Target::Kind::Reach, name.at, Origin::NonVacuity});
  result_.sanityChecks.insert(net_.draft.targets.back().name);
}

void Lowering::assume(Value condition, const ir::Location& at, const Context& context) {
  net_.assume(net_.implies(context.active, condition), at);
}

ir::Stream Lowering::hidden(const llvm::Twine& what, const ir::Location& at,
                            const Context& context) const {
  std::string name = what.str();
  if (at)
    name += "@" + std::to_string(at.line) + ":" + std::to_string(at.column);
  const Instance& owner = context.instance();
  return {owner.qualify(name), ir::Role::Hidden, owner.call, nullptr, at};
}

} // namespace lusv::lustre
