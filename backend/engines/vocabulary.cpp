#include "backend/engines/vocabulary.h"

#include "ir/cone.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

bool isComparison(const ir::System& system, Value value) {
  return isComparison(system.op(value)) && system.type(system.operand(value, 0)).isRing();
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
  for (size_t i = 0; i < seen.size() && seen.size() < tuning::mineMostCaseTerms; ++i) {
    if (system.constant(seen[i]))
      constants.push_back(seen[i]);
    else if (system.op(seen[i]) == Op::Ite || system.op(seen[i]) == Op::Wire)
      seen.insert_range(system.operands(seen[i]).take_back(2));
  }
  return constants.size() <= tuning::mineMostCases ? constants : std::vector<Value>();
}

/// Values of the model: as they are if they read latches alone, and as they look a step later if
/// the latches remember all that they read.
std::vector<Value> overLatches(ir::System& system, llvm::ArrayRef<Value> cone,
                               llvm::function_ref<bool(Value)> isWanted) {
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
    if (isWanted(value) && image && !system.constant(image))
      found.push_back(image);
    if (isWanted(value) && readsLatches[value.id])
      found.push_back(value);
  }
  return found;
}

std::vector<mpq_class> thresholds(const ir::System& system, llvm::ArrayRef<Value> cone,
                                  ir::Type type, bool isRich) {
  // The constants that are compared with matter most.
  llvm::SetVector<Value> constants;
  for (const bool comparedOnly : {true, false})
    for (const Value value : cone)
      for (const Value each : comparedOnly ? system.operands(value) : llvm::ArrayRef(value))
        if (system.constant(each) && system.type(each) == type &&
            constants.size() < tuning::mineMostConstants &&
            (!comparedOnly || isComparison(system, value)))
          constants.insert(each);
  std::set<mpq_class> numbers{-1, 0, 1};
  // However many constants there are, the ends of their range count.
  std::vector<mpq_class> all;
  for (const Value value : cone)
    if (system.constant(value) && system.type(value) == type)
      all.push_back(numberOf(*system.constant(value)));
  llvm::sort(all);
  if (all.size() > constants.size())
    numbers.insert({all[0], all[1], all.end()[-2], all.back()});
  for (const Value constant : constants) {
    const mpq_class number = numberOf(*system.constant(constant));
    for (const mpq_class& near :
         type.isReal() ? std::vector<mpq_class>{number, -number, 2 * number, -2 * number}
                       : std::vector<mpq_class>{number, number - 1, number + 1})
      numbers.insert(numberOf(scalarOf(type, near)));
  }
  // A ladder up to well past the constants, on which a bound can be searched for.
  const mpq_class largest = std::max<mpq_class>(*numbers.rbegin(), -*numbers.begin());
  const mpq_class top =
      type.isReal() ? mpq_class(4 * largest) : std::max<mpq_class>(64 * largest, 4096);
  for (mpq_class decade = type.isReal() ? mpq_class(1, 10) : 1; isRich && decade < top;
       decade *= 10)
    for (const int tenths :
         type.isReal() ? std::vector{10, 12, 15, 20, 25, 30, 40, 50, 70} : std::vector{10, 20, 40})
      for (const int sign : {1, -1})
        numbers.insert(numberOf(scalarOf(type, decade * sign * tenths / 10)));
  for (const Value a : isRich && !type.isReal()
                           ? constants.getArrayRef().take_front(tuning::mineMostCombinedConstants)
                           : llvm::ArrayRef<Value>())
    for (const Value b : constants.getArrayRef().take_front(tuning::mineMostCombinedConstants))
      for (const int sign : {1, -1})
        numbers.insert(numberOf(
            scalarOf(type, sign * numberOf(*system.constant(a)) + numberOf(*system.constant(b)))));
  return {numbers.begin(), numbers.end()};
}

/// The sums of several latches that the system compares or stores.
std::vector<Value> sums(ir::System& system, llvm::ArrayRef<Value> cone) {
  llvm::DenseSet<Value> used;
  for (const Value value : cone) {
    if (isComparison(system, value) || system.op(value) == Op::Ite)
      used.insert_range(system.operands(value));
    if (system.op(value) == Op::Latch)
      used.insert(system.next(value));
  }
  std::vector<Value> found = overLatches(system, cone, [&](Value value) {
    return used.contains(value) && system.type(value).isRing() &&
           (system.op(value) == Op::Add || system.op(value) == Op::Sub);
  });
  llvm::erase_if(found, [&](Value term) {
    const std::vector<Value> parts = ir::stepCone(system, term);
    return llvm::count_if(parts, [&](Value each) { return system.op(each) == Op::Latch; }) < 2 ||
           llvm::any_of(parts, [&](Value each) { return system.op(each) == Op::Ite; });
  });
  return found;
}

