#include "frontend/lustre/resolve/order.h"

namespace lusv::lustre {
namespace {

struct Sorter {
  const References& references;
  Resolution& resolution;
  Reporter& reporter;
  llvm::DenseMap<DeclId, bool> isOpen{};
  std::vector<DeclId> path{};
  size_t depth = 0;

  void reportCycle(DeclId start, const ir::Span& at) {
    const Declaration& declared = resolution[start];
    const auto steps = llvm::make_range(llvm::find(path, start), path.end());
    // Instantiation ends that, or reports that it does not end.
    if (llvm::all_of(steps, [&](DeclId step) {
          const Node* node = resolution[step].node;
          return node && !node->statics.empty() && !node->alias;
        }))
      return;
    resolution.isRecursive = true;
    if (declared.kind != Declaration::Node)
      return reporter.diagnostics.error(
          at, llvm::Twine(declared.kind == Declaration::Type ? "type '" : "constant '") +
                  declared.name.text + "' is defined in terms of itself");
    std::string cycle;
    for (const DeclId step : steps)
      cycle += resolution[step].name.text.str() + " -> ";
    reporter.diagnostics.error(at, "recursion is not supported: " + cycle + declared.name.text);
  }

  void visit(DeclId id) {
    if (!isOpen.try_emplace(id, true).second)
      return;
    const Nesting nesting(depth, reporter, resolution[id].name.at);
    path.push_back(id);
    if (const auto own = references.find(id); own != references.end()) {
      for (const auto& [used, at] : own->second) {
        if (isOpen.lookup(used))
          reportCycle(used, at);
        visit(used);
      }
    }
    path.pop_back();
    isOpen[id] = false;
    resolution.order.push_back(id);
  }
};

} // namespace

void orderDeclarations(llvm::ArrayRef<DeclId> declarations, const References& references,
                       Resolution& resolution, Reporter& reporter) {
  Sorter sorter{references, resolution, reporter};
  for (const DeclId id : declarations)
    sorter.visit(id);
}

} // namespace lusv::lustre
