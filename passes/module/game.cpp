#include "passes/module/game.h"

#include "ir/builder.h"
#include "ir/cone.h"
#include "ir/translate.h"
#include "passes/module/abstract.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::passes {
namespace {

using ir::Item;
using ir::ModuleNode;
using ir::Op;
using ir::Value;
using ir::Variable;

bool isSamePlace(const ir::Location& a, const ir::Location& b) {
  return a && b && a.file->name == b.file->name && a.line == b.line && a.column == b.column;
}

/// Whatever is chosen by neither side, or is assumed and not of the environment.
std::string obstacleIn(const ir::Module& module, const ModuleNode& node, bool isMain) {
  const std::string calls = "it calls '" + node.name + "', which ";
  const auto isFree = [&](Value value) {
    const Variable& variable = *module.variable(value);
    return variable.kind == Variable::Free && variable.stream.role != ir::Role::Hidden;
  };
  const auto isChosen = [&](Value value) {
    return module.variable(value)->kind == Variable::Choice ||
           module.variable(value)->stream.name.starts_with("choose@");
  };
  if (llvm::any_of(node.variables, isChosen))
    return "it has an 'any' or a 'choose'";
  if (isMain)
    return node.hasBody && llvm::any_of(node.variables, isFree) ? "a stream has no equation" : "";
  if (node.isRecursive)
    return calls + "is recursive";
  if (llvm::any_of(node.variables, isFree))
    return calls + (node.hasBody ? "leaves a stream undefined" : "is imported");
  for (const Item& item : node.items) {
    if (item.kind == Item::Assertion && !module.rules.ignoresCalleeAssertions)
      return calls + "has an assertion";
    if (item.kind == Item::Guarantee && !node.hasBody)
      return calls + "is imported and has guarantees";
  }
  return "";
}

/// Leaves the node the items of the game, each of which inlining then assumes or checks.
void keepRules(ModuleNode& node) {
  std::erase_if(node.items, [&](const Item& item) {
    return item.kind == Item::Reach || item.kind == Item::Fault ||
           item.origin == ir::Target::Origin::SomeMode ||
           (item.applies == Item::WithoutBody && node.hasBody);
  });
  for (Item& item : node.items) {
    item.applies = Item::Always;
    item.isStatic = false;
  }
  node.hasBody = true;
  node.isAbstraction = false;
}

class GameMaker {
public:
  GameMaker(ir::Game& game, const ir::Module& module, const ModuleNode& node,
            const std::optional<std::vector<ir::Location>>& places)
      : system_(game.system), isAnnotated_(places.has_value()) {
    llvm::DenseSet<ir::Id> outputs, items;
    for (const Value value : places ? node.inputs : node.outputs) {
      // What lies outside an array is hidden, and is nobody's output.
      const ir::Stream& stream = module.variable(value)->stream;
      if (stream.role != ir::Role::Hidden &&
          (!places || llvm::any_of(*places, [&](const ir::Location& place) {
            return isSamePlace(place, stream.location);
          })))
        outputs.insert(stream.id);
    }
    for (const Value input : system_.inputs())
      if (const ir::Stream& stream = system_.stream(input);
          !stream.call && outputs.contains(stream.id))
        game.outputs.push_back(system_.index(input));
    outputs_ = game.outputValues();
    for (const Item& item : node.items)
      items.insert(item.id);
    std::erase_if(system_.targets,
                  [&](const ir::Target& each) { return each.call || !items.contains(each.id); });
  }

  /// Takes the assumptions that read an output from the environment.
  void bindOutputs(ir::Diagnostics& diagnostics) {
    std::vector<Value> binding;
    for (ir::Assumption& assumption : std::exchange(system_.assumptions, {})) {
      const std::vector<Value> cone = ir::stepCone(system_, assumption.condition);
      const auto output = std::ranges::find_first_of(cone, outputs_);
      if (output != cone.end()) {
        binding.push_back(assumption.condition);
        if (isTypeOfOutput(assumption))
          continue;
        if (!isAnnotated_)
          diagnostics.error(assumption.location,
                            "this assumption reads the output '" + system_.stream(*output).name +
                                "' at the same step, which the environment cannot know; it may "
                                "read it under 'pre'");
        assumption.condition = ofSomeOutputs(assumption.condition);
      }
      system_.assumptions.push_back(assumption);
    }
    system_.targets.insert(system_.targets.begin(),
                           {"", {system_.make(Op::Not, system_.all(binding))}});
  }

private:
  bool isTypeOfOutput(const ir::Assumption& assumption) const {
    return llvm::any_of(outputs_, [&](Value output) {
      return isSamePlace(system_.stream(output).location, assumption.location);
    });
  }

