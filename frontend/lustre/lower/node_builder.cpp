#include "frontend/lustre/lower/node_builder.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre::lowering {

using ir::Variable;

NodeBuilder::NodeBuilder(ir::Module& module, llvm::StringRef name, const ir::Location& at)
    : node{.id = module.newId(), .name = name.str(), .location = at}, module_(module) {
  base = {variable(Variable::Tick, ir::Type::boolean(), {"tick"}),
          variable(Variable::Reset, ir::Type::boolean(), {"reset"})};
  present = variable(Variable::Present, ir::Type::boolean(), {"present"});
}

Value NodeBuilder::variable(Variable::Kind kind, ir::Type type, ir::Stream stream,
                            llvm::ArrayRef<Value> operands) {
  // A stored trace names these, so their numbers follow the source and not the order of inlining.
  if (stream.role == ir::Role::Hidden && kind >= Variable::Free && kind <= Variable::Start)
    if (const unsigned count = ++hiddenNames_[stream.name]; count > 1)
      stream.name += "#" + std::to_string(count);
  stream.id = module_.newId();
  const Value value = node.variables.emplace_back(
      module_.addVariable(type, {.kind = kind,
                                 .isInBody = isInBody_,
                                 .operands = llvm::SmallVector<Value, 3>(operands),
                                 .over = over,
                                 .stream = std::move(stream)}));
  over = kind == Variable::Bound ? value : over;
  return value;
}

Term NodeBuilder::streams(Variable::Kind kind, const Shape& shape, const ir::Stream& stream,
                          llvm::ArrayRef<Value> operands) {
  Term term{&shape};
  forEachScalar(shape, stream.name, [&](const Shape& scalar, const std::string& name) {
    term.values.push_back(variable(kind, scalar.scalar,
                                   {name, scalar.isRest() ? ir::Role::Hidden : stream.role, nullptr,
                                    scalar.described, stream.location},
                                   operands));
  });
  return term;
}

void NodeBuilder::define(Value stream, Value value, const ir::Location& at, ir::Id equation) {
  Variable& variable = module_.edit(stream);
  variable.kind = Variable::Defined;
  variable.operands = {value};
  variable.equation = equation;
  variable.stream.definition = at;
}

Value NodeBuilder::overOf(llvm::ArrayRef<Value> values) {
  Value innermost;
  for (const Value value : over ? values : llvm::ArrayRef<Value>()) {
    if (value < base.tick)
      continue;
    const Variable* leaf = module_.variable(value);
    if (!leaf && !overs_.contains(value))
      overs_.try_emplace(value, overOf(module_.operands(value)));
    const Value own = !leaf ? overs_.at(value) : leaf->kind == Variable::Bound ? value : leaf->over;
    innermost = own && (!innermost || innermost < own) ? own : innermost;
  }
  return innermost;
}

Value NodeBuilder::first(Clock clock) {
  const llvm::SaveAndRestore least(over, overOf({clock.tick, clock.reset}));
  Value& known = memories_[{clock.tick, clock.reset, Value()}];
  if (!known)
    known = variable(Variable::First, ir::Type::boolean(), {"first"}, {clock.tick, clock.reset});
  return known;
}

Value NodeBuilder::previous(Value value, Clock clock, const ir::Span& at) {
  const llvm::SaveAndRestore least(over, overOf({clock.tick, clock.reset, value}));
  Value& known = memories_[{clock.tick, clock.reset, value}];
  if (!known)
    known = variable(Variable::Previous, module_.type(value), hidden("pre", at),
                     {clock.tick, clock.reset, value});
  return known;
}

void NodeBuilder::add(ir::Item item) {
  item.id = module_.newId();
  if (isInBody_ && item.applies == ir::Item::Always)
    item.applies = ir::Item::WithBody;
  node.items.push_back(std::move(item));
}

uint32_t NodeBuilder::add(ir::Use use) {
  node.uses.push_back(use);
  return node.uses.size() - 1;
}

/// The contract must stand without the body, so it shares nothing that was made there.
void NodeBuilder::setInBody(bool isInBody) {
  isInBody_ = isInBody;
  if (isInBody)
    return;
  memories_.clear();
  shapes.clear();
}

Value Binder::close(Variable::Kind kind, Value body, ir::Stream stream) const {
  const ir::Module& module = node_.module_;
  llvm::SmallVector<Value> operands{body};
  for (Value bound = node_.over; bound != outer_; bound = module.variable(bound)->over)
    operands.insert(operands.begin() + 1, bound);
  if (kind != Variable::ByIndex && (operands.size() == 1 || module.constant(body)))
    return body;
  const llvm::SaveAndRestore outside(node_.over, outer_);
  return node_.variable(kind,
                        kind == Variable::ByIndex
                            ? ir::Type::array(module.type(operands[1]), module.type(body))
                            : ir::Type::boolean(),
                        std::move(stream), operands);
}

ir::Stream hidden(const llvm::Twine& what, const ir::Location& at) {
  return {(what + "@" + llvm::Twine(at.line) + ":" + llvm::Twine(at.column)).str(),
          ir::Role::Hidden, nullptr, nullptr, at};
}

} // namespace lusv::lustre::lowering
