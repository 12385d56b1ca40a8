#include "backend/smt/z3/model_reader.h"

#include "backend/smt/solver.h"
#include "ir/arrays.h"

#include <set>

namespace lusv::backend {
namespace {

using ir::Scalar;

Scalar numeral(const z3::expr& term, ir::Type type) {
  std::string digits;
  if (term.is_algebraic() || !term.is_numeral(digits))
    throw Inexpressible();
  return type.isReal() ? Scalar::real(mpq_class(digits))
                       : Scalar::ofInteger(type, mpz_class(digits));
}

/// The terms that an array's or a function's value is made of.
class Mentions {
public:
  explicit Mentions(const z3::model& model) : model_(model) {}

  void add(const z3::expr& root) {
    if (!seen_.insert(root.id()).second)
      return;
    terms_.push_back(root);
    if (root.is_quantifier())
      return add(root.body());
    if (!root.is_app())
      return;
    for (unsigned i = 0; i < root.num_args(); ++i)
      add(root.arg(i));
    add(Z3_is_as_array(root.ctx(), root)
            ? z3::func_decl(root.ctx(), Z3_get_as_array_func_decl(root.ctx(), root))
            : root.decl());
  }

  void add(const z3::func_decl& function) {
    if (function.arity() == 0 || function.decl_kind() != Z3_OP_UNINTERPRETED ||
        !model_.has_interp(function) || !seen_.insert(function.id()).second)
      return;
    const z3::func_interp table = model_.get_func_interp(function);
    for (unsigned i = 0; i < table.num_entries(); ++i)
      for (unsigned k = 0; k < function.arity(); ++k)
        add(table.entry(i).arg(k));
    add(table.else_value());
  }

  /// The indices at which the value may change.
  std::map<Scalar, z3::expr> indices(ir::Type type, const z3::sort& sort) const {
    std::map<Scalar, z3::expr> found;
    for (const z3::expr& term : terms_)
      if (z3::eq(term.get_sort(), sort) && isValue(term))
        found.emplace(decodeValue(model_, term, type), term);
    if (!type.isInt())
      return found;
    const bool isFormula = llvm::any_of(terms_, [](const z3::expr& each) { return each.is_var(); });
    std::set<mpz_class> numbers;
    for (const Scalar& each : llvm::make_first_range(found))
      for (const int offset : {-1, 0, 1})
        numbers.insert(
            {each.asInt() + offset, (isFormula ? -each.asInt() : each.asInt()) + offset});
    for (int i = -1; isFormula && i <= tuning::modelSampledIndices; ++i)
      numbers.insert(i);
    for (const mpz_class& number : numbers)
      found.emplace(Scalar::integer(number), encodeScalar(sort.ctx(), Scalar::integer(number)));
    return found;
  }

private:
  static bool isValue(const z3::expr& term) {
    if (!term.is_app() || (term.num_args() != 0 && term.decl().decl_kind() != Z3_OP_DT_CONSTRUCTOR))
      return false;
    for (unsigned i = 0; i < term.num_args(); ++i)
      if (!isValue(term.arg(i)))
        return false;
    return true;
  }

