#include "ir/module_verifier.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::ir {
namespace {

struct Verifier {
  const Module& module;
  Diagnostics& diagnostics;
  llvm::function_ref<Location(Id)> placeOf;
  llvm::DenseSet<uint64_t> ids{};

  void require(bool holds, Id of, const llvm::Twine& rule) const {
    if (!holds)
      diagnostics.error(placeOf(of), rule);
  }
  void claim(Id id) {
    require(id != noId && ids.insert(id).second, id, "this must have an id of its own");
  }
  bool areTyped(llvm::ArrayRef<Value> values, llvm::ArrayRef<Type> types) const {
    return std::ranges::equal(values, types, {}, [&](Value value) { return module.type(value); });
  }
  bool areBoolean(llvm::ArrayRef<Value> values) const {
    return llvm::all_of(values, [&](Value value) { return module.type(value).isBool(); });
  }
  bool isOwn(Value value, NodeIndex owner) const {
    return module.variable(value) && module.variable(value)->owner == owner;
  }

  bool isBound(Value value, NodeIndex owner) const {
    return isOwn(value, owner) && module.variable(value)->kind == Variable::Bound;
  }

  bool isWellFormed(Value value, const ModuleNode& node) const {
    const Variable& variable = *module.variable(value);
    const llvm::ArrayRef<Value> operands = variable.operands;
    const Type type = module.type(value);
    const Type boolean = Type::boolean();
    switch (variable.kind) {
    case Variable::Defined:
    case Variable::Computed: return areTyped(operands, type);
    case Variable::Choice:
    case Variable::Start: return areTyped(operands, boolean);
    case Variable::Tick:
    case Variable::Reset:
    case Variable::Present: return operands.empty() && type.isBool();
    case Variable::First: return areTyped(operands, {boolean, boolean}) && type.isBool();
    case Variable::Previous: return areTyped(operands, {boolean, boolean, type});
    case Variable::Forall:
    case Variable::Exists:
      return !operands.empty() && areBoolean({value, operands[0]}) &&
             llvm::all_of(operands.drop_front(),
                          [&](Value each) { return isBound(each, variable.owner); });
    case Variable::ByIndex:
      return operands.size() == 2 && isBound(operands[1], variable.owner) &&
             type == Type::array(module.type(operands[1]), module.type(operands[0]));
    case Variable::Result: {
      if (variable.instance >= node.instances.size())
        return false;
      const Instance& instance = node.instances[variable.instance];
      const llvm::ArrayRef<Value> outputs = module.nodes[instance.callee].outputs;
      return operands.empty() && variable.position < outputs.size() &&
             variable.isInBody == instance.isInBody && areTyped(outputs[variable.position], type);
    }
    default: return operands.empty();
    }
  }

  static bool mayApply(const Item& item) {
    switch (item.kind) {
    case Item::Assumption: return item.applies == Item::Always;
    case Item::Guarantee: return item.applies != Item::WithoutBody;
    case Item::Assertion: return item.applies == Item::Always || item.applies == Item::WithBody;
    default: return true;
    }
  }

  /// What is proved of a node on the base clock would then not hold of its calls.
  bool seesItsClock(const ModuleNode& node) const {
    std::vector<Value> roots;
    for (const Value value : node.variables) {
      const Variable& variable = *module.variable(value);
      if (variable.kind != Variable::First && variable.kind != Variable::Start &&
          variable.kind != Variable::Choice && !variable.operands.empty())
        roots.push_back(
            variable
                .operands[variable.kind == Variable::Previous ? variable.operands.size() - 1 : 0]);
    }
    for (const Instance& instance : node.instances)
      llvm::append_range(roots, instance.arguments);
    for (const Item& item : node.items)
      if (item.kind == Item::Assumption || item.kind == Item::Guarantee)
        roots.push_back(item.condition);
    return llvm::any_of(localCone(module, roots), [&](Value value) {
      const Variable* leaf = module.variable(value);
      return leaf &&
             llvm::is_contained({Variable::Tick, Variable::Reset, Variable::Present}, leaf->kind);
    });
  }

