// A program's text as one file, with new bodies for some of its nodes.
#pragma once

#include "frontend/lustre/program.h"
#include "ir/game.h"

#include <llvm/ADT/StringSet.h>

namespace lusv::lustre {

class Implementation {
public:
  /// The program must outlive this.
  Implementation(const Program& program, Dialect dialect);

  /// `terms` are as for printBody. Fails, saying why, if the node has to stay as it is.
  llvm::Error add(const Program::Component& node, ir::Game& game, llvm::ArrayRef<ir::Value> terms);
  /// Adds a mode to its contract, which is active where none of these is, and ensures nothing.
  /// Gives its name.
  std::string addLastMode(const Program::Component& node, llvm::ArrayRef<std::string> modes);
  std::string text() const;

private:
  struct Edit {
    ir::Span at;
    std::string text;
  };

  const Program& program_;
  Dialect dialect_;
  llvm::StringSet<> words_;
  std::vector<Edit> edits_;
};

} // namespace lusv::lustre
