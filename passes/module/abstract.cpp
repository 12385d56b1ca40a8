#include "passes/module/abstract.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace lusv::passes {
namespace {

using ir::Item;
using ir::ModuleNode;
using ir::NodeIndex;
using ir::Value;
using ir::Variable;

class Abstractor {
public:
  Abstractor(const ir::Module& old, bool mainsLoseBodies)
      : old_(old), mainsLoseBodies_(mainsLoseBodies) {
    new_.rules = old.rules;
  }

  ir::Module run(llvm::ArrayRef<NodeIndex> mains,
                 llvm::function_ref<bool(const ModuleNode&)> isAbstract) {
    // What the constants need keeps its body: it runs beside the proof of every contract, its own
    // too. So does what defines a recursive function.
    std::set<NodeIndex> exact{old_.globals};
    std::map<NodeIndex, bool> needed;
    for (size_t known = 0; std::exchange(known, exact.size()) != exact.size();) {
      needed = findNeeded(exact, mains, isAbstract);
      for (const NodeIndex index : llvm::make_first_range(needed))
        if (old_.nodes[index].isRecursive)
          exact.insert(old_.findDefinition(old_.nodes[index].id));
      exact.erase(ir::noNode);
    }
    for (const auto& [index, losesBody] : needed)
      indices_.try_emplace(index, indices_.size());
    for (const auto& [index, losesBody] : needed)
      copy(index, losesBody, llvm::is_contained(mains, index));
    return std::move(new_);
  }

private:
  /// With whether each loses its body. Callees come before their callers, so a sweep downwards
  /// finds them all.
  std::map<NodeIndex, bool>
  findNeeded(const std::set<NodeIndex>& exact, llvm::ArrayRef<NodeIndex> mains,
             llvm::function_ref<bool(const ModuleNode&)> isAbstract) const {
    std::map<NodeIndex, bool> needed;
    for (const NodeIndex index : exact)
      needed[index] = false;
    for (auto each = needed.rbegin(); each != needed.rend(); ++each)
      for (const ir::Instance& instance : old_.nodes[each->first].instances)
        needed.try_emplace(instance.callee, false);
    for (const NodeIndex main : mains)
      needed[main] = mainsLoseBodies_;
    for (auto each = needed.rbegin(); each != needed.rend(); ++each) {
      const auto [index, losesBody] = *each;
      for (const ir::Instance& instance : old_.nodes[index].instances)
        if (const ModuleNode& callee = old_.nodes[instance.callee];
            !losesBody || !instance.isInBody)
          needed.try_emplace(instance.callee, callee.hasBody && isAbstract(callee));
    }
    return needed;
  }

  void copy(NodeIndex index, bool losesBody, bool isMain) {
    ModuleNode node = old_.nodes[index];
    node.isMain = isMain;
    llvm::SmallVector<uint32_t> positions;
    for (uint32_t kept = 0; const ir::Instance& instance : node.instances)
      positions.push_back(losesBody && instance.isInBody ? kept : kept++);
    if (losesBody)
      dropBody(node);
    for (ir::Instance& instance : node.instances)
      instance.callee = indices_.at(instance.callee);
    forEachValue(node, [&](Value& value) { value = image(value); });
    for (Value& value : llvm::concat<Value>(node.inputs, node.outputs, node.captures))
      value = image(value);
    for (Value& value : node.variables) {
      const Variable& source = *old_.variable(value);
      value = image(value);
      Variable& variable = new_.edit(value) = source;
      if (variable.kind == Variable::Result)
        variable.instance = positions[source.instance];
      if (losesBody && llvm::is_contained(node.outputs, value))
        variable = {.kind = Variable::Free, .stream = source.stream};
      for (Value& operand : variable.operands)
        operand = image(operand);
      variable.over = variable.over ? image(variable.over) : Value();
    }
    if (losesBody && !isMain && node.isFunction && isPure(index))
      applyUnknownFunctions(node);
    const NodeIndex added = new_.add(std::move(node));
    new_.globals = index == old_.globals ? added : new_.globals;
  }

  void dropBody(ModuleNode& node) const {
    node.hasBody = false;
    node.isAbstraction = true;
    node.decisions.clear();
    node.branchings.clear();
    std::erase_if(node.instances, [](const ir::Instance& each) { return each.isInBody; });
    std::erase_if(node.variables, [&](Value each) { return old_.variable(each)->isInBody; });
    std::erase_if(node.items, [&](const Item& each) {
      return each.applies == Item::WithBody || (each.applies == Item::AsMain && !node.isMain);
    });
    dropUnusedUses(node);
  }

