#include "frontend/lustre/resolve/recursion.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::lustre {
namespace {

llvm::ArrayRef<Reference> edgesOf(const References& graph, DeclId id) {
  const auto found = graph.find(id);
  return found == graph.end() ? llvm::ArrayRef<Reference>() : llvm::ArrayRef(found->second);
}

/// By one edge or more.
llvm::SetVector<DeclId> reachedFrom(const References& graph, DeclId start) {
  llvm::SetVector<DeclId> reached;
  for (size_t done = 0; done <= reached.size(); ++done)
    for (const Reference& edge : edgesOf(graph, done == 0 ? start : reached[done - 1]))
      reached.insert(edge.used);
  return reached;
}

bool isRecursive(const Declaration& declared) {
  return declared.node && declared.node->isRecursive;
}

} // namespace

void groupRecursions(llvm::ArrayRef<DeclId> declarations, const References& references,
                     Resolution& resolution, Reporter& reporter) {
  if (llvm::none_of(resolution.declarations, isRecursive))
    return;
  References users;
  for (const DeclId id : declarations)
    for (const Reference& edge : edgesOf(references, id))
      users[edge.used].push_back({id, edge.at, edge.isCallInBody});
  for (const DeclId id : declarations) {
    if (!isRecursive(resolution[id]) || resolution.groups.contains(resolution[id].node))
      continue;
    reporter.cancellation.poll();
    llvm::SetVector<DeclId> members = reachedFrom(references, id);
    const llvm::SetVector<DeclId> above = reachedFrom(users, id);
    members.remove_if([&](DeclId each) { return !above.contains(each); });
    const auto group = std::make_shared<std::vector<DeclId>>(members.begin(), members.end());
    llvm::sort(*group);
    for (const DeclId member : *group) {
      Declaration& declared = resolution.declarations[member];
      if (isRecursive(declared))
        resolution.groups[declared.node] = group;
      declared.isUsed = false;
      for (const Reference& user : edgesOf(users, member)) {
        declared.isUsed |= !members.contains(user.used);
        if (!members.contains(user.used) || (isRecursive(declared) && user.isCallInBody))
          continue;
        resolution.isRecursive = true;
        reporter.diagnostics.error(
            user.at,
            isRecursive(declared)
                ? "a recursion through a contract, a type or a static argument is not supported"
                : "'" + declared.name.text.str() + "' is part of the recursion of '" +
                      resolution[id].name.text.str() + "', so it must be a 'function rec'");
      }
    }
  }
}

} // namespace lusv::lustre