  /// Within its enum or subrange. A refinement may fail for some inputs, and must not rule those
  /// out.
  Value shadowOf(Value output) {
    const ir::Builder build(system_);
    const ir::Type type = system_.type(output);
    const ir::Stream stream = system_.stream(output);
    const Value shadow = system_.addInput(type, {"some " + stream.name});
    if (!stream.type || !type.isBasic())
      return shadow;
    std::optional<mpz_class> low = stream.type->low, high = stream.type->high;
    if (!stream.type->enumerators.empty())
      std::tie(low, high) = std::pair(0, stream.type->enumerators.size() - 1);
    if (low)
      system_.assumptions.push_back({build.atMost(build.number(type, *low), shadow)});
    if (high && (!low || *low <= *high))
      system_.assumptions.push_back({build.atMost(shadow, build.number(type, *high))});
    return shadow;
  }

  /// An input is permitted if some outputs meet the assumptions, and the environment names those.
  Value ofSomeOutputs(Value condition) {
    if (shadows_.empty()) {
      for (const Value each : llvm::concat<const Value>(system_.inputs(), system_.latches()))
        shadows_[each] = each;
      for (const Value output : outputs_)
        shadows_[output] = shadowOf(output);
    }
    return ir::translate(system_, condition, system_, shadows_);
  }

  ir::System& system_;
  bool isAnnotated_;
  std::vector<Value> outputs_;
  ir::ValueMap shadows_;
};

} // namespace

std::optional<ContractGame> makeGame(const ir::Module& module, ir::NodeIndex index,
                                     const std::optional<std::vector<ir::Location>>& outputs,
                                     ir::Diagnostics& diagnostics,
                                     const ir::Cancellation& cancellation) {
  ir::Module own = outputs ? abstract(module, index, [](const ModuleNode&) { return false; })
                           : contractAlone(module, index);
  const ir::NodeIndex main = own.find(module.nodes[index].id);
  ContractGame made;
  for (const auto [position, node] : llvm::enumerate(own.nodes)) {
    if (made.obstacle.empty())
      made.obstacle = obstacleIn(own, node, position == main);
    if (position != main && !node.hasBody)
      made.obstacleToLosing = "it calls '" + node.name + "', which is imported";
    if (llvm::any_of(node.instances, [&](const ir::Instance& each) { return each.callee == main; }))
      made.obstacle = "a constant calls this node";
  }
  keepRules(own.nodes[main]);
  const size_t errorsBefore = diagnostics.errorCount();
  std::optional<ir::Inlined> inlined = inlineCalls(
      own, main, diagnostics, {.cancellation = cancellation, .onCycle = [&](const ir::Location&) {
                                 made.obstacle = "its equations form a cycle";
                               }});
  if (!inlined)
    return std::nullopt;
  ir::System& system = made.game.system = std::move(inlined->system);
  GameMaker(made.game, own, own.nodes[main], outputs).bindOutputs(diagnostics);
  if (made.obstacle.empty() &&
      ir::hasBindersOrRecursion(system, ir::fullCone(system, ir::verdictRoots(system))))
    made.obstacle = "it has a quantifier with no finite range, or speaks of all of a large array";
  // Its value would hold what lies at absent keys and the like, which is not the component's.
  for (const Value output : made.game.outputValues())
    if (const auto& declared = system.stream(output).type; !system.type(output).isBasic() &&
                                                           !system.type(output).isSort() &&
                                                           !(declared && declared->isSet))
      made.obstacle = "an output is a map, a datatype or an array of unknown size";
  if (diagnostics.errorCount() != errorsBefore)
    return std::nullopt;
  return made;
}

} // namespace lusv::passes
