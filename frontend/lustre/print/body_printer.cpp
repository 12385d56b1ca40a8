#include "frontend/lustre/print/body_printer.h"

#include "frontend/lustre/print/infix.h"
#include "ir/cone.h"
#include "ir/stack.h"
#include "passes/folder.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {
namespace {

using ir::Op;
using ir::Value;

struct Unwritable {
  std::string why;
};

/// What Lustre's type of a value has that the IR's has not.
struct Reading {
  const ir::SourceType* enumeration = nullptr;
  bool isUnsigned = false;

  bool operator==(const Reading& other) const {
    return isUnsigned == other.isUnsigned && !enumeration == !other.enumeration &&
           (!enumeration || enumeration->enumerators == other.enumeration->enumerators);
  }
};

std::string describe(const ir::Stream& stream) {
  const llvm::StringRef name = stream.name;
  const bool isStart =
      name.contains("pre@") || name.contains("pre ") || name.contains("own start@");
  return (isStart ? "the first value of an unguarded 'pre'"
          : name.contains("rest") && stream.role == ir::Role::Hidden ? "what lies outside an array"
                                                                     : "'" + stream.name + "'") +
         ", from line " + std::to_string(stream.location.line);
}

bool isWord(llvm::StringRef text) {
  return !text.empty() && llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

class BodyPrinter {
public:
  BodyPrinter(ir::Game& game, const BodyOptions& options)
      : system_(game.system), outputs_(game.outputValues()), seesLocals_(options.seesLocals),
        fitsStatically_(options.fitsStatically), taken_(options.taken) {}

  Body run(llvm::ArrayRef<Value> terms) {
    countUses(terms);
    llvm::DenseSet<Value> lenders;
    for (const auto [output, term] : llvm::zip(outputs_, terms))
      if (!system_.stream(output).type && system_.op(term) != Op::Latch &&
          system_.type(term).isBasic() && needsName(term) && natural(term) == declared(output) &&
          names_.try_emplace(term, system_.stream(output).name).second)
        lenders.insert(output);
    for (const auto [output, term] : llvm::zip(outputs_, terms)) {
      if (system_.presence(output))
        throw Unwritable{"an output has a clock"};
      if (!system_.type(output).isBasic())
        throw Unwritable{"an output is a set, a map, a datatype or of an abstract type"};
      equation(system_.stream(output).name,
               lenders.contains(output) ? computed(term) : valueOf(output, term));
    }
    std::string outputs = std::exchange(body_.statements, "");
    if (const Value invariant = passes::Folder(system_).all(terms.drop_front(outputs_.size()));
        !system_.constant(invariant)) {
      const std::string name = declare("winning", invariant, {});
      equation(name, as(invariant, {}));
      body_.statements += "  --%PROPERTY " + name + ";\n";
    }
    for (size_t done = 0; done < locals_.size();) // Which may grow.
      define(locals_[done++]);
    body_.statements.insert(0, outputs);
    return body_;
  }

private:
  void countUses(llvm::ArrayRef<Value> terms) {
    std::vector<Value> open(terms);
    while (!open.empty()) {
      const Value value = open.back();
      open.pop_back();
      if (++uses_[value] > 1 || isVisible(value))
        continue;
      llvm::append_range(open, system_.operands(value));
      if (system_.op(value) == Op::Latch)
        open.push_back(system_.next(value));
    }
  }

  bool isVisible(Value value) const {
    const Op op = system_.op(value);
    if (!isVariable(op) && op != Op::Wire)
      return false;
    const ir::Stream& stream = system_.stream(value);
    return !stream.call && !stream.isMode && !llvm::is_contained(stream.name, '#') &&
           (stream.role == ir::Role::Local ? seesLocals_ : stream.role != ir::Role::Hidden);
  }

  Reading declared(Value stream) const {
    const ir::SourceType* type = system_.stream(stream).type.get();
    return {type && !type->enumerators.empty() ? type : nullptr, type && type->isUnsigned};
  }

  /// The reading in which it needs no conversion.
  Reading natural(Value value) {
    if (const auto known = readings_.find(value); known != readings_.end())
      return known->second;
    const Op op = system_.op(value);
    Reading reading;
    if (isVariable(op) || op == Op::Wire) {
      reading = declared(value);
      if (op == Op::Latch && !system_.stream(value).type && isVisible(system_.next(value)))
        reading = declared(system_.next(value));
      // An enum that has no name cannot be declared again.
      if (!isVisible(value) && reading.enumeration && !isWord(reading.enumeration->name))
        reading = {};
    } else if (op == Op::Ite) {
      reading = shared(system_.operands(value).drop_front());
      if (reading.enumeration && !isWord(reading.enumeration->name))
        reading = {};
    } else if (system_.type(value).isBitVec()) {
      reading.isUnsigned = op == Op::Extract || op == Op::Concat || wants(value).isUnsigned;
    }
    return readings_[value] = reading;
  }

  bool isEnumerator(Value value, Reading reading) const {
    const ir::Scalar* constant = system_.constant(value);
    return constant && reading.enumeration && constant->asInt() >= 0 &&
           constant->asInt() < reading.enumeration->enumerators.size();
  }

  /// One reading for two values, which is an enum's only if both are of it.
  Reading shared(llvm::ArrayRef<Value> pair) {
    const bool isSwapped = system_.constant(pair[0]) != nullptr;
    const Reading reading = natural(pair[isSwapped ? 1 : 0]);
    const Value other = pair[isSwapped ? 0 : 1];
    return isEnumerator(other, reading) || natural(other) == reading
               ? reading
               : Reading{nullptr, reading.isUnsigned};
  }

  /// The reading that an operation takes its operands in.
  Reading wants(Value value) {
    const Op op = system_.op(value);
    const llvm::ArrayRef<Value> operands = system_.operands(value);
    if (llvm::is_contained({Op::UDiv, Op::URem, Op::ULt, Op::ULe, Op::LShr, Op::ZExt, Op::UToInt},
                           op))
      return {nullptr, true};
    if (operands.empty() ||
        llvm::is_contained({Op::SDiv, Op::SRem, Op::SLt, Op::SLe, Op::AShr, Op::SExt, Op::SToInt},
                           op))
      return {};
    const Reading both = operands.size() == 2 ? shared(operands) : natural(operands[0]);
    return {op == Op::Eq ? both.enumeration : nullptr, both.isUnsigned};
  }

  static Printed cast(ir::Type type, bool isUnsigned, const Printed& operand) {
    return {"(" + std::string(isUnsigned ? "uint@<" : "sint@<") + std::to_string(type.width) +
            "> " + operand.within(Atom) + ")"};
  }

  /// A choice among an enum's values, by comparing with each but the last.
  static Printed translated(const Printed& value, llvm::ArrayRef<std::string> from,
                            llvm::ArrayRef<std::string> to) {
    std::string text;
    for (const auto [one, other] : llvm::zip(from.drop_back(), to))
      text += "if " + value.within(Sum) + " = " + one + " then " + other + " else ";
    return {text + to.back(), Loosest};
  }

  Printed as(Value value, Reading wanted) {
    const ir::Type type = system_.type(value);
    if (!type.isBasic() || type.isFloat())
      throw Unwritable{
          "it computes with " +
          std::string(type.isFloat() ? "floats" : "a set, a map, a datatype or an abstract type")};
    if (const ir::Scalar* constant = system_.constant(value)) {
      if (isEnumerator(value, wanted))
        return {wanted.enumeration->enumerators[constant->asInt().get_ui()]};
      if (type.isBitVec())
        return cast(
            type, wanted.isUnsigned,
            literal(ir::Scalar::integer(ir::toInteger(constant->bits(), !wanted.isUnsigned))));
    }
    if (system_.op(value) == Op::Ite && !needsName(value))
      return choice(value, wanted);
    const Reading own = natural(value);
    if (own == wanted || (!own.enumeration && !wanted.enumeration))
      return own == wanted ? plain(value) : cast(type, wanted.isUnsigned, plain(value));
    const auto names = [](Reading reading, size_t count) {
      std::vector<std::string> numbers(count);
      for (size_t i = 0; i < count; ++i)
        numbers[i] = std::to_string(i);
      return reading.enumeration ? reading.enumeration->enumerators : numbers;
    };
    const size_t count = (own.enumeration ? own : wanted).enumeration->enumerators.size();
    if (own.enumeration && wanted.enumeration)
      return translated(as(value, {}), names({}, wanted.enumeration->enumerators.size()),
                        wanted.enumeration->enumerators);
    return translated(isVisible(value) ? plain(value) : named(value), names(own, count),
                      names(wanted, count));
  }

  /// Where subranges are checked statically, only a choice among literals is sure to fit one.
  Printed valueOf(Value output, Value term) {
    constexpr int mostLiterals = 256;
    const ir::SourceType* type = system_.stream(output).type.get();
    if (!fitsStatically_ || !type || !type->low || !type->high || system_.constant(term))
      return as(term, declared(output));
    if (*type->high - *type->low >= mostLiterals)
      throw Unwritable{"JKind's dialect has no cast to a subrange as wide as that of '" +
                       system_.stream(output).name + "'"};
    std::vector<std::string> numbers;
    for (mpz_class number = *type->low; number <= *type->high; ++number)
      numbers.push_back(number.get_str());
    return translated(natural(term).enumeration || isVisible(term) ? as(term, {}) : named(term),
                      numbers, numbers);
  }

  /// Some value of its type, for what a body cannot see.
  Value guess(Value unseen, std::string what) {
    if (body_.unseen.empty())
      body_.unseen = std::move(what);
    const ir::SourceType* type =
        isVariable(system_.op(unseen)) ? system_.stream(unseen).type.get() : nullptr;
    return system_.makeConstant(ir::Scalar::ofInteger(
        system_.type(unseen), type ? type->low.value_or(type->high.value_or(0)) : 0));
  }

  bool isFirst(Value value) { return isFirstLatch(system_, value); }

  bool needsName(Value value) {
    const Op op = system_.op(value);
    if (op == Op::Latch)
      return !isFirst(value);
    const auto isLeaf = [&](Value each) {
      return system_.operands(each).empty() || isVisible(each);
    };
    if (op == Op::Wire)
      return !isLeaf(system_.operand(value, 0)) &&
             (uses_.lookup(value) > 1 ||
              (!system_.stream(value).call && system_.stream(value).role != ir::Role::Hidden));
    const llvm::ArrayRef<Value> operands = system_.operands(value);
    return uses_.lookup(value) > 1 && op != Op::Not && !operands.empty() &&
           (operands.size() > 2 || !llvm::all_of(operands, isLeaf));
  }

  /// In its natural reading.
  Printed plain(Value value) {
    if (isVisible(value)) {
      if (system_.presence(value))
        throw Unwritable{"it reads a stream that has a clock"};
      return {system_.stream(value).name};
    }
    if (system_.op(value) == Op::Input ||
        (system_.op(value) == Op::Latch && system_.next(value) == value))
      return as(guess(value, describe(system_.stream(value))), natural(value));
    // JKind gives a stream one unknown past, so the body can see that.
    if (system_.op(value) == Op::Latch && !system_.init(value) && isVisible(system_.next(value)) &&
        natural(value) == natural(system_.next(value)))
      return {"pre " + plain(system_.next(value)).text, Prefix};
    return needsName(value) ? named(value) : computed(value);
  }

  Printed named(Value value) {
    if (!names_.contains(value)) {
      const bool isStream = system_.op(value) == Op::Latch || system_.op(value) == Op::Wire;
      const llvm::StringRef name = isStream ? system_.stream(value).name : llvm::StringRef("t");
      names_[value] = declare(name.contains('@') ? "before" : name, value, natural(value));
      locals_.push_back(value);
    }
    return {names_.at(value)};
  }

  std::string declare(llvm::StringRef wish, Value value, Reading reading) {
    std::string stem;
    for (const char c : wish.take_back(60))
      if (llvm::isAlpha(c) || (!stem.empty() && (llvm::isDigit(c) || stem.back() != '_')))
        stem += llvm::isAlnum(c) ? c : '_';
    // No reserved word has an underscore, but for one that only a contract has.
    std::string name = stem == "winning" || llvm::StringRef(stem).contains('_') ? stem : "";
    while (name.empty() || !taken_.insert(name).second)
      name = (stem.empty() ? "t" : stem) + "_" + std::to_string(++numbers_[stem]);
    const ir::Type type = system_.type(value);
    body_.locals += "  " + name + ": " +
                    (reading.enumeration ? reading.enumeration->name
                     : type.isBitVec()   ? (reading.isUnsigned ? "uint<" : "sint<") +
                                               std::to_string(type.width) + ">"
                                         : toString(type)) +
                    ";\n";
    return name;
  }

  void equation(const std::string& name, const Printed& value) {
    body_.statements += "  " + name + " = " + value.text + ";\n";
  }

  void define(Value value) {
    const std::string name = names_.at(value);
    if (system_.op(value) != Op::Latch)
      return equation(name, computed(value));
    const Value start =
        system_.init(value) ? system_.init(value) : guess(value, describe(system_.stream(value)));
    equation(name, {as(start, natural(value)).within(Implication) + " -> pre " +
                    as(system_.next(value), natural(value)).within(Atom)});
  }

  Printed choice(Value value, Reading reading) {
    const llvm::ArrayRef<Value> operands = system_.operands(value);
    // A division comes with what it gives for a zero divisor.
    if (system_.op(operands[1]) == Op::Apply &&
        system_.functions()[system_.index(operands[1])].name.ends_with(" by zero"))
      return as(operands[2], reading);
    const Printed yes = as(operands[1], reading), no = as(operands[2], reading);
    if (isFirst(operands[0]))
      return {yes.within(Implication) + " -> " + no.within(Implication), Loosest};
    return {"if " + as(operands[0], {}).within(Implication) + " then " + yes.within(Implication) +
                " else " + (no.text.starts_with("if ") ? no.text : no.within(Implication)),
            Loosest};
  }

  Printed computed(Value value) {
    const Op op = system_.op(value);
    const ir::Type type = system_.type(value);
    if (op == Op::Const)
      return literal(*system_.constant(value));
    if (op == Op::Latch)
      return {"true -> false", Loosest};
    if (op == Op::Wire)
      return as(system_.operand(value, 0), natural(value));
    if (op == Op::Ite)
      return choice(value, natural(value));
    if (op == Op::Not)
      return negation(system_.operand(value, 0));
    const auto parts = llvm::map_to_vector(system_.operands(value),
                                           [&](Value each) { return as(each, wants(value)); });
    if (const InfixSpelling* row = infix(op)) {
      const char* sign = op == Op::Div && type.isInt() ? "div" : row->lustre;
      return joined(parts, sign, row->tightness);
    }
    switch (op) {
    case Op::Neg: return {"-" + parts[0].within(Atom), Sum};
    case Op::BitNot: return {"!" + parts[0].within(Atom), Sum};
    case Op::Extract:
      return {parts[0].within(Atom) + "[" + std::to_string(system_.index(value) + type.width - 1) +
              ":" + std::to_string(system_.index(value)) + "]"};
    case Op::ZExt:
    case Op::SExt:
    case Op::ToBv: return cast(type, op == Op::ZExt, parts[0]);
    case Op::ToReal: return {"real(" + parts[0].text + ")"};
    case Op::Floor:
    case Op::SToInt:
    case Op::UToInt: return {"int(" + parts[0].text + ")"};
    default: break;
    }
    if (op != Op::Apply)
      throw Unwritable{"Lustre has no operator '" + info(op).name.str() + "'"};
    const std::string name = system_.functions()[system_.index(value)].name;
    const bool isOutside = name == "element" || name.starts_with("rest@");
    if (isOutside || !isWord(name))
      return as(guess(value, isOutside ? "what lies outside an array" : "'" + name + "'"),
                natural(value));
    return {name + "(" + llvm::join(llvm::map_range(parts, std::mem_fn(&Printed::text)), ", ") +
            ")"};
  }

  /// Parentheses are spared only where all dialects agree.
  static Printed joined(llvm::ArrayRef<Printed> parts, llvm::StringRef sign, Tightness tightness) {
    std::string text = parts[0].within(tightness == Sum ? Sum : tightness + 1);
    for (const Printed& part : parts.drop_front())
      text += (" " + sign + " " + part.within(tightness + 1)).str();
    const bool isOnBits = llvm::is_contained({"&&", "||", "lsh", "rsh", "++"}, sign);
    return {isOnBits ? "(" + text + ")" : text, isOnBits ? Atom : tightness};
  }

  Printed negation(Value operand) {
    const InfixSpelling* row = infix(system_.op(operand));
    if (isFirst(operand))
      return {"false -> true", Loosest};
    if (!row || row->tightness != Comparison || needsName(operand))
      return {"not " + as(operand, {}).within(Atom), Comparison};
    return joined(llvm::map_to_vector(system_.operands(operand),
                                      [&](Value each) { return as(each, wants(operand)); }),
                  row->other, Comparison);
  }

  ir::System& system_;
  std::vector<Value> outputs_;
  bool seesLocals_, fitsStatically_;
  llvm::StringSet<> taken_;
  llvm::StringMap<unsigned> numbers_;
  llvm::DenseMap<Value, unsigned> uses_;
  llvm::DenseMap<Value, Reading> readings_;
  llvm::DenseMap<Value, std::string> names_;
  std::vector<Value> locals_;
  Body body_;
};

} // namespace

llvm::Expected<Body> printBody(ir::Game& game, llvm::ArrayRef<Value> terms,
                               const BodyOptions& options) try {
  Body body;
  ir::onLargeStack([&] { body = BodyPrinter(game, options).run(terms); });
  return body;
} catch (const Unwritable& fault) {
  // The invariants only help the proof.
  if (terms.size() > game.outputs.size())
    return printBody(game, terms.take_front(game.outputs.size()), options);
  return llvm::createStringError(fault.why);
}

} // namespace lusv::lustre
