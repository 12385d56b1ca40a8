// The Lustre front end's entry point: a checked program, and its nodes lowered to the IR.
#pragma once

#include "ir/diagnostics.h"
#include "ir/system.h"

namespace lusv::lustre {

enum class Dialect { Kind2, JKind };

struct Options {
  Dialect dialect = Dialect::Kind2;
  ir::Type intType = ir::Type::integer(); ///< What `int` means; a bit-vector here is signed.
  ir::Type realType = ir::Type::real();
  bool checkOverflow = false; ///< Add a property wherever machine arithmetic could wrap.
  bool checkDivision = false; ///< Add a property wherever a divisor could be zero.
};

class Program {
public:
  /// Parses and checks the file. Gives nothing if it reported an error, as for a file with no node.
  static std::optional<Program> load(const ir::SourceRef& source, const Options& options,
                                     ir::Diagnostics& diagnostics);

  /// Every node, callees first.
  std::vector<std::string> nodes() const;
  /// The nodes to verify when the user names none: those marked main, else the dialect's choice.
  std::vector<std::string> mainNodes() const;

  /// One of nodes() as a system of that name, with its calls inlined and a target per property.
  std::optional<ir::System> lower(llvm::StringRef node, ir::Diagnostics& diagnostics) const;

private:
  struct Checked;
  std::shared_ptr<const Checked> checked_;
};

} // namespace lusv::lustre
