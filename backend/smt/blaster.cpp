#include "backend/smt/blaster.h"

namespace lusv::backend {
namespace {

using ir::Op;

class Words {
public:
  explicit Words(Gates& gates) : gates_(gates) {}

  static Word invert(Word word) {
    for (Bit& bit : word)
      bit = -bit;
    return word;
  }

  Word bitwise(Bit (Gates::*gate)(Bit, Bit), Word a, const Word& b) {
    for (const auto [x, y] : llvm::zip(a, b))
      x = (gates_.*gate)(x, y);
    return a;
  }

  Word choose(Bit condition, Word a, const Word& b) {
    for (const auto [x, y] : llvm::zip(a, b))
      x = gates_.choose(condition, x, y);
    return a;
  }

  Word add(Word a, const Word& b, Bit carry = Gates::no) {
    for (const auto [x, y] : llvm::zip(a, b)) {
      const Bit odd = gates_.differ(x, y);
      x = gates_.differ(odd, carry);
      carry = gates_.choose(odd, carry, y);
    }
    return a;
  }

  Word subtract(const Word& a, const Word& b) { return add(a, invert(b), Gates::yes); }
  Word negateIf(Bit condition, const Word& a) {
    return choose(condition, subtract(Word(a.size(), Gates::no), a), a);
  }

  Word multiply(Word a, const Word& b) {
    Word product(a.size(), Gates::no);
    for (const Bit bit : b) {
      product = add(product, bitwise(&Gates::both, Word(a.size(), bit), a));
      a.pop_back();
      a.insert(a.begin(), Gates::no);
    }
    return product;
  }

  Bit below(const Word& a, const Word& b, bool isSigned, bool orEqual) {
    Bit result = orEqual ? Gates::yes : Gates::no;
    for (size_t i = 0; i < a.size(); ++i)
      result = gates_.choose(gates_.differ(a[i], b[i]), isSigned && i + 1 == a.size() ? a[i] : b[i],
                             result);
    return result;
  }

  /// Long division, which gives what SMT-LIB asks for a zero divisor too.
  Word divide(Word a, Word b, bool wantsRemainder) {
    b.push_back(Gates::no);
    Word rest(b.size(), Gates::no);
    for (Bit& bit : llvm::reverse(a)) {
      rest.pop_back();
      rest.insert(rest.begin(), bit);
      bit = below(b, rest, false, true);
      rest = choose(bit, subtract(rest, b), rest);
    }
    rest.pop_back();
    return wantsRemainder ? rest : a;
  }

  Word shiftRight(Word a, const Word& amount, Bit fill) {
    for (const auto [place, bit] : llvm::enumerate(amount)) {
      const size_t distance = std::min(size_t{1} << std::min<size_t>(place, 32), a.size());
      Word moved(a.begin() + distance, a.end());
      moved.resize(a.size(), fill);
      a = choose(bit, moved, a);
    }
    return a;
  }

private:
  Gates& gates_;
};

Word reversed(const Word& word) { return {word.rbegin(), word.rend()}; }

} // namespace

Word blast(Gates& gates, const ir::System& system, ir::Value value, llvm::ArrayRef<Word> operands) {
  const Op op = system.op(value);
  const ir::Type type = system.type(value);
  if ((!type.isBool() && !type.isBitVec()) || op == Op::Apply)
    throw std::logic_error("'" + info(op).name.str() + "' on " + toString(type) +
                           " is not a circuit");
  Word word;
  if (operands.empty()) {
    const ir::Scalar* constant = system.constant(value);
    for (unsigned i = 0; i < std::max<unsigned>(type.width, 1); ++i)
      word.push_back(!constant                                                    ? gates.fresh()
                     : (type.isBool() ? constant->asBool() : constant->bits()[i]) ? Gates::yes
                                                                                  : Gates::no);
    return word;
  }
  Words words(gates);
  const Word& a = operands.front();
  const Word& b = operands.back();
  switch (op) {
  case Op::Wire: return a;
  case Op::Not:
  case Op::BitNot: return Words::invert(a);
  case Op::And:
  case Op::Or:
    for (const Word& operand : operands)
      word.push_back(op == Op::And ? operand[0] : -operand[0]);
    return {(op == Op::And ? 1 : -1) * gates.all(word)};
  case Op::Implies: return {gates.either(-a[0], b[0])};
  case Op::Xor:
  case Op::BitXor: return words.bitwise(&Gates::differ, a, b);
  case Op::BitAnd: return words.bitwise(&Gates::both, a, b);
  case Op::BitOr: return words.bitwise(&Gates::either, a, b);
  case Op::Ite: return words.choose(a[0], operands[1], b);
  case Op::Eq: return {gates.all(Words::invert(words.bitwise(&Gates::differ, a, b)))};
  case Op::Neg: return words.negateIf(Gates::yes, a);
  case Op::Add: return words.add(a, b);
  case Op::Sub: return words.subtract(a, b);
  case Op::Mul: return words.multiply(a, b);
  case Op::UDiv:
  case Op::URem: return words.divide(a, b, op == Op::URem);
  case Op::SDiv:
  case Op::SRem:
    word = words.divide(words.negateIf(a.back(), a), words.negateIf(b.back(), b), op == Op::SRem);
    return words.negateIf(op == Op::SRem ? a.back() : gates.differ(a.back(), b.back()), word);
  case Op::SLt:
  case Op::SLe: return {words.below(a, b, true, op == Op::SLe)};
  case Op::ULt:
  case Op::ULe: return {words.below(a, b, false, op == Op::ULe)};
  case Op::Shl: return reversed(words.shiftRight(reversed(a), b, Gates::no));
  case Op::LShr:
  case Op::AShr: return words.shiftRight(a, b, op == Op::AShr ? a.back() : Gates::no);
  case Op::Concat:
    word = b;
    word.append(a);
    return word;
  case Op::Extract: return Word(llvm::ArrayRef(a).slice(system.index(value), type.width));
  case Op::ZExt:
  case Op::SExt:
    word = a;
    word.resize(type.width, op == Op::SExt ? a.back() : Gates::no);
    return word;
  default: throw std::logic_error("'" + info(op).name.str() + "' is not a circuit");
  }
}

} // namespace lusv::backend
