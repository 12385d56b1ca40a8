// The Lustre front end's entry point: parse, resolve, check and lower.
#pragma once

#include "frontend/lustre/options.h"
#include "ir/inlined.h"
#include "ir/module.h"

namespace lusv::lustre {

struct Program {
  /// A node or function that has a body.
  struct Entry {
    std::string name;
    /// With its type parameters abstract and its constant inputs free. There is none if it is well
    /// typed only as it is called; `faults` then says why.
    ir::NodeIndex index = ir::noNode;
    std::vector<ir::Diagnostic> faults;
    std::vector<ModalAnnotation> modal;
    /// Inlining is the exact check of causality, so a main node has been inlined once already.
    std::optional<ir::Inlined> inlined;
  };

  ir::Module module;
  std::vector<Entry> entries; ///< Callees first.
  /// The nodes to verify when the user names none: those marked main, else the dialect's choice.
  std::vector<std::string> mainNodes;
  bool hasLargeArrays = false; ///< Of known size, that a larger Options::expand would write out.
};

/// Gives nothing if it reported an error, as for a file with no node.
std::optional<Program> load(const ir::SourceRef& source, const Options& options,
                            ir::Diagnostics& diagnostics, const ir::Cancellation& cancellation);

} // namespace lusv::lustre
