#include "backend/smt/z3/encoder.h"

#include "backend/smt/smtlib_printer.h"
#include "backend/smt/z3/chains.h"
#include "backend/smt/z3/query.h"
#include "backend/smt/z3/rounding.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

z3::expr checked(z3::context& context, Z3_ast term) {
  context.check_error();
  return {context, term};
}

z3::expr nearestEven(z3::context& context) { return checked(context, Z3_mk_fpa_rne(context)); }

z3::expr onFloats(Op op, const z3::expr& a, const z3::expr& b, const z3::sort& result) {
  z3::context& c = a.ctx();
  const z3::expr mode = nearestEven(c);
  switch (op) {
  case Op::Neg: return checked(c, Z3_mk_fpa_neg(c, a));
  case Op::Add: return checked(c, Z3_mk_fpa_add(c, mode, a, b));
  case Op::Sub: return checked(c, Z3_mk_fpa_sub(c, mode, a, b));
  case Op::Mul: return checked(c, Z3_mk_fpa_mul(c, mode, a, b));
  case Op::Div: return checked(c, Z3_mk_fpa_div(c, mode, a, b));
  case Op::Lt: return checked(c, Z3_mk_fpa_lt(c, a, b));
  case Op::Le: return checked(c, Z3_mk_fpa_leq(c, a, b));
  case Op::FEq: return z3::fp_eq(a, b);
  default: return checked(c, Z3_mk_fpa_to_fp_float(c, mode, a, result));
  }
}

/// SMT-LIB leaves a zero divisor open; the IR does not.
z3::expr divide(Op op, const z3::expr& a, const z3::expr& b, const ir::Scalar* divisor) {
  const z3::expr zero = a.ctx().num_val(0, a.get_sort());
  const z3::expr byZero = op == Op::Div ? zero : a;
  const z3::expr result = op == Op::Div ? a / b : z3::mod(a, b);
  if (!divisor)
    return z3::ite(b == zero, byZero, result);
  return *divisor == ir::Scalar::zero(divisor->type()) ? byZero : result;
}

} // namespace

z3::expr freshConstant(const z3::sort& sort) {
  return checked(sort.ctx(), Z3_mk_fresh_const(sort.ctx(), "v", sort));
}

Encoder::Encoder(Sorts& sorts, const ir::System& system, Theories theories)
    : sorts_(sorts), context_(sorts.context), system_(system) {
  if (theories.asIntegers)
    wrapping_.emplace(context_, system);
  for (uint32_t number = 0; theories.definitions && number < system.functions().size(); ++number)
    if (const Value body = system.definition(number); body && !system.contents(body).application)
      macros_.emplace(number, (*this)(body));
}

std::pair<z3::expr_vector, z3::expr> Encoder::definition(uint32_t number) {
  z3::expr_vector parameters(context_);
  for (const auto [i, type] : llvm::enumerate(system_.functions()[number].parameters))
    parameters.push_back(context_.constant(("p" + std::to_string(i)).c_str(), sorts_(type)));
  return {parameters, (*this)(system_.definition(number)).substitute(parameters)};
}

z3::expr Encoder::range(Value variable) {
  return wrapping_ && system_.type(variable).isBitVec()
             ? wrapping_->range(variable, (*this)(variable))
             : context_.bool_val(true);
}

void Encoder::bind(Value value, const z3::expr& term) {
  terms_.resize(system_.size(), z3::expr(context_));
  terms_[value.id] = term;
}

z3::func_decl Encoder::function(uint32_t number) const {
  const ir::Function& declared = system_.functions()[number];
  z3::sort_vector domain(context_);
  for (const ir::Type type : declared.parameters)
    domain.push_back(sorts_(type));
  return context_.function(symbolFor("f" + std::to_string(number), declared.name).c_str(), domain,
                           sorts_(declared.result));
}

z3::expr Encoder::operator()(Value value) {
  terms_.resize(system_.size(), z3::expr(context_));
  const auto isDone = [&](Value each) { return static_cast<Z3_ast>(terms_[each.id]) != nullptr; };
  llvm::SmallVector<Value, 32> stack{value};
  while (!stack.empty()) {
    const Value top = stack.back();
    if (!isDone(top)) {
      llvm::copy_if(system_.operands(top), std::back_inserter(stack), std::not_fn(isDone));
      if (stack.back() != top)
        continue;
      z3::expr_vector operands(context_);
      for (const Value operand : system_.operands(top))
        operands.push_back(terms_[operand.id]);
      terms_[top.id] = encodeOverChains(top, operands);
    }
    stack.pop_back();
  }
  return terms_[value.id];
}

