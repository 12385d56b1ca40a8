// Contracts: ghosts, modes and imports become duties, and each duty is assumed or proved.
#include "frontend/lustre/lower/lowering.h"
#include "ir/cone.h"

namespace lusv::lustre {

/// The modes of one contract with all that it imports. A mode may be named before it is declared.
struct Modes {
  struct Entry {
    Value active;
    Name firstUse;
  };
  std::map<std::string, Entry> byPath;
  llvm::StringMap<unsigned> imports;
};

Value Lowering::mode(const Name& name, const Context& context) {
  if (!context.modes)
    fail(name.at, "a mode can be named only in a contract");
  const std::string path = context.contractPath.str() + name.text.str();
  Modes::Entry& entry = context.modes->byPath[path];
  if (!entry.active) {
    ir::Stream stream = hidden(path, {}, context);
    stream.role = ir::Role::Local;
    stream.isMode = true;
    stream.location = name.at;
    entry = {net_.declare(ir::Type::boolean(), std::move(stream)), name};
  }
  return entry.active;
}

void Lowering::importContract(const Expr& call, const Context& context, Duties& duties) {
  const Node* imported = module_.contract(call.text);
  if (!imported)
    throw Abandon();
  Scope scope{&globals_, &context.instance()};
  const std::vector<Term> arguments =
      bindArguments(*imported, call, context, context.observed(), scope);
  std::string path = context.contractPath.str() + "::" + call.text.str();
  if (const unsigned earlier = context.modes->imports[path]++)
    path += "~" + std::to_string(earlier);
  Context inner = context.in(scope);
  inner.contractPath = path;

  const Term* argument = arguments.data();
  for (const bool isInput : {true, false}) {
    for (const Variable& formal : isInput ? imported->inputs : imported->outputs) {
      const Type& type = *resolve(*formal.type, inner);
      expect(type, *argument, call.at, "'" + formal.name.text + "' of this contract");
      bind(scope, formal.name, {Binding::Given, {&type, argument->values}});
      requireType(formal, type, *argument++, isInput ? duties.ofCaller : duties.ofBody,
                  isInput ? duties.assumptions : duties.guarantees);
    }
  }
  items(*imported->contract, inner, duties);
}

void Lowering::items(const Contract& contract, const Context& outer, Duties& duties) {
  Scope scope{outer.scope, &outer.instance()};
  const Context context = outer.in(scope);
  const auto duty = [&](const Condition& item, const Context& side) {
    Context inner = context.with(side.polarity);
    inner.decidesAtOneStep = side.decidesAtOneStep;
    return Duty{item.name, condition(*item.expr, inner), Origin::Guarantee};
  };

  declareConstants(contract.constants, scope);
  for (const Contract::Ghosts& ghosts : contract.ghosts)
    for (const Variable& ghost : ghosts.variables)
      bind(scope, ghost.name, {Binding::Defined, declare(ghost, ir::Role::Local, context)});
  settleConstants(contract.constants, scope);
  for (const Contract::Ghosts& ghosts : contract.ghosts) {
    Statement equation{Statement::Equation, ghosts.variables[0].name.at};
    for (const Variable& ghost : ghosts.variables)
      equation.defined.push_back({ghost.name});
    equation.condition.expr = ghosts.value;
    attempt([&] {
      statement(equation, context);
      proveTypes(ghosts.variables, context);
    });
  }

  for (const Condition& item : contract.assumptions)
    attempt([&] { duties.assumptions.push_back(duty(item, duties.ofCaller)); });
  for (const Condition& item : contract.guarantees)
    attempt([&] { duties.guarantees.push_back(duty(item, duties.ofBody)); });
  for (const Contract::Mode& each : contract.modes) {
    const Value active = mode(compose("::" + each.name.text, each.name.at), context);
    if (const ir::Location* earlier = net_.definition(active))
      reportDuplicate(each.name, *earlier, reporter_.diagnostics);
    std::vector<Value> requirements;
    for (const Condition& item : each.requirements)
      attempt([&] { requirements.push_back(condition(*item.expr, context)); });
    net_.define(active, net_.make(Op::And, requirements), each.name.at);
    for (const Condition& item : each.ensures)
      attempt([&] {
        duties.guarantees.push_back({compose(each.name.text + ": " + item.name.text, item.name.at),
                                     net_.implies(active, duty(item, duties.ofBody).holds),
                                     Origin::Ensure});
      });
  }
  for (const Contract::Import& each : contract.imports)
    attempt([&] { importContract(*each.call, context, duties); });
}

void Lowering::contract(const Contract& contract, const Context& context, Duties& duties) {
  Modes modes;
  Context inner = context;
  inner.modes = &modes;
  items(contract, inner, duties);
  std::vector<Value> active;
  for (const auto& [path, entry] : modes.byPath) {
    active.push_back(entry.active);
    if (!net_.definition(entry.active))
      reporter_.diagnostics.error(entry.firstUse.at, "unknown mode '" + entry.firstUse.text + "'");
  }
  if (active.empty() || &context.instance() != &main_)
    return;
  const ir::Span at = modes.byPath.begin()->second.firstUse.at;
  duties.guarantees.push_back(
      {{"some mode is active", at}, net_.make(Op::Or, active), Origin::SomeMode});
  // With no step at all, that would hold although no mode is ever active.
  sanityCheck({"a step at which a mode could be active", at}, net_.boolean(true));
}

void Lowering::discharge(const Node& node, const Duties& duties, bool isAbstract,
                         const Context& context) {
  const bool isMain = &context.instance() == &main_;
  const size_t firstTarget = net_.draft.targets.size();
  std::vector<Value> kept;
  for (const Duty& duty : duties.assumptions) {
    if (isMain) {
      assume(duty.holds, duty.name.at, context);
    } else {
      prove({duty.name, duty.holds, Origin::Assumption}, context);
      kept.push_back(duty.holds);
    }
  }
  if (duties.guarantees.empty())
    return;
  Value premise = net_.make(Op::And, kept);
  const bool isInexact = !isAbstract && !witnesses_.empty() &&
                         llvm::any_of(ir::stepCone(net_.draft, premise),
                                      [&](Value value) { return witnesses_.contains(value); });
  if (node.kind != Node::Function)
    premise = always(premise, node.name.at, context);
  for (const Duty& duty : duties.guarantees) {
    const Value holds = net_.implies(premise, duty.holds);
    if (isInexact)
      provisos_[net_.draft.targets.size()] = {firstTarget, kept.size()};
    if (isAbstract)
      assume(holds, duty.name.at, context);
    else
      prove({duty.name, holds, duty.origin}, context);
  }
}

} // namespace lusv::lustre
