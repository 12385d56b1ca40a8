// Every point on which Kind 2 and JKind read one program differently.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace lusv::lustre {

enum class Dialect { Kind2, JKind };

enum class Difference : uint8_t {
  StartOfPre,
  EqualCalls,
  Minus,
  CalleeAssertions,
  MainNode,
  Subranges,
  OutOfBounds,
  ZeroDivisor,
  Cycles,
};

struct Readings {
  llvm::StringRef inKind2, inJKind;
};

constexpr Readings readings(Difference difference) {
  constexpr Readings table[] = {
      {"each unguarded 'pre' starts from an unknown of its own",
       "each variable has one unknown value before the first step"},
      {"each call is an instance of its own", "equal calls are one instance"},
      {"'-a div b' and '-a mod b' negate the result", "'-a div b' and '-a mod b' negate a"},
      {"an assertion in a called node is an assumption",
       "an assertion in a called node is ignored"},
      {"every node that nothing calls is checked", "only the last node is checked"},
      {"this subrange is a property to prove", "subranges are checked statically"},
      {"a read out of bounds is an unknown function of the index",
       "a read out of bounds gives the last element"},
      {"a constant zero divisor is accepted", "a constant zero divisor is an error"},
      {"such a cycle is an error", "the equations on a cycle are constraints"},
  };
  return table[static_cast<int>(difference)];
}

} // namespace lusv::lustre
