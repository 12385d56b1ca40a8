#include "ir/formula.h"

namespace lusv::ir {

uint32_t dimacsNumber(llvm::StringRef proposition) {
  // Far below INT_MAX, which leaves numbers for the other propositions.
  constexpr uint32_t largest = 1'000'000'000;
  uint32_t number = 0;
  if (!proposition.consume_front("p") || proposition.getAsInteger(10, number) || number > largest)
    return 0;
  return number;
}

} // namespace lusv::ir
