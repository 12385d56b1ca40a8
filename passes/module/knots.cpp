// An array whose elements read earlier ones, as `a[i] = a[i - 1] + 1` does, is a recursive function
// of the index. A read of any other element is undefined, so that the recursion ends.
#include "ir/binders.h"
#include "passes/module/copier.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;
using ir::Variable;

struct Reducing {
  ir::System& system;

  Value operator()(Op op, llvm::ArrayRef<Value> operands, ir::Parameter parameter = {}) const {
    return op == Op::Select ? ir::readThrough(system, operands[0], operands[1], *this)
                            : ir::Builder(system).make(op, operands, parameter);
  }
};

std::vector<Value> newIndices(ir::System& system, size_t count) {
  std::vector<Value> holes(count);
  for (Value& hole : holes)
    hole = ir::newHole(system, ir::Type::integer());
  return holes;
}

Value read(ir::System& system, Value array, llvm::ArrayRef<Value> indices) {
  for (const Value index : indices)
    array = Reducing{system}(Op::Select, {array, index});
  return array;
}

/// In the order of the dictionary, and not negative.
Value isEarlier(ir::System& system, llvm::ArrayRef<Value> these, llvm::ArrayRef<Value> those) {
  const ir::Builder build(system);
  Value earlier = build.boolean(false);
  for (const auto [own, other] : llvm::reverse(llvm::zip(these, those)))
    earlier =
        build.either(build.less(own, other), build.both(build.make(Op::Eq, {own, other}), earlier));
  for (const Value own : these)
    earlier = build.both(earlier, build.atMost(build.number(ir::Type::integer(), 0), own));
  return earlier;
}

} // namespace

/// How many indices the place has, if it is an array that this cycle defines by index.
size_t Copier::knotIndices(llvm::ArrayRef<Visit> cycle, Place place) const {
  const auto isOf = [&](Place each, Variable::Kind kind) {
    const Variable* leaf = module_.variable(each.value);
    return leaf && leaf->kind == kind;
  };
  size_t indices = 0;
  for (ir::Type type = module_.type(place.value);
       type.isArray() && type.index().isInt() && isOf(place, Variable::Defined);
       type = type.element())
    ++indices;
  return std::min<size_t>(indices, llvm::count_if(cycle, [&](const Visit& visit) {
                            return isOf(visit.place, Variable::ByIndex);
                          }));
}

bool Copier::startsKnot(std::vector<Visit>& path, Place start) {
  const llvm::ArrayRef<Visit> cycle =
      llvm::ArrayRef(path).drop_until([&](const Visit& visit) { return visit.place == start; });
  const size_t indices = knotIndices(cycle, start);
  const size_t visits =
      llvm::count_if(cycle, [&](const Visit& visit) { return visit.place == start; });
  const bool isInductive =
      llvm::any_of(cycle,
                   [&](const Visit& visit) { return knotIndices(cycle, visit.place) != 0; }) &&
      visits <= knots_.size() + 1;
  if (options_.onArrayCycle && llvm::any_of(cycle, [&](const Visit& visit) {
        return module_.type(visit.place.value).isArray();
      }))
    options_.onArrayCycle(isInductive);
  if (indices != 0) {
    knots_[start] = indices;
    start.frame->images[start.value] = ir::newHole(system_, module_.type(start.value));
  } else if (isInductive) {
    // The fields of a record share terms, so the cycle is walked again as far as its array.
    path.push_back({start, reads(start)});
  }
  return indices != 0 || isInductive;
}

Value Copier::endKnot(Place place, Value definition) {
  const ir::Stream named = stream(place);
  const Value self = place.frame->images.at(place.value);
  const std::vector<Value> own = newIndices(system_, knots_.extract(place).mapped());
  std::erase_if(provisional_, [&](const Place& each) {
    return llvm::is_contained(ir::holesOf(system_, each.frame->images.lookup_or(each.value, self)),
                              self) &&
           each.frame->images.erase(each.value);
  });

  // What the element reads from outside becomes a parameter.
  const Value element = ir::substitute(system_, read(system_, definition, own),
                                       llvm::DenseMap<Value, Value>(), Reducing{system_});
  llvm::SetVector<Value> parts;
  parts.insert(element);
  llvm::DenseMap<Value, Value> images;
  std::vector<Value> arguments, parameters;
  for (size_t done = 0; done < parts.size(); ++done) {
    const Value part = parts[done];
    if (system_.isOpen(part) && system_.op(part) != Op::Hole) {
      parts.insert_range(system_.operands(part));
    } else if (!system_.constant(part) && part != self && !llvm::is_contained(own, part)) {
      arguments.push_back(part);
      images[part] = parameters.emplace_back(ir::newHole(system_, system_.type(part)));
    }
  }
  if (parts.contains(read(system_, self, own)))
    fail(named.definition, "these streams depend on each other with no 'pre' between: " +
                               named.name + " -> " + named.name);

  ir::Function function{named.name + "[]", {}, system_.type(element)};
  for (const Value each : llvm::concat<const Value>(parameters, own))
    function.parameters.push_back(system_.type(each));
  const uint32_t defined = system_.addFunction(function);
  function.name = "undefined " + function.name;
  function.isUndefined = true;
  const uint32_t undefined = system_.addFunction(function);
  const auto call = [&](uint32_t number, std::vector<Value> operands, llvm::ArrayRef<Value> at) {
    llvm::append_range(operands, at);
    return system_.make(Op::Apply, operands, {.index = number});
  };
  const std::vector<Value> other = newIndices(system_, own.size());
  images[self] =
      ir::bindAll(system_, Op::Lambda, other,
                  build_.choose(isEarlier(system_, other, own), call(defined, parameters, other),
                                call(undefined, parameters, other)));
  const Value body = ir::substitute(system_, element, images, Reducing{system_});
  system_.define(defined,
                 ir::bindParameters(
                     system_, llvm::to_vector(llvm::concat<const Value>(parameters, own)), body));

  // Unfolded once, it keeps the guards that say where the array ends.
  const Value whole = ir::bindAll(system_, Op::Lambda, other, call(defined, arguments, other));
  images = {{self, whole}};
  return ir::substitute(system_, definition, images, Reducing{system_});
}

} // namespace lusv::passes
