#include "backend/smt/z3/decoder.h"

#include "backend/smt/z3/model_reader.h"
#include "passes/folder.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

ir::Type decodeType(const Sorts& sorts, const z3::sort& sort) {
  if (const std::optional<ir::Type> declared = sorts.typeOf(sort))
    return *declared;
  if (sort.is_array())
    return ir::Type::array(decodeType(sorts, sort.array_domain()),
                           decodeType(sorts, sort.array_range()));
  if (sort.is_bv())
    return ir::Type::bitVec(sort.bv_size());
  if (sort.is_fpa())
    return {ir::Type::Float, static_cast<uint8_t>(sort.fpa_ebits()),
            static_cast<uint16_t>(sort.fpa_sbits())};
  if (!sort.is_arith() && !sort.is_bool())
    throw Inexpressible();
  return sort.is_int()    ? ir::Type::integer()
         : sort.is_real() ? ir::Type::real()
                          : ir::Type::boolean();
}

struct DecodingRule {
  Z3_decl_kind kind;
  Op op;
  bool isReversed = false;
};

// clang-format off
const DecodingRule rows[] = {
    {Z3_OP_NOT, Op::Not}, {Z3_OP_AND, Op::And}, {Z3_OP_OR, Op::Or}, {Z3_OP_XOR, Op::Xor},
    {Z3_OP_IMPLIES, Op::Implies}, {Z3_OP_ITE, Op::Ite}, {Z3_OP_EQ, Op::Eq}, {Z3_OP_IFF, Op::Eq},
    {Z3_OP_LE, Op::Le}, {Z3_OP_GE, Op::Le, true}, {Z3_OP_LT, Op::Lt}, {Z3_OP_GT, Op::Lt, true},
    {Z3_OP_ADD, Op::Add}, {Z3_OP_SUB, Op::Sub}, {Z3_OP_UMINUS, Op::Neg}, {Z3_OP_MUL, Op::Mul},
    {Z3_OP_DIV, Op::Div}, {Z3_OP_IDIV, Op::Div}, {Z3_OP_MOD, Op::Mod},
    {Z3_OP_TO_REAL, Op::ToReal}, {Z3_OP_TO_INT, Op::Floor},
    {Z3_OP_BNEG, Op::Neg}, {Z3_OP_BADD, Op::Add}, {Z3_OP_BSUB, Op::Sub}, {Z3_OP_BMUL, Op::Mul},
    {Z3_OP_BSDIV, Op::SDiv}, {Z3_OP_BSDIV_I, Op::SDiv}, {Z3_OP_BUDIV, Op::UDiv},
    {Z3_OP_BUDIV_I, Op::UDiv}, {Z3_OP_BSREM, Op::SRem}, {Z3_OP_BSREM_I, Op::SRem},
    {Z3_OP_BUREM, Op::URem}, {Z3_OP_BUREM_I, Op::URem},
    {Z3_OP_SLEQ, Op::SLe}, {Z3_OP_SGEQ, Op::SLe, true}, {Z3_OP_SLT, Op::SLt},
    {Z3_OP_SGT, Op::SLt, true}, {Z3_OP_ULEQ, Op::ULe}, {Z3_OP_UGEQ, Op::ULe, true},
    {Z3_OP_ULT, Op::ULt}, {Z3_OP_UGT, Op::ULt, true},
    {Z3_OP_BNOT, Op::BitNot}, {Z3_OP_BAND, Op::BitAnd}, {Z3_OP_BOR, Op::BitOr},
    {Z3_OP_BXOR, Op::BitXor}, {Z3_OP_BSHL, Op::Shl}, {Z3_OP_BLSHR, Op::LShr},
    {Z3_OP_BASHR, Op::AShr}, {Z3_OP_CONCAT, Op::Concat}, {Z3_OP_EXTRACT, Op::Extract},
    {Z3_OP_ZERO_EXT, Op::ZExt}, {Z3_OP_SIGN_EXT, Op::SExt}, {Z3_OP_BV2INT, Op::UToInt},
    {Z3_OP_INT2BV, Op::ToBv},
    {Z3_OP_FPA_NEG, Op::Neg}, {Z3_OP_FPA_ADD, Op::Add}, {Z3_OP_FPA_SUB, Op::Sub},
    {Z3_OP_FPA_MUL, Op::Mul}, {Z3_OP_FPA_DIV, Op::Div}, {Z3_OP_FPA_EQ, Op::FEq},
    {Z3_OP_FPA_LT, Op::Lt}, {Z3_OP_FPA_LE, Op::Le}, {Z3_OP_FPA_GT, Op::Lt, true},
    {Z3_OP_FPA_GE, Op::Le, true},
    {Z3_OP_SELECT, Op::Select}, {Z3_OP_STORE, Op::Store}, {Z3_OP_CONST_ARRAY, Op::Fill},
};
// clang-format on