/// Steps of a twentieth or less, from below the smallest threshold to above the largest.
void addFineLadder(std::vector<mpq_class>& thresholds) {
  std::set<mpq_class> numbers(thresholds.begin(), thresholds.end());
  const mpq_class least = *numbers.upper_bound(0), most = 8 * thresholds.back();
  mpq_class decade = 1;
  while (decade > least)
    decade /= 10;
  for (; decade < most; decade *= 10)
    for (int tenths = 10; tenths < 100 && decade * tenths < 10 * most; tenths += tenths < 30   ? 1
                                                                                 : tenths < 60 ? 2
                                                                                               : 5)
      numbers.insert({decade * tenths / 10, -decade * tenths / 10});
  thresholds.assign(numbers.begin(), numbers.end());
}

/// The largest real terms over latches alone that the inputs are combined with.
std::vector<Value> basis(const ir::System& system, llvm::ArrayRef<Value> cone) {
  const std::vector<bool> isOfState = ir::readsOnly(system, system.latches());
  llvm::SetVector<Value, std::vector<Value>> found;
  for (const Value value : cone)
    for (const Value operand :
         isOfState[value.id] ? llvm::ArrayRef<Value>() : system.operands(value))
      if (isOfState[operand.id] && system.type(operand).isReal() && !system.constant(operand) &&
          !system.isOpen(operand))
        found.insert(operand);
  return found.takeVector();
}

} // namespace

Vocabulary::Vocabulary(ir::System& system, Size size, bool isExact)
    : isRich(size == Rich), isBasis(size == Basis) {
  const std::vector<Value> cone = ir::fullCone(system, ir::verdictRoots(system));
  const auto familyOf = [&](ir::Type type) -> Family& {
    const auto known = std::ranges::find(families, type, &Family::type);
    return known != families.end() ? *known
                                   : families.emplace_back(type, std::vector<uint32_t>(),
                                                           thresholds(system, cone, type, isRich));
  };
  const auto addNumber = [&](Value number) {
    if (numbers.size() == tuning::mineMostNumbers || llvm::is_contained(numbers, number))
      return;
    familyOf(system.type(number)).members.push_back(numbers.size());
    numbers.push_back(number);
  };
  llvm::SetVector<Value, std::vector<Value>> found;
  for (const Value value : cone) {
    const ir::Type type = system.type(value);
    if (system.op(value) == Op::Latch && type.isBool() &&
        found.size() < tuning::mineMostPredicates) {
      if (system.init(value) == system.boolean(true) && system.next(value) == system.boolean(false))
        first = 2 * found.size();
      found.insert(value);
    }
    if (isBasis)
      continue;
    if (system.op(value) == Op::Latch && type.isRing())
      addNumber(value);
    else if (system.op(value) == Op::Input && type.isRing())
      familyOf(type);
  }
  for (const auto [i, latch] : llvm::enumerate(found))
    for (const bool truth : {false, true})
      if (system.next(latch) != latch &&
          forces(system, latch, truth, first ? found[*first / 2] : Value(), system.next(latch),
                 tuning::mineGuardDepth))
        sticky.push_back(2 * i + (truth ? 1 : 0));

  flags = found.size();
  if (isBasis) {
    llvm::for_each(basis(system, cone), addNumber);
    for (Family& family : families)
      addFineLadder(family.thresholds);
    predicates = found.takeVector();
    return;
  }
  std::vector<Value> atoms = overLatches(system, cone, [&](Value value) {
    return isComparison(system, value) || system.op(value) == Op::Is;
  });
  for (const Value latch : numbers)
    for (const Value constant :
         system.type(latch).isReal() ? std::vector<Value>() : choices(system, system.next(latch)))
      atoms.push_back(system.make(Op::Eq, {latch, constant}));
  for (const Value atom : atoms)
    if (found.size() < tuning::mineMostPredicates)
      found.insert(atom);
  predicates = found.takeVector();
  const auto isField = [&](Value value) {
    return system.op(value) == Op::Field && system.type(value).isRing();
  };
  if (llvm::any_of(cone, isField))
    llvm::for_each(overLatches(system, cone, isField), addNumber);
  if (isRich)
    llvm::for_each(sums(system, cone), addNumber);
  for (Family& family : families) {
    if (!isExact || !family.type.isBitVec() || family.type.width <= tuning::widestBlastedWord)
      continue;
    family.width = std::exchange(family.type, ir::Type::integer()).width;
    for (const uint32_t member : family.members)
      numbers[member] = system.make(Op::SToInt, numbers[member]);
  }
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
