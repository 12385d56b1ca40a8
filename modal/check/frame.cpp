#include "modal/check/frame.h"

#include <llvm/Support/FormatVariadic.h>

#include <bit>
#include <set>

namespace lusv::modal {
namespace {

using Fault = std::optional<std::string>;

/// Each world's successors, 64 to a word, so that dense frames are compared fast and sparse ones
/// stay small.
class Rows {
public:
  Rows(const KripkeModel& model, uint32_t relation) {
    for (uint32_t world = 0; world < model.worlds(); ++world) {
      for (const Edge& edge : model.edges(world, relation)) {
        if (blocks_.size() == starts_.back() || blocks_.back().number != edge.to / 64)
          blocks_.push_back({edge.to / 64, 0});
        blocks_.back().bits |= uint64_t{1} << edge.to % 64;
      }
      starts_.push_back(blocks_.size());
    }
  }

  /// A world that the first sees and the second does not.
  std::optional<uint32_t> missing(uint32_t first, uint32_t second) const {
    const Block* other = blocks_.data() + starts_[second];
    const Block* end = blocks_.data() + starts_[second + 1];
    for (size_t i = starts_[first]; i < starts_[first + 1]; ++i, ++other) {
      const Block& own = blocks_[i];
      if (other != end && other->number < own.number)
        other = std::ranges::lower_bound(other, end, own.number, {}, &Block::number);
      const bool isThere = other != end && other->number == own.number;
      if (const uint64_t only = own.bits & ~(isThere ? other->bits : 0))
        return 64 * own.number + std::countr_zero(only);
    }
    return std::nullopt;
  }

private:
  struct Block {
    uint32_t number;
    uint64_t bits;
  };
  std::vector<Block> blocks_;
  std::vector<size_t> starts_{0};
};

class Relation {
public:
  Relation(const KripkeModel& model, uint32_t relation) : model_(model), relation_(relation) {}

  Fault test(Axiom axiom) {
    for (uint32_t world = 0; world < model_.worlds(); ++world) {
      if (axiom == Axiom::Serial && edges(world).empty())
        return llvm::formatv("serial: w{0} sees no world", world).str();
      if (axiom == Axiom::Reflexive && !hasEdge(world, world))
        return llvm::formatv("reflexive: w{0} does not see itself", world).str();
      if (axiom == Axiom::Serial || axiom == Axiom::Reflexive)
        continue;
      for (const Edge& edge : model_.edges(world, relation_))
        if (Fault fault = model_.closure.isTransitive ? testClosed(axiom, world, edge.to)
                                                      : testListed(axiom, world, edge.to))
          return fault;
    }
    return std::nullopt;
  }

private:
  uint32_t leader(uint32_t world) const { return model_.leader(world, relation_); }
  llvm::ArrayRef<Edge> edges(uint32_t world) const {
    return model_.edges(leader(world), relation_);
  }
  bool hasEdge(uint32_t from, uint32_t to) const {
    return std::ranges::binary_search(edges(from), to, {}, &Edge::to);
  }

  static Fault asymmetric(uint32_t from, uint32_t to) {
    return llvm::formatv("symmetric: w{0} sees w{1}, which does not see w{0}", from, to).str();
  }
  static Fault nonEuclidean(uint32_t from, uint32_t first, uint32_t second) {
    return (first == second
                ? llvm::formatv("Euclidean: w{0} sees w{1}, which does not see itself", from, first)
                      .str()
                : llvm::formatv("Euclidean: w{0} sees w{1} and w{2}, but w{1} does not see w{2}",
                                from, first, second)
                      .str());
  }

  Fault testListed(Axiom axiom, uint32_t from, uint32_t to) {
    if (axiom == Axiom::Symmetric)
      return hasEdge(to, from) ? std::nullopt : asymmetric(from, to);
    if (!rows_)
      rows_.emplace(model_, relation_);
    if (axiom == Axiom::Euclidean) {
      const std::optional<uint32_t> other = rows_->missing(from, to);
      return other ? nonEuclidean(from, to, *other) : std::nullopt;
    }
    if (const std::optional<uint32_t> beyond = rows_->missing(to, from))
      return llvm::formatv(
                 "transitive: w{0} sees w{1}, which sees w{2}, but w{0} does not see w{2}", from,
                 to, *beyond)
          .str();
    return std::nullopt;
  }

  /// Two worlds see each other if they have one leader. A world sees itself if it is on a cycle.
  Fault testClosed(Axiom axiom, uint32_t from, uint32_t to) const {
    if (axiom == Axiom::Symmetric && leader(to) != from)
      return asymmetric(from, to);
    if (axiom != Axiom::Euclidean)
      return std::nullopt;
    if (!hasEdge(to, to))
      return nonEuclidean(from, to, to);
    const uint32_t other = edges(from).front().to;
    if (leader(other) == leader(to))
      return std::nullopt;
    return model_.rank(to, relation_) < model_.rank(other, relation_)
               ? nonEuclidean(from, to, other)
               : nonEuclidean(from, other, to);
  }

  const KripkeModel& model_;
  uint32_t relation_;
  std::optional<Rows> rows_;
};

} // namespace

std::vector<uint32_t> relationsOf(const ir::System& formula, const KripkeModel& model) {
  std::set<uint32_t> all;
  for (uint32_t id = 0; id < formula.size(); ++id)
    if (isModal(formula.op({id})))
      all.insert(formula.index({id}));
  for (const Edge& edge : model.edges())
    all.insert(edge.relation);
  return {all.begin(), all.end()};
}

std::optional<std::string> frameFault(const KripkeModel& model, llvm::ArrayRef<uint32_t> relations,
                                      Logic logic) {
  for (const uint32_t number : relations) {
    Relation relation(model, number);
    for (const Axiom axiom :
         {Axiom::Reflexive, Axiom::Serial, Axiom::Symmetric, Axiom::Transitive, Axiom::Euclidean})
      if (const Fault fault = logic.has(axiom) ? relation.test(axiom) : std::nullopt)
        return "r" + std::to_string(number) + " is not " + *fault;
  }
  return std::nullopt;
}

} // namespace lusv::modal
