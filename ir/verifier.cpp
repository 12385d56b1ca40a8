#include "ir/verifier.h"

#include <llvm/ADT/StringSet.h>

namespace lusv::ir {

bool verify(const System& system, Diagnostics& diagnostics) {
  const size_t errorsBefore = diagnostics.errorCount();
  const auto expectType = [&](Value value, Type type, const Location& location,
                              const llvm::Twine& what) {
    if (value.id >= system.size())
      diagnostics.error(location, what + " must be a value of the system");
    else if (system.type(value) != type)
      diagnostics.error(location, what + " must be " + toString(type) + ", not " +
                                      toString(system.type(value)));
  };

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
