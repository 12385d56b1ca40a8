// A Lustre or IR text file as systems, and the user's names for things in them.
#pragma once

#include "frontend/lustre/program.h"
#include "tools/liblusv/circuit.h"

namespace lusv::detail {

/// Ends a run whose error has been reported.
struct Refusal {
  Failure failure;
};

Diagnostic publish(const ir::Diagnostic& diagnostic);
std::vector<Diagnostic> publish(const ir::Diagnostics& diagnostics);

/// Its functions report to the diagnostics that it was given, and then throw Refusal.
class Model {
public:
  Model(const ir::SourceRef& source, const ModelOptions& options, ir::Diagnostics& diagnostics);
  static ir::SourceRef read(const std::string& path, ir::Diagnostics& diagnostics);

  std::vector<std::string> nodes() const;
  const std::vector<std::string>& mainNodes() const { return mainNodes_; }
  lustre::Lowered lower(const std::string& node, lustre::Precision precision = {}) const;
  /// Refuses if there is none, or more than one.
  const std::string& onlyMainNode() const;
  /// The only main node, in a form whose every run is real.
  ir::System lowerExactly() const;

  /// Leaves each system only the targets that these names ask for, or all if there are none.
  void selectProperties(llvm::ArrayRef<ir::System*> systems,
                        llvm::ArrayRef<std::string> names) const;
  void addReachTargets(llvm::ArrayRef<ir::System*> systems,
                       llvm::ArrayRef<std::string> names) const;
  /// Refuses a name that none of the systems has a stream for.
  void requireStreams(llvm::ArrayRef<ir::System*> systems, llvm::ArrayRef<std::string> names) const;

  [[noreturn]] void refuse(Failure failure, const llvm::Twine& message,
                           const ir::Location& at = {}) const;
  ir::Diagnostics& diagnostics() const { return diagnostics_; }

private:
  std::string spelling(llvm::ArrayRef<ir::System*> systems, const std::string& name,
                       bool orTarget) const;

  ir::Diagnostics& diagnostics_;
  std::optional<lustre::Program> program_;
  std::vector<ir::System> systems_;
  std::vector<std::string> mainNodes_;
};

/// All but those that lowering made.
std::vector<ir::Value> visibleStreams(const ir::System& system);

/// The stream of that name; or the parts of that record or array; or else those in called nodes
/// whose path ends so.
std::vector<ir::Value> streamsNamed(const ir::System& system, llvm::StringRef name);

/// The row that shows a target: the property itself, or what is to be reached.
Shown shownTarget(ir::System& system, const ir::Target& target);

} // namespace lusv::detail
