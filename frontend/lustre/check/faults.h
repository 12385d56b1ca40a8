// The words for faults that checking reports where the declaration shows them, and lowering where
// only an instance does.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace lusv::lustre {

constexpr const char* emptySubrange = "this subrange is empty: its first bound is above its second";
constexpr const char* negativeSize = "an array's size cannot be negative";
constexpr const char* variableSize = "an array's size must be a constant integer";
constexpr const char* variableWith = "the condition of 'with' must be a known constant";
constexpr const char* noIterations = "an iterator needs a size of at least 1, or 0 for 'red'";
constexpr const char* variableInteger = "this must be a constant integer";

inline std::string notConstant(llvm::StringRef name) {
  return "the value of '" + name.str() + "' is not a constant";
}
inline std::string needsConstant(llvm::StringRef name) {
  return "input '" + name.str() + "' is 'const', so it needs a constant";
}
inline std::string noComponent(size_t count) {
  return "this tuple has components 0 to " + std::to_string(count - 1);
}

} // namespace lusv::lustre