  const z3::model& model_;
  std::set<unsigned> seen_;
  std::vector<z3::expr> terms_;
};

/// A value of the type that is none of these, if one is easy to find.
std::optional<z3::expr> otherThan(const std::map<Scalar, z3::expr>& taken, ir::Type type,
                                  z3::sort sort, const z3::model& model) {
  z3::context& context = sort.ctx();
  for (int number = 0; type.isBasic() && std::cmp_less_equal(number, taken.size()); ++number)
    if (const Scalar tried = Scalar::ofInteger(type, -1'000'003 - number); !taken.contains(tried))
      return encodeScalar(context, tried);
  if (type.isBasic() || type.isSort())
    return std::nullopt;
  for (z3::func_decl constructor : sort.constructors()) {
    z3::expr_vector fields(context);
    for (unsigned i = 0; i < constructor.arity(); ++i)
      fields.push_back(constructor.domain(i).is_arith()
                           ? context.num_val(-1'000'003, constructor.domain(i))
                           : model.eval(context.constant("any", constructor.domain(i)), true));
    if (!taken.contains(decodeValue(model, constructor(fields), type)))
      return constructor(fields);
  }
  return std::nullopt;
}

/// What an array, or a formula for its elements, gives after all its exceptions.
z3::expr lastResort(const z3::model& model, z3::expr term) {
  z3::context& context = term.ctx();
  while (term.is_app() && term.decl().decl_kind() == Z3_OP_STORE)
    term = term.arg(0);
  if (term.is_app() && term.decl().decl_kind() == Z3_OP_CONST_ARRAY)
    return term.arg(0);
  if (Z3_is_as_array(context, term))
    term = model.get_func_interp({context, Z3_get_as_array_func_decl(context, term)}).else_value();
  else if (term.is_quantifier())
    term = term.body();
  while (term.is_ite())
    term = term.arg(2);
  return term;
}

Scalar orZero(const z3::model& model, const z3::expr& term, ir::Type type) try {
  return Z3_is_ground(term.ctx(), term) ? decodeValue(model, term, type) : Scalar::zero(type);
} catch (const Inexpressible&) {
  return Scalar::zero(type);
}

Scalar decodeArray(const z3::model& model, const z3::expr& array, ir::Type type) {
  const z3::sort sort = array.get_sort().array_domain();
  const auto read = [&](const z3::expr& index) {
    return decodeValue(model, z3::select(array, index), type.element());
  };
  Mentions mentions(model);
  mentions.add(array);
  const std::map<Scalar, z3::expr> indices = mentions.indices(type.index(), sort);
  const std::optional<z3::expr> other = type.index().isInt() && !indices.empty()
                                            ? indices.begin()->second
                                            : otherThan(indices, type.index(), sort, model);
  ir::Entries entries{other ? read(*other)
                            : orZero(model, lastResort(model, array), type.element())};
  for (const auto& [key, index] : indices)
    entries.at[key] = read(index);
  return ir::makeArray(type, std::move(entries));
}

} // namespace

Scalar decodeLiteral(const z3::expr& term, ir::Type type) {
  if (type.isBool() && (term.is_true() || term.is_false()))
    return Scalar::boolean(term.is_true());
  if (!type.isFloat())
    return numeral(term, type);
  if (term.mk_is_nan().simplify().is_true())
    return Scalar::floatFromBits(type, (uint64_t{1} << (type.exponent + type.width - 1)) - 1);
  return Scalar::floatFromBits(
      type, numeral(term.mk_to_ieee_bv().simplify(), ir::Type::bitVec(64)).bits().getZExtValue());
}

Scalar decodeValue(const z3::model& model, const z3::expr& term, ir::Type type) {
  const z3::expr value = model.eval(term, true);
  if (type.isBasic())
    return decodeLiteral(value, type);
  if (type.isArray())
    return decodeArray(model, value, type);
  if (!value.is_app())
    throw Inexpressible();
  // Z3 numbers the values of a sort at the end of their names.
  if (unsigned number = 0;
      type.isSort() &&
      !llvm::StringRef(value.decl().name().str()).rsplit('!').second.getAsInteger(10, number))
    return Scalar::ofInteger(type, number);
  for (const auto [i, constructor] : llvm::enumerate(type.datatype().constructors)) {
    if (!z3::eq(value.decl(), value.get_sort().constructors()[i]))
      continue;
    std::vector<Scalar> parts;
    for (const auto [k, field] : llvm::enumerate(constructor.fields))
      parts.push_back(decodeValue(model, value.arg(k), field.type.value_or(type)));
    return Scalar::compound(type, i, std::move(parts));
  }
  throw Inexpressible();
}

ir::FunctionTable decodeFunction(const z3::model& model, const z3::func_decl& declared,
                                 const ir::Function& function) {
  const auto read = [&](llvm::ArrayRef<z3::expr> arguments) {
    return decodeValue(model, declared(arguments.size(), arguments.data()), function.result);
  };
  if (function.parameters.empty() || !model.has_interp(declared))
    return {{{}, function.parameters.empty() ? read({}) : Scalar::zero(function.result)}};
  Mentions mentions(model);
  mentions.add(declared);
  const z3::func_interp given = model.get_func_interp(declared);
  std::vector<std::vector<z3::expr>> rows(1);
  std::vector<z3::expr> others;
  for (const auto [i, type] : llvm::enumerate(function.parameters)) {
    const auto indices = mentions.indices(type, declared.domain(i));
    for (const std::vector<z3::expr>& shorter : std::exchange(rows, {}))
      for (const z3::expr& index : llvm::make_second_range(indices))
        if (rows.size() < tuning::modelMostEntries)
          rows.emplace_back(shorter).push_back(index);
    if (const auto other =
            type.isArray() ? std::nullopt : otherThan(indices, type, declared.domain(i), model))
      others.push_back(*other);
  }
  for (unsigned i = 0; i < given.num_entries(); ++i) {
    rows.emplace_back();
    for (unsigned k = 0; k < declared.arity(); ++k)
      rows.back().push_back(given.entry(i).arg(k));
  }
  const Scalar otherwise =
      others.size() == declared.arity()
          ? read(others)
          : orZero(model,
                   function.result.isArray() ? given.else_value()
                                             : lastResort(model, given.else_value()),
                   function.result);
  ir::FunctionTable table{{{}, otherwise}};
  for (const std::vector<z3::expr>& row : rows) {
    std::vector<Scalar> arguments;
    for (const auto [argument, type] : llvm::zip(row, function.parameters))
      arguments.push_back(decodeValue(model, argument, type));
    if (Scalar result = read(row); result != otherwise)
      table[arguments] = std::move(result);
  }
  return table;
}

} // namespace lusv::backend
