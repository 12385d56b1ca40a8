// Tests that cover a model, and what a suite covers. docs/testing.md is the manual.
#pragma once

#include <lusv/trace.h>

#include <atomic>
#include <map>

namespace lusv {

struct Obligation {
  enum class Status { Covered, Infeasible, Unknown, Missed };

  Place place;
  Range range;
  std::string text; ///< Of the condition, the decision or the mode's name, on one line.
  bool value = true;
  Status status = Status::Unknown;
  size_t test = 0; ///< If it is covered: the first test that does so, and at which step.
  uint64_t step = 0;
};
const char* toString(Obligation::Status status);

struct CoverageRequest {
  std::string path;
  std::optional<std::string> text; ///< Read this, as if it were the file at `path`.
  ModelOptions model;
  std::string criterion = "mcdc"; ///< Or `decision`, or `mode`.
  std::vector<std::string> tests; ///< CSV files, for measureCoverage.
  uint64_t seed = 0;

  std::optional<double> timeoutSeconds;
  std::optional<uint64_t> memoryMegabytes;
  unsigned jobs = 0; ///< 0 for one on each core.
  /// Set it, from any thread or a signal handler, to stop with what is known.
  const std::atomic<bool>* interrupt = nullptr;

  // Each may be left empty. Both are called on the caller's thread.
  std::function<void(const Diagnostic&)> onDiagnostic;
  std::function<void(size_t open, double seconds)> onProgress;
};

struct Coverage {
  Failure failure = Failure::None;
  bool isIncomplete = false; ///< A limit was reached before the model, or every test, was read.
  std::string node;
  std::vector<Obligation> obligations;        ///< In the order of the source.
  std::vector<Trace> tests;                   ///< From generateTests. None can be dropped.
  std::map<std::string, std::string> sources; ///< Each file's text, by its name.
};

/// An obligation is covered, infeasible or unknown.
Coverage generateTests(const CoverageRequest& request);
/// An obligation is covered or missed.
Coverage measureCoverage(const CoverageRequest& request);

} // namespace lusv
