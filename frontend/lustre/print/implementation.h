// A program's text as one file, with new bodies for some of its nodes.
#pragma once

#include "frontend/lustre/program.h"
#include "ir/game.h"

#include <llvm/ADT/StringSet.h>

namespace lusv::lustre {

class Implementation {
public:
  struct Edit {
    ir::Span at;
    std::string text;
  };
  struct NewBody {
    std::vector<Edit> edits;
    std::string unseen; ///< As for a Body.
  };

  /// The program must outlive this.
  Implementation(const Program& program, Dialect dialect);

  /// `terms` are as for printBody. Fails, saying why, if the node has to stay as it is.
  llvm::Expected<NewBody> bodyFor(const Program::Component& node, ir::Game& game,
                                  llvm::ArrayRef<ir::Value> terms) const;
  /// A mode for its contract, which is active where no other is, and ensures nothing.
  Edit lastMode(const Program::Component& node, const ir::Game& game) const;
  std::string text(std::vector<Edit> edits) const;

private:
  const Program& program_;
  Dialect dialect_;
  llvm::StringSet<> words_;
};

} // namespace lusv::lustre
