// Gathers the strategies of a run into one Lustre file.
#pragma once

#include "backend/portfolio/scheduler.h"
#include "frontend/lustre/print/implementation.h"
#include "tools/liblusv/loaded.h"

namespace lusv::detail {

class Implementer {
public:
  using Say = std::function<void(const ir::Diagnostic&)>;
  Implementer(const Loaded& loaded, backend::Scheduler& scheduler, Say say)
      : loaded_(loaded), scheduler_(scheduler), say_(std::move(say)),
        file_(loaded.program, loaded.options.dialect == "jkind" ? lustre::Dialect::JKind
                                                                : lustre::Dialect::Kind2) {}

  /// It may leave the scheduler a question.
  void add(const lustre::Program::Component& node, ir::Game& game,
           const backend::DetachedTerms& strategy);
  /// Once the scheduler has run. The text has been read back; there is none after an error.
  std::optional<std::string> finish(const ModelOptions& options) const;

private:
  void coverModes(const lustre::Program::Component& node, const ir::Game& game,
                  llvm::ArrayRef<ir::Value> terms);
  void warn(const lustre::Program::Component& node, const std::string& text) const;

  const Loaded& loaded_;
  backend::Scheduler& scheduler_;
  Say say_;
  lustre::Implementation file_;
};

} // namespace lusv::detail
