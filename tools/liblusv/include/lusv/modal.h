// Modal logic: check a solver's answer, find one, or draw a model. docs/modal.md has the formats.
// A logic is one of K, KD, KT, KB, K4, K5, KDB, KTB, KD4, S4, KD5, K45, KD45, KB4 and S5.
#pragma once

#include <lusv/model.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

namespace lusv {

/// A file to read (`-` is standard input) or, if `text` is set, text to read under that name.
struct Source {
  std::string path;
  std::optional<std::string> text;
};

/// What every modal call gives. With a failure, the diagnostics say what it was.
struct ModalOutput {
  Failure failure = Failure::None;
  std::string text; ///< What the command prints.
  std::vector<Diagnostic> diagnostics;
};

struct ModalCheck : ModalOutput {
  enum Status { Accepted, Wrong, Unknown };
  Status status = Unknown;
};

/// Checks a model or a proof against the formula as written.
ModalCheck checkModal(const Source& formula, const Source& solution,
                      const std::string& logic = "K");

struct ModalSolveOptions {
  bool wantsProof = false;
  bool runsPasses = true;
  std::optional<double> timeoutSeconds;
  std::optional<uint64_t> memoryMegabytes; ///< Of the whole process.
  const std::atomic<bool>* interrupt = nullptr;
  /// Called about ten times a second, on the caller's thread.
  std::function<void(uint64_t worlds, uint64_t lemmas, double seconds)> onProgress;
  std::string logic = "K";
  unsigned jobs = 0; ///< Searches at once, on a hard formula; 0 is one for each core.
};

struct ModalAnswer : ModalOutput {
  enum Status { Unknown, Satisfiable, Unsatisfiable };
  Status status = Unknown;
};

/// The text is a solution that checkModal reads. A model, and a proof if one was asked for, have
/// passed that check.
ModalAnswer solveModal(const Source& formula, const ModalSolveOptions& options = {});

/// The model as Graphviz DOT. With a formula that it does not satisfy, the failing path is marked.
/// Edges that the logic implies are left out.
ModalOutput drawModal(const Source& solution, const std::optional<Source>& formula = {},
                      const std::string& logic = "K");

} // namespace lusv
