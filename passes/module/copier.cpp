#include "passes/module/copier.h"

#include "ir/binders.h"

namespace lusv::passes {

using ir::Op;
using ir::Value;
using ir::Variable;

/// A variable lives in the nearest frame of its owner.
Copier::Place Copier::locate(Frame& frame, Value value) const {
  Frame* home = &frame;
  if (const Variable* leaf = module_.variable(value))
    while (home->index != leaf->owner && home->parent)
      home = home->parent;
  return {home, value};
}

/// What the value needs at the same step.
llvm::SmallVector<Copier::Place, 3> Copier::reads(Place place) const {
  Frame& frame = *place.frame;
  const Variable* leaf = module_.variable(place.value);
  llvm::ArrayRef<Value> operands = leaf ? leaf->operands : module_.operands(place.value);
  const auto given = [&](Value ir::Instance::* which) -> llvm::SmallVector<Place, 3> {
    if (frame.isMain())
      return {};
    return {locate(*frame.parent,
                   which ? frame.instance->*which : frame.instance->arguments[leaf->position])};
  };
  llvm::SmallVector<Value> arguments;
  switch (leaf ? leaf->kind : Variable::Defined) {
  case Variable::Free:
    if (frame.node.isRecursive && llvm::is_contained(frame.node.outputs, place.value))
      operands = arguments = functions_.parameters(frame.node);
    break;
  case Variable::Parameter: return given(nullptr);
  case Variable::Tick: return given(&ir::Instance::tick);
  case Variable::Reset: return given(&ir::Instance::reset);
  case Variable::Present: return given(&ir::Instance::present);
  case Variable::Result: {
    Frame* callee = frame.callees[leaf->instance];
    return {{callee, callee->node.outputs[leaf->position]}};
  }
  case Variable::Choice: return {};
  case Variable::Previous: operands = operands.take_front(2); break;
  default: break;
  }
  llvm::SmallVector<Place, 3> places;
  for (const Value operand : operands)
    places.push_back(locate(frame, operand));
  return places;
}

/// A place that is on the path has an entry in its frame's images, with no value yet.
Value Copier::image(Frame& frame, Value value) {
  const Place root = locate(frame, value);
  if (const Value known = root.frame->images.lookup(value))
    return known;
  std::vector<Visit> path{{root, reads(root)}};
  root.frame->images[value] = {};
  while (!path.empty()) {
    options_.cancellation.poll();
    Visit& visit = path.back();
    const Place place = visit.place;
    if (visit.done < visit.reads.size()) {
      const Place next = visit.reads[visit.done++];
      if (const auto [entry, isNew] = next.frame->images.try_emplace(next.value); isNew)
        path.push_back({next, reads(next)});
      else if (!entry->second && !startsKnot(path, next))
        breakCycle(path, next);
      continue;
    }
    llvm::SmallVector<Value> operands;
    for (const Place& read : visit.reads)
      operands.push_back(read.frame->images.at(read.value));
    if (knots_.contains(place))
      operands[0] = endKnot(place, operands[0]);
    const Value made = module_.variable(place.value) ? variable(place, operands)
                                                     : operation(place.value, operands);
    place.frame->images[place.value] = made;
    if (!knots_.empty() && system_.isOpen(made))
      provisional_.push_back(place);
    path.pop_back();
    if (system_.size() > limits::operations)
      fail(frame.node.location,
           "with calls inlined and arrays expanded, the number of operations is over "
           "the limit of " +
               llvm::Twine(limits::operations));
  }
  return root.frame->images.at(value);
}

/// Makes the cycle's last stream an input, and gives up the walk below it.
void Copier::breakCycle(std::vector<Visit>& path, Place start) {
  std::vector<Place> cycle;
  for (const Visit& visit : llvm::reverse(path)) {
    const Variable* leaf = module_.variable(visit.place.value);
    if (leaf && (leaf->kind == Variable::Defined || leaf->kind == Variable::Parameter))
      cycle.push_back(visit.place);
    if (visit.place == start)
      break;
  }
  if (cycle.empty())
    fail(start.frame->node.location, "a cycle here passes through no stream");
  constexpr size_t mostNamed = 12;
  std::string message = "these streams depend on each other with no 'pre' between: ";
  for (const Place& place : llvm::reverse(llvm::ArrayRef(cycle).take_back(mostNamed)))
    message += stream(place).name + " -> ";
  const ir::Stream last = stream(cycle.back());
  message += (cycle.size() > mostNamed ? "... -> " : "") + last.name;
  if (module_.rules.solvesCycles)
    diagnostics_.warning(last.definition, message);
  else
    diagnostics_.error(last.definition, message);
  if (options_.onCycle)
    options_.onCycle(last.definition);

  const Place cut = cut_.emplace_back(cycle.front());
  for (; path.back().place != cut; path.pop_back())
    path.back().place.frame->images.erase(path.back().place.value);
  path.pop_back();
  const Value input = free(cut);
  cut.frame->images[cut.value] = input;
}

void Copier::fail(const ir::Location& at, const llvm::Twine& message) const {
  diagnostics_.error(at, message);
  throw NotInlined();
}

ir::Stream Copier::stream(Place place) const {
  const Frame& frame = *place.frame;
  const Variable& leaf = *module_.variable(place.value);
  ir::Stream result = leaf.stream;
  if (frame.isMain())
    return result;
  result.name.insert(0, frame.prefix);
  result.call = frame.call;
  result.role = std::max(result.role, ir::Role::Local);
  if (leaf.kind == Variable::Parameter) {
    result.isParameter = true;
    result.definition = frame.instance->places[leaf.position];
  }
  return result;
}

Value Copier::operation(Value value, llvm::ArrayRef<Value> operands) {
  if (const ir::Scalar* constant = module_.constant(value))
    return system_.makeConstant(*constant);
  ir::Parameter parameter = module_.parameter(value);
  if (module_.op(value) == Op::Apply)
    parameter.index = functions_.unknown(parameter.index);
  return build_.make(module_.op(value), operands, parameter);
}

Value Copier::variable(Place place, llvm::ArrayRef<Value> operands) {
  const Variable::Kind kind = module_.variable(place.value)->kind;
  switch (kind) {
  case Variable::Parameter:
  case Variable::Defined:
    return operands.empty()                           ? free(place)
           : defining_ || system_.isOpen(operands[0]) ? operands[0]
                                                      : system_.addWire(operands[0], stream(place));
  case Variable::Computed:
  case Variable::Result: return operands[0];
  case Variable::Free:
    if (const ir::ModuleNode& node = place.frame->node; node.isRecursive)
      if (const auto output = llvm::find(node.outputs, place.value); output != node.outputs.end())
        return system_.make(Op::Apply, operands,
                            {.index = functions_.outputs(node)[output - node.outputs.begin()]});
    return free(place);
  case Variable::Choice: return free(place);
  case Variable::Frozen: return frozen(place);
  case Variable::Start: return build_.is(operands[0], false) ? frozen(place) : free(place);
  case Variable::Bound: return ir::newHole(system_, module_.type(place.value));
  case Variable::Forall:
    return ir::bindAll(system_, Op::Forall, operands.drop_front(), operands[0]);
  case Variable::Exists:
    return ir::bindAll(system_, Op::Exists, operands.drop_front(), operands[0]);
  case Variable::ByIndex: return ir::bind(system_, Op::Lambda, operands[1], operands[0]);
  case Variable::Tick:
  case Variable::Reset:
  case Variable::Present:
    return operands.empty() ? system_.boolean(kind != Variable::Reset) : operands[0];
  case Variable::First: return first(operands[0], operands[1], *place.frame);
  case Variable::Previous: break;
  }
  return previous(place, operands[0], operands[1]);
}

Value Copier::control(Frame& frame, Value ir::Instance::* which) {
  return frame.isMain() ? system_.boolean(which != &ir::Instance::reset)
                        : image(*frame.parent, frame.instance->*which);
}

Value Copier::isActive(Frame& frame) {
  const Value tick = control(frame, &ir::Instance::tick);
  return build_.both(tick, control(frame, &ir::Instance::present));
}

Value Copier::presence(Frame& frame, ir::Id subject) {
  const Value outer =
      frame.isSampled ? presence(*frame.parent, frame.instance->id) : system_.boolean(true);
  const auto own = frame.clocks.find(subject);
  return own == frame.clocks.end() ? outer : build_.both(outer, image(frame, own->second));
}

void Copier::finish() {
  // Each of these can bring in more of both.
  for (size_t delays = 0, cuts = 0; delays < delays_.size() || cuts < cut_.size();) {
    if (delays < delays_.size()) {
      const auto [latch, tick, source] = delays_[delays++];
      setNext(latch, build_.choose(tick, image(*source.frame, source.value), latch.value));
      continue;
    }
    const Place cut = cut_[cuts++];
    const Place equation = reads(cut)[0];
    const Value value = image(*equation.frame, equation.value);
    const Value own = image(*cut.frame, cut.value);
    const ir::Stream named = stream(cut);
    const Value exists = presence(*cut.frame, named.id);
    assume(build_.implies(build_.both(isActive(*cut.frame), exists),
                          system_.make(Op::Eq, {own, value})),
           named.definition);
    if (named.type && !named.type->enumerators.empty())
      assumeType(named, own, system_.boolean(true));
  }
}

} // namespace lusv::passes
