// Arrays, which flatten to their elements. Type::size says what stands for one of unknown size.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/lowering.h"
#include "ir/scalar_text.h"

namespace lusv::lustre {
namespace {

/// How many elements of an array of unknown size are held one by one.
constexpr size_t heldForProofs = 4, heldForCounterexamples = 8;

} // namespace

const Type* Lowering::arrayOf(const Type& element, const Expr& size, const Context& context) {
  Type type{Type::Array};
  type.parts = {&element};
  const Term length = evaluate(size, context);
  if (length.type->kind != Type::Integer || !net_.isRigid(length.values[0]))
    fail(size.at, "an array's size must be a constant integer");
  if (element.kind == Type::List)
    fail(size.at, "an array's element is one value, not a list");
  if (const std::optional<mpz_class> known = knownInteger(length)) {
    if (*known < 0)
      fail(size.at, "an array's size cannot be negative");
    if (*known > limits::scalars)
      reporter_.overLimit(size.at, "the number of elements in this array", limits::scalars);
    type.count = known->get_ui();
    return keep(std::move(type), size.at);
  }

  result_.hasUnknownSizes = true;
  type.size = convert(length.values[0], *length.type, *int_);
  type.count = precision_.refined ? heldForCounterexamples : heldForProofs;
  const Value held = net_.number(int_->scalar, type.count);
  if (precision_.refined) {
    net_.assume(compare(Operator::AtMost, *int_, type.size, held), size.at);
    return keep(std::move(type), size.at);
  }
  // Arrays inside each other need generic indices of their own.
  const size_t depth = unknownSizes(element);
  while (genericIndices_.size() <= depth) {
    genericIndices_.push_back(net_.frozen(int_->scalar, hidden("generic index", {}, top_)));
    net_.assume(compare(Operator::AtMost, *int_, held, genericIndices_.back()), size.at);
  }
  type.generic = genericIndices_[depth];
  ++type.count;
  return keep(std::move(type), size.at);
}

Value Lowering::indexOf(const Type& array, size_t i) {
  return array.generic && i + 1 == array.count ? array.generic : net_.number(int_->scalar, i);
}

/// Whether the part that is held at this position exists.
Value Lowering::present(const Type& array, size_t i) {
  return array.size ? compare(Operator::Less, *int_, indexOf(array, i), array.size)
                    : net_.boolean(true);
}

/// One generic element cannot tell whether all the others agree with another array's. This unknown
/// number stands for them.
Value Lowering::content(const Term& array, const Context& context) {
  std::vector<Value> key{array.type->size};
  for (const Value value : array.values)
    key.push_back(net_.origin(value));
  Value& number = contents_[key];
  if (!number) {
    const ir::Stream stream = hidden("content", {}, context);
    const bool isRigid = llvm::all_of(key, [&](Value value) { return net_.isRigid(value); });
    number = net_.choose(
        compare(Operator::Less, *int_, key[0], net_.number(int_->scalar, array.type->count)),
        net_.number(ir::Type::integer(), 0),
        isRigid ? net_.frozen(ir::Type::integer(), stream)
                : net_.draft.addInput(ir::Type::integer(), stream));
  }
  return number;
}

/// Whether the index picks the element that is held at this position.
Value Lowering::selects(const Type& array, size_t i, const Term& index) {
  const Type& type = *index.type;
  if (array.generic && i + 1 == array.count)
    return net_.make(Op::Eq, {convert(index.values[0], type, *int_), array.generic});
  if (type.isMachine() && !ir::fits(i, type.scalar.width, !type.isUnsigned))
    return net_.boolean(false);
  return net_.make(Op::Eq, {index.values[0], net_.number(type.scalar, i)});
}

Term Lowering::array(llvm::ArrayRef<Term> elements, const Expr& expr) {
  if (elements.empty())
    fail(expr.at, "an array literal needs an element");
  Type type{Type::Array};
  type.parts = {elements[0].type};
  type.count = elements.size();
  Term result{keep(std::move(type), expr.at)};
  for (const Term& element : elements) {
    expect(*elements[0].type, element, expr.at, "like the first, each element");
    llvm::append_range(result.values, element.values);
  }
  return result;
}

Term Lowering::repeat(const Expr& expr, const Context& context) {
  const Term element = evaluate(expr[0], context);
  Term result{arrayOf(*element.type, expr[1], context)};
  for (size_t i = 0; i < result.type->count; ++i)
    llvm::append_range(result.values, element.values);
  return result;
}

Term Lowering::slice(const Expr& expr, const Context& context) {
  const Term whole = evaluate(expr[0], context);
  if (whole.type->kind != Type::Array || whole.type->size)
    fail(expr.at,
         "a slice is taken from an array of known size, not from " + toString(*whole.type));
  const mpz_class from = constantInteger(expr[1], context);
  const mpz_class to = constantInteger(expr[2], context);
  if (from < 0 || from > to || to >= whole.type->count)
    fail(expr.at, "a slice is written [first..last], within 0 to " +
                      llvm::Twine(static_cast<long>(whole.type->count) - 1));
  std::vector<Term> elements;
  for (size_t i = from.get_ui(); i <= to; ++i)
    elements.push_back(whole.part(i));
  return array(elements, expr);
}

Term Lowering::concatenate(const Expr& expr, const Context& context) {
  const Term left = evaluate(expr[0], context);
  const Term right = evaluate(expr[1], context);
  if (left.type->isMachine() && right.type->isMachine() && expr.text == "++")
    return {machine(left.type->scalar.width + right.type->scalar.width, true, expr.at),
            {net_.make(Op::Concat, {left.values[0], right.values[0]})}};
  std::vector<Term> elements;
  for (const Term* side : {&left, &right}) {
    if (side->type->kind != Type::Array || side->type->size)
      fail(expr.at, "'" + expr.text + "' does not join " + toString(*left.type) + " and " +
                        toString(*right.type));
    for (size_t i = 0; i < side->type->count; ++i)
      elements.push_back(side->part(i));
  }
  return array(elements, expr);
}

Term Lowering::index(const Type& array, const Expr& expr, const Context& context) {
  Term term = evaluate(expr, context);
  if (term.type->kind != Type::Integer)
    fail(expr.at, "an index must be an integer, not " + toString(*term.type));
  const std::optional<mpz_class> known = knownInteger(term);
  if (isJKind() && known && !array.size && (*known < 0 || *known >= array.count))
    fail(expr.at, "index " + known->get_str() + " is out of bounds for " + toString(array));
  return term;
}

Term Lowering::outOfBounds(const Term& array, const Term& index, const Expr& expr,
                           const Context& context) {
  const Type& type = *array.type;
  if (type.generic)
    return intoEnums(streams(type.part(0), hidden("element", expr.at, context),
                             [&](ir::Type scalar, ir::Stream stream) {
                               return net_.draft.addInput(scalar, std::move(stream));
                             }));
  // In a definition by index, a computed constant is mostly on a branch that is not taken.
  if (expr.kind != Expr::Binary || !knownInteger(index))
    reporter_.dialectsDiffer(expr.at, "a read out of bounds is an unknown function of the index",
                             "a read out of bounds gives the last element");
  if (isJKind() && type.count > 0 && !type.size)
    return array.part(type.count - 1);
  std::string& name = outOfBoundsNames_[{array.values.begin(), array.values.end()}];
  if (name.empty())
    name = hidden("out of bounds", expr.at, context).name + "/" +
           std::to_string(outOfBoundsNames_.size());
  return unknownFunction({name}, type.part(0), index.values, top_);
}

Term Lowering::read(const Term& array, const Expr& expr, const Context& context) {
  const Type& type = *array.type;
  const Term at = index(type, expr, context);
  const std::optional<mpz_class> known = knownInteger(at);
  if (known && !type.size && *known >= 0 && *known < type.count)
    return array.part(known->get_ui());
  Term result = outOfBounds(array, at, expr, context);
  for (size_t i = type.count; i-- > 0;) {
    // An index that might be the generic one reads an unknown; otherwise `a[i] = a[i-1]` would
    // make the generic element depend on itself.
    const bool isGeneric = type.generic && i + 1 == type.count;
    if (isGeneric != (type.generic && at.values[0] == type.generic))
      continue;
    const Value here = isGeneric ? net_.boolean(true) : selects(type, i, at);
    result = choose(net_.both(here, present(type, i)), array.part(i), result, expr);
  }
  return result;
}

} // namespace lusv::lustre
