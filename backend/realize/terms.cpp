#include "backend/realize/terms.h"

#include "ir/cone.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Splitter {
public:
  explicit Splitter(ir::System& system) : system_(system), fold_(system) {}

  std::vector<Value> split(Value formula, unsigned depth) {
    if (const auto known = done_.find(formula); known != done_.end())
      return known->second;
    llvm::SetVector<Value, std::vector<Value>> parts;
    const auto [op, operands] = topOf(formula);
    if (depth < tuning::gameDeepestSplit && op == Op::And)
      for (const Value operand : operands)
        parts.insert_range(split(operand, depth + 1));
    else if (depth < tuning::gameDeepestSplit && op == Op::Or)
      parts.insert_range(distribute(operands, depth + 1));
    else if (depth < tuning::gameDeepestSplit && op == Op::Ite)
      parts.insert_range(branch(operands, depth + 1));
    if (parts.empty() || (op != Op::And && parts.size() > tuning::gameMostCases))
      return done_[formula] = {formula};
    return done_[formula] = parts.takeVector();
  }

private:
  /// With a negation moved one level down.
  std::pair<Op, llvm::SmallVector<Value>> topOf(Value formula) {
    const bool isNegated = system_.op(formula) == Op::Not;
    const Value inner = isNegated ? system_.operand(formula, 0) : formula;
    const Op op = system_.op(inner);
    if (op != Op::And && op != Op::Or && op != Op::Ite)
      return {Op::Const, {}};
    llvm::SmallVector<Value> operands(system_.operands(inner));
    if (!isNegated)
      return {op, operands};
    for (Value& operand : llvm::drop_begin(operands, op == Op::Ite ? 1 : 0))
      operand = fold_.negate(operand);
    return {op == Op::And ? Op::Or : op == Op::Or ? Op::And : op, operands};
  }

  /// Over one disjunct. A negated conjunction is mostly an antecedent, and stays whole.
  std::vector<Value> distribute(llvm::SmallVector<Value> disjuncts, unsigned depth) {
    Value* chosen = nullptr;
    for (Value& each : disjuncts) {
      if (system_.op(each) == Op::Not || split(each, depth).size() == 1)
        continue;
      if (std::exchange(chosen, &each))
        return {};
    }
    std::vector<Value> parts = chosen ? split(*chosen, depth) : std::vector<Value>();
    for (Value& part : parts) {
      *chosen = part;
      part = fold_.any(disjuncts);
    }
    return parts;
  }

  std::vector<Value> branch(llvm::ArrayRef<Value> operands, unsigned depth) {
    const std::array sides{split(operands[1], depth), split(operands[2], depth)};
    const std::array unless{fold_.negate(operands[0]), operands[0]};
    std::vector<Value> parts;
    for (const size_t side : {0, 1})
      for (const Value part : sides[side])
        parts.push_back(
            llvm::is_contained(sides[1 - side], part) ? part : fold_.any({unless[side], part}));
    return parts;
  }

  ir::System& system_;
  passes::Folder fold_;
  llvm::DenseMap<Value, std::vector<Value>> done_;
};

bool reads(const ir::System& system, Value term, Value variable) {
  return !readAmong(system, term, variable).empty();
}

} // namespace

std::vector<Value> conjunctsOf(ir::System& system, Value formula) {
  std::vector<Value> parts = Splitter(system).split(formula, 0);
  std::erase(parts, system.boolean(true));
  return parts;
}

std::vector<Value> readAmong(const ir::System& system, llvm::ArrayRef<Value> terms,
                             llvm::ArrayRef<Value> variables) {
  llvm::DenseSet<Value> read;
  for (const Value value : ir::stepCone(system, terms))
    if (isVariable(system.op(value)))
      read.insert(value);
  std::vector<Value> found;
  llvm::copy_if(variables, std::back_inserter(found),
                [&](Value each) { return read.contains(each); });
  return found;
}

Value isolate(ir::System& system, Value variable, Value left, Value right) {
  passes::Folder fold(system);
  if (reads(system, right, variable))
    std::swap(left, right);
  if (reads(system, right, variable))
    return {};
  while (left != variable) {
    const Op op = system.op(left);
    const llvm::ArrayRef<Value> operands = system.operands(left);
    const bool isExact = !system.type(left).isFloat();
    if (isExact && (op == Op::Not || op == Op::Neg || op == Op::BitNot)) {
      right = fold.make(op, right);
      left = operands[0];
      continue;
    }
    if (!isExact || (op != Op::Add && op != Op::Sub && op != Op::BitXor))
      return {};
    const bool isFirst = reads(system, operands[0], variable);
    if (isFirst == reads(system, operands[1], variable))
      return {};
    const Value other = operands[isFirst ? 1 : 0];
    right = op == Op::Sub && !isFirst ? fold.make(Op::Sub, {other, right})
                                      : fold.make(op == Op::Add   ? Op::Sub
                                                  : op == Op::Sub ? Op::Add
                                                                  : op,
                                                  {right, other});
    left = operands[isFirst ? 0 : 1];
  }
  return right;
}

} // namespace lusv::backend
