#include "ir/formula.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::ir {

std::string propositionName(llvm::StringRef name) {
  llvm::StringRef digits = name;
  if (!digits.consume_front_insensitive("p") || digits.empty() ||
      !llvm::all_of(digits, llvm::isDigit))
    return name.str();
  return "p" + (digits.ltrim('0').empty() ? "0" : digits.ltrim('0').str());
}

uint32_t dimacsNumber(llvm::StringRef proposition) {
  // Far below INT_MAX, which leaves numbers for the other propositions.
  constexpr uint32_t largest = 1'000'000'000;
  uint32_t number = 0;
  if (!proposition.consume_front("p") || proposition.getAsInteger(10, number) || number > largest)
    return 0;
  return number;
}

} // namespace lusv::ir
