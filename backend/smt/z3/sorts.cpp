#include "backend/smt/z3/sorts.h"

#include "backend/smt/smtlib_printer.h"
#include "ir/arrays.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {

z3::sort encodeType(z3::context& context, ir::Type type) {
  switch (type.kind) {
  case ir::Type::Bool: return context.bool_sort();
  case ir::Type::Int: return context.int_sort();
  case ir::Type::Real: return context.real_sort();
  case ir::Type::BitVec: return context.bv_sort(type.width);
  default: return context.fpa_sort(type.exponent, type.width);
  }
}

z3::expr encodeScalar(z3::context& context, const ir::Scalar& scalar) {
  const ir::Type type = scalar.type();
  if (type.isBool())
    return context.bool_val(scalar.asBool());
  if (type.isInt())
    return context.int_val(scalar.asInt().get_str().c_str());
  if (type.isReal())
    return context.real_val(scalar.asReal().get_str().c_str());
  const z3::expr bits =
      context.bv_val(llvm::toString(scalar.bits(), 10, false).c_str(), scalar.bits().getBitWidth());
  return type.isFloat() ? bits.mk_from_ieee_bv(encodeType(context, type)) : bits;
}

z3::sort Sorts::operator()(ir::Type type) {
  if (type.isBasic())
    return encodeType(context, type);
  if (type.isArray()) {
    const z3::sort index = (*this)(type.index());
    return context.array_sort(index, (*this)(type.element()));
  }
  if (type.isSort() && sortsAreIntegers_)
    return context.int_sort();
  if (!declared_.contains(type))
    declared_.emplace(type, declare(type));
  return declared_.at(type);
}

z3::sort Sorts::declare(ir::Type type) {
  const ir::Datatype& described = type.datatype();
  const std::string prefix = "t" + std::to_string(names_++);
  const auto symbol = [&](const std::string& part, const std::string& name) {
    return context.str_symbol(symbolFor(prefix + part, name).c_str());
  };
  const z3::symbol own = symbol("", described.name);
  if (type.isSort())
    return context.uninterpreted_sort(own);
  z3::constructors constructors(context);
  unsigned fields = 0;
  for (const auto [i, constructor] : llvm::enumerate(described.constructors)) {
    std::vector<z3::symbol> names;
    std::vector<z3::sort> sorts;
    for (const ir::Datatype::Field& field : constructor.fields) {
      names.push_back(symbol("f" + std::to_string(fields++), field.name));
      sorts.push_back(field.type ? (*this)(*field.type) : context.datatype_sort(own));
    }
    constructors.add(symbol("c" + std::to_string(i), constructor.name),
                     symbol("is" + std::to_string(i), constructor.name), names.size(), names.data(),
                     sorts.data());
  }
  return context.datatype(own, constructors);
}

std::optional<ir::Type> Sorts::typeOf(const z3::sort& sort) const {
  for (const auto& [type, own] : declared_)
    if (z3::eq(own, sort))
      return type;
  return std::nullopt;
}

z3::expr Sorts::operator()(const ir::Scalar& scalar) {
  const ir::Type type = scalar.type();
  if (type.isBasic())
    return encodeScalar(context, scalar);
  z3::sort sort = (*this)(type);
  if (type.isSort()) {
    const std::string number = scalar.asInt().get_str();
    return sortsAreIntegers_ ? context.int_val(number.c_str())
                             : context.constant((sort.name().str() + "!" + number).c_str(), sort);
  }
  if (type.isData()) {
    z3::expr_vector fields(context);
    for (const ir::Scalar& part : scalar.parts())
      fields.push_back((*this)(part));
    return sort.constructors()[scalar.constructor()](fields);
  }

  const auto [otherwise, at] = ir::entriesOf(scalar);
  std::vector<std::pair<ir::Scalar, ir::Scalar>> writes;
  bool isLong = false;
  for (const auto& [key, element] : at) {
    if (element == otherwise)
      continue;
    writes.emplace_back(key, element);
    if (!type.index().isInt())
      continue;
    const std::optional<mpz_class> end = ir::endOfRun(scalar, key, true);
    isLong |= !end || *end - key.asInt() > tuning::longestRunOfStores;
    for (mpz_class i = key.asInt() + 1; !isLong && i <= end; ++i)
      writes.emplace_back(ir::Scalar::integer(i), element);
  }
  if (isLong) {
    const z3::expr index = context.int_const("x");
    z3::expr element = (*this)(otherwise);
    for (const auto& [key, own] : at)
      element = z3::ite(index >= (*this)(key), (*this)(own), element);
    return z3::lambda(index, element);
  }
  z3::expr array = z3::const_array(sort.array_domain(), (*this)(otherwise));
  for (const auto& [key, element] : writes)
    array = z3::store(array, (*this)(key), (*this)(element));
  return array;
}

} // namespace lusv::backend
