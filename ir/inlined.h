// A node of a module as one system, and how that system's runs differ from the program's.
#pragma once

#include "ir/system.h"

#include <map>
#include <set>

namespace lusv::ir {

struct Inlined {
  System system;

  /// Adds runs: the callees whose body gave way to their contract, by id, with their names.
  std::map<Id, std::string> abstracted;
  /// Adds runs: one on which any of these is ever false may not be the program's.
  std::vector<Value> exactWhile;
  /// Adds runs to a target: it is a guarantee that is owed only while a quantified assumption
  /// holds, which can seem to hold where it does not. That is so unless none of these is reached.
  std::map<std::pair<const Call*, Id>, std::vector<Value>> provisos;
  /// Keeps the runs, but not their branching: such a premise guards a guarantee that is assumed.
  bool guessesPremise = false;
  /// Removes runs: `exactWhile` is assumed.
  bool isRestricted = false;

  /// Exact: the names of imported callees with a contract, which is their whole meaning.
  std::set<std::string> imported;

  void restrict();
};

/// What identifies a stream or target in every system that is made from one node of one module.
std::vector<Id> identity(const CallRef& call, Id id);

} // namespace lusv::ir
