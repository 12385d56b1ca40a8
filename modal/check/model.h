// A Kripke model with partial valuations, and its Kripke-CNF text.
#pragma once

#include "modal/check/components.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/raw_ostream.h>

#include <map>
#include <vector>

namespace lusv::modal {

/// What a model asks to have added to the edges that it lists.
struct Closure {
  bool isReflexive = false, isSymmetric = false, isTransitive = false;

  /// As in `reflexive transitive`.
  std::string words() const;
};

class KripkeModel {
public:
  Closure closure;

  /// DIMACS literals, in any order. Returns a variable that it has in both signs, or else 0.
  uint32_t addWorld(llvm::ArrayRef<int32_t> literals);
  /// Follows the last addWorld().
  void setEdges(std::vector<Edge> edges);

  uint32_t worlds() const { return starts_.size() - 1; }
  /// By rising variable.
  llvm::ArrayRef<int32_t> literals(uint32_t world) const {
    return llvm::ArrayRef(literals_).slice(starts_[world], starts_[world + 1] - starts_[world]);
  }
  /// Nothing where the valuation leaves it open.
  std::optional<bool> value(uint32_t world, uint32_t variable) const;
  llvm::ArrayRef<Edge> edges() const { return edges_; }
  llvm::ArrayRef<Edge> edges(uint32_t from, uint32_t relation) const;

  /// Carries out the closure, on these relations, which include all that have an edge. A transitive
  /// one adds no edge: the edges of each cycle move to its leader, and a world sees where its
  /// leader's edges lead, and all that is seen from there.
  void close(llvm::ArrayRef<uint32_t> relations);
  /// Without a transitive closure, the world itself.
  uint32_t leader(uint32_t world, uint32_t relation) const {
    return closure.isTransitive ? components_.at(relation)[world].leader : world;
  }
  /// With a transitive closure: no world sees one of a higher rank.
  uint32_t rank(uint32_t world, uint32_t relation) const {
    return components_.at(relation)[world].rank;
  }
  /// After close(): an edge to each world that it sees.
  std::vector<Edge> sight(uint32_t from, uint32_t relation) const;

  /// The variable of a proposition, or 0 if it has none.
  uint32_t variable(const std::string& proposition) const;
  std::string proposition(uint32_t variable) const;
  /// Returns false if the name or the number is taken.
  bool name(uint32_t variable, const std::string& proposition);

  void print(llvm::raw_ostream& out) const;

private:
  std::vector<int32_t> literals_;
  std::vector<size_t> starts_{0}, firstEdges_;
  std::vector<Edge> edges_;
  std::map<uint32_t, std::vector<Component>> components_; ///< By relation and world.
  std::map<std::string, uint32_t> variables_;             ///< Those that are not simply `pn`.
  std::map<uint32_t, std::string> names_;
};

} // namespace lusv::modal
