// A Lustre or IR text file once it has been read. Many questions can share it.
#pragma once

#include "frontend/lustre/program.h"

#include <lusv/model.h>

namespace lusv::detail {

/// Ends a run whose error has been reported.
struct Refusal {
  Failure failure;
};

[[noreturn]] void refuse(ir::Diagnostics& diagnostics, Failure failure, const llvm::Twine& message,
                         const ir::Location& at = {});

Diagnostic publish(const ir::Diagnostic& diagnostic);
std::vector<Diagnostic> publish(const ir::Diagnostics& diagnostics);

/// These report what is wrong, and then throw Refusal.
lustre::Options lustreOptions(ir::Diagnostics& diagnostics, const ModelOptions& options);
ir::SourceRef readFile(const std::string& path, ir::Diagnostics& diagnostics,
                       const ir::Cancellation& cancellation = {});

/// What only some questions need of a reading.
enum class Extra : uint8_t { None, Components, Coverage };

struct Loaded {
  Loaded(const ir::SourceRef& source, const ModelOptions& options, ir::Diagnostics& diagnostics,
         const ir::Cancellation& cancellation, Extra extra = Extra::None,
         std::vector<lustre::ModalAtom> atoms = {});

  /// All that have a body, callees first.
  std::vector<std::string> nodes() const;
  const std::vector<std::string>& mainNodes() const { return program.mainNodes; }

  /// For flat IR text, its module is empty, and each entry is only its system.
  lustre::Program program;
  ir::SourceRef source;
  ModelOptions options;
};

} // namespace lusv::detail
