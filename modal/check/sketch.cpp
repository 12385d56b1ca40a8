#include "modal/check/sketch.h"

#include <llvm/ADT/IntEqClasses.h>

namespace lusv::modal {
namespace {

class Sketcher {
public:
  Sketcher(const KripkeModel& model, uint32_t relation, Logic logic, std::vector<Stroke>& strokes)
      : model_(model), relation_(relation), logic_(logic), strokes_(strokes) {
    for (uint32_t world = 0; world < model.worlds(); ++world)
      llvm::append_range(edges_, edges(world));
  }

  void plain() {
    for (const Edge& edge : edges_) {
      const bool isPair = logic_.has(Axiom::Symmetric) && edge.from != edge.to;
      if (edge.from == edge.to ? !logic_.has(Axiom::Reflexive)
                               : !isPair || edge.from < edge.to || !hasEdge(edge.to, edge.from))
        strokes_.push_back({edge, isPair});
    }
  }

  /// Worlds that are seen form clusters, in which all see all. A tree stands for each.
  void euclidean() {
    std::vector<bool> isSeen(model_.worlds(), logic_.has(Axiom::Symmetric) ||
                                                  model_.closure.isSymmetric ||
                                                  model_.closure.isReflexive);
    std::vector<bool> isJoined(model_.worlds(), logic_.has(Axiom::Reflexive));
    for (const Edge& edge : edges_) {
      isSeen[edge.to] = true;
      if (edge.from != edge.to)
        isJoined[edge.from] = isJoined[edge.to] = true;
    }
    llvm::IntEqClasses clusters(model_.worlds());
    for (const Edge& edge : edges_) {
      const uint32_t first = edges(edge.from).front().to;
      if (!isSeen[edge.from] && (edge.to == first || !logic_.has(Axiom::Transitive))) {
        clusters.join(first, edge.to);
        strokes_.push_back({edge});
      }
    }
    for (const Edge& edge : edges_) {
      if (edge.from == edge.to && !isJoined[edge.to])
        strokes_.push_back({edge});
      if (isSeen[edge.from] && clusters.findLeader(edge.from) != clusters.findLeader(edge.to)) {
        clusters.join(edge.from, edge.to);
        strokes_.push_back({edge, true});
      }
    }
  }

  /// A ring for each component, and between them the edges that no path replaces.
  void transitive() {
    const std::vector<Component> all =
        components(model_.worlds(), [&](uint32_t world) { return edges(world); });
    std::map<uint32_t, std::vector<uint32_t>> byRank;
    for (uint32_t world = 0; world < model_.worlds(); ++world)
      byRank[all[world].rank].push_back(world);
    std::vector<std::vector<uint32_t>> kept(model_.worlds()); // By leader, to leaders.
    std::vector<uint32_t> reachedFrom(model_.worlds(), UINT32_MAX);
    for (const auto& [rank, members] : byRank) {
      const uint32_t leader = all[members[0]].leader;
      std::vector<Edge> out;
      for (const auto [i, member] : llvm::enumerate(members)) {
        if (members.size() > 1 || (!logic_.has(Axiom::Reflexive) && hasEdge(member, member)))
          strokes_.push_back({{member, relation_, members[(i + 1) % members.size()]}});
        llvm::append_range(out, edges(member));
      }
      std::ranges::stable_sort(out, std::greater(), [&](Edge each) { return all[each.to].rank; });
      reachedFrom[leader] = leader;
      for (const Edge& edge : out) {
        if (reachedFrom[all[edge.to].leader] == leader)
          continue;
        strokes_.push_back({edge});
        std::vector<uint32_t> open{kept[leader].emplace_back(all[edge.to].leader)};
        while (!open.empty()) {
          const uint32_t next = open.back();
          open.pop_back();
          if (std::exchange(reachedFrom[next], leader) != leader)
            llvm::append_range(open, kept[next]);
        }
      }
    }
  }

private:
  llvm::ArrayRef<Edge> edges(uint32_t world) const { return model_.edges(world, relation_); }
  bool hasEdge(uint32_t from, uint32_t to) const {
    return std::ranges::binary_search(edges(from), to, {}, &Edge::to);
  }

  const KripkeModel& model_;
  uint32_t relation_;
  Logic logic_;
  std::vector<Stroke>& strokes_;
  std::vector<Edge> edges_;
};

} // namespace

std::vector<Stroke> sketch(const KripkeModel& model, llvm::ArrayRef<uint32_t> relations,
                           Logic logic) {
  std::vector<Stroke> strokes;
  for (const uint32_t relation : relations) {
    Sketcher sketcher(model, relation, logic, strokes);
    if (logic.has(Axiom::Euclidean))
      sketcher.euclidean();
    else if (logic.has(Axiom::Transitive))
      sketcher.transitive();
    else
      sketcher.plain();
  }
  std::ranges::sort(strokes, {}, &Stroke::edge);
  return strokes;
}

} // namespace lusv::modal
