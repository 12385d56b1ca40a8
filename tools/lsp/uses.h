// Where a name is used, in all the programs that can see it.
#pragma once

#include "tools/lsp/navigation.h"

#include <set>

namespace lusv::lsp {

class Uses {
public:
  /// Searches the open files, and those under the folders that include others.
  Uses(const Buffers& buffers, const ModelOptions& options, const std::vector<std::string>& folders,
       const Program& program, const Symbol& symbol);

  std::vector<wire::Location> locations(bool withDeclaration) const;
  /// Fails if any name would then mean something else.
  llvm::Expected<wire::WorkspaceEdit> rename(const std::string& name) const;

private:
  bool add(const Program& program);

  const Buffers& buffers_;
  const ModelOptions& options_;
  std::pair<std::string, wire::Range> declaration_;
  bool isField_;
  std::map<std::string, std::set<wire::Range>> ranges_;
  std::map<std::string, Program> programs_;
};

} // namespace lusv::lsp