z3::expr Encoder::encodeOverChains(Value value, const z3::expr_vector& operands) {
  const size_t budget = tuning::chainLinksPerValue * system_.size();
  const Op op = system_.op(value);
  const llvm::ArrayRef<Value> own = system_.operands(value);
  links_.resize(system_.size());
  if (own.empty() || op == Op::Apply || op >= Op::Select || system_.isOpen(value) ||
      system_.contents(value).binder || !system_.type(own.back()).isExact())
    return encode(value, operands);
  const auto* longest =
      std::ranges::max_element(own, {}, [&](Value operand) { return links_[operand.id]; });
  if (op == Op::Ite || op == Op::Wire) {
    links_[value.id] = links_[longest->id] + (op == Op::Ite ? 1 : 0);
    return encode(value, operands);
  }
  if (links_[longest->id] < tuning::chainShortest || chainWork_ > budget || op == Op::ToBv)
    return encode(value, operands);
  links_[value.id] = system_.type(value).isExact() ? links_[longest->id] : 0;
  const auto onBranch = [&](const z3::expr& branch) {
    z3::expr_vector replaced(context_);
    for (const auto [i, operand] : llvm::enumerate(own))
      replaced.push_back(operand == *longest ? branch : operands[i]);
    return encode(value, replaced);
  };
  return intoBranches(terms_[longest->id], onBranch, chainWork_);
}

z3::expr Encoder::encode(Value value, const z3::expr_vector& operands) {
  const Op op = system_.op(value);
  const ir::Type type = system_.type(value);
  if (wrapping_ && (type.isBitVec() ||
                    (!operands.empty() && system_.type(system_.operand(value, 0)).isBitVec()))) {
    const z3::expr term = wrapping_->encode(value, operands);
    if (isVariable(op))
      ranges_.push_back(wrapping_->range(value, term));
    return term;
  }
  if (op == Op::Const)
    return sorts_(*system_.constant(value));
  if (isVariable(op))
    return freshConstant(sorts_(type));
  if (op == Op::Apply)
    return macros_.contains(system_.index(value))
               ? macros_.at(system_.index(value)).substitute(operands)
               : function(system_.index(value))(operands);
  if (op >= Op::Select)
    return structured(value, operands);
  const z3::expr a = operands[0];
  const z3::expr b = operands.back();
  const ir::Type given = system_.type(system_.operand(value, 0));
  if (given.isFloat() && op == Op::ToReal)
    return valueOfFloat(a, given);
  if (given.isFloat() && op != Op::Eq && op != Op::Wire)
    return onFloats(op, a, b, encodeType(context_, type));
  switch (op) {
  case Op::Wire: return operands[0];
  case Op::Not: return !a;
  case Op::And: return z3::mk_and(operands);
  case Op::Or: return z3::mk_or(operands);
  case Op::Xor:
  case Op::BitXor: return a ^ b;
  case Op::Implies: return z3::implies(a, b);
  case Op::Ite: return z3::ite(a, operands[1], b);
  case Op::Eq: return checked(context_, Z3_mk_eq(context_, a, b));
  case Op::Neg: return -a;
  case Op::Add: return a + b;
  case Op::Sub: return a - b;
  case Op::Mul: return a * b;
  case Op::Div:
  case Op::Mod: return divide(op, a, b, system_.constant(system_.operand(value, 1)));
  case Op::Lt:
  case Op::SLt: return a < b;
  case Op::Le:
  case Op::SLe: return a <= b;
  case Op::SDiv: return a / b;
  case Op::UDiv: return z3::udiv(a, b);
  case Op::SRem: return z3::srem(a, b);
  case Op::URem: return z3::urem(a, b);
  case Op::ULt: return z3::ult(a, b);
  case Op::ULe: return z3::ule(a, b);
  case Op::BitNot: return ~a;
  case Op::BitAnd: return a & b;
  case Op::BitOr: return a | b;
  case Op::Shl: return z3::shl(a, b);
  case Op::LShr: return z3::lshr(a, b);
  case Op::AShr: return z3::ashr(a, b);
  case Op::Concat: return z3::concat(a, b);
  case Op::Extract: return a.extract(system_.index(value) + type.width - 1, system_.index(value));
  case Op::ZExt: return z3::zext(a, type.width - given.width);
  case Op::SExt: return z3::sext(a, type.width - given.width);
  case Op::ToReal: return z3::to_real(a);
  case Op::Floor: return checked(context_, Z3_mk_real2int(context_, a));
  case Op::SToInt:
  case Op::UToInt: return z3::bv2int(a, op == Op::SToInt);
  case Op::ToBv: return z3::int2bv(type.width, a);
  case Op::ToFloat: {
    if (given.isReal() && !a.is_numeral())
      return roundedToFloat(a, type);
    const auto convert = given.isReal() ? Z3_mk_fpa_to_fp_real : Z3_mk_fpa_to_fp_signed;
    const z3::expr mode = nearestEven(context_);
    return checked(context_, convert(context_, mode, a, encodeType(context_, type)));
  }
  default: throw std::logic_error("'" + info(op).name.str() + "' has no meaning on a single run");
  }
}

