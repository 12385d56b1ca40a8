// What stands behind the public handles.
#pragma once

#include "ir/inlined.h"
#include "ir/trace.h"
#include "tools/liblusv/unseen_failures.h"

#include <lusv/trace.h>

namespace lusv::detail {

struct Circuit : ir::Inlined {
  std::vector<Diagnostic> diagnostics;
  uint64_t revision = 0; ///< Counts the changes that can alter an answer.
  UnseenFailures failures;
};

/// A value to show, and how.
struct Shown {
  std::string name;
  ir::Value value;
  std::shared_ptr<const ir::SourceType> type;
};

struct Run {
  std::shared_ptr<const ir::System> system;
  std::shared_ptr<Circuit> circuit; ///< Whose nets it answers for; may be null.
  ir::Trace trace;
  std::vector<Trace::Row> rows;
  std::vector<ir::Value> goals; ///< The run is about these values at its last step.
};

struct Access {
  static const std::shared_ptr<Circuit>& circuit(const Context& context) {
    return context.circuit_;
  }
  static Net net(std::shared_ptr<Circuit> circuit, ir::Value value, bool isUnsigned);
  static Net failed(std::string error);
  /// The net's value, if it is a good net of that circuit.
  static Result<ir::Value> value(const Net& net, const std::shared_ptr<Circuit>& circuit);
  /// Records the main node's inputs and outputs, and then `more`.
  static Trace trace(Run run, const std::vector<Shown>& more);
};

/// How values of a net's type are written.
std::shared_ptr<const ir::SourceType> sourceType(const ir::System& system, ir::Value value,
                                                 Type type);
Place publish(const ir::Location& location);
/// Of a part of the file's text.
Range rangeOf(const ir::SourceFile& file, llvm::StringRef part);
/// As in Stream::type.
std::string typeName(ir::Type type, const ir::SourceType* source);
Stream publish(const ir::System& system, ir::Value stream);

Shown shown(const ir::System& system, ir::Value stream);
/// The inputs, then the outputs, of the main node, as declared.
std::vector<Shown> interfaceOf(const ir::System& system);
/// Adds to a list of columns. One that is there already is not repeated; a name that is taken is
/// numbered.
void addShown(const ir::System& system, std::vector<Shown>& columns, Shown column);
/// Succeeds if every latch has a next value and nothing is modal.
Status checkRunnable(const ir::System& system, llvm::ArrayRef<ir::Value> roots);

} // namespace lusv::detail
