#include "frontend/lustre/print/infix.h"

#include "ir/scalar_text.h"

namespace lusv::lustre {
namespace {

using ir::Op;
using ir::Value;

// clang-format off
const InfixSpelling infixes[] = {
    {Op::And, "and", Conjunction, "&"}, {Op::Or, "or", Disjunction, "|"}, {Op::Xor, "xor", Disjunction},
    {Op::Implies, "=>", Implication, "->"}, {Op::Eq, "=", Comparison, "<>"}, {Op::FEq, "=", Comparison, "<>"},
    {Op::Lt, "<", Comparison, ">="}, {Op::SLt, "<", Comparison, ">="}, {Op::ULt, "<", Comparison, ">="},
    {Op::Le, "<=", Comparison, ">"}, {Op::SLe, "<=", Comparison, ">"}, {Op::ULe, "<=", Comparison, ">"},
    {Op::Add, "+", Sum}, {Op::Sub, "-", Sum}, {Op::Mul, "*", Product}, {Op::Div, "/", Product},
    {Op::SDiv, "div", Product}, {Op::UDiv, "div", Product}, {Op::Mod, "mod", Product},
    {Op::SRem, "mod", Product}, {Op::URem, "mod", Product}, {Op::BitAnd, "&&", Product},
    {Op::BitOr, "||", Product}, {Op::Shl, "lsh", Product}, {Op::LShr, "rsh", Product},
    {Op::AShr, "rsh", Product}, {Op::Concat, "++", Product},
};
// clang-format on

} // namespace

const InfixSpelling* infix(Op op) {
  const InfixSpelling* found = std::ranges::find(infixes, op, &InfixSpelling::op);
  return found == std::end(infixes) ? nullptr : found;
}

bool isFirstLatch(ir::System& system, Value value) {
  return system.op(value) == Op::Latch && system.init(value) == system.boolean(true) &&
         system.next(value) == system.boolean(false);
}

Printed literal(const ir::Scalar& constant) {
  std::string text = toString(constant);
  if (constant.type().isReal() && text.find_first_of(".e") == std::string::npos) {
    const auto [top, bottom] = llvm::StringRef(text).split('/');
    return {top.str() + ".0" + (bottom.empty() ? "" : " / " + bottom.str() + ".0"),
            text[0] == '-'   ? Sum
            : bottom.empty() ? Atom
                             : Product};
  }
  return {text, text[0] == '-' ? Sum : Atom};
}

} // namespace lusv::lustre
