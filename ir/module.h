// A program before its calls are inlined: nodes, their instances and their contracts. docs/ir.md
// states the meaning of each part.
#pragma once

#include "ir/system.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lusv::ir {

/// A position in Module::nodes.
using NodeIndex = uint32_t;
constexpr NodeIndex noNode = UINT32_MAX;

/// A leaf of a module's graph. It has a value of its own in each instance of its owner.
struct Variable {
  enum Kind : uint8_t {
    Parameter, ///< The instance's argument at `position`. Free in the main node.
    Defined,   ///< By an equation, as operands[0].
    Computed,  ///< Equal to operands[0], but not a mere copy of it: see Rules::sharesStart.
    Result,    ///< The output at `position` of the owner's instance number `instance`.
    Free,      ///< Any value, at each step.
    Choice,    ///< The same, but the Constraint on it, operands[0], must not depend on it.
    Frozen,    ///< Any value, the same at all steps.
    Start,     ///< Any value, read only at a first tick. operands: reset.
    Tick,      ///< Whether the instance runs at this step.
    Reset,     ///< Whether the instance starts again.
    Present,   ///< Whether the array element or quantified value that it is called for exists.
    First,     ///< True up to a clock's first tick, that one included. operands: tick, reset.
    Previous,  ///< A value at a clock's last tick. operands: tick, reset, the value.
    Bound,     ///< By one of the next three.
    Forall,    ///< operands: the body, and the bound variables.
    Exists,    ///< The same.
    ByIndex,   ///< An array. operands: the element, and the bound variable that is its index.
  };
  Kind kind = Free;
  bool isInBody = false;
  NodeIndex owner = noNode; ///< With none, it is Free or Frozen, and has one value for all.
  uint32_t position = 0, instance = 0;
  Id equation = noId; ///< Of a Defined one. All that one equation defines share it.
  llvm::SmallVector<Value, 3> operands;
  /// A Bound variable of its owner, or no value. There is one such variable as this for each value
  /// of that, and of those that that is `over` in turn.
  Value over;
  Stream stream; ///< With no call, and so with no path in its name.
};

/// How a value comes to be used, step by step outwards. Only a fault that is used counts.
struct Use {
  enum Kind : uint8_t {
    Guard, ///< Only where `condition` holds.
    Delay, ///< At the clock's next tick.
    Hold,  ///< Now, and at the clock's later ticks until `condition` holds.
  };
  /// The ends of a chain: used whenever the node runs, or wherever its outputs are used.
  static constexpr uint32_t always = UINT32_MAX, byCaller = UINT32_MAX - 1;

  Kind kind = Guard;
  uint32_t outer = byCaller; ///< A position in Node::uses before this one, or an end.
  Value condition, tick, reset;
};

struct Instance {
  Id id = noId;
  NodeIndex callee = noNode; ///< Before the caller in Module::nodes.
  std::vector<Value> arguments;
  std::vector<Location> places; ///< Of the arguments.
  Value tick, reset, present;
  Value over; ///< As for a variable.
  uint32_t use = Use::byCaller;
  bool isInBody = false;
  Location location;
};

/// A condition that is assumed or checked. Those of a contract hold at the instance's ticks; every
/// other states its guard itself.
struct Item {
  enum Kind : uint8_t {
    Constraint, ///< Gives a free value its type. Always assumed.
    Assertion,
    Property,
    Reach,
    Fault,      ///< True at a fault; `use` says where that counts.
    Assumption, ///< Of the contract.
    Guarantee,
    Clock, ///< Where this is false, `subject` is absent, and nothing depends on its values.
  };
  enum Applies : uint8_t { Always, WithBody, WithoutBody, AsMain };