  bool definesItsLike(const ModuleNode& node) const {
    const NodeIndex index = module.find(node.defines);
    const auto typeOf = [&](Value value) { return module.type(value); };
    return index != noNode && module.nodes[index].isRecursive && node.hasBody &&
           std::ranges::equal(node.inputs, module.nodes[index].inputs, {}, typeOf, typeOf) &&
           std::ranges::equal(node.outputs, module.nodes[index].outputs, {}, typeOf, typeOf);
  }

  void check(const ModuleNode& node, NodeIndex index) {
    const auto isUse = [&](uint32_t use, size_t count) {
      return use < count || use >= Use::byCaller;
    };
    claim(node.id);
    for (const Value value : node.variables) {
      const Variable& variable = *module.variable(value);
      const Stream& stream = variable.stream;
      claim(stream.id);
      require(isWellFormed(value, node) &&
                  !(variable.kind == Variable::Parameter && variable.isInBody),
              stream.id, "'" + stream.name + "' must have the type and operands of its kind");
      require(!variable.over || (isBound(variable.over, index) &&
                                 module.variable(variable.over)->stream.id < stream.id),
              stream.id, "a variable can be 'over' only a bound variable that comes before it");
    }
    for (const Value output : node.outputs)
      require(isOwn(output, index) && !module.variable(output)->isInBody &&
                  llvm::is_contained({Variable::Defined, Variable::Free},
                                     module.variable(output)->kind),
              node.id, "an output must be a defined or free variable of its node's interface");
    for (const auto [position, use] : llvm::enumerate(node.uses))
      require(isUse(use.outer, position), node.id, "a use must continue in one above it");
    for (const Instance& instance : node.instances) {
      claim(instance.id);
      require(!instance.over || isBound(instance.over, index), instance.id,
              "an instance can be 'over' only a bound variable");
      const auto typeOf = [&](Value value) { return module.type(value); };
      require(areBoolean({instance.tick, instance.reset, instance.present}) &&
                  std::ranges::equal(instance.arguments, module.nodes[instance.callee].inputs, {},
                                     typeOf, typeOf) &&
                  isUse(instance.use, node.uses.size()) && instance.callee != module.globals,
              instance.id,
              "an instance must have a tick, a reset, a presence and its callee's arguments");
    }
    for (const Item& item : node.items) {
      claim(item.id);
      require(areBoolean(item.condition) && isUse(item.use, node.uses.size()), item.id,
              "an item must have a Boolean condition, and a use of its node");
      require((item.kind == Item::Clock) == (item.subject != noId) ||
                  (item.kind == Item::Guarantee && node.defines != noId),
              item.id,
              "a clock must say what it is 'of', and only a guarantee of a definition may too");
      require(mayApply(item), item.id,
              "a node's own proof must not assume more, or show less, than its callers rely on");
    }
    require(!node.isRecursive || !node.hasBody, node.id, "a recursive node has no body");
    require(node.defines == noId || definesItsLike(node), node.id,
            "a node defines a recursive node that has the same inputs and outputs");
    require(!seesItsClock(node), node.id,
            "a stream or a contract must not read a tick, a reset or a presence");
    for (const Decision& decision : node.decisions)
      claim(decision.id);
  }
};

} // namespace

bool verify(const Module& module, Diagnostics& diagnostics,
            llvm::function_ref<Location(Id)> placeOf) {
  const size_t errorsBefore = diagnostics.errorCount();
  Verifier verifier{module, diagnostics, placeOf};
  verifier.require(module.globals != noNode && !module.nodes[module.globals].isMain, noId,
                   "a module must have one node that is its globals, and that is no main node");
  for (const auto [index, node] : llvm::enumerate(module.nodes))
    verifier.check(node, index);
  return diagnostics.errorCount() == errorsBefore;
}

} // namespace lusv::ir
