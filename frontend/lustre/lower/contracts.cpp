#include "frontend/lustre/lower/contracts.h"

#include "frontend/lustre/lower/calls.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/equations.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/types.h"

namespace lusv::lustre::lowering {
namespace {

using ir::Item;
using Origin = ir::Target::Origin;

const Contract& imported(const Contract::Import& import, const Context& context) {
  return *context.names().callee(*import.call)->contract;
}

/// A mode may be named before it is declared, so all get their streams first.
Modes declareModes(const Contract& contract, const std::string& path, std::vector<Value>& all,
                   const Context& context) {
  Modes modes;
  for (const Contract::Mode& each : contract.modes)
    all.push_back(
        modes.own.emplace_back(context.node.variable(ir::Variable::Defined, ir::Type::boolean(),
                                                     {.name = path + "::" + each.name.text.str(),
                                                      .role = ir::Role::Local,
                                                      .location = each.name.at,
                                                      .isMode = true})));
  llvm::StringMap<unsigned> seen;
  for (const Contract::Import& each : contract.imports) {
    context.program.spend(100, each.call->at);
    const unsigned earlier = seen[each.call->text]++;
    modes.imported.push_back(declareModes(imported(each, context),
                                          path + "::" + each.call->text.str() +
                                              (earlier ? "~" + std::to_string(earlier) : ""),
                                          all, context));
  }
  return modes;
}

void items(const Contract& contract, const Modes& modes, const Context& outer, Duties& duties);

void importContract(const Contract::Import& import, const Modes& modes, const Context& context,
                    Duties& duties) {
  const Expr& call = *import.call;
  const Node& node = *context.names().callee(call);
  const std::vector<Term> arguments =
      spread(call.operands, context.observed().stored(context.isActive()));
  context.require(arguments.size() == node.inputs.size() + node.outputs.size(), call.at, {});
  Scope scope{&context.program.globals, std::to_string(context.module().newId()), &context.node};
  for (const auto [parameter, shape] :
       llvm::zip(node.typeParameters, typeArguments(call, arguments, context)))
    scope.types[context.names().of(parameter)] = shape;
  const Context inner = context.in(scope);
  const auto formals = llvm::concat<const Variable>(node.inputs, node.outputs);
  for (const auto [formal, argument] : llvm::zip(formals, arguments)) {
    const Shape* shape = shapeOf(*formal.type, inner);
    context.expect(*shape, argument, call.at);
    scope.values[context.names().of(formal.name)] = {shape, argument.values};
  }
  for (size_t i = 0; const Variable& formal : formals)
    duties.add(typeItem(i++ < node.inputs.size() ? Item::Assumption : Item::Guarantee, formal,
                        lookUp(context.names().of(formal.name), inner), inner));
  items(*node.contract, modes, inner, duties);
}

void items(const Contract& contract, const Modes& modes, const Context& outer, Duties& duties) {
  Scope scope{outer.scope, outer.scope->identity + " contract", &outer.node, &modes};
  const Context context = outer.in(scope);
  const ir::Builder build = context.build();
  declareConstants(contract.constants, context);
  for (const Contract::Ghosts& ghosts : contract.ghosts)
    for (const Variable& ghost : ghosts.variables)
      declare(ghost, ir::Role::Local, context);
  settleConstants(contract.constants, context);
  for (const Contract::Ghosts& ghosts : contract.ghosts) {
    std::vector<Statement::Defined> defined;
    defined.reserve(ghosts.variables.size());
    for (const Variable& ghost : ghosts.variables)
      defined.push_back({ghost.name});
    define(assignments(defined, *ghosts.value, context.neutral()), context);
    markClocks(ghosts.variables, context);
    for (const Variable& ghost : ghosts.variables)
      checkType(ghost, lookUp(context.names().of(ghost.name), context), context);
  }

  const auto item = [&](Item::Kind kind, const Condition& stated) {
    const Context own = onClockOf(*stated.expr, context);
    return Item{.kind = kind,
                .name = stated.name.text.str(),
                .condition = whereSampled(condition(*stated.expr, own), own),
                .location = stated.name.at,
                .origin = kind == Item::Assumption ? Origin::Assumption : Origin::Guarantee,
                .isWeak = stated.isWeak};
  };
  for (const Condition& stated : contract.assumptions)
    duties.add(item(Item::Assumption, stated));
  for (const Condition& stated : contract.guarantees)
    duties.add(item(Item::Guarantee, stated));
  for (const auto [mode, isActive] : llvm::zip(contract.modes, modes.own)) {
    llvm::SmallVector<Value> requirements;
    for (const Condition& stated : mode.requirements)
      requirements.push_back(condition(*stated.expr, context.neutral()));
    context.node.define(isActive, build.make(Op::And, requirements), mode.name.at,
                        context.module().newId());
    for (const Condition& stated : mode.ensures) {
      Item ensured = item(Item::Guarantee, stated);
      ensured.name.insert(0, mode.name.text.str() + ": ");
      ensured.condition = build.implies(isActive, ensured.condition);
      ensured.origin = Origin::Ensure;
      duties.add(std::move(ensured));
    }
  }
  for (const auto [import, own] : llvm::zip(contract.imports, modes.imported))
    importContract(import, own, context, duties);
}

} // namespace

void lowerContract(const Contract& contract, const Context& context, Duties& duties) {
  std::vector<Value> all;
  items(contract, declareModes(contract, "", all, context), context, duties);
  if (all.empty())
    return;
  const auto stream = [&](Value mode) -> const ir::Stream& {
    return context.module().variable(mode)->stream;
  };
  std::ranges::sort(all, {}, [&](Value mode) { return llvm::StringRef(stream(mode).name); });
  const auto ofMain = [&](Item::Kind kind, const char* name, Value condition, Origin origin) {
    return Item{kind, ir::noId, name, condition, stream(all[0]).location, Item::AsMain, origin};
  };
  duties.add(ofMain(Item::Guarantee, "some mode is active", context.build().make(Op::Or, all),
                    Origin::SomeMode));
  // With no step at all, that would hold although no mode is ever active.
  context.node.add(ofMain(Item::Reach, "a step at which a mode could be active",
                          context.build().boolean(true), Origin::NonVacuity));
}

Value mode(const Expr& expr, const Context& context) {
  const Scope* scope = context.scope;
  while (!scope->modes)
    scope = scope->parent;
  const Modes* modes = scope->modes;
  const ModePath& path = context.names().modes.at(&expr);
  for (const uint32_t import : llvm::drop_end(path))
    modes = &modes->imported[import];
  return modes->own[path.back()];
}

} // namespace lusv::lustre::lowering
