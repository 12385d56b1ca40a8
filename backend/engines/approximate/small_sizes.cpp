#include "backend/engines/approximate/approximation.h"
#include "ir/binders.h"
#include "ir/cone.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include <map>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// A term that never changes, and that the quantifier's guard puts above its variable.
Value sizeIn(const ir::System& system, Value quantifier) {
  const auto changes = [&](Value part) {
    return system.op(part) == Op::Input ||
           (system.op(part) == Op::Latch && system.next(part) != part);
  };
  const auto isLarge = [&](Value size) {
    return system.constant(size) && system.constant(size)->asInt() > tuning::smallSize;
  };
  llvm::SetVector<Value> parts;
  parts.insert(system.operand(quantifier, 1));
  for (size_t done = 0; done < parts.size(); ++done) {
    const Op op = system.op(parts[done]);
    const llvm::ArrayRef<Value> operands = system.operands(parts[done]);
    if ((op >= Op::Not && op <= Op::Implies) || op == Op::Ite)
      parts.insert_range(operands);
    if ((op == Op::Lt || op == Op::Le) && operands[0] == system.operand(quantifier, 0) &&
        system.type(operands[0]).isInt() && !system.isOpen(operands[1]) && !isLarge(operands[1]) &&
        llvm::none_of(ir::stepCone(system, operands[1]), changes))
      return operands[1];
  }
  return {};
}

class Shrinker {
public:
  explicit Shrinker(const ir::System& whole)
      : result_{whole}, system_(result_.system), fold_(system_) {}

  std::optional<Approximation> run() {
    const std::vector<Value> cone = ir::fullCone(system_, ir::verdictRoots(system_));
    for (const Value variable :
         llvm::to_vector(llvm::concat<const Value>(system_.inputs(), system_.latches()))) {
      result_.images[variable] = variable;
      if (system_.op(variable) == Op::Input || !system_.init(variable))
        limitMembers(variable);
    }
    ir::ValueMap images;
    for (const Value value : cone) {
      const auto operands =
          llvm::map_to_vector(system_.operands(value), [&](Value each) { return images.at(each); });
      images[value] = operands.empty()                ? value
                      : system_.op(value) == Op::Wire ? operands[0]
                      : isBinder(system_.op(value))
                          ? expand(system_.make(system_.op(value), operands))
                          : fold_.make(system_.op(value), operands, system_.parameter(value));
    }
    for (const Value latch : system_.latches())
      system_.setNext(latch, images.lookup_or(system_.next(latch), latch));
    for (ir::Assumption& assumption : system_.assumptions)
      assumption.condition = images.at(assumption.condition);
    for (ir::Target& target : system_.targets)
      for (Value& each : target.cases)
        each = images.at(each);
    for (const Value limit : limits_)
      system_.assumptions.push_back({limit});
    return hasExpanded_ ? std::optional(std::move(result_)) : std::nullopt;
  }

private:
  Value number(int n) { return system_.makeConstant(ir::Scalar::integer(n)); }

  /// A free set gets its members from a few values, which all sets of its type share.
  void limitMembers(Value set) {
    const ir::Type type = system_.type(set);
    if (const auto& described = system_.stream(set).type;
        !described || !described->isSet || type.element().isArray())
      return;
    std::vector<Value>& pool = members_[type.index()];
    while (pool.size() < tuning::smallMembers) {
      const Value member = pool.emplace_back(system_.addLatch(type.index(), {"member"}));
      system_.setNext(member, member);
    }
    Value few = system_.makeConstant(ir::Scalar::zero(type));
    for (const Value member : pool)
      few = system_.make(Op::Store, {few, member, system_.make(Op::Select, {set, member})});
    limits_.insert(system_.make(Op::Eq, {set, few}));
  }

  Value expand(Value binder) {
    const Op op = system_.op(binder);
    std::vector<Value> points;
    if (const Value size = sizeIn(system_, binder)) {
      limits_.insert(system_.make(Op::Le, {size, number(tuning::smallSize)}));
      for (int i = 0; i <= tuning::smallSize; ++i)
        points.push_back(number(i));
    } else if (op != Op::Lambda) {
      points = members_[system_.type(system_.operand(binder, 0))];
    }
    if (points.empty() || system_.size() > tuning::elementsMostValues)
      return binder;
    hasExpanded_ = true;
    const auto at = [&](Value point) { return ir::instantiate(system_, binder, point, fold_); };
    if (op != Op::Lambda)
      return fold_.make(op == Op::Forall ? Op::And : Op::Or, llvm::map_to_vector(points, at));
    Value array = fold_.make(Op::Fill, at(number(-1)), {system_.type(binder)});
    for (const Value point : points)
      array = fold_.make(Op::Store, {array, point, at(point)});
    return array;
  }

  Approximation result_;
  ir::System& system_;
  passes::Folder fold_;
  std::map<ir::Type, std::vector<Value>> members_;
  llvm::SetVector<Value> limits_;
  bool hasExpanded_ = false;
};

} // namespace

std::optional<Approximation> atSmallSizes(ir::System& whole) { return Shrinker(whole).run(); }

} // namespace lusv::backend
