#include "tools/cli/scopes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace lusv::cli {

Scope scopesOf(const std::string& node, const Trace& trace) {
  Scope top{node};
  std::vector<Trace::Row> rows = trace.rows();
  llvm::append_range(rows, trace.allRows());
  llvm::StringSet<> seen;
  for (Trace::Row& row : rows) {
    if (!seen.insert(row.name).second)
      continue;
    Scope* scope = &top;
    for (llvm::StringRef path = row.stream.instance; !path.empty(); path = path.split('.').second) {
      const std::string call = path.split('.').first.str();
      const auto found = std::ranges::find(scope->calls, call, &Scope::name);
      scope = found == scope->calls.end() ? &scope->calls.emplace_back(call) : &*found;
    }
    if (scope != &top && row.name.starts_with(row.stream.instance + "."))
      row.name.erase(0, row.stream.instance.size() + 1);
    scope->rows.push_back(std::move(row));
  }
  return top;
}

} // namespace lusv::cli
