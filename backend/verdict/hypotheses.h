// The guarantees that abstraction assumes, by id, and what this run has shown of each.
#pragma once

#include "backend/outcome.h"
#include "ir/module.h"

#include <functional>
#include <map>
#include <set>

namespace lusv::backend {

/// Of all the guarantees of some nodes.
struct Standing {
  std::set<ir::Id> refuted; ///< The nodes that break one.
  std::set<std::string>
      unproved; ///< For display: those left unknown, and those that these rest on.
};

class Hypotheses {
public:
  /// The items of a node that its abstraction assumes.
  static std::vector<const ir::Item*> of(const ir::ModuleNode& node);

  /// Says that a verdict on this guarantee will come. Returns false if that was said before.
  bool expect(ir::Id guarantee) { return known_.try_emplace(guarantee).second; }
  bool isExpected(ir::Id guarantee) const { return known_.contains(guarantee); }
  void settle(ir::Id guarantee, Reachability violation, std::set<std::string> unproved);
  /// Calls back once each guarantee of these nodes is settled. All must be expected.
  void await(const std::vector<const ir::ModuleNode*>& nodes,
             const std::function<void(const Standing&)>& then);

private:
  struct Record {
    std::optional<Reachability> violation;
    std::set<std::string> unproved;
    std::vector<std::function<void()>> waiting;
  };
  std::map<ir::Id, Record> known_;
};

} // namespace lusv::backend
