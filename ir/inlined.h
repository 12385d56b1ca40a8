// A node of a module as one system, and how that system's runs differ from the program's.
#pragma once

#include "ir/system.h"

#include <map>
#include <set>

namespace lusv::ir {

/// Something that a test should make so at some step, in one instance.
struct Obligation {
  Location location; ///< Of a decision or a condition.
  bool value;
  Value isMet;
};

struct Inlined {
  System system;

  /// Adds runs: the callees whose body gave way to their contract, by id, with their names.
  std::map<Id, std::string> abstracted;

  /// Exact: the names of callees whose contract is assumed, since it is their whole meaning or has
  /// been proved by induction.
  std::set<std::string> imported;
  /// The ids of the imported and the opaque nodes among all these, whose contracts nothing proves.
  std::set<Id> believed;
  /// The ids of the nodes that define the recursive functions that it calls.
  std::set<Id> definitions;

  /// By Assumption::weak, the names of the item's node and of the item.
  std::map<Id, std::pair<std::string, std::string>> weakItems;
  std::vector<Obligation> obligations; ///< On request.
};

/// What identifies a stream or target in every system that is made from one node of one module.
std::vector<Id> identity(const CallRef& call, Id id);

} // namespace lusv::ir
