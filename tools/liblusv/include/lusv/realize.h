// Decides whether contracts can be implemented at all. This is what `lusv realize` does.
#pragma once

#include <lusv/check.h>

namespace lusv {

/// The fields follow the command line's options, which docs/realizability.md describes.
struct RealizeRequest {
  std::string path;
  std::optional<std::string> text; ///< Read this, as if it were the file at `path`.
  ModelOptions model;
  bool wantsCertificates = false, wantsImplementation = false, wantsSources = false;
  bool allConflicts = false;

  std::optional<double> timeoutSeconds;
  std::optional<uint64_t> memoryMegabytes;
  unsigned jobs = 0; ///< 0 for one on each core.
  /// Set it, from any thread or a signal handler, to stop with what is known.
  const std::atomic<bool>* interrupt = nullptr;

  // Each may be left empty. All are called on the caller's thread.
  std::function<void(const Diagnostic&)> onDiagnostic;
  std::function<void(const PropertyResult&)> onContract; ///< For each, before any is solved.
  std::function<void(const PropertyResult&)> onResult;
  std::function<void(size_t open, double seconds)> onProgress;
};

/// Each contract is one of the report's properties, with the name `contract`.
Report realize(const RealizeRequest& request);

} // namespace lusv
