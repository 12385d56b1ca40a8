#include "frontend/lustre/print/term_printer.h"

#include "ir/cone.h"
#include "passes/folder.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre {
namespace {

using ir::Op;
using ir::Value;

/// Lower is a better name: the main node's, and then those of the shallowest calls.
size_t rank(const ir::Stream& stream) {
  size_t depth = 0;
  for (const ir::Call* call = stream.call.get(); call; call = call->caller.get())
    ++depth;
  return 2 * depth + (stream.role == ir::Role::Local ? 1 : 0);
}

} // namespace

TermPrinter::TermPrinter(ir::System& system) : system_(system) {
  for (const Value variable : llvm::concat<const Value>(system.inputs(), system.latches()))
    terms_[variable] = variable;
  for (const Value wire : system.wires()) {
    const Value term = ir::translate(system, wire, system, terms_);
    if (system.stream(wire).role == ir::Role::Hidden || system.constant(term) ||
        system.op(term) == Op::Input)
      continue;
    Value& name = names_[term];
    if (!name || rank(system.stream(wire)) < rank(system.stream(name)))
      name = wire;
  }
}

/// The term with a wire for each part that a stream names, and simplified above those.
Value TermPrinter::named(Value term, ir::ValueMap& images) {
  for (const Value value : ir::stepCone(system_, term)) {
    const auto operands =
        llvm::map_to_vector(system_.operands(value), [&](Value each) { return images.at(each); });
    const Op op = system_.op(value);
    const Value name = op == Op::Wire && system_.stream(value).role != ir::Role::Hidden
                           ? names_.lookup_or(terms_.lookup(value), value)
                           : names_.lookup(value);
    images.try_emplace(
        value, name               ? name
               : operands.empty() ? value
               : op == Op::Wire   ? operands[0]
               : isModal_ ? system_.make(op, operands, system_.parameter(value))
                          : passes::Folder(system_).make(op, operands, system_.parameter(value)));
  }
  return images.at(term);
}

std::string TermPrinter::lemma(Value formula, bool ofNextState) {
  const std::vector<Value> cone = ir::stepCone(system_, formula);
  ofNextState &= llvm::none_of(cone, [&](Value each) { return system_.op(each) == Op::Input; });
  ir::ValueMap images, plain;
  for (const Value value : cone) {
    if (system_.op(value) != Op::Latch)
      continue;
    if (ofNextState)
      images[value] = named(system_.next(value), plain);
    else if (isFirstLatch(system_, value))
      images[value] = system_.boolean(false);
  }
  // A stream's name stands for its term at this step, so none may stand for a part that has moved.
  ir::ValueMap names = ofNextState ? std::exchange(names_, ir::ValueMap()) : names_;
  const bool skipsFirstStep = !ofNextState && !images.empty();
  const Value term = named(formula, images);
  names_ = std::move(names);
  budget_ = 2000;

  const std::string text = print(term).text;
  return skipsFirstStep ? "true -> " + text : text;
}

std::string TermPrinter::modalFormula(Value formula, llvm::ArrayRef<Value> preferred) {
  for (const Value wire : preferred)
    if (system_.op(wire) == Op::Wire && !system_.constant(terms_.at(wire)))
      names_[terms_.at(wire)] = wire;
  isModal_ = true;
  budget_ = 2000;
  ir::ValueMap images;
  std::string text = print(named(formula, images)).text;
  isModal_ = false;
  return text;
}

Printed TermPrinter::latch(Value value) {
  if (isFirstLatch(system_, value))
    return {"(true -> false)"};
  // One on a clock reads itself, and Lustre has no name for it.
  const Value next = system_.next(value);
  if (next == value || llvm::is_contained(open_, value) ||
      (system_.op(next) == Op::Ite && system_.operand(next, 2) == value))
    return {system_.stream(value).name};
  open_.push_back(value);
  ir::ValueMap images;
  const std::string before = "pre " + print(named(system_.next(value), images)).within(Prefix);
  open_.pop_back();
  return system_.init(value) ? Printed{print(system_.init(value)).text + " -> " + before, Loosest}
                             : Printed{before, Prefix};
}

Printed TermPrinter::print(Value value) {
  const Op op = system_.op(value);
  if (const ir::Scalar* constant = system_.constant(value))
    return literal(*constant);
  if (op == Op::Bound)
    return {"i" + std::to_string(binders_ - system_.index(value))};
  if (op == Op::Input || op == Op::Wire)
    return {system_.stream(value).name};
  if (budget_ == 0)
    return {"..."};
  --budget_;
  return op == Op::Latch ? latch(value) : op >= Op::Select ? compound(value) : operation(value);
}

