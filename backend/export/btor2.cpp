#include "backend/export/btor2.h"

#include "ir/cone.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>
#include <map>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

std::string mnemonic(Op op) {
  switch (op) {
  case Op::BitNot: return "not";
  case Op::BitAnd: return "and";
  case Op::BitOr: return "or";
  case Op::BitXor: return "xor";
  case Op::SLe: return "slte";
  case Op::ULe: return "ulte";
  case Op::Shl: return "sll";
  case Op::LShr: return "srl";
  case Op::AShr: return "sra";
  case Op::Extract: return "slice";
  case Op::ZExt: return "uext";
  case Op::Latch: return "state";
  default: return info(op).name.str();
  }
}

/// A symbol ends at white space, and `;` starts a comment.
std::string symbol(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !llvm::isPrint(c) || c == ' ' || c == ';'; }, '_');
  return " " + name;
}

class Btor2Writer {
public:
  explicit Btor2Writer(ir::System& system) : system_(system) {}

  std::string write() {
    for (ir::Target& target : system_.targets)
      target.cases = {system_.any(target.cases)};
    const std::vector<Value> cone = ir::fullCone(system_, ir::verdictRoots(system_));
    // An initial value must come before its state.
    for (const bool constants : {true, false})
      for (const Value value : cone)
        if ((system_.op(value) == Op::Const) == constants)
          lines_[value] = define(value);
    for (const Value latch : cone)
      for (const bool isInit : {true, false})
        if (system_.op(latch) == Op::Latch && (!isInit || system_.init(latch)))
          emit((isInit ? "init" : "next") + sort(latch) + lines_.at(latch) +
               lines_.at(isInit ? system_.init(latch) : system_.next(latch)));
    for (const ir::Assumption& assumption : system_.assumptions)
      emit("constraint" + lines_.at(assumption.condition));
    for (const ir::Target& target : system_.targets)
      emit("bad" + lines_.at(target.cases[0]) + symbol(target.name));
    return std::move(text_);
  }

private:
  /// Gives the line's number, after a blank.
  std::string emit(const std::string& line) {
    text_ += std::to_string(++count_) + " " + line + "\n";
    return " " + std::to_string(count_);
  }

  unsigned width(Value value) const { return std::max<unsigned>(system_.type(value).width, 1); }

  std::string sort(Value value) {
    std::string& line = sorts_[width(value)];
    return line.empty() ? line = emit("sort bitvec " + std::to_string(width(value))) : line;
  }

  std::string define(Value value) {
    const Op op = system_.op(value);
    const llvm::ArrayRef<Value> operands = system_.operands(value);
    if (op == Op::Wire)
      return lines_.at(operands[0]);
    std::string line = mnemonic(op) + sort(value);
    if (op == Op::And || op == Op::Or) {
      std::string all = lines_.at(operands[0]);
      for (const Value operand : operands.drop_front())
        all = emit(line + all + lines_.at(operand));
      return all;
    }
    for (const Value operand : operands)
      line += lines_.at(operand);
    if (const ir::Scalar* constant = system_.constant(value)) {
      const std::string bits = constant->type().isBool()
                                   ? (constant->asBool() ? "1" : "0")
                                   : llvm::toString(constant->bits(), 2, false);
      line += " " + std::string(width(value) - bits.size(), '0') + bits;
    } else if (isVariable(op)) {
      line += symbol(system_.stream(value).name);
    } else if (op == Op::Extract) {
      line += " " + std::to_string(system_.index(value) + width(value) - 1) + " " +
              std::to_string(system_.index(value));
    } else if (op == Op::ZExt || op == Op::SExt) {
      line += " " + std::to_string(width(value) - width(operands[0]));
    }
    return emit(line);
  }

  ir::System& system_;
  std::string text_;
  size_t count_ = 0;
  llvm::DenseMap<Value, std::string> lines_;
  std::map<unsigned, std::string> sorts_;
};

} // namespace

std::string btor2(ir::System& system) { return Btor2Writer(system).write(); }

} // namespace lusv::backend
