// What a Lustre program is taken to mean, and the notes that point at the other reading.
#pragma once

#include "frontend/lustre/dialect.h"
#include "ir/cancellation.h"
#include "ir/diagnostics.h"
#include "ir/type.h"

#include <functional>
#include <optional>

namespace lusv::lustre {

/// An expression in braces that a modal formula has for a proposition. It becomes a hidden Boolean
/// stream of the node.
struct ModalAtom {
  std::string node, stream;
  ir::Location at; ///< From one brace to the other.
};

struct Options {
  Dialect dialect = Dialect::Kind2;
  ir::Type intType = ir::Type::integer(); ///< What `int` means; a bit-vector here is signed.
  ir::Type realType = ir::Type::real();
  bool checkOverflow = false; ///< Add a property wherever machine arithmetic could wrap.
  bool checkDivision = false; ///< Add a property wherever a divisor could be zero.
  /// Where to look for an included file that is not beside the including one.
  std::vector<std::string> includeFolders;
  /// The most elements of an array, or values of a quantifier, that are written out.
  std::optional<size_t> expand = {};
  bool wantsComponents = false;  ///< Also lower, on its own, each called node that has no body.
  bool wantsCoverage = false;    ///< Work out where each condition of a decision decides it.
  bool needsFirstValues = false; ///< An unguarded `pre`, or a frame that gives none, is an error.
  bool keepsBroken = false;      ///< A node with a syntax error keeps the parts that were read.
  /// By its canonical path, the text to take for an included file.
  std::function<std::optional<std::string>(const std::string&)> unsaved = {};
  std::vector<ModalAtom> atoms = {};
};

/// `--%MODAL "label" formula;`, with the formula still as text.
struct ModalAnnotation {
  std::string label, formula;
  ir::Location at; ///< Where the formula starts.
};

/// Thrown once an error has been reported, to give up the statement or declaration at fault.
struct Abandon {};

/// Thrown once a limit has been reported, to give up the program.
struct OverLimit {};

/// Where each part of the front end reports.
class Reporter {
public:
  Reporter(Dialect dialect, ir::Diagnostics& diagnostics)
      : diagnostics(diagnostics), dialect_(dialect) {}

  [[noreturn]] void fail(const ir::Location& at, const llvm::Twine& message) const;
  [[noreturn]] void overLimit(const ir::Location& at, const llvm::Twine& what, size_t limit) const;
  /// The only way to ask for the dialect, so that every difference is in the table.
  bool followsJKind(Difference) const { return dialect_ == Dialect::JKind; }
  /// Says how the other dialect reads this, once for each difference.
  void note(Difference difference, const ir::Location& at);

  ir::Diagnostics& diagnostics;
  ir::Cancellation cancellation;

private:
  Dialect dialect_;
  std::set<Difference> noted_;
};

/// Runs the step, and returns false if it was abandoned.
template <class Step>
bool attempt(Step&& step) {
  try {
    step();
    return true;
  } catch (const Abandon&) {
    return false;
  }
}

/// Counts one level of nesting for as long as it lives.
class Nesting {
public:
  Nesting(size_t& depth, const Reporter& reporter, const ir::Span& at);
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

private:
  size_t& depth_;
};

} // namespace lusv::lustre
