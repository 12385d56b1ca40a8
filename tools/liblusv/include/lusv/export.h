// Writes a model in another tool's format. This is what `lusv export` does.
#pragma once

#include <lusv/model.h>

namespace lusv {

struct ExportRequest {
  std::string path;
  ModelOptions model;
  std::vector<std::string> properties, reach;
  std::string format; ///< `chc`, `vmt`, `btor2`, `dot` or `kripke`.
  bool runsPasses = true;
};

struct Export {
  Failure failure = Failure::None;
  std::string text;
  std::vector<Diagnostic> diagnostics;
};

Export exportModel(const ExportRequest& request);

} // namespace lusv
