#include "frontend/lustre/lower/parts.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/numbers.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::lustre::lowering {
namespace {

const std::string& nameOf(Value stream, const Context& context) {
  return context.module().variable(stream)->stream.name;
}

/// What lies outside an array that is given in parts is as for a literal.
void complete(const Term& term, const ir::Span& at, const Context& context) {
  const Shape& shape = *term.shape;
  if (shape.isScalar() && !context.node.isDefined(term.values[0]))
    context.fail(at, "'" + nameOf(term.values[0], context) +
                         "' has no equation, though other parts do");
  for (const auto [leaf, value] : llvm::zip(shape.leaves, term.values))
    complete({leaf.second, {value}}, at, context);
  for (size_t i = 0; i < shape.count; ++i)
    complete(term.part(i), at, context);
  if (shape.kind == Shape::Array && !context.node.isDefined(term.values.back()))
    context.node.define(term.values.back(),
                        newRest(shape, llvm::ArrayRef(term.values).drop_back(), at, context), at);
}

} // namespace

std::vector<size_t> slicePositions(const Expr& slice, const Shape& array, const Context& context) {
  if (!array.length)
    context.fail(slice.at,
                 "a slice is taken from an array of known size, not from " + toString(array));
  const mpz_class from = constantInteger(slice[1], context);
  const mpz_class to = constantInteger(slice[2], context);
  const mpz_class step = slice.operands.size() > 3 ? constantInteger(slice[3], context) : 1;
  if (step == 0)
    context.fail(slice[3].at, "a slice's step cannot be 0");
  if (std::min(from, to) < 0 || std::max(from, to) >= *array.length || (to - from) * step < 0)
    context.fail(slice.at, "a slice is written [first..last], within 0 to " +
                               mpz_class(*array.length - 1).get_str() +
                               "; to go down, give a negative 'step'");
  if ((to - from) / step >= limits::scalars || !std::max(from, to).fits_ulong_p())
    context.reporter().overLimit(slice.at, "the number of elements in this slice", limits::scalars);
  std::vector<size_t> positions;
  for (mpz_class i = from; (to - i) * step >= 0; i += step)
    positions.push_back(i.get_ui());
  return positions;
}

Term streamsOf(const Expr& part, const Context& context) {
  const bool isOfVariable = part[0].kind == Expr::Variable;
  const Term inner = isOfVariable ? Term() : streamsOf(part[0], context);
  const Term& whole = isOfVariable ? lookUp(context.names().of(part[0]), context) : inner;
  const Shape& shape = *whole.shape;
  requireElements(shape, part.at, context);
  if (part.kind == Expr::Slice) {
    context.require(!shape.size, part.at, &shape);
    const std::vector<size_t> positions = slicePositions(part, shape, context);
    context.program.spend(positions.size(), part.at);
    Term result{context.program.arrayShape(shape.part(0), positions.size(), part.at)};
    for (const size_t i : positions)
      llvm::append_range(result.values, whole.part(i).values);
    // Nothing reads what lies outside the value that a slice is given.
    result.values.push_back(
        context.node.variable(ir::Variable::Free, ir::Type::integer(), hidden("unread", part.at)));
    return result;
  }
  const bool isField = part.kind == Expr::Field;
  context.require(isField == (shape.kind == Shape::Record) && !shape.isScalar() && !shape.size,
                  part.at, &shape);
  const mpz_class i =
      isField ? std::ranges::find(shape.names, part.text, &Name::text) - shape.names.begin()
              : constantInteger(part[1], context);
  if (i < 0 || i >= shape.count)
    context.fail(part.whole, toString(shape) + " has no such part");
  return whole.part(i.get_ui());
}

void completeParts(const Node& node, const Context& context) {
  llvm::MapVector<DeclId, ir::Span> wholes;
  for (const Statement& statement : node.body)
    for (const Statement::Defined& each : statement.defined)
      if (each.part)
        wholes.try_emplace(context.names().of(each.name), each.name.at);
  for (const auto& [id, at] : wholes)
    complete(lookUp(id, context), at, context);
}

} // namespace lusv::lustre::lowering
