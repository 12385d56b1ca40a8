#include "passes/module/functions.h"

#include "ir/binders.h"
#include "passes/module/copier.h"

namespace lusv::passes {
namespace {

using ir::Item;
using ir::Value;

/// What is proved of the definition would rest on an assumption that its calls do not make.
const Item* findAssumed(const ir::Module& module, const Frame& frame) {
  for (const Item& item : frame.node.items)
    if (treatment(item, frame, module.rules) == Treatment::Assumed &&
        !(frame.isMain() && (item.kind == Item::Assumption ||
                             (item.kind == Item::Constraint && item.applies == Item::AsMain))))
      return &item;
  for (const Frame* callee : frame.callees)
    if (const Item* found = findAssumed(module, *callee))
      return found;
  return nullptr;
}

} // namespace

uint32_t Functions::unknown(uint32_t inModule) {
  const auto [entry, isNew] = unknown_.try_emplace(inModule);
  if (isNew)
    entry->second = system_.addFunction(module_.functions()[inModule]);
  return entry->second;
}

llvm::SmallVector<Value> Functions::parameters(const ir::ModuleNode& node) const {
  auto all = llvm::to_vector_of<Value>(llvm::concat<const Value>(node.inputs, node.captures));
  for (const Value value : module_.nodes[module_.globals].variables)
    if (const ir::Variable& leaf = *module_.variable(value);
        leaf.kind == ir::Variable::Frozen && !leaf.over)
      all.push_back(value);
  return all;
}

std::vector<uint32_t> Functions::outputs(const ir::ModuleNode& node) {
  const auto [entry, isNew] = declared_.try_emplace(&node);
  for (const Value output : isNew ? llvm::ArrayRef(node.outputs) : llvm::ArrayRef<Value>()) {
    ir::Function function{node.name, {}, module_.type(output)};
    if (node.outputs.size() > 1)
      function.name += "." + module_.variable(output)->stream.name;
    for (const Value parameter : parameters(node))
      function.parameters.push_back(module_.type(parameter));
    entry->second.push_back(system_.addFunction(std::move(function)));
  }
  return entry->second;
}

std::set<ir::Id> Functions::define(ir::Diagnostics& diagnostics, const InlineOptions& options) {
  const auto fail = [&](const ir::Location& at, const ir::ModuleNode& node, const char* why) {
    diagnostics.error(at, "'" + node.name + "' is recursive, " + why);
    throw NotInlined();
  };
  InlineOptions own{.cancellation = options.cancellation, .onArrayCycle = options.onArrayCycle};
  std::set<ir::Id> definitions;
  for (size_t done = 0; done < declared_.size(); ++done) {
    const auto [node, numbers] = declared_.begin()[done];
    const ir::NodeIndex index = module_.findDefinition(node->id);
    if (index == ir::noNode)
      fail(node->location, *node, "and no node defines it");
    const ir::ModuleNode& body = module_.nodes[index];
    definitions.insert(body.id);
    Frames frames(module_, index, diagnostics, own);
    if (const Item* assumed = findAssumed(module_, frames.main()))
      fail(assumed->location, *node,
           "so neither it nor its callees can have an assertion, a 'choose' with a condition, or "
           "a guarantee with no body");
    for (const Frame& frame : frames.all)
      if (frame.node.isRecursive)
        outputs(frame.node);

    std::vector<Value> holes;
    for (const auto [i, parameter] : llvm::enumerate(parameters(*node))) {
      const bool isInput = i < body.inputs.size();
      (isInput ? frames.main() : frames.globals()).images[isInput ? body.inputs[i] : parameter] =
          holes.emplace_back(ir::newHole(system_, module_.type(parameter)));
    }
    Copier copier(module_, system_, *this, diagnostics, own, &body);
    for (const auto [number, output] : llvm::zip(numbers, body.outputs)) {
      const Value term = ir::bindParameters(system_, holes, copier.image(frames.main(), output));
      if (system_.contents(term).hole)
        fail(body.location, *node, "and its body reads a variable that its calls do not capture");
      system_.define(number, term);
    }
  }
  return definitions;
}

} // namespace lusv::passes