  Kind kind = Constraint;
  Id id = noId;
  std::string name;
  Value condition;
  Location location;
  Applies applies = Always;
  Target::Origin origin = Target::Origin::Generated;
  /// Of a contract: the front end has checked it, so it is checked again only where abstraction
  /// rests on it.
  bool isStatic = false;
  bool isWeak = false; ///< Of a contract: a search for cut sets may take it to be lost.
  uint32_t use = Use::byCaller;
  /// Of a Clock: a variable or an instance of the node. Of a Guarantee: the one that it proves in
  /// the node that its own `defines`.
  Id subject = noId;
};

/// The condition of an `if`, or a largest expression of Boolean operators, in a node's body.
struct Decision {
  struct Condition {
    Value value;
    Location location;
    Value decides; ///< If lowering was asked: whether changing it alone changes the decision.
  };
  Id id = noId;
  Value value, isEvaluated;
  Location location;
  std::vector<Condition> conditions;
};

/// One instantiation of a declaration. Instances and items are each in the order of their ids.
struct ModuleNode {
  Id id = noId;
  std::string name;    ///< The declaration's.
  std::string variant; ///< Its type and constant arguments, for display.
  Location location;
  /// With no body, the outputs are what they are declared as, and the contract is assumed.
  bool hasBody = true;
  bool isAbstraction = false; ///< It has a body in the program, and so fewer runs than this.
  bool isFunction = false, hasContract = false, isOpaque = false, isTransparent = false;
  bool isShared = false;  ///< Calls with the same clock and arguments are one instance.
  bool isMain = false;    ///< It is verified unless the user names another.
  bool isEntry = false;   ///< It is the declaration on its own, which the user can name.
  bool hasMemory = false; ///< In the program. Set by Module::add.
  /// It has no body, and its outputs are the functions that another node `defines`. Its guarantees
  /// are assumed only once that node has proved them.
  bool isRecursive = false;
  /// A recursive node with the same inputs and outputs. This one must call those that lead back to
  /// it only where some measure decreases.
  Id defines = noId;
  std::vector<Value> inputs, outputs;
  std::vector<Value> variables; ///< All that it owns.
  /// The variables of its callers that it reads, through constant and type arguments. Each is that
  /// of the nearest instance of its owner. Set by Module::add.
  std::vector<Value> captures;
  std::vector<Instance> instances;
  std::vector<Item> items;
  std::vector<Use> uses;
  std::vector<Decision> decisions;
  std::vector<Branching> branchings; ///< Of its body, and only for display.

  bool hasGuarantees() const {
    return std::ranges::count(items, Item::Guarantee, &Item::kind) != 0;
  }
};

/// Where dialects give one module different meanings.
struct Rules {
  bool ignoresCalleeAssertions = false;
  /// Before the first tick, a stream and all copies of it have one unknown value of its type.
  /// Otherwise something always hides what a Previous starts with.
  bool sharesStart = false;
  bool solvesCycles = false; ///< Equations on a cycle are constraints, and no error.
};

class Module : public Graph {
public:
  Rules rules;
  std::deque<ModuleNode> nodes;
  /// The node that owns the program's constants. It runs beside the main node, as if its caller.
  NodeIndex globals = noNode;

  NodeIndex find(Id node) const;
  NodeIndex findDefinition(Id recursive) const;

  Id newId() { return nextId_++; }
  Value addVariable(Type type, Variable variable);
  /// Null for a constant or an operation. Stays valid while the module grows.
  const Variable* variable(Value value) const {
    return op(value) == Op::Input ? &variables_[index(value)] : nullptr;
  }
  Variable& edit(Value value) { return variables_[index(value)]; }
  /// Adds a finished node, whose callees have been added, and makes it the owner of its variables.
  NodeIndex add(ModuleNode node);

private:
  std::deque<Variable> variables_;
  Id nextId_ = 0;
};

/// The roots and the operations and variables that they read, operands first. It stops at a
/// variable.
std::vector<Value> localCone(const Graph& graph, llvm::ArrayRef<Value> roots);

/// Visits each value that the node's instances, items, uses and decisions hold.
void forEachValue(ModuleNode& node, llvm::function_ref<void(Value&)> visit);

} // namespace lusv::ir