  static void dropUnusedUses(ModuleNode& node) {
    std::vector<bool> isUsed(node.uses.size());
    const auto mark = [&](uint32_t use) {
      for (; use < node.uses.size() && !isUsed[use]; use = node.uses[use].outer)
        isUsed[use] = true;
    };
    for (const Item& item : node.items)
      mark(item.use);
    for (const ir::Instance& instance : node.instances)
      mark(instance.use);
    std::vector<uint32_t> positions;
    std::vector<ir::Use> kept;
    const auto move = [&](uint32_t& use) { use = use < isUsed.size() ? positions[use] : use; };
    for (const auto [use, stays] : llvm::zip(node.uses, isUsed)) {
      positions.push_back(kept.size());
      if (stays)
        move(kept.emplace_back(use).outer);
    }
    node.uses = std::move(kept);
    for (Item& item : node.items)
      move(item.use);
    for (ir::Instance& instance : node.instances)
      move(instance.use);
  }

  /// Whether the outputs follow from the inputs and the captures at the same step.
  bool isPure(NodeIndex index) {
    if (const auto known = purity_.find(index); known != purity_.end())
      return known->second;
    const ModuleNode& node = old_.nodes[index];
    const auto isChosen = [&](Value value) {
      return llvm::is_contained({Variable::Free, Variable::Choice, Variable::Frozen},
                                old_.variable(value)->kind);
    };
    // Equations on a cycle can have many solutions.
    const bool pure =
        !old_.rules.solvesCycles && !node.hasMemory &&
        (node.isRecursive || llvm::none_of(node.variables, isChosen)) &&
        llvm::all_of(node.instances, [&](const ir::Instance& each) { return isPure(each.callee); });
    return purity_[index] = pure;
  }

  void applyUnknownFunctions(const ModuleNode& node) {
    const auto arguments = llvm::to_vector(llvm::concat<const Value>(node.inputs, node.captures));
    std::vector<ir::Type> parameters;
    for (const Value argument : arguments)
      parameters.push_back(new_.type(argument));
    for (const Value output : node.outputs) {
      Variable& variable = new_.edit(output);
      const uint32_t function =
          new_.addFunction({node.name + (node.outputs.size() > 1 ? "." + variable.stream.name : ""),
                            parameters, new_.type(output)});
      variable.kind = Variable::Defined;
      variable.operands = {new_.make(ir::Op::Apply, arguments, {.index = function})};
    }
  }

  /// A variable is filled in when its owner is copied, and stays free if that never happens.
  Value image(Value root) {
    llvm::SmallVector<Value, 32> stack{root};
    for (llvm::SmallVector<Value> operands; !stack.empty(); operands.clear()) {
      const Value value = stack.back();
      for (const Value operand : old_.operands(value))
        (images_.contains(operand) ? operands.push_back(images_[operand])
                                   : stack.push_back(operand));
      if (stack.back() != value)
        continue;
      stack.pop_back();
      if (!images_.contains(value))
        images_[value] = make(value, operands);
    }
    return images_[root];
  }

  Value make(Value value, llvm::ArrayRef<Value> operands) {
    if (const ir::Scalar* constant = old_.constant(value))
      return new_.makeConstant(*constant);
    if (const Variable* variable = old_.variable(value)) {
      const bool isRigid = variable->kind == Variable::Frozen || variable->kind >= Variable::Bound;
      return new_.addVariable(
          old_.type(value),
          {.kind = isRigid ? Variable::Frozen : Variable::Free, .stream = variable->stream});
    }
    ir::Parameter parameter = old_.parameter(value);
    if (old_.op(value) == ir::Op::Apply) {
      const auto [entry, isNew] = functions_.try_emplace(parameter.index);
      if (isNew)
        entry->second = new_.addFunction(old_.functions()[parameter.index]);
      parameter.index = entry->second;
    }
    return new_.make(old_.op(value), operands, parameter);
  }

  const ir::Module& old_;
  bool mainsLoseBodies_;
  ir::Module new_;
  llvm::DenseMap<NodeIndex, NodeIndex> indices_;
  llvm::DenseMap<NodeIndex, bool> purity_;
  llvm::DenseMap<Value, Value> images_;
  llvm::DenseMap<uint32_t, uint32_t> functions_;
};

} // namespace

ir::Module abstract(const ir::Module& module, llvm::ArrayRef<NodeIndex> mains,
                    llvm::function_ref<bool(const ModuleNode&)> isAbstract) {
  return Abstractor(module, false).run(mains, isAbstract);
}

ir::Module contractAlone(const ir::Module& module, NodeIndex main) {
  return Abstractor(module, true).run(main, [](const ModuleNode&) { return false; });
}

} // namespace lusv::passes
