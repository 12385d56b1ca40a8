// A run in Kind 2's terms, and its two documents.
#pragma once

#include "tools/cli/scopes.h"
#include "tools/lusv-kind2/flags.h"

#include <llvm/Support/raw_ostream.h>

namespace lusv::kind2 {

/// Kind 2 shows an array as one stream.
struct Signal {
  std::string name;
  const char* role;
  std::string type; ///< Of the elements, for an array.
  std::vector<size_t> sizes;
  std::vector<const Trace::Row*> elements; ///< The last index varies fastest.
};
std::vector<Signal> signalsOf(const cli::Scope& scope);
/// The node that a call is of.
std::string calleeOf(const cli::Scope& scope);

struct Analysis {
  std::string top;
  std::vector<std::string> abstracted;
  std::vector<const PropertyResult*> properties;
};
std::vector<Analysis> analysesOf(const Report& report);

const char* sourceOf(const PropertyResult& result);
const char* levelOf(const Diagnostic& diagnostic);
const char* moduleOf(const PropertyResult& result);
/// The name, in JSON, and the value of the last step that is known to fail or to hold.
std::optional<std::pair<std::string, size_t>> boundOf(const PropertyResult& result);

void writeJson(llvm::raw_ostream& out, const Call& call, const Report& report,
               const std::vector<Diagnostic>& log);
void writeXml(llvm::raw_ostream& out, const Call& call, const Report& report,
              const std::vector<Diagnostic>& log);

} // namespace lusv::kind2
