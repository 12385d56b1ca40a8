// A language server on standard input and output. docs/editors.md is its manual.
#pragma once

#include <lusv/check.h>

namespace lusv::lsp {

struct Settings {
  CheckRequest request{.timeoutSeconds = 60}; ///< How to read and verify each file.
  bool verifiesOnSave = true;
};

/// Gives the exit code.
int serve(const Settings& settings);

} // namespace lusv::lsp
