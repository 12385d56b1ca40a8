// Handles to the values of a system.
#pragma once

#include <llvm/ADT/DenseMapInfo.h>

#include <compare>
#include <cstdint>

namespace lusv::ir {

/// An id into one system's store. Operands have smaller ids than their users.
struct Value {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t id = none;

  explicit operator bool() const { return id != none; }
  friend auto operator<=>(Value, Value) = default;
};

} // namespace lusv::ir

template <>
struct llvm::DenseMapInfo<lusv::ir::Value> {
  using Value = lusv::ir::Value;
  static Value getEmptyKey() { return {Value::none - 1}; }
  static Value getTombstoneKey() { return {Value::none - 2}; }
  static unsigned getHashValue(Value value) { return value.id * 37U; }
  static bool isEqual(Value a, Value b) { return a == b; }
};
