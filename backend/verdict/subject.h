// A node under verification, and the systems that are made of it as proofs are tried again.
#pragma once

#include "ir/cancellation.h"
#include "ir/diagnostics.h"
#include "ir/inlined.h"
#include "ir/module.h"

namespace lusv::backend {

struct Precision {
  /// Which callees give way to their contracts, unless they are `concrete`.
  enum Abstracts : uint8_t { None, Opaque, All };
  Abstracts abstracts = None;
  std::set<ir::Id> concrete;
  std::set<ir::Id> trusted; ///< The guarantees of recursive functions that have been proved.

  friend auto operator<=>(const Precision&, const Precision&) = default;
};

/// A node of a module, read one way.
struct Root {
  const ir::Module* module = nullptr; ///< Null for a system that has no module.
  ir::NodeIndex index = ir::noNode;
  bool asCallee = false;

  const ir::ModuleNode& node() const { return module->nodes[index]; }
  /// Whether a proof about it holds of every call of the node.
  bool isAsCalled() const;
  std::optional<ir::Inlined> inlineAt(const Precision& precision, ir::Diagnostics& diagnostics,
                                      const ir::Cancellation& cancellation) const;
};

class Subject {
public:
  Subject(Root root, Precision precision, ir::Inlined first)
      : root(root), precision(std::move(precision)), first(std::move(first)) {}

  /// Null if it cannot be made. It stays where it is.
  ir::Inlined* at(const Precision& wanted, const ir::Cancellation& cancellation);

  Root root;
  Precision precision;
  ir::Inlined first; ///< Its targets are those to decide.

private:
  std::map<Precision, std::optional<ir::Inlined>> others_;
};

/// The same item, or the same stream as a target, in another system of the same root.
std::optional<ir::Target> counterpart(const ir::Target& target, ir::System& other);

} // namespace lusv::backend
