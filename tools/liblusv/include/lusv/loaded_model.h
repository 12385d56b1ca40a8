// A model that is read once, and then answers any number of questions.
#pragma once

#include <lusv/check.h>
#include <lusv/export.h>
#include <lusv/simulator.h>

namespace lusv {

namespace detail {
struct Loaded;
} // namespace detail

struct LoadRequest {
  std::string path;
  std::optional<std::string> text; ///< Read this, as if it were the file at `path`.
  ModelOptions model;
  std::optional<double> timeoutSeconds;
  const std::atomic<bool>* interrupt = nullptr;
};

/// It never changes, so copies are cheap, and threads may share it. Of a question's request, the
/// path, the text and the options that give a program its meaning are not used: `model.node`,
/// `model.modal` and `model.checkDeadlock` are.
class LoadedModel {
public:
  explicit LoadedModel(const LoadRequest& request);

  /// If it is not `None`, every question fails in the same way. A stopped reading is `Other`.
  Failure failure() const { return failure_; }
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// All that have a body, callees first.
  std::vector<std::string> nodes() const;
  std::vector<std::string> mainNodes() const;

  Report check(const CheckRequest& request) const;
  Simulation simulate(const SimulationRequest& request) const;
  Export exportAs(const ExportRequest& request) const;

private:
  std::shared_ptr<const detail::Loaded> loaded_;
  Failure failure_ = Failure::None;
  std::vector<Diagnostic> diagnostics_;
};

} // namespace lusv
