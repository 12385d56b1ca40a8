// A loaded file as systems, for one question, and the user's names for things in them.
#pragma once

#include "backend/verdict/subject.h"
#include "tools/liblusv/circuit.h"
#include "tools/liblusv/loaded.h"

#include <lusv/check.h>

namespace lusv::detail {

/// Its functions report to the diagnostics that it was given, and then throw Refusal.
class Model {
public:
  /// A model that has been loaded; or else a text; or else the file at the path.
  struct Origin {
    std::string path;
    std::optional<std::string> text;
    std::shared_ptr<const Loaded> loaded;
  };
  Model(const Origin& origin, const ModelOptions& options, ir::Diagnostics& diagnostics,
        ir::Cancellation cancellation = {});

  const lustre::Program& program() const { return loaded_->program; }
  const ir::Module& module() const { return loaded_->program.module; }
  std::vector<std::string> nodes() const { return loaded_->nodes(); }
  const std::vector<std::string>& mainNodes() const { return mainNodes_; }
  void makeMain(const std::string& node) { mainNodes_ = {node}; }
  /// Refuses if there is none, or more than one.
  const std::string& onlyMainNode() const;
  backend::Root root(const std::string& node) const;
  llvm::ArrayRef<lustre::ModalAnnotation> annotations(const std::string& node) const;
  /// Reads the program again, with a stream for each. What it has given before is then void.
  void addAtoms(std::vector<lustre::ModalAtom> atoms);

  /// With no contract in place of a body.
  ir::Inlined inlined(const std::string& node) const;
  ir::Inlined inlined(const backend::Root& root, const backend::Precision& precision) const;
  /// The only main node, with the targets that have a value on a single run.
  ir::Inlined forRuns() const;

  /// Leaves each system only the targets that these names ask for, or all if there are none.
  void selectProperties(llvm::ArrayRef<ir::System*> systems,
                        llvm::ArrayRef<std::string> names) const;
  void addReachTargets(llvm::ArrayRef<ir::System*> systems,
                       llvm::ArrayRef<std::string> names) const;
  /// Refuses a name that none of the systems has a stream for.
  void requireStreams(llvm::ArrayRef<ir::System*> systems, llvm::ArrayRef<std::string> names) const;

  [[noreturn]] void refuse(Failure failure, const llvm::Twine& message,
                           const ir::Location& at = {}) const {
    detail::refuse(diagnostics_, failure, message, at);
  }
  ir::Diagnostics& diagnostics() const { return diagnostics_; }

private:
  size_t position(const std::string& node) const;
  std::string spelling(llvm::ArrayRef<ir::System*> systems, const std::string& name,
                       bool orTarget) const;

  ir::Diagnostics& diagnostics_;
  ir::Cancellation cancellation_;
  std::shared_ptr<const Loaded> loaded_;
  std::shared_ptr<Loaded> own_; ///< Set if no other question shares it, so that it can be used up.
  std::vector<std::string> mainNodes_;
};

/// With a stream for each element of every array of known size, unless the user has said otherwise.
ModelOptions byElements(ModelOptions options);
/// The same, if there is a modal property, or one of the names is that of an element.
ModelOptions forNames(const ModelOptions& options,
                      llvm::ArrayRef<llvm::ArrayRef<std::string>> names);

/// All but those that lowering made.
std::vector<ir::Value> visibleStreams(const ir::System& system);

/// Of the streams that were given this name and then numbered, a node's own comes before a constant
/// that it hides, and that before one that lowering made.
ir::Value streamMeant(const ir::System& system, llvm::StringRef name);

/// The stream of that name; or the parts of that record or array; or else those in called nodes
/// whose path ends so.
std::vector<ir::Value> streamsNamed(const ir::System& system, llvm::StringRef name);

/// Whether one of the names that were given for --prop could mean this property.
bool maySelect(llvm::ArrayRef<std::string> names, const std::string& node,
               const std::string& label);

/// Adds the system's streams to the report, and the files that they and its items are in.
void keepSources(const ir::System& system, Report& report);

/// Callers first.
std::vector<Instance> instancesOf(const backend::Root& root, const ir::System& system,
                                  const std::map<ir::Id, std::string>& abstracted = {});

/// The row that shows a target: the property itself, or what is to be reached.
Shown shownTarget(ir::System& system, const ir::Target& target);

} // namespace lusv::detail
