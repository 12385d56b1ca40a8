#include "frontend/lustre/print/term_printer.h"

#include "ir/cone.h"
#include "passes/folder.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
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

/// Whether Lustre takes the machine integers of this operation, or this stream, to be unsigned.
bool isUnsigned(const ir::System& system, Value value) {
  const Op op = system.op(value);
  if (op == Op::Wire || isVariable(op))
    return system.stream(value).type && system.stream(value).type->isUnsigned;
  if (llvm::is_contained({Op::UDiv, Op::URem, Op::ULt, Op::ULe, Op::LShr, Op::ZExt, Op::UToInt,
                          Op::Extract, Op::Concat},
                         op))
    return true;
  if (llvm::is_contained(
          {Op::SDiv, Op::SRem, Op::SLt, Op::SLe, Op::AShr, Op::SExt, Op::SToInt, Op::ToBv}, op))
    return false;
  const llvm::ArrayRef<Value> operands = system.operands(value);
  const auto* first = llvm::find_if(
      operands, [&](Value each) { return system.type(each).isBitVec() && !system.constant(each); });
  return first != operands.end() && isUnsigned(system, *first);
}

/// None if it is no stream of an enum.
llvm::ArrayRef<std::string> enumeratorsOf(const ir::System& system, Value value) {
  if ((system.op(value) != Op::Wire && system.op(value) != Op::Input) || !system.stream(value).type)
    return {};
  return system.stream(value).type->enumerators;
}

/// The position of an enum's value, for which Lustre has no cast.
Printed asNumber(const std::string& stream, llvm::ArrayRef<std::string> names) {
  std::string text = "(";
  for (const auto [number, name] : llvm::enumerate(names.drop_back()))
    text += llvm::formatv("if {0} = {1} then {2} else ", stream, name, number).str();
  return {text + std::to_string(names.size() - 1) + ")"};
}

/// A machine integer, with the cast that it needs as an operand.
Printed asOperand(const ir::System& system, Value value, Printed printed, bool wantsUnsigned) {
  const ir::Scalar* constant = system.constant(value);
  if (!constant && isUnsigned(system, value) == wantsUnsigned)
    return printed;
  const unsigned width = system.type(value).width;
  const std::string type =
      llvm::is_contained({8U, 16U, 32U, 64U}, width)
          ? (wantsUnsigned ? "uint" : "int") + std::to_string(width)
          : (wantsUnsigned ? "uint@<" : "sint@<") + std::to_string(width) + ">";
  return {"(" + type + " " +
          (constant ? ir::toInteger(constant->bits(), !wantsUnsigned).get_str() : printed.text) +
          ")"};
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
  budget_ = isTrap_ ? 50'000 : 2000;

  const std::string text = print(term).text;
  return skipsFirstStep ? "true -> " + text : text;
}

std::string TermPrinter::trap(Value states) {
  const llvm::SaveAndRestore inFull(isTrap_, true);
  return lemma(states, true);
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

Printed TermPrinter::star(Value value, bool isNegated) {
  const Value goal = system_.operand(value, 1);
  const std::string relation = "r" + std::to_string(system_.index(value)) + "*";
  if (isNegated && system_.op(goal) == Op::Not)
    return {"[" + relation + "]" + print(system_.operand(goal, 0)).within(Prefix), Prefix};
  return {(isNegated ? "~<" : "<") + relation + ">" + print(goal).within(Prefix), Prefix};
}

/// An enum has no order in Lustre, so a bound on one is written as the values that meet it.
std::optional<Printed> TermPrinter::enumerators(Value comparison, bool isNegated) const {
  const Op op = system_.op(comparison);
  if (op != Op::Le && op != Op::Lt && op != Op::Eq)
    return std::nullopt;
  const bool isMirrored = system_.constant(system_.operand(comparison, 0)) != nullptr;
  const Value stream = system_.operand(comparison, isMirrored ? 1 : 0);
  const ir::Scalar* bound = system_.constant(system_.operand(comparison, isMirrored ? 0 : 1));
  const llvm::ArrayRef<std::string> names = enumeratorsOf(system_, stream);
  if (!bound || names.empty())
    return std::nullopt;
  std::vector<std::string> cases;
  for (const auto [number, name] : llvm::enumerate(names))
    if (const int order = cmp(mpq_class(number), numberOf(*bound)) * (isMirrored ? -1 : 1);
        (op == Op::Eq   ? order == 0
         : op == Op::Le ? order <= 0
                        : order < 0) != isNegated)
      cases.push_back(system_.stream(stream).name + " = " + name);
  if (op == Op::Eq && isNegated && cases.size() + 1 == names.size())
    return Printed{system_.stream(stream).name + " <> " +
                       names[numberOf(*bound).get_num().get_ui()],
                   Comparison};
  if (cases.empty() || cases.size() == names.size())
    return Printed{cases.empty() ? "false" : "true"};
  return Printed{llvm::join(cases, " or "), cases.size() == 1 ? Comparison : Disjunction};
}

Printed TermPrinter::operation(Value value) {
  Op op = system_.op(value);
  const Value positive = op == Op::Not ? system_.operand(value, 0) : value;
  if (system_.op(positive) == Op::CanReach)
    return star(positive, op == Op::Not);
  if (const std::optional<Printed> cases =
          isTrap_ ? enumerators(positive, op == Op::Not) : std::nullopt)
    return *cases;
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
  for (const auto [operand, part] : llvm::zip(operands, parts)) {
    const llvm::ArrayRef<std::string> names = enumeratorsOf(system_, operand);
    if (isTrap_ && system_.type(operand).isBitVec())
      part = asOperand(system_, operand, part, isUnsigned(system_, value));
    else if (isTrap_ && !names.empty() &&
             (op != Op::Eq ||
              enumeratorsOf(system_, operands[0]) != enumeratorsOf(system_, operands[1])))
      part = asNumber(part.text, names);
  }
  // All of an enum's values may meet a bound.
  if (const auto isTrue = [](const Printed& part) { return part.text == "true"; };
      isTrap_ && op == Op::And && !llvm::all_of(parts, isTrue))
    llvm::erase_if(parts, isTrue);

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
