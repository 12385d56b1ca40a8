// Makes one system of a node and all that it calls.
#pragma once

#include "ir/cancellation.h"
#include "ir/diagnostics.h"
#include "ir/inlined.h"
#include "ir/module.h"
#include "passes/module/limits.h"

namespace lusv::passes {

struct InlineOptions {
  /// Read the main node as its callers do, so that what is proved of it holds of every call.
  bool asCallee = false;
  ir::Cancellation cancellation;
  /// Called after each message about equations on a cycle.
  std::function<void(const ir::Location&)> onCycle;
  /// Called at a cycle through an array, which its elements need not have. It is told whether
  /// that can be read as a definition by induction on the index.
  std::function<void(bool isInductive)> onArrayCycle;
  /// The guarantees of recursive nodes that are assumed.
  std::set<ir::Id> trusted;
  enum Obligations : uint8_t { None, OfDecisions, OfConditions };
  Obligations obligations = None;
};

/// Gives nothing after reporting a limit, a cycle, or a recursive node that is no function.
std::optional<ir::Inlined> inlineCalls(const ir::Module& module, ir::NodeIndex main,
                                       ir::Diagnostics& diagnostics, InlineOptions options = {});

/// Whether InlineOptions::asCallee changes anything for this node.
bool readsDifferentlyAsCallee(const ir::Module& module, const ir::ModuleNode& node);

} // namespace lusv::passes
