// Modal formulas as targets of a node's system, with its streams for their propositions.
#pragma once

#include "tools/liblusv/model.h"

#include <map>

namespace lusv::detail {

/// Its functions refuse as the model's do.
class ModalTargets {
public:
  ModalTargets(const Model& model, const ModelOptions& options);

  /// Those of the node's annotations, and the one of `--check deadlock`.
  /// One that the names for --prop leave out is not even read.
  void addDeclared(ir::Inlined& node, llvm::ArrayRef<std::string> selected) const;
  void addFiles(ir::Inlined& node) const;
  /// The Boolean stream that an option names.
  ir::Value stream(const ir::System& system, const std::string& name) const;

  std::map<std::string, std::string> atoms;
  std::map<uint32_t, std::string> relations;

private:
  /// `source` is read as the formula, and messages point into `at.file`.
  void add(ir::Inlined& node, std::string name, const ir::SourceRef& source, const ir::Location& at,
           bool atInitial) const;
  ir::Value proposition(const ir::System& system, const std::string& name,
                        const ir::Location& at) const;

  const Model& model_;
  const ModelOptions& options_;
};

} // namespace lusv::detail
