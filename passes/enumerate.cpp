// Turns numbers that only choose among a few constants, such as the states of a state chart, into
// Booleans. A solver then propagates what it would have had to compute, and the system may become a
// circuit.
#include "ir/cone.h"
#include "ir/semantics.h"
#include "passes/folder.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

#include "ir/scalar_text.h"
#include "ir/tuning.h"
#include <map>
#include <set>

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;

/// The constants that a value can be. Nothing if they are many.
using Choices = std::optional<std::set<Value>>;

bool isComparison(const ir::System& system, Value value) {
  return isComparison(system.op(value)) && system.type(system.operand(value, 0)).isRing();
}

/// What a choice or a latch takes its value from.
llvm::SmallVector<Value, 2> sources(const ir::System& system, Value value) {
  if (system.op(value) == Op::Ite)
    return {system.operand(value, 1), system.operand(value, 2)};
  if (system.op(value) == Op::Latch && system.init(value))
    return {system.init(value), system.next(value)};
  return {};
}

/// A latch that is computed with stays a number, so that sums over it can still be guessed.
std::vector<bool> computedWith(const ir::System& system, llvm::ArrayRef<Value> cone) {
  std::vector<bool> marked(system.size());
  std::vector<Value> open;
  for (const Value value : cone)
    if (system.op(value) != Op::Ite && !isComparison(system, value))
      llvm::append_range(open, system.operands(value));
  while (!open.empty()) {
    const Value value = open.back();
    open.pop_back();
    if (!marked[value.id])
      llvm::append_range(open, sources(system, value));
    marked[value.id] = true;
  }
  return marked;
}

std::vector<Choices> findChoices(const ir::System& system, llvm::ArrayRef<Value> cone) {
  const std::vector<bool> isNumber = computedWith(system, cone);
  std::vector<Choices> choices(system.size());
  std::vector<llvm::SmallVector<Value, 2>> users(system.size());
  for (const Value value : cone) {
    if (!system.type(value).isRing())
      continue;
    if (system.constant(value))
      choices[value.id] = std::set{value};
    for (const Value source : sources(system, value)) {
      users[source.id].push_back(value);
      if (system.op(value) == Op::Ite || !isNumber[value.id])
        choices[value.id].emplace();
    }
  }
  for (std::set<Value> open(cone.begin(), cone.end()); !open.empty();) {
    const Value source = open.extract(open.begin()).value();
    for (const Value user : users[source.id]) {
      Choices& own = choices[user.id];
      if (!own)
        continue;
      const size_t before = own->size();
      if (choices[source.id])
        own->insert(choices[source.id]->begin(), choices[source.id]->end());
      if (!choices[source.id] || own->size() > tuning::enumerateMostChoices)
        own.reset();
      if (!own || own->size() != before)
        open.insert(user);
    }
  }
  return choices;
}

class Enumerator {
public:
  explicit Enumerator(ir::System& old) : old_(old) {
    std::vector<Value> roots = ir::verdictRoots(old);
    llvm::append_range(roots, llvm::concat<const Value>(old.latches(), old.wires()));
    choices_ = findChoices(old, ir::fullCone(old, roots));
  }

  PassResult run(Statistics& statistics) {
    PassResult result =
        rebuild(old_, {.make = [this](ir::System& to, Value value, llvm::ArrayRef<Value> operands) {
                  return make(to, value, operands);
                }});
    ir::System& to = result.system;
    // The old latches stay, unused, for `cone` to remove.
    for (const Value latch : to.latches().vec()) {
      const Value own = result.back.variables.lookup(latch);
      if (own && isEnumerated(old_.next(own)))
        to.setNext(latch, number(to, old_.next(own)));
    }
    for (const auto& [latch, flags] : flags_) {
      for (const auto [constant, flag] : flags) {
        const Cases& next = cases(to, old_.next(latch));
        to.setNext(flag, next.contains(constant) ? next.at(constant) : to.boolean(false));
        result.back.variables[flag] = old_.make(Op::Eq, {latch, constant});
      }
      ++statistics["latches"];
    }

    for (const Value latch :
         llvm::make_filter_range(old_.latches(), [&](Value each) { return isEnumerated(each); })) {
      std::vector<Value> equations;
      for (const Value constant : *choices_[latch.id])
        equations.push_back(old_.make(Op::Eq, {latch, constant}));
      result.back.facts.push_back(old_.any(equations));
    }
    return result;
  }

private:
  /// For each old constant, when the value is that one. Exactly one holds, in any state.
  using Cases = std::map<Value, Value>;

  bool isEnumerated(Value value) const { return old_.op(value) == Op::Latch && choices_[value.id]; }

  const Cases& cases(ir::System& to, Value value) {
    if (!std::exchange(hasFlags_, true))
      makeFlags(to);
    if (old_.constant(value))
      cases_[value] = {{value, to.boolean(true)}};
    return cases_.at(value);
  }

  /// A latch has a flag for each value but its first. If several are set, the earliest counts.
  void makeFlags(ir::System& to) {
    Folder fold(to);
    for (const Value latch :
         llvm::make_filter_range(old_.latches(), [&](Value each) { return isEnumerated(each); })) {
      Value none = to.boolean(true);
      for (const Value constant : *choices_[latch.id]) {
        if (constant == old_.init(latch))
          continue;
        const Value flag = flags_[latch][constant] =
            to.addLatch(ir::Type::boolean(),
                        {old_.stream(latch).name + " = " + ir::toString(*old_.constant(constant))},
                        to.boolean(false));
        cases_[latch][constant] = fold.all({none, flag});
        none = fold.all({none, fold.negate(flag)});
      }
      cases_[latch][old_.init(latch)] = none;
    }
  }

  Value number(ir::System& to, Value latch) {
    Value result;
    for (const auto [constant, when] : cases(to, latch)) {
      const Value own = to.makeConstant(*old_.constant(constant));
      result = result ? to.make(Op::Ite, {when, own, result}) : own;
    }
    return result;
  }

  Value make(ir::System& to, Value value, llvm::ArrayRef<Value> images) {
    Folder fold(to);
    const Op op = old_.op(value);
    const llvm::ArrayRef<Value> operands = old_.operands(value);
    if (isComparison(old_, value) && choices_[operands[0].id] && choices_[operands[1].id]) {
      std::vector<Value> ways;
      for (const auto [a, whenA] : cases(to, operands[0]))
        for (const auto [b, whenB] : cases(to, operands[1]))
          if (ir::compute(op, {*old_.constant(a), *old_.constant(b)}).asBool())
            ways.push_back(fold.all({whenA, whenB}));
      return fold.any(ways);
    }
    if (op == Op::Ite && choices_[value.id]) {
      const auto when = [&](unsigned branch, Value constant) {
        const Cases& all = cases(to, operands[branch]);
        return all.contains(constant) ? all.at(constant) : to.boolean(false);
      };
      Cases own;
      for (const Value constant : *choices_[value.id])
        own[constant] = fold.make(Op::Ite, {images[0], when(1, constant), when(2, constant)});
      cases_[value] = std::move(own);
    }
    llvm::SmallVector<Value> numbers(images);
    for (const auto [operand, image] : llvm::zip(operands, numbers))
      if (isEnumerated(operand))
        image = number(to, operand);
    return to.make(op, numbers, old_.parameter(value));
  }

  ir::System& old_;
  std::vector<Choices> choices_; ///< By value id.
  std::map<Value, Cases> cases_, flags_;
  bool hasFlags_ = false;
};

} // namespace

PassResult enumerate(ir::System& old, Statistics& statistics) {
  return Enumerator(old).run(statistics);
}

} // namespace lusv::passes
