#include "passes/module/witnesses.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::passes {
namespace {

using ir::Item;
using ir::Op;
using ir::Value;
using ir::Variable;

/// What a run needs of a Boolean to count.
constexpr uint8_t True = 1, False = 2, Both = True | False, AtEachStep = 4, InAssumption = 8;

bool isQuantifier(const Variable* leaf) {
  return leaf && (leaf->kind == Variable::Forall || leaf->kind == Variable::Exists);
}

llvm::DenseMap<Value, uint8_t> needs(const ir::Module& module, const Frame& frame) {
  llvm::DenseMap<Value, uint8_t> found;
  std::vector<Value> open;
  const auto need = [&](Value value, uint8_t more) {
    if (uint8_t& known = found[value]; (known | more) != std::exchange(known, known | more))
      open.push_back(value);
  };
  ir::ModuleNode rest = frame.node;
  for (const Item& item : std::exchange(rest.items, {})) {
    const Treatment treated = treatment(item, frame, module.rules);
    // A callee's assumption is also the premise of its guarantees, at all later steps.
    if (treated == Treatment::Assumed)
      need(item.condition, True | AtEachStep | InAssumption);
    else if (treated == Treatment::Checked)
      need(item.condition, False | (item.kind == Item::Assumption ? AtEachStep : 0));
    else if (treated == Treatment::Sought)
      need(item.condition, item.kind == Item::Fault ? Both : True);
  }
  rest.decisions.clear();
  forEachValue(rest, [&](Value value) { need(value, Both); });
  for (const ir::ModuleNode& node : module.nodes)
    for (const Value captured : node.captures)
      need(captured, Both);
  for (const Value value : frame.node.variables)
    if (const Variable* leaf = module.variable(value);
        !isQuantifier(leaf) && leaf->kind != Variable::Choice)
      for (const Value operand : leaf->operands)
        need(operand, Both);

  while (!open.empty()) {
    const Value value = open.back();
    open.pop_back();
    const uint8_t own = found[value];
    if (isQuantifier(module.variable(value)))
      need(module.variable(value)->operands[0], own);
    const Op op = module.op(value);
    for (const auto [i, operand] : llvm::enumerate(module.operands(value))) {
      const bool flips = op == Op::Not || (op == Op::Implies && i == 0);
      const bool keeps =
          op == Op::And || op == Op::Or || op == Op::Implies || (op == Op::Ite && i > 0);
      need(operand, flips && (own & Both) != Both ? own ^ Both : flips || keeps ? own : Both);
    }
  }
  return found;
}

/// Whether the value was made for the quantifier's body, in its frame or in a call from there.
bool isUnder(const ir::Stream& stream, const Frame& frame, ir::Id firstId, ir::Id lastId) {
  ir::Id id = stream.id;
  const ir::Call* call = stream.call.get();
  for (; call && call != frame.call.get(); call = call->caller.get())
    id = call->id;
  return call == frame.call.get() && firstId <= id && id < lastId;
}

/// Whether a root reads such a value at any step, other than through the quantifier itself.
bool reads(const ir::System& system, llvm::ArrayRef<Value> roots, Value quantifier,
           llvm::function_ref<bool(Value)> isWanted) {
  llvm::SetVector<Value> cone(roots.begin(), roots.end());
  for (size_t done = 0; done < cone.size(); ++done) {
    const Value value = cone[done];
    if (value == quantifier)
      continue;
    if (isVariable(system.op(value)) && isWanted(value))
      return true;
    cone.insert_range(system.operands(value));
    if (system.op(value) == Op::Latch)
      cone.insert(system.next(value));
  }
  return false;
}

} // namespace

std::vector<Value> chooseWitnesses(const ir::Module& module, Frame& frame,
                                   ir::Diagnostics& diagnostics) {
  std::vector<Value> quantifiers;
  llvm::copy_if(frame.node.variables, std::back_inserter(quantifiers),
                [&](Value value) { return isQuantifier(module.variable(value)); });
  if (quantifiers.empty())
    return {};
  const llvm::DenseMap<Value, uint8_t> needed = needs(module, frame);
  for (const Value value : quantifiers) {
    const Variable& quantifier = *module.variable(value);
    const bool isUniversal = quantifier.kind == Variable::Forall;
    if ((needed.lookup(value) & (isUniversal ? True : False)) != 0)
      diagnostics.error(quantifier.stream.location,
                        llvm::Twine(isUniversal ? "'forall'" : "'exists'") +
                            " over an unbounded type is not supported here: give its variable "
                            "constant bounds with few values, or move it where it is only " +
                            (isUniversal ? "checked" : "assumed"));
    // A property needs its witness at one step only, so that can be chosen once, and has a past.
    if ((needed.lookup(value) & AtEachStep) != 0)
      frame.chosenAnew.insert_range(llvm::drop_begin(quantifier.operands));
    if ((needed.lookup(value) & InAssumption) != 0)
      frame.assumedQuantifiers.insert(value);
  }
  return quantifiers;
}

void checkWitnesses(const ir::Module& module, const Frame& frame, Value quantifier,
                    const ir::System& system, const WitnessReaders& readers,
                    ir::Diagnostics& diagnostics) {
  const Variable& own = *module.variable(quantifier);
  const llvm::ArrayRef<Value> bound = llvm::ArrayRef(own.operands).drop_front();
  if (bound.empty())
    return;
  const Value wire = frame.images.at(quantifier);
  const auto refuse = [&](const char* what) {
    diagnostics.error(own.stream.location,
                      "a quantified variable " + llvm::Twine(what) +
                          " is not supported here; give it constant bounds with few values");
  };
  const auto isWitness = [&](Value value) {
    return llvm::any_of(bound, [&](Value each) { return frame.images.lookup(each) == value; });
  };

  // Each value has a past of its own, and a witness that is chosen anew would mix them.
  if (frame.chosenAnew.contains(bound[0])) {
    const auto isOwn = [&](Value value) {
      return isUnder(system.stream(value), frame, module.variable(bound[0])->stream.id,
                     own.stream.id);
    };
    std::vector<Value> stored;
    for (const Value latch : system.latches())
      if (system.next(latch) != latch ||
          (isOwn(latch) && system.stream(latch).role != ir::Role::Hidden))
        stored.push_back(system.next(latch));
    if (reads(system, stored, wire, [&](Value value) {
          return isOwn(value) &&
                 (system.op(value) == Op::Input || system.stream(value).role != ir::Role::Hidden);
        }))
      return refuse("under 'pre', in a call with memory or in a clock");
  }
  // It would be assumed of one value and not of all, which lets in other runs.
  if (reads(system, readers.assertions, wire, isWitness))
    refuse("on which a callee's assertion depends");
  // The assumption picks the value, so the others would go unchecked.
  if (frame.assumedQuantifiers.contains(quantifier) &&
      reads(system, readers.faults, wire, isWitness))
    refuse("in an assumption, on which a fault of --check depends,");
}

} // namespace lusv::passes