/// The arguments, less a rounding mode.
std::vector<z3::expr> arguments(const z3::expr& term) {
  if (!term.is_app())
    throw Inexpressible();
  std::vector<z3::expr> result;
  for (unsigned i = 0; i < term.num_args(); ++i)
    if (term.arg(i).get_sort().sort_kind() != Z3_ROUNDING_MODE_SORT)
      result.push_back(term.arg(i));
  return result;
}

/// The operation on a datatype that the function is, with its index.
std::optional<std::pair<Op, uint32_t>> onDatatype(const z3::func_decl& function) {
  const Z3_decl_kind kind = function.decl_kind();
  if (kind < Z3_OP_DT_CONSTRUCTOR || kind > Z3_OP_DT_ACCESSOR)
    return std::nullopt;
  z3::sort sort = kind == Z3_OP_DT_CONSTRUCTOR ? function.range() : function.domain(0);
  uint32_t field = 0;
  for (uint32_t i = 0; i < sort.constructors().size(); ++i) {
    z3::func_decl constructor = sort.constructors()[i];
    if (z3::eq(function, constructor) || z3::eq(function, sort.recognizers()[i]))
      return std::pair(kind == Z3_OP_DT_CONSTRUCTOR ? Op::Construct : Op::Is, i);
    for (const z3::func_decl& accessor : constructor.accessors())
      if (++field; z3::eq(function, accessor))
        return std::pair(Op::Field, field - 1);
  }
  throw Inexpressible();
}

} // namespace

void Decoder::bind(const z3::expr& term, Value value) {
  alive_.push_back(term);
  const bool isWrapped = term.is_int() && system_.type(value).isBitVec();
  values_[term.id()] = isWrapped ? system_.make(Op::SToInt, value) : value;
}

Value Decoder::operator()(const z3::expr& term) {
  std::vector<z3::expr> stack{term};
  while (!stack.empty()) {
    const z3::expr top = stack.back();
    if (values_.contains(top.id())) {
      stack.pop_back();
      continue;
    }
    const size_t height = stack.size();
    llvm::SmallVector<Value> operands;
    for (const z3::expr& argument : arguments(top))
      if (!operands.emplace_back(values_.lookup(argument.id())))
        stack.push_back(argument);
    if (stack.size() == height)
      bind(top, decode(top, std::move(operands)));
  }
  return values_.at(term.id());
}

Value Decoder::decode(const z3::expr& term, llvm::SmallVector<Value> operands) {
  const ir::Type type = decodeType(sorts_, term.get_sort());
  const Z3_decl_kind kind = term.decl().decl_kind();
  passes::Folder folder(system_);
  if (kind == Z3_OP_AND || kind == Z3_OP_OR)
    return kind == Z3_OP_AND ? folder.all(operands) : folder.any(operands);
  if (kind == Z3_OP_DISTINCT && operands.size() == 2)
    return folder.negate(folder.make(Op::Eq, operands));
  if (const auto found = onDatatype(term.decl()))
    return folder.make(found->first, operands, {type, found->second});
  const DecodingRule* row =
      llvm::find_if(rows, [&](const DecodingRule& each) { return each.kind == kind; });
  if (row == std::end(rows) && !type.isBasic())
    throw Inexpressible();
  if (row == std::end(rows))
    return system_.makeConstant(decodeLiteral(term, type));
  if (row->isReversed)
    std::swap(operands[0], operands[1]);
  if (info(row->op).arity != 2)
    return folder.make(row->op, operands, {type, kind == Z3_OP_EXTRACT ? term.lo() : 0});
  Value result = operands[0];
  for (const Value next : llvm::drop_begin(operands))
    result = folder.make(row->op, {result, next});
  return result;
}

} // namespace lusv::backend
