#include "modal/check/components.h"

namespace lusv::modal {

/// Tarjan's algorithm, in which a world's number is its place on the stack of open ones.
std::vector<Component> components(uint32_t worlds,
                                  llvm::function_ref<llvm::ArrayRef<Edge>(uint32_t)> edgesFrom) {
  constexpr uint32_t unseen = 0, done = UINT32_MAX;
  struct Visit {
    uint32_t world, number;
    llvm::ArrayRef<Edge> edges;
  };
  std::vector<Component> result(worlds);
  std::vector<uint32_t> lowest(worlds, unseen), open;
  std::vector<Visit> path;
  uint32_t rank = 0;
  const auto enter = [&](uint32_t world) {
    open.push_back(world);
    lowest[world] = open.size();
    path.push_back({world, lowest[world], edgesFrom(world)});
  };
  for (uint32_t start = 0; start < worlds; ++start) {
    if (lowest[start] == unseen)
      enter(start);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.edges.empty()) {
        for (++rank; lowest[visit.world] == visit.number; open.pop_back()) {
          result[open.back()] = {visit.world, rank};
          lowest[open.back()] = done;
        }
        path.pop_back();
      } else if (const uint32_t to = visit.edges.front().to; lowest[to] == unseen) {
        enter(to);
      } else {
        lowest[visit.world] = std::min(lowest[visit.world], lowest[to]);
        visit.edges = visit.edges.drop_front();
      }
    }
  }
  return result;
}

} // namespace lusv::modal
