#include "ir/module.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::ir {

Value Module::addVariable(Type type, Variable variable) {
  variables_.push_back(std::move(variable));
  return store_.append({Op::Input, type, static_cast<uint32_t>(variables_.size() - 1), {}});
}

NodeIndex Module::find(Id node) const {
  const auto found = std::ranges::find(nodes, node, &ModuleNode::id);
  return found == nodes.end() ? noNode : found - nodes.begin();
}

NodeIndex Module::findDefinition(Id recursive) const {
  const auto found = std::ranges::find(nodes, recursive, &ModuleNode::defines);
  return found == nodes.end() ? noNode : found - nodes.begin();
}

NodeIndex Module::add(ModuleNode node) {
  const NodeIndex own = nodes.size();
  std::vector<Value> read;
  forEachValue(node, [&](Value value) { read.push_back(value); });
  node.hasMemory |= !node.hasBody && !node.isFunction && !node.isAbstraction;
  for (const Value value : node.variables) {
    Variable& each = edit(value);
    each.owner = own;
    llvm::append_range(read, each.operands);
    node.hasMemory |= each.kind == Variable::First || each.kind == Variable::Previous;
  }
  for (const Instance& instance : node.instances) {
    node.hasMemory |= nodes[instance.callee].hasMemory;
    llvm::append_range(read, nodes[instance.callee].captures);
  }
  node.captures = localCone(*this, read);
  std::erase_if(node.captures, [&](Value value) {
    const Variable* leaf = variable(value);
    return !leaf || leaf->owner == own || (leaf->owner == globals && globals != noNode);
  });
  node.captures.shrink_to_fit();
  nodes.push_back(std::move(node));
  return own;
}

std::vector<Value> localCone(const Graph& graph, llvm::ArrayRef<Value> roots) {
  llvm::SmallDenseSet<Value, 16> seen;
  std::vector<Value> values;
  const auto visit = [&](Value value) {
    if (seen.insert(value).second)
      values.push_back(value);
  };
  llvm::for_each(roots, visit);
  for (size_t done = 0; done < values.size();)
    llvm::for_each(graph.operands(values[done++]), visit);
  llvm::sort(values);
  return values;
}

void forEachValue(ModuleNode& node, llvm::function_ref<void(Value&)> visit) {
  const auto some = [&](std::initializer_list<Value*> values) {
    for (Value* value : values)
      if (*value)
        visit(*value);
  };
  for (Instance& instance : node.instances) {
    llvm::for_each(instance.arguments, visit);
    some({&instance.tick, &instance.reset, &instance.present, &instance.over});
  }
  for (Item& item : node.items)
    visit(item.condition);
  for (Use& use : node.uses)
    some({&use.condition, &use.tick, &use.reset});
  for (Decision& decision : node.decisions) {
    some({&decision.value, &decision.isEvaluated});
    for (Decision::Condition& condition : decision.conditions)
      some({&condition.value, &condition.decides});
  }
  for (Branching& branching : node.branchings)
    visit(branching.condition);
}

} // namespace lusv::ir
