#include "ir/verifier.h"

#include "ir/cone.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>

namespace lusv::ir {
namespace {

/// Whether each variable that the term leaves loose, up to that many, has the type given for it.
bool bindsAs(const System& system, Value root, llvm::ArrayRef<Type> types) {
  std::vector<std::pair<Value, uint32_t>> open{{root, 0}};
  llvm::DenseSet<std::pair<Value, uint32_t>> seen;
  while (!open.empty()) {
    const auto [value, depth] = open.back();
    open.pop_back();
    if (system.contents(value).loose <= depth || !seen.insert({value, depth}).second)
      continue;
    if (const uint32_t position = system.index(value) - depth;
        system.op(value) == Op::Bound && position < types.size() &&
        types[position] != system.type(value))
      return false;
    for (const Value operand : system.operands(value))
      open.emplace_back(operand, depth + (isBinder(system.op(value)) ? 1 : 0));
  }
  return true;
}

void verifyBinders(const System& system, Diagnostics& diagnostics) {
  for (uint32_t id = 0; id < system.size(); ++id) {
    const llvm::ArrayRef<Value> operands = system.operands({id});
    if (isBinder(system.op({id})) && !bindsAs(system, operands[1], system.type(operands[0])))
      diagnostics.error({}, "a bound variable must have the type that its binder gives it");
  }
  for (const Value wire : system.wires())
    if (system.isOpen(wire))
      diagnostics.error(system.stream(wire).location, "a wire must not read a loose variable");
  for (const auto [number, function] : llvm::enumerate(system.functions())) {
    const Value body = system.definition(number);
    const auto isOfTheRun = [&](Value part) {
      return isVariable(system.op(part)) || system.op(part) == Op::Wire || isModal(system.op(part));
    };
    if (body && (system.type(body) != function.result || system.contents(body).hole ||
                 system.contents(body).loose > function.parameters.size() ||
                 !bindsAs(system, body, function.parameters) ||
                 llvm::any_of(stepCone(system, body), isOfTheRun)))
      diagnostics.error({}, "the definition of '" + function.name +
                                "' must have its type, and read only its parameters");
  }
}

} // namespace

bool verify(const System& system, Diagnostics& diagnostics) {
  const size_t errorsBefore = diagnostics.errorCount();
  const auto expectType = [&](Value value, Type type, const Location& location,
                              const llvm::Twine& what) {
    if (value.id >= system.size())
      diagnostics.error(location, what + " must be a value of the system");
    else if (system.type(value) != type)
      diagnostics.error(location, what + " must be " + toString(type) + ", not " +
                                      toString(system.type(value)));
    else if (system.isOpen(value))
      diagnostics.error(location, what + " must not read a loose variable");
  };
  verifyBinders(system, diagnostics);

  for (const Value latch : system.latches()) {
    const Stream& stream = system.stream(latch);
    const std::string name = "latch '" + stream.name + "'";
    if (const Value next = system.next(latch))
      expectType(next, system.type(latch), stream.location, "the next value of " + name);
    else
      diagnostics.error(stream.location, name + " must have a next value");
    if (const Value init = system.init(latch)) {
      expectType(init, system.type(latch), stream.location, "the initial value of " + name);
      if (init.id < system.size() && !system.constant(init))
        diagnostics.error(stream.location, "the initial value of " + name + " must be a constant");
    }
  }
  for (const Assumption& assumption : system.assumptions)
    expectType(assumption.condition, Type::boolean(), assumption.location, "an assumption");

  llvm::StringSet<> names;
  for (const Target& target : system.targets) {
    if (!names.insert(target.name).second)
      diagnostics.error(target.location,
                        "two targets must not share the name '" + target.name + "'");
    if (target.cases.empty())
      diagnostics.error(target.location, "target '" + target.name + "' must have a case");
    for (const Value value : target.cases)
      expectType(value, Type::boolean(), target.location, "target '" + target.name + "'");
  }
  return diagnostics.errorCount() == errorsBefore;
}

} // namespace lusv::ir
