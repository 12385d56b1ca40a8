#include "frontend/lustre/resolve/order.h"

#include "frontend/lustre/resolve/recursion.h"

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
    if (declared.type && declared.type->type && declared.type->type->kind == TypeExpr::Data)
      return reporter.diagnostics.error(at,
                                        "datatype '" + declared.name.text +
                                            "' can be the type of its own fields, but a recursion "
                                            "through another type is not supported");
    if (declared.kind != Declaration::Node)
      return reporter.diagnostics.error(
          at, llvm::Twine(declared.kind == Declaration::Type ? "type '" : "constant '") +
                  declared.name.text + "' is defined in terms of itself");
    std::string cycle;
    for (const DeclId step : steps)
      cycle += resolution[step].name.text.str() + " -> ";
    reporter.diagnostics.error(at, "recursion is not supported: " + cycle + declared.name.text +
                                       (declared.node->kind == Node::Function
                                            ? "; write 'function rec', and what 'decreases'"
                                            : ""));
  }

  void visit(DeclId id) {
    if (!isOpen.try_emplace(id, true).second)
      return;
    const Nesting nesting(depth, reporter, resolution[id].name.at);
    path.push_back(id);
    const auto group = resolution.groups.lookup(resolution[id].node);
    const llvm::ArrayRef<DeclId> members = group ? llvm::ArrayRef(*group) : llvm::ArrayRef(id);
    for (const DeclId member : members) {
      const auto own = references.find(member);
      for (const Reference& each :
           own == references.end() ? llvm::ArrayRef<Reference>() : llvm::ArrayRef(own->second)) {
        if (group && llvm::is_contained(members, each.used))
          continue;
        if (isOpen.lookup(each.used))
          reportCycle(each.used, each.at);
        visit(each.used);
      }
    }
    path.pop_back();
    for (const DeclId member : members) {
      isOpen[member] = false;
      resolution.order.push_back(member);
    }
  }
};

} // namespace

void orderDeclarations(llvm::ArrayRef<DeclId> declarations, const References& references,
                       Resolution& resolution, Reporter& reporter) {
  groupRecursions(declarations, references, resolution, reporter);
  if (resolution.isRecursive)
    return;
  Sorter sorter{references, resolution, reporter};
  for (const DeclId id : declarations)
    sorter.visit(id);
}

} // namespace lusv::lustre
