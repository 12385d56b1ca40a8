// The worlds built so far, and a search for one that meets some demands.
#pragma once

#include "modal/solve/graph.h"

namespace lusv::modal {

/// With 5, the worlds that a relation leads to form a cluster, in which all see all. A head chooses
/// the cluster's boxes and diamonds, and its successors are members, which choose none.
enum class Role : uint8_t { Plain, Head, Member };

/// How a world was come to. Only with 5 does it matter.
struct Entry {
  Role role = Role::Plain;
  uint32_t relation = 0;
  friend bool operator==(const Entry&, const Entry&) = default;
};

struct World {
  std::vector<Literal> truths; ///< Every literal that it was built to satisfy.
  std::vector<std::pair<uint32_t, uint32_t>> successors; ///< Relation and world.
  Entry entry;
  /// It is not finished, or it leads to a world that is not. It may still be dropped.
  bool isPending = true;
};

class Worlds {
public:
  explicit Worlds(const FormulaGraph& graph) : satisfying_(graph.literals()) {}

  World& operator[](uint32_t world) { return worlds_[world]; }
  const World& operator[](uint32_t world) const { return worlds_[world]; }
  size_t size() const { return worlds_.size(); }
  bool satisfies(uint32_t world, Literal literal) const {
    return (among(world / 64, literal) & bit(world)) != 0;
  }

  uint32_t add(World world);
  /// From now on, find() may give it.
  void offer(uint32_t world) { offered_[world / 64] |= bit(world); }
  /// The pending worlds from this one on stay for good.
  void keepFrom(uint32_t first);
  void dropFrom(uint32_t first);

  /// A recent world that satisfies all of these and passes the test, if there is one.
  std::optional<uint32_t> find(llvm::ArrayRef<Literal> literals,
                               llvm::function_ref<bool(const World&)> test) const;
  /// Whether find() looks at every world that could do.
  bool isThorough(llvm::ArrayRef<Literal> literals) const;

private:
  /// Some of 64 worlds in a row.
  struct Block {
    uint32_t number;
    uint64_t worlds;
  };
  static uint64_t bit(uint32_t world) { return uint64_t{1} << world % 64; }
  uint64_t among(uint32_t block, Literal literal) const;

  std::vector<World> worlds_;
  std::vector<uint32_t> pending_;
  std::vector<uint64_t> offered_;
  std::vector<llvm::SmallVector<Block, 0>> satisfying_; ///< By literal.
};

} // namespace lusv::modal
