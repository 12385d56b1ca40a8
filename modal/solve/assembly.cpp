#include "modal/solve/assembly.h"

#include "ir/formula.h"
#include "modal/solve/tuning.h"

namespace lusv::modal {
namespace {

class Assembler {
public:
  Assembler(const Worlds& worlds, const FormulaGraph& graph, const ir::System& system)
      : worlds_(worlds), graph_(graph) {
    uint32_t unused = 1;
    for (const ir::Value input : system.inputs())
      unused = std::max(unused, ir::dimacsNumber(system.stream(input).name) + 1);
    for (const ir::Value input : system.inputs()) {
      const std::string& name = system.stream(input).name;
      if (ir::dimacsNumber(name) == 0)
        model_.name(unused++, name);
      variables_.push_back(model_.variable(name));
    }
  }

  KripkeModel run(uint32_t root) {
    order_ = {root};
    has(Axiom::Euclidean) ? linkClusters() : link();
    for (const uint32_t world : order_)
      addValuation(worlds_[world]);
    const std::vector<uint32_t> relations(graph_.relations().begin(), graph_.relations().end());
    model_.closure = {has(Axiom::Reflexive), has(Axiom::Symmetric), has(Axiom::Transitive)};
    model_.setEdges(std::move(edges_));
    if (has(Axiom::Serial) && !has(Axiom::Reflexive))
      addLoops(relations);
    if (!has(Axiom::Transitive) || model_.worlds() <= tuning::mostListedWorlds)
      listAll(relations);
    return std::move(model_);
  }

private:
  /// For each of the search's worlds in it, the model's.
  using Cluster = llvm::DenseMap<uint32_t, uint32_t>;

  bool has(Axiom axiom) const { return graph_.logic.has(axiom); }

  void addValuation(const World& world) {
    llvm::SmallVector<int32_t, 64> literals;
    for (const Literal truth : world.truths)
      if (graph_.kind(truth) == ir::Op::Input)
        literals.push_back(variables_[graph_.index(truth)] * (truth % 2 == 0 ? 1 : -1));
    model_.addWorld(literals);
  }

  void link() {
    std::vector<uint32_t> numbers(worlds_.size(), UINT32_MAX);
    numbers[order_[0]] = 0;
    for (uint32_t from = 0; from < order_.size(); ++from) {
      for (const auto& [relation, to] : worlds_[order_[from]].successors) {
        if (numbers[to] == UINT32_MAX) {
          numbers[to] = order_.size();
          order_.push_back(to);
        }
        edges_.push_back({from, relation, numbers[to]});
      }
    }
  }

  /// Each cluster gets its own copies of its worlds. The copies of a world share their clusters.
  void linkClusters() {
    std::map<std::pair<uint32_t, uint32_t>, Cluster> clusters; // By world and relation.
    for (uint32_t from = 0; from < order_.size(); ++from) {
      const uint32_t world = order_[from];
      for (const auto& [relation, to] : worlds_[world].successors) {
        if (worlds_[world].entry == Entry{Role::Head, relation})
          continue;
        const auto [cluster, isNew] = clusters.try_emplace({world, relation});
        if (isNew)
          cluster->second = copyCluster(world, relation);
        edges_.push_back({from, relation, cluster->second.lookup(to)});
      }
    }
  }

  Cluster copyCluster(uint32_t world, uint32_t relation) {
    Cluster cluster;
    const auto copySuccessors = [&](uint32_t from) {
      for (const auto& [own, to] : worlds_[from].successors)
        if (own == relation && cluster.try_emplace(to, order_.size()).second)
          order_.push_back(to);
    };
    const uint32_t first = order_.size();
    copySuccessors(world);
    for (uint32_t head = first, end = order_.size(); head < end; ++head)
      copySuccessors(order_[head]);
    for (uint32_t one = first; one < order_.size(); ++one) {
      if (has(Axiom::Transitive))
        edges_.push_back({one, relation, one + 1 < order_.size() ? one + 1 : first});
      for (uint32_t other = first; !has(Axiom::Transitive) && other < order_.size(); ++other)
        edges_.push_back({one, relation, other});
    }
    return cluster;
  }

  void addLoops(llvm::ArrayRef<uint32_t> relations) {
    std::vector<Edge> edges = model_.edges().vec();
    for (uint32_t world = 0; world < model_.worlds(); ++world)
      for (const uint32_t relation : relations)
        if (model_.edges(world, relation).empty())
          edges.push_back({world, relation, world});
    model_.setEdges(std::move(edges));
  }

  void listAll(llvm::ArrayRef<uint32_t> relations) {
    model_.close(relations);
    if (has(Axiom::Transitive)) {
      std::vector<Edge> edges;
      for (uint32_t world = 0; world < model_.worlds(); ++world)
        for (const uint32_t relation : relations)
          llvm::append_range(edges, model_.sight(world, relation));
      model_.setEdges(std::move(edges));
    }
    model_.closure = {};
  }

  const Worlds& worlds_;
  const FormulaGraph& graph_;
  std::vector<int32_t> variables_; ///< By input.
  std::vector<uint32_t> order_;    ///< For each world of the model, the search's.
  std::vector<Edge> edges_;
  KripkeModel model_;
};

} // namespace

KripkeModel assemble(const Worlds& worlds, uint32_t root, const FormulaGraph& graph,
                     const ir::System& system) {
  return Assembler(worlds, graph, system).run(root);
}

} // namespace lusv::modal
