#include "frontend/lustre/lower/types.h"

#include "frontend/lustre/check/faults.h"
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/collections.h"
#include "frontend/lustre/lower/datatypes.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/numbers.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre::lowering {
namespace {

const Shape* named(const TypeExpr& written, const Context& context) {
  Instantiator& program = context.program;
  const DeclId id = context.names().of(written);
  if (id == noDecl) {
    if (const std::optional<MachineName> sized = machineType(written))
      return machine(sized->width, sized->isUnsigned, written.at, context);
    if (written.name.text == "set" || written.name.text == "map")
      return collectionOf(typeArguments({}, written.parts, {}, written.at, context), written.at,
                          context);
    return written.name.text == "bool"  ? program.boolean
           : written.name.text == "int" ? program.integer
                                        : program.real;
  }
  for (const Scope* scope = context.scope; scope; scope = scope->parent)
    if (const auto found = scope->types.find(id); found != scope->types.end())
      return found->second;
  return declaredShape(id, typeArguments({}, written.parts, {}, written.at, context), context);
}

/// Reads type parameters off an actual value. The first reading of each one stands.
void infer(const TypeExpr& formal, const Shape& actual, llvm::ArrayRef<Name> parameters,
           std::vector<const Shape*>& inferred, const Context& context) {
  if (formal.kind == TypeExpr::Refinement)
    return infer(*formal.parts[0], actual, parameters, inferred, context);
  const bool isNamed = formal.kind == TypeExpr::Named && context.names().of(formal) != noDecl;
  for (const auto [shape, argument] : llvm::zip(inferred, actual.arguments))
    if (formal.kind == TypeExpr::Self && !shape)
      shape = unconstrained(*argument, context);
  for (const auto [parameter, shape] : llvm::zip(parameters, inferred))
    if (isNamed && !shape && context.names().of(parameter) == context.names().of(formal))
      shape = unconstrained(actual, context);
  for (const auto [part, shape] :
       llvm::zip(formal.parts, isNamed ? actual.arguments : actual.parts))
    infer(*part, *shape, parameters, inferred, context);
}

} // namespace

const Shape* shapeOf(const TypeExpr& written, const Context& outer) {
  Instantiator& program = outer.program;
  const Nesting nesting(program.depth, program.reporter, written.at);
  Context context = outer.observed();
  context.marksDecisions = false;
  Shape shape;
  switch (written.kind) {
  case TypeExpr::Named: return named(written, context);
  case TypeExpr::Enum: return program.enumShape(written);
  case TypeExpr::Data: return dataShape(written, context);
  case TypeExpr::Self: shape.kind = Shape::Self; break;
  case TypeExpr::Array:
    return arrayOf(*shapeOf(*written.parts[0], context), *written.first, context);
  case TypeExpr::Subrange:
    shape = *program.integer;
    for (const auto& [expr, end] :
         {std::pair(written.first, &shape.low), {written.second, &shape.high}}) {
      if (!expr)
        continue;
      const Term bound = evaluate(*expr, context);
      context.expect(*program.integer, bound, expr->at);
      *end = bound.values[0];
    }
    if (shape.low && shape.high &&
        context.build().is(context.build().atMost(shape.low, shape.high), false))
      context.fail(written.at, emptySubrange);
    break;
  case TypeExpr::Record:
  case TypeExpr::Tuple:
    shape = {.kind = written.kind == TypeExpr::Record ? Shape::Record : Shape::Tuple,
             .names = written.names};
    for (const TypeExpr* part : written.parts)
      shape.parts.push_back(shapeOf(*part, context));
    break;
  case TypeExpr::Refinement:
  case TypeExpr::History:
    shape = written.kind == TypeExpr::History
                ? *unconstrained(*evaluate(*written.first, context).shape, context)
                : *shapeOf(*written.parts[0], context);
    shape.refinements.push_back({&written, context.scope});
    break;
  }
  return program.keep(std::move(shape), written.at);
}

const Shape* declaredShape(DeclId id, llvm::ArrayRef<const Shape*> arguments,
                           const Context& context) {
  if (const auto found = context.node.shapes.find({id, arguments});
      found != context.node.shapes.end())
    return found->second;
  const TypeDeclaration& declaration = *context.names()[id].type;
  const llvm::SaveAndRestore unbound(context.node.over, Value());
  Shape shape = declaration.type ? Shape() : *context.program.abstractShape(declaration.name.text);
  if (declaration.type) {
    Scope& scope = context.program.newScope("type " + std::to_string(id));
    for (const auto [parameter, argument] : llvm::zip(declaration.parameters, arguments)) {
      scope.types[context.names().of(parameter)] = argument;
      scope.identity += identity(*argument);
    }
    Context inner{context.program, context.node, &scope};
    shape = *shapeOf(*declaration.type, inner);
    if (declaration.type->kind == TypeExpr::Record)
      shape.name = declaration.name.text;
  }
  if (!arguments.empty())
    shape.arguments = arguments;
  return context.node.shapes[{id, arguments}] = context.program.keep(std::move(shape));
}

const Shape* machine(unsigned width, bool isUnsigned, const ir::Span& at, const Context& context) {
  if (width > limits::bits)
    context.reporter().overLimit(at, "the number of bits here", limits::bits);
  return context.program.keep({Shape::Integer, ir::Type::bitVec(width), isUnsigned});
}

const Shape* arrayOf(const Shape& element, const Expr& size, const Context& outer) {
  Instantiator& program = outer.program;
  Context context = outer;
  context.isFunctional = context.isConstant = true;
  const Term length = evaluate(size, context);
  if (length.shape->kind != Shape::Integer || !program.isRigid(length.values[0]))
    context.fail(size.at, variableSize);
  if (const std::optional<mpz_class> known = program.knownInteger(length)) {
    if (*known < 0)
      context.fail(size.at, negativeSize);
    return program.arrayShape(element, *known, size.at);
  }
  const ir::Type own = length.shape->scalar, integer = program.integer->scalar;
  if (integer.isBitVec() && own.width + (length.shape->isUnsigned ? 1 : 0) > integer.width)
    context.fail(size.at, "an unknown size must fit what --inttype makes of int");
  return program.keep(
      {.kind = Shape::Array,
       .parts = {&element},
       .size = convert(length.values[0], *length.shape, *program.exactInteger, context)},
      size.at);
}

const Shape* unconstrained(const Shape& shape, const Context& context) {
  if (!shape.isConstrained)
    return &shape;
  Shape plain = shape;
  plain.low = plain.high = {};
  plain.refinements.clear();
  for (const Shape*& each : llvm::concat<const Shape*>(plain.parts, plain.arguments))
    each = unconstrained(*each, context);
  return context.program.keep(std::move(plain));
}

std::vector<const Shape*>
typeArguments(llvm::ArrayRef<Name> parameters, llvm::ArrayRef<const TypeExpr*> written,
              llvm::ArrayRef<std::pair<const TypeExpr*, const Shape*>> actuals, const ir::Span& at,
              const Context& context) {
  std::vector<const Shape*> shapes;
  for (const TypeExpr* each : written)
    shapes.push_back(shapeOf(*each, context));
  if (!written.empty() || parameters.empty())
    return shapes;
  shapes.resize(parameters.size());
  for (const auto& [formal, actual] : actuals)
    infer(*formal, *actual, parameters, shapes, context);
  if (llvm::is_contained(shapes, nullptr))
    context.fail(at, "nothing here says what the type arguments are; write them in '@<...>'");
  return shapes;
}

} // namespace lusv::lustre::lowering