Printed TermPrinter::compound(Value value) {
  const Op op = system_.op(value);
  const llvm::SaveAndRestore deeper(binders_, binders_ + (isBinder(op) ? 1 : 0));
  const auto parts =
      llvm::map_to_vector(system_.operands(value), [&](Value each) { return print(each); });
  const std::string list = llvm::join(llvm::map_range(parts, std::mem_fn(&Printed::text)), ", ");
  const uint32_t index = system_.index(value);
  const ir::Type type =
      system_.type(op == Op::Construct || parts.empty() ? value : system_.operand(value, 0));
  switch (op) {
  case Op::Select: return {parts[0].within(Atom) + "[" + parts[1].text + "]"};
  case Op::Store:
    return {parts[0].within(Atom) + "[" + parts[1].text + " := " + parts[2].text + "]"};
  case Op::Fill: return {"[_: " + list + "]"};
  case Op::Lambda: return {"[" + parts[0].text + ": " + parts[1].text + "]"};
  case Op::Construct: {
    const std::string& name = type.datatype().constructors[index].name;
    return {(name.empty() ? "'" : name) + (parts.empty() ? "" : "(" + list + ")")};
  }
  case Op::Is: return {type.datatype().constructors[index].name + "?(" + list + ")"};
  case Op::Field: {
    const auto [constructor, position] = type.datatype().locate(index).value_or(std::pair(0, 0));
    return {parts[0].within(Atom) + "." +
            type.datatype().constructors[constructor].fields[position].name};
  }
  case Op::Forall:
  case Op::Exists:
    return {(op == Op::Forall ? "forall (" : "exists (") + parts[0].text + ": " +
                (type.isData() || type.isSort() ? type.datatype().name : toString(type)) + ") " +
                parts[1].text,
            Loosest};
  default: return {info(op).name.str() + "(" + list + ")"};
  }
}

Printed TermPrinter::operation(Value value) {
  Op op = system_.op(value);
  const bool isNegated = !isModal_ && op == Op::Not &&
                         infix(system_.op(system_.operand(value, 0))) &&
                         infix(system_.op(system_.operand(value, 0)))->tightness == Comparison &&
                         !system_.type(system_.operand(system_.operand(value, 0), 0)).isFloat();
  value = isNegated ? system_.operand(value, 0) : value;
  op = system_.op(value);
  llvm::SmallVector<Value> operands(system_.operands(value));
  const bool isMirrored =
      infix(op) && infix(op)->tightness == Comparison && system_.constant(operands[0]);
  if (isMirrored || (op == Op::Add && system_.constant(operands[0])))
    std::swap(operands[0], operands[1]);
  auto parts = llvm::map_to_vector(operands, [&](Value each) { return print(each); });
  if (op == Op::Eq && system_.constant(operands[1]) &&
      (system_.op(operands[0]) == Op::Wire || system_.op(operands[0]) == Op::Input))
    if (const auto& type = system_.stream(operands[0]).type; type && !type->enumerators.empty())
      parts[1] = {ir::display(*system_.constant(operands[1]), type.get())};

  if (const InfixSpelling* row = infix(op)) {
    const bool isArrow = isModal_ && (op == Op::Eq || op == Op::Implies);
    std::string sign = isModal_ && op == Op::Eq                ? "<->"
                       : (isModal_ && row->other) || isNegated ? row->other
                                                               : row->lustre;
    if (isMirrored && sign != "=" && !sign.starts_with("<>") && !isModal_)
      sign[0] = sign[0] == '<' ? '>' : '<';
    const bool chains = op == Op::And || op == Op::Or || row->tightness == Sum;
    std::string text = parts[0].within(isArrow ? Disjunction : row->tightness + (chains ? 0 : 1));
    for (const Printed& part : llvm::drop_begin(parts))
      text += " " + sign + " " + part.within(isArrow ? Disjunction : row->tightness + 1);
    return {text, isArrow ? Implication : row->tightness};
  }
  const std::string width = std::to_string(system_.type(value).width);
  const auto call = [&](const std::string& name) {
    return Printed{
        name + "(" +
        llvm::join(llvm::map_range(parts, [](const Printed& each) { return each.text; }), ", ") +
        ")"};
  };
  switch (op) {
  case Op::Not: return {(isModal_ ? "~" : "not ") + parts[0].within(Prefix), Prefix};
  case Op::Box: return {"[r1]" + parts[0].within(Prefix), Prefix};
  case Op::Diamond: return {"<r1>" + parts[0].within(Prefix), Prefix};
  case Op::Neg: return {"-" + parts[0].within(Atom), Sum};
  case Op::BitNot: return {"!" + parts[0].within(Atom), Prefix};
  case Op::Ite:
    if (isFirstLatch(system_, operands[0]))
      return {parts[1].within(Implication) + " -> " + parts[2].within(Implication), Loosest};
    return {"if " + parts[0].text + " then " + parts[1].within(Implication) + " else " +
                parts[2].within(Implication),
            Loosest};
  case Op::Extract:
    return {parts[0].within(Atom) + "[" +
            std::to_string(system_.index(value) + system_.type(value).width - 1) + ":" +
            std::to_string(system_.index(value)) + "]"};
  case Op::ZExt: return {"(uint@<" + width + "> " + parts[0].text + ")"};
  case Op::SExt:
  case Op::ToBv: return {"(sint@<" + width + "> " + parts[0].text + ")"};
  case Op::ToReal:
  case Op::ToFloat: return call("real");
  case Op::Floor:
  case Op::SToInt:
  case Op::UToInt: return call("int");
  default:
    return call(op == Op::Apply ? system_.functions()[system_.index(value)].name
                                : info(op).name.str());
  }
}

} // namespace lusv::lustre
