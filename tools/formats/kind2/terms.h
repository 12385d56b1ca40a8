// A run in Kind 2's terms.
#pragma once

#include "tools/formats/kind2/documents.h"
#include "tools/formats/scopes.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::formats::kind2 {

/// Kind 2 shows an array as one stream.
struct Signal {
  std::string name;
  const char* role;
  std::string type; ///< Of the elements, for an array.
  std::vector<size_t> sizes;
  std::vector<const Trace::Row*> elements; ///< The last index varies fastest.

  /// Kind 2 leaves out such an instant.
  bool isAbsent(size_t position) const { return elements[0]->values[position] == "."; }
};
std::vector<Signal> signalsOf(const Scope& scope);

llvm::MapVector<llvm::StringRef, std::vector<const Element*>> byNode(const ElementSet& set);

const char* sourceOf(const PropertyResult& result);
const char* levelOf(const Diagnostic& diagnostic);
/// The last step of a trace, or the depth of a proof's induction.
std::optional<size_t> depthOf(const PropertyResult& result);
/// The name, in JSON, and the value of the last step that is known to fail or to hold.
std::optional<std::pair<std::string, size_t>> boundOf(const PropertyResult& result);

} // namespace lusv::formats::kind2
