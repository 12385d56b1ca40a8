#include "tools/formats/scopes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace lusv::formats {

Scope scopesOf(const std::string& node, const Trace& trace) {
  Scope top{node, node};
  std::vector<Trace::Row> rows = trace.rows();
  llvm::append_range(rows, trace.allRows());
  llvm::StringSet<> seen;
  for (Trace::Row& row : rows) {
    if (!seen.insert(row.name).second)
      continue;
    Scope* scope = &top;
    for (const Stream::Call& call : row.stream.calls) {
      const auto found = std::ranges::find(scope->calls, call.name, &Scope::name);
      scope = found == scope->calls.end() ? &scope->calls.emplace_back(call.name, call.callee)
                                          : &*found;
    }
    if (scope != &top && row.name.starts_with(row.stream.instance + "."))
      row.name.erase(0, row.stream.instance.size() + 1);
    scope->rows.push_back(std::move(row));
  }
  return top;
}

} // namespace lusv::formats