z3::expr Encoder::structured(Value value, const z3::expr_vector& operands) {
  const Op op = system_.op(value);
  const uint32_t index = system_.index(value);
  z3::sort result = sorts_(system_.type(value));
  if (op == Op::Bound)
    return context_.variable(index, result);
  if (op == Op::Construct)
    return result.constructors()[index](operands);
  if (op == Op::Hole)
    throw std::logic_error("a hole has no meaning");
  const z3::expr a = operands[0];
  const z3::expr b = operands.back();
  z3::sort given = a.get_sort();
  switch (op) {
  case Op::Select: return z3::select(a, b);
  case Op::Store: return z3::store(a, operands[1], b);
  case Op::Fill: return z3::const_array(result.array_domain(), a);
  case Op::Merge: {
    // Z3 5.1 can crash on a `map` whose indices or elements have a datatype.
    if (isForText || system_.type(value).has(ir::Type::Data)) {
      // The operands come in by substitution, which keeps their own bound variables apart.
      const Z3_sort domain = result.array_domain();
      const Z3_symbol name = context_.str_symbol("x");
      const auto read = [&](unsigned i) {
        return z3::select(context_.variable(i + 1, operands[i].get_sort()),
                          context_.variable(0, result.array_domain()));
      };
      return checked(context_,
                     Z3_mk_lambda(context_, 1, &domain, &name, z3::ite(read(0), read(1), read(2))))
          .substitute(operands);
    }
    const z3::expr element = freshConstant(result.array_range());
    const z3::func_decl choice = z3::ite(context_.bool_val(true), element, element).decl();
    const Z3_ast arrays[] = {a, operands[1], b};
    return checked(context_, Z3_mk_map(context_, choice, std::size(arrays), arrays));
  }
  case Op::Is: return given.recognizers()[index](a);
  case Op::Field: {
    // SMT-LIB leaves another constructor's field open; the IR does not.
    const ir::Type data = system_.type(system_.operand(value, 0));
    const ir::Datatype& described = data.datatype();
    const auto [constructor, position] = described.locate(index).value_or(std::pair(0U, 0U));
    const z3::expr field = given.constructors()[constructor].accessors()[position](a);
    return described.constructors.size() == 1
               ? field
               : z3::ite(given.recognizers()[constructor](a), field,
                         sorts_(ir::Scalar::zero(system_.type(value))));
  }
  default: break;
  }
  const Z3_sort sort = given;
  const Z3_symbol name = context_.str_symbol("x");
  return checked(context_, op == Op::Lambda ? Z3_mk_lambda(context_, 1, &sort, &name, b)
                                            : Z3_mk_quantifier(context_, op == Op::Forall, 1, 0,
                                                               nullptr, 1, &sort, &name, b));
}

z3::solver makeSolver(z3::context& context, Theories theories) {
  const bool isFinite = theories.bitVectors && theories.isCircuit();
  // The general solver gives its assertions back as they were, with no Skolem function in them.
  z3::solver solver = isFinite                    ? z3::solver(context, "QF_BV")
                      : isRestatedFirst(theories) ? z3::solver(context)
                                                  : z3::solver(context, z3::solver::simple());
  z3::params parameters(context);
  parameters.set("ctrl_c", false);
  if (!isFinite && !theories.nonlinear && !theories.floats && !theories.isStructured()) {
    // On unrollings, these two beat Z3's defaults.
    parameters.set("arith.solver", 2U);
    parameters.set("relevancy", 0U);
  }
  // Z3 5.1 can crash as it finds a `map` relevant.
  if (theories.arrays && !theories.isUndecidable())
    parameters.set("relevancy", 0U);
  solver.set(parameters);
  return solver;
}

} // namespace lusv::backend
