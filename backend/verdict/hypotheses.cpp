#include "backend/verdict/hypotheses.h"

namespace lusv::backend {

std::vector<const ir::Item*> Hypotheses::of(const ir::ModuleNode& node) {
  std::vector<const ir::Item*> guarantees;
  for (const ir::Item& item : node.items)
    if (item.kind == ir::Item::Guarantee && item.applies != ir::Item::AsMain &&
        item.applies != ir::Item::WithBody)
      guarantees.push_back(&item);
  return guarantees;
}

void Hypotheses::settle(ir::Id guarantee, Reachability violation, std::set<std::string> unproved) {
  Record& record = known_.at(guarantee);
  record.violation = violation;
  record.unproved = std::move(unproved);
  for (const std::function<void()>& resume : std::exchange(record.waiting, {}))
    resume();
}

void Hypotheses::await(const std::vector<const ir::ModuleNode*>& nodes,
                       const std::function<void(const Standing&)>& then) {
  Standing standing;
  for (const ir::ModuleNode* node : nodes) {
    for (const ir::Item* guarantee : of(*node)) {
      Record& record = known_.at(guarantee->id);
      if (!record.violation)
        return record.waiting.push_back([=, this] { await(nodes, then); });
      if (record.violation == Reachability::Reachable)
        standing.refuted.insert(node->id);
      else if (record.violation == Reachability::Unknown)
        standing.unproved.insert(node->name + "." + guarantee->name);
      standing.unproved.insert(record.unproved.begin(), record.unproved.end());
    }
  }
  then(standing);
}

} // namespace lusv::backend
