#include "modal/solve/worlds.h"

#include "ir/formula.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::modal {

uint32_t Worlds::add(World world) {
  llvm::sort(world.truths);
  for (const Literal literal : world.truths)
    satisfying_[literal].push_back(worlds_.size());
  worlds_.push_back(std::move(world));
  return worlds_.size() - 1;
}

std::optional<uint32_t> Worlds::find(llvm::ArrayRef<Literal> literals) const {
  // A longer search costs more than solving again.
  constexpr size_t mostCandidates = 200;
  llvm::SmallVector<Literal, 32> rarest(literals);
  const auto rarity = [&](Literal literal) { return satisfying_[literal].size(); };
  std::ranges::partial_sort(rarest, rarest.begin() + std::min<size_t>(4, rarest.size()), {},
                            rarity);
  for (const uint32_t world :
       llvm::reverse(llvm::ArrayRef(satisfying_[rarest[0]]).take_back(mostCandidates))) {
    auto* missing = std::find_if(rarest.begin() + 1, rarest.end(),
                                 [&](Literal each) { return !satisfies(world, each); });
    if (missing == rarest.end())
      return world;
    // What rules out one candidate tends to rule out the next.
    std::swap(*missing, rarest[1]);
  }
  return std::nullopt;
}

KripkeModel Worlds::model(uint32_t root, const ir::System& solved, const ir::System& written,
                          bool isTotal) const {
  KripkeModel model;
  uint32_t unused = 1;
  for (const ir::Value input : written.inputs())
    unused = std::max(unused, ir::dimacsNumber(written.stream(input).name) + 1);
  std::vector<int32_t> variables;
  for (const ir::Value input : written.inputs()) {
    const std::string& name = written.stream(input).name;
    if (ir::dimacsNumber(name) == 0)
      model.name(unused++, name);
    variables.push_back(model.variable(name));
  }
  std::vector<uint32_t> positions;
  for (const ir::Value input : solved.inputs())
    positions.push_back(written.index(written.find(solved.stream(input).name)));

  std::vector<uint32_t> order{root};
  std::vector<uint32_t> numbers(worlds_.size(), UINT32_MAX);
  numbers[root] = 0;
  std::vector<Edge> edges;
  std::vector<int32_t> literals;
  for (uint32_t from = 0; from < order.size(); ++from) {
    const World& world = worlds_[order[from]];
    literals.resize(isTotal ? variables.size() : 0);
    std::ranges::transform(variables.begin(), variables.begin() + literals.size(), literals.begin(),
                           std::negate());
    for (const Literal truth : world.truths) {
      if (graph_.kind(truth) != ir::Op::Input)
        continue;
      const uint32_t position = positions[graph_.index(truth)];
      (isTotal ? literals[position] : literals.emplace_back()) =
          truth % 2 == 0 ? variables[position] : -variables[position];
    }
    model.addWorld(literals);
    for (const auto& [relation, to] : world.successors) {
      if (numbers[to] == UINT32_MAX) {
        numbers[to] = order.size();
        order.push_back(to);
      }
      edges.push_back({from, relation, numbers[to]});
    }
  }
  model.setEdges(std::move(edges));
  return model;
}

} // namespace lusv::modal
