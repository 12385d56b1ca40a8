// Modal formulas as targets of a node's system, with its streams for their propositions.
#pragma once

#include "ir/formula.h"
#include "tools/liblusv/model.h"

#include <map>

namespace lusv::detail {

/// Its functions refuse as the model's do.
class ModalTargets {
public:
  ModalTargets(Model& model, const ModelOptions& options);

  /// Gives the nodes a stream for each expression in braces that the options or their formulas
  /// have. It must come before anything is taken from the model, which may be read again.
  void readAtoms(llvm::ArrayRef<std::string> nodes, llvm::ArrayRef<std::string> selected);
  /// The same for the options alone.
  void readAtomsOfOptions(const std::string& node);

  /// Those of the node's annotations, and the one of `--check deadlock`.
  /// One that the names for --prop leave out is not even read.
  void addDeclared(ir::Inlined& node, llvm::ArrayRef<std::string> selected) const;
  void addFiles(ir::Inlined& node) const;
  /// The Boolean stream that an option names.
  ir::Value stream(const ir::System& system, const std::string& name) const;

  std::map<std::string, std::string> atoms;
  std::map<uint32_t, std::string> relations;

private:
  /// Messages point into `at.file`.
  struct Written {
    std::string name;
    ir::Formula formula;
    ir::Location at;
  };

  Written read(std::string name, const ir::SourceRef& source, const ir::Location& at) const;
  std::vector<Written> declared(const std::string& node,
                                llvm::ArrayRef<std::string> selected) const;
  void findAtoms(const Written& written, const std::string& node,
                 std::vector<lustre::ModalAtom>& found) const;
  ir::Value translate(ir::System& system, const Written& written) const;
  void add(ir::Inlined& node, const Written& written, bool atInitial) const;
  ir::Value proposition(const ir::System& system, const std::string& name,
                        const ir::Location& at) const;

  Model& model_;
  const ModelOptions& options_;
  std::vector<Written> files_; ///< Each is read once, as a pipe must be.
};

} // namespace lusv::detail
