// The Lustre front end's entry point: a checked program, and its nodes lowered to the IR.
#pragma once

#include "frontend/lustre/options.h"
#include "ir/system.h"

#include <map>
#include <set>

namespace lusv::lustre {

struct Precision {
  /// Replace each callee that has a contract, and is not `transparent`, by that contract.
  bool compositional = false;
  /// The second try, after a counterexample that may not be real: use the bodies of all callees but
  /// `opaque` ones, and give arrays of unknown size a small one.
  bool refined = false;
};

struct Lowered {
  ir::System system;
  /// Callees whose body gave way to their contract. A counterexample may then be spurious.
  std::set<std::string> abstracted;
  /// Imported callees with a contract, which is their whole meaning.
  std::set<std::string> imported;
  /// Arrays of unknown size. Unrefined, a counterexample may be spurious; refined, only small sizes
  /// are covered, so a proof does not count.
  bool hasUnknownSizes = false;
  /// Targets that only show other properties not to be vacuous. Reaching one is no news.
  std::set<std::string> sanityChecks;
  /// A callee's guarantees are owed only while its assumptions hold. Where those have a free value
  /// for a quantifier they can seem to hold, so a counterexample is real only if they are valid.
  std::map<std::string, std::vector<ir::Target>> provisos;
  std::vector<ModalAnnotation> modal;
};

class Program {
public:
  /// Parses and checks the file. Gives nothing if it reported an error, as for a file with no node.
  static std::optional<Program> load(const ir::SourceRef& source, const Options& options,
                                     ir::Diagnostics& diagnostics);

  /// Every node and function that has a body, callees first.
  std::vector<std::string> nodes() const;
  /// The nodes to verify when the user names none: those marked main, else the dialect's choice.
  const std::vector<std::string>& mainNodes() const;

  /// One of nodes() as a system of that name, with its calls inlined and a target per property.
  std::optional<Lowered> lower(llvm::StringRef node, Precision precision,
                               ir::Diagnostics& diagnostics) const;

private:
  struct Checked;
  std::shared_ptr<Checked> checked_;
};

} // namespace lusv::lustre
