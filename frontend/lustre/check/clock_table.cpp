#include "frontend/lustre/check/clock_table.h"

#include "frontend/lustre/limits.h"

#include <llvm/ADT/ScopeExit.h>

namespace lusv::lustre::checking {

DeclId ClockTable::streamOf(const Expr& expr) const {
  const DeclId id = names_.of(expr);
  const Variable* variable = id == noDecl ? nullptr : names_[id].variable;
  return variable && !variable->isConstant ? id : noDecl;
}

ClockId ClockTable::declared(DeclId stream) {
  const Variable& variable = *names_[stream].variable;
  if (!variable.clock)
    return baseClock;
  if (const auto known = clocks_.ofVariables.find(stream); known != clocks_.ofVariables.end())
    return known->second;
  if (llvm::is_contained(open_, stream))
    reporter_.fail(variable.clock->whole,
                   "the clock of '" + variable.name.text + "' depends on itself");
  if (open_.size() > limits::clocks)
    reporter_.overLimit(variable.clock->whole, "the nesting of clocks", limits::clocks);
  open_.push_back(stream);
  const llvm::scope_exit done([&] { open_.pop_back(); });
  const ClockId clock = named(*variable.clock);
  return clocks_.ofVariables[stream] = clock;
}

ClockId ClockTable::named(const Expr& clock) {
  const bool isCall = clock.kind == Expr::Call && clock.operands.size() == 1;
  const Expr* label = isCall ? &clock : clock.op == Operator::Equal ? &clock[1] : nullptr;
  const DeclId stream = streamOf(label || clock.op == Operator::Not ? clock[0] : clock);
  const DeclId value = label ? names_.of(*label) : noDecl;
  if (stream == noDecl || (label && (value == noDecl || !names_[value].enumeration)))
    reporter_.fail(clock.whole,
                   "a clock is written 'c', 'not c' or 'Value(e)', with the name of an "
                   "input, an output or a local");
  const Type& type = *checked_.ofDeclarations[stream];
  if (label
          ? type.kind != Type::Enum || type.names.data() != names_[value].enumeration->names.data()
          : type.kind != Type::Bool)
    reporter_.fail(clock.whole, "'" + names_[stream].name.text + "' is " + toString(type) +
                                    ", so " +
                                    (label ? "it is never '" + label->text.str() + "'"
                                           : "this is no clock; that takes a bool, or 'Value(e)' "
                                             "for an enum"));
  return sampling(stream, label ? names_[value].position : clock.op == Operator::Not ? 0 : 1);
}

ClockId ClockTable::sampling(DeclId stream, unsigned value) {
  const ClockId parent = declared(stream);
  const auto [entry, isNew] = known_.try_emplace({stream, value}, clocks_.all.size());
  if (isNew) {
    if (depths_[parent] == limits::clocks)
      reporter_.overLimit(names_[stream].name.at, "the nesting of clocks", limits::clocks);
    clocks_.all.push_back({stream, value, parent});
    depths_.push_back(depths_[parent] + 1);
  }
  return entry->second;
}

bool ClockTable::includes(ClockId fast, ClockId slow) const {
  while (slow != fast && slow != baseClock)
    slow = clocks_.all[slow].parent;
  return slow == fast;
}

std::string ClockTable::describe(ClockId clock) const {
  if (clock == baseClock)
    return "the base clock";
  const Clocks::Sampling& own = clocks_.all[clock];
  const std::string name = names_[own.variable].name.text.str();
  const Type& type = *checked_.ofDeclarations[own.variable];
  return "the clock 'when " +
         (type.kind == Type::Enum ? type.names[own.value].text.str() + "(" + name + ")"
          : own.value == 0        ? "not " + name
                                  : name) +
         "'";
}

} // namespace lusv::lustre::checking
