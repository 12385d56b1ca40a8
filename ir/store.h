// Append-only storage for a system's values, with the table that shares equal ones.
#pragma once

#include "ir/op.h"
#include "ir/value.h"

#include <memory>
#include <vector>

namespace lusv::ir {

struct Node {
  Op op;
  Type type;
  /// The operation's Parameter::index, or the position of a constant, input, latch or wire among
  /// those of its kind.
  uint32_t index;
  llvm::ArrayRef<Value> operands; ///< Stays valid while the store grows.
};

/// What a value has within its step, itself included.
struct Contents {
  uint16_t loose = 0; ///< How many binders it takes to bind all of its bound variables.
  bool hole : 1 = false, binder : 1 = false, application : 1 = false;
};

class Store {
public:
  uint32_t size() const { return nodes_.size(); }
  const Node& operator[](Value value) const { return nodes_[value.id]; }
  Contents contents(Value value) const { return contents_[value.id]; }

  /// Adds a node that is never shared.
  Value append(Node node);
  /// Finds an equal node, or adds this one.
  Value intern(const Node& node);

private:
  /// Blocks are never written twice, so copies of a store share them and start one of their own.
  class Arena {
  public:
    Arena() = default;
    Arena(const Arena& other) : blocks_(other.blocks_) {}
    Arena(Arena&&) = default;
    Arena& operator=(const Arena& other) { return *this = Arena(other); }
    Arena& operator=(Arena&&) = default;
    ~Arena() = default;
    llvm::ArrayRef<Value> keep(llvm::ArrayRef<Value> values);

  private:
    std::vector<std::shared_ptr<Value[]>> blocks_;
    llvm::MutableArrayRef<Value> free_;
  };

  struct Slot {
    Value value;
    uint32_t hash = 0;
  };
  void grow();

  std::vector<Node> nodes_;
  std::vector<Contents> contents_;
  Arena arena_;
  std::vector<Slot> table_; ///< Open addressing; the size is a power of two.
  size_t shared_ = 0;
};

} // namespace lusv::ir
