#include "backend/engines/mine/vocabulary.h"

#include "ir/cone.h"
#include "passes/folder.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

constexpr size_t mostNumbers = 160, mostPredicates = 500, mostConstants = 24, mostCases = 12;

bool isNumber(ir::Type type) { return type.isExact() || type.isBitVec(); }

bool isComparison(const ir::System& system, Value value) {
  return system.type(value).isBool() && system.op(value) >= Op::Eq &&
         isNumber(system.type(system.operand(value, 0)));
}

/// Whether, after the first step, the latch's having this value forces it on `term`.
bool forces(const ir::System& system, Value latch, bool truth, Value first, Value term,
            unsigned depth) {
  const auto on = [&](Value part) { return forces(system, latch, truth, first, part, depth - 1); };
  if (term == latch || depth == 0)
    return term == latch;
  const llvm::ArrayRef<Value> operands = system.operands(term);
  const auto isGuard = [&](Value part) {
    return truth ? system.op(part) == Op::Not && system.operand(part, 0) == first : part == first;
  };
  switch (system.op(term)) {
  case Op::Wire: return on(operands[0]);
  case Op::Ite: return on(operands[2]) && (operands[0] == first || on(operands[1]));
  case Op::And:
  case Op::Or:
    if ((system.op(term) == Op::Or) == truth)
      return llvm::any_of(operands, on);
    return llvm::all_of(operands, [&](Value part) { return isGuard(part) || on(part); });
  default: return false;
  }
}

/// The constants among which a term chooses, if they are few.
std::vector<Value> choices(const ir::System& system, Value term) {
  llvm::SetVector<Value> seen;
  seen.insert(term);
  std::vector<Value> constants;
  for (size_t i = 0; i < seen.size() && seen.size() < 2000; ++i) {
    if (system.constant(seen[i]))
      constants.push_back(seen[i]);
    else if (system.op(seen[i]) == Op::Ite || system.op(seen[i]) == Op::Wire)
      seen.insert_range(system.operands(seen[i]).take_back(2));
  }
  return constants.size() <= mostCases ? constants : std::vector<Value>();
}

/// The model's comparisons: as they are if they read latches alone, and as they look a step later
/// if the latches remember all that they read.
std::vector<Value> comparisons(ir::System& system, llvm::ArrayRef<Value> cone) {
  passes::Folder folder(system);
  std::vector<bool> readsLatches(system.size());
  std::vector<Value> remembered(system.size());
  for (const Value latch : system.latches())
    remembered[system.next(latch).id] = latch;
  std::vector<Value> found;
  for (const Value value : cone) {
    const Op op = system.op(value);
    const llvm::ArrayRef<Value> operands = system.operands(value);
    readsLatches[value.id] =
        op != Op::Input && op != Op::Apply &&
        llvm::all_of(operands, [&](Value each) -> bool { return readsLatches[each.id]; });
    llvm::SmallVector<Value> later;
    for (const Value operand : operands)
      later.push_back(remembered[operand.id]);
    Value image = op == Op::Const ? value : Value();
    if (op >= Op::Not && !llvm::is_contained(later, Value()))
      image = folder.make(op, later, system.parameter(value));
    if (op == Op::Const || !remembered[value.id])
      remembered[value.id] = op == Op::Wire ? later[0] : image;
    if (isComparison(system, value) && image && !system.constant(image))
      found.push_back(image);
    if (isComparison(system, value) && readsLatches[value.id])
      found.push_back(value);
  }
  return found;
}

std::vector<mpq_class> thresholds(const ir::System& system, llvm::ArrayRef<Value> cone,
                                  ir::Type type) {
  // The constants that are compared with matter most.
  llvm::SetVector<Value> constants;
  for (const bool comparedOnly : {true, false})
    for (const Value value : cone)
      for (const Value each : comparedOnly ? system.operands(value) : llvm::ArrayRef(value))
        if (system.constant(each) && system.type(each) == type &&
            constants.size() < mostConstants && (!comparedOnly || isComparison(system, value)))
          constants.insert(each);
  std::set<mpq_class> numbers{-1, 0, 1};
  for (const Value constant : constants) {
    const mpq_class number = numberOf(*system.constant(constant));
    for (const mpq_class& near :
         type.isReal() ? std::vector<mpq_class>{number, -number, 2 * number, -2 * number}
                       : std::vector<mpq_class>{number, number - 1, number + 1})
      numbers.insert(numberOf(scalarOf(type, near)));
  }
  return {numbers.begin(), numbers.end()};
}

} // namespace

mpq_class numberOf(const ir::Scalar& scalar) {
  if (scalar.type().isReal())
    return scalar.asReal();
  return scalar.type().isInt() ? scalar.asInt() : ir::toInteger(scalar.bits(), true);
}

ir::Scalar scalarOf(ir::Type type, const mpq_class& number) {
  return type.isReal() ? ir::Scalar::real(number) : ir::Scalar::ofInteger(type, number.get_num());
}

Vocabulary::Vocabulary(ir::System& system) {
  const std::vector<Value> cone = ir::fullCone(system, ir::verdictRoots(system));
  llvm::SetVector<Value, std::vector<Value>> found;
  for (const Value value : cone) {
    const ir::Type type = system.type(value);
    if (system.op(value) == Op::Latch && type.isBool() && found.size() < mostPredicates) {
      if (system.init(value) == system.boolean(true) && system.next(value) == system.boolean(false))
        first = 2 * found.size();
      found.insert(value);
    }
    if (system.op(value) != Op::Latch || !isNumber(type) || numbers.size() == mostNumbers)
      continue;
    auto family = std::ranges::find(families, type, &Family::type);
    if (family == families.end())
      family = families.insert(family, {type, {}, thresholds(system, cone, type)});
    family->members.push_back(numbers.size());
    numbers.push_back(value);
  }
  for (const auto [i, latch] : llvm::enumerate(found))
    for (const bool truth : {false, true})
      if (system.next(latch) != latch &&
          forces(system, latch, truth, first ? found[*first / 2] : Value(), system.next(latch), 4))
        sticky.push_back(2 * i + (truth ? 1 : 0));

  std::vector<Value> atoms = comparisons(system, cone);
  for (const Value latch : numbers)
    for (const Value constant :
         system.type(latch).isReal() ? std::vector<Value>() : choices(system, system.next(latch)))
      atoms.push_back(system.make(Op::Eq, {latch, constant}));
  for (const Value atom : atoms)
    if (found.size() < mostPredicates)
      found.insert(atom);
  predicates = found.takeVector();
}

Value Vocabulary::literal(ir::System& system, uint32_t number) const {
  const Value predicate = predicates[number / 2];
  return number % 2 == 0 ? predicate : passes::Folder(system).negate(predicate);
}

Sample::Sample(const Vocabulary& vocabulary, const ir::Evaluator& evaluator)
    : literals(2 * vocabulary.predicates.size()) {
  exact.reserve(vocabulary.numbers.size());
  for (const Value number : vocabulary.numbers) {
    const std::optional<int64_t> small = evaluator.getSmall(number);
    exact.push_back(small ? mpq_class(*small) : numberOf(evaluator.get(number)));
    rounded.push_back(small ? static_cast<double>(*small) : exact.back().get_d());
  }
  for (const auto [i, predicate] : llvm::enumerate(vocabulary.predicates))
    literals.set(2 * i + (evaluator.holds(predicate) ? 0 : 1));
}

} // namespace lusv::backend
