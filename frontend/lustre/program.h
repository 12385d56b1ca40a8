// The Lustre front end's entry point: parse, resolve, check and lower.
#pragma once

#include "frontend/lustre/options.h"
#include "frontend/lustre/outline.h"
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

  /// A node or function, as the subject of the question whether it can be implemented.
  struct Component {
    std::string name;
    ir::NodeIndex index = ir::noNode; ///< As for an entry.
    std::vector<ir::Diagnostic> faults;
    bool isAsked = false; ///< It is checked when the user names none.
    bool isCalled = false, isMain = false, hasBody = false, endsInVariables = false;
    /// Under `--%REALIZABLE`: the places of the inputs that it does not list, and the node's
    /// profile with those as outputs.
    std::optional<std::vector<ir::Location>> outputs;
    std::string profile;
    Outline outline;
  };

  ir::Module module;
  std::vector<Component> components; ///< In the order of the source.
  /// What the outlines point into, the root first, and where one file includes another.
  std::vector<ir::SourceRef> sources;
  std::vector<ir::Span> includes;
  std::vector<Entry> entries; ///< Callees first.
  /// The nodes to verify when the user names none: those marked main, else the dialect's choice.
  std::vector<std::string> mainNodes;
  bool hasLargeArrays = false; ///< Of known size, that a larger Options::expand would write out.
};

/// Gives nothing if it reported an error, as for a file with no node.
std::optional<Program> load(const ir::SourceRef& source, const Options& options,
                            ir::Diagnostics& diagnostics, const ir::Cancellation& cancellation);

} // namespace lusv::lustre
