// What is free or remembered under a binder is so for each value of its variable.
#include "ir/binders.h"
#include "passes/module/copier.h"

namespace lusv::passes {

using ir::Op;
using ir::Value;

/// The outermost first.
std::vector<Value> Copier::holes(Frame& frame, Value over) {
  if (!over)
    return frame.isFamily ? holes(*frame.parent, frame.instance->over) : std::vector<Value>();
  std::vector<Value> all = holes(frame, module_.variable(over)->over);
  all.push_back(image(frame, over));
  return all;
}

Copier::Cell Copier::cell(Op kind, ir::Type type, const ir::Stream& named,
                          std::vector<Value> holes) {
  if (defining_)
    fail(named.location ? named.location : defining_->location,
         "'" + defining_->name + "' is recursive, so it can have neither memory nor a free value");
  for (const Place& knot : llvm::make_first_range(knots_))
    if (llvm::is_contained(holes, knot.frame->images.at(knot.value)))
      fail(stream(knot).definition,
           "a clock that reads the array that is being defined by index is not supported");
  for (const Value hole : llvm::reverse(holes))
    type = ir::Type::array(system_.type(hole), type);
  const Value variable =
      kind == Op::Input ? system_.addInput(type, named) : system_.addLatch(type, named);
  Value value = variable;
  for (const Value hole : holes)
    value = system_.make(Op::Select, {value, hole});
  return {variable, std::move(holes), value};
}

Value Copier::free(Place place) {
  return cell(Op::Input, module_.type(place.value), stream(place), holes(place)).value;
}

Value Copier::frozen(Place place) {
  const Cell made = latch(module_.type(place.value), stream(place), std::nullopt, holes(place));
  system_.setNext(made.variable, made.variable);
  return made.value;
}

Copier::Cell Copier::latch(ir::Type type, const ir::Stream& named, std::optional<int> start,
                           std::vector<Value> holes) {
  Cell made = cell(Op::Latch, type, named, std::move(holes));
  if (start)
    system_.setInit(made.variable, build_.number(system_.type(made.variable), *start));
  return made;
}

void Copier::setNext(const Cell& latch, Value next) {
  next = ir::bindAll(system_, Op::Lambda, latch.holes, next);
  if (const ir::Stream& named = system_.stream(latch.variable); system_.isOpen(next))
    fail(named.location, "'" + named.name + "' reads a bound variable that it is not 'over'");
  system_.setNext(latch.variable, next);
}

void Copier::assume(Value condition, const ir::Location& at) {
  system_.assumptions.push_back(
      {ir::bindAll(system_, Op::Forall, ir::holesOf(system_, condition), condition), at});
}

} // namespace lusv::passes
