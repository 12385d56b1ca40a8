// One run on a file, and what the editor shows of it.
#pragma once

#include "tools/lsp/buffers.h"

namespace lusv::lsp {

struct Verification {
  std::vector<PropertyResult> results;
  std::vector<Diagnostic> diagnostics;
  std::optional<Report> report; ///< Once it is over.

  /// The diagnostics, and one for each verdict.
  std::vector<Diagnostic> marks() const;
  /// In Markdown, the verdicts and traces of the properties on a line.
  std::string describe(const std::string& path, unsigned line) const;
  std::string html(const std::string& path, const std::string& dialect) const;
};

/// Makes a change to the verification, on the thread that runs it.
using Update = std::function<void(const std::function<void(Verification&)>& change, bool isNews)>;

/// `request` has the program, the node and the flag that cancels.
void verify(CheckRequest request, bool isRealizability, const Update& update);

} // namespace lusv::lsp
