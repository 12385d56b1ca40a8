// Classic clocks. A stream has some value at every step, but nothing reads it where it is absent.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// Whether the selector, a bool or an enum, has the value with that number. True is 1.
Value hasValue(const Term& selector, unsigned number, const Context& context);

/// The clock on which the expression runs, if it is not the context's.
std::optional<ClockId> otherClock(const Expr& expr, const Context& context);
Context onClock(ClockId clock, const Context& context);
/// For a property, an assertion or an item of a contract.
Context onClockOf(const Expr& condition, const Context& context);
Context onClockOf(const Variable& variable, const Context& context);
/// The condition, or true where the context's clock does not hold.
Value whereSampled(Value condition, const Context& context);

/// Says that the stream or instance exists only on the context's clock.
void markClock(ir::Id subject, const Context& context);
void markClocks(llvm::ArrayRef<Variable> variables, const Context& context);

/// The results where `tick` holds; elsewhere the last of those, or `start` if there is none.
Term hold(Value tick, const Term& results, const Term& start, const ir::Span& at,
          const Context& context);
Term current(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
