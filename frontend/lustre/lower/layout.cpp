// The instantiator's shapes, and how each flattens.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/packing.h"
#include "ir/tuning.h"

namespace lusv::lustre::lowering {
namespace {

std::shared_ptr<const ir::SourceType> describe(const Shape& scalar, const Instantiator& program) {
  if (scalar.kind == Shape::Lifted)
    return scalar.parts[0]->kind == Shape::Enum ? nullptr : scalar.parts[0]->described;
  ir::SourceType described{scalar.name.str(), scalar.isUnsigned};
  described.isSet = scalar.kind == Shape::Set;
  for (const Name& name : scalar.kind == Shape::Enum ? scalar.names : llvm::ArrayRef<Name>())
    described.enumerators.push_back(name.text.str());
  described.low = scalar.low ? program.knownInteger({&scalar, {scalar.low}}) : std::nullopt;
  described.high = scalar.high ? program.knownInteger({&scalar, {scalar.high}}) : std::nullopt;
  if (scalar.kind < Shape::Enum && !scalar.isUnsigned && !described.low && !described.high)
    return nullptr;
  return std::make_shared<ir::SourceType>(std::move(described));
}

} // namespace

void Instantiator::lift(Shape& shape) {
  const bool isMap = shape.kind == Shape::Map;
  const ir::Type index = isMap ? packedType(*shape.parts[0]) : ir::Type::integer();
  shape.leaves.clear();
  if (isMap)
    shape.leaves.emplace_back(".keys", keep({.kind = Shape::Set, .parts = {shape.parts[0]}}));
  forEachScalar(*shape.parts.back(), "", [&](const Shape& scalar, const std::string& selectors) {
    shape.leaves.emplace_back((isMap ? ".values" : "") +
                                  (selectors.empty() ? "" : "[]" + selectors),
                              keep({.kind = Shape::Lifted,
                                    .scalar = ir::Type::array(index, storedType(scalar)),
                                    .parts = {&scalar}}));
  });
}

const Shape* Instantiator::keep(Shape shape, const ir::Span& at) {
  const bool isArray = shape.kind == Shape::Array;
  const bool isLifted = shape.size || shape.kind == Shape::Map;
  shape.isConstrained = shape.low || shape.high || !shape.refinements.empty();
  shape.isPlain = !isLifted && !shape.scalar.isFloat();
  for (const Shape* argument : shape.arguments)
    shape.isConstrained |= argument->isConstrained;
  for (const Shape* part : shape.parts) {
    shape.isConstrained |= part->isConstrained;
    shape.isPlain &= part->isPlain;
  }
  if (shape.kind == Shape::Set)
    shape.scalar = ir::Type::array(packedType(*shape.parts[0]), ir::Type::boolean());
  shape.described = shape.isScalar() ? describe(shape, *this) : nullptr;
  if (isLifted) {
    lift(shape);
    shape.weight = shape.parts.back()->weight;
    shape.scalars = shape.leaves.size() + (isArray ? 1 : 0);
  } else if (!shape.isScalar()) {
    shape.count = isArray ? shape.count : shape.parts.size();
    shape.starts = {0};
    shape.weight = shape.parts.empty() ? 1 : 0;
    for (const Shape* part : shape.parts) {
      shape.starts.push_back(shape.starts.back() + part->scalars);
      shape.weight += part->weight * (isArray ? std::max<size_t>(shape.count, 1) : 1);
    }
    shape.scalars = shape.offset(shape.count) + (isArray ? 1 : 0);
  }
  if (shape.weight > limits::scalars || shape.scalars > 4 * limits::scalars)
    reporter.overLimit(at, "the number of scalars in this value", limits::scalars);
  return &shapes_.emplace_back(std::move(shape));
}

size_t Instantiator::smallSize() const {
  return std::max(expanded_, options.expand.value_or(checked.writesAtVariableIndex
                                                         ? tuning::expandMostWritten
                                                         : tuning::expandMostElements));
}

const Shape* Instantiator::arrayShape(const Shape& element, const mpz_class& length,
                                      const ir::Span& at) {
  Shape shape{.kind = Shape::Array, .parts = {&element}, .length = length};
  if (length <= std::min(smallSize(), limits::scalars) &&
      (options.expand || length <= expanded_ ||
       length * element.weight <= tuning::expandMostScalars))
    shape.count = length.get_ui();
  else
    shape.size = module.makeConstant(ir::Scalar::integer(length));
  hasLargeArrays |= bool(shape.size);
  return keep(std::move(shape), at);
}

const Shape* Instantiator::abstractShape(llvm::StringRef name, DeclId parameter) {
  return keep({.kind = Shape::Abstract,
               .scalar = checked.countsAbstractValues
                             ? ir::Type::sort((parameter == noDecl ? "" : "'") + name.str())
                             : ir::Type::integer(),
               .name = name,
               .parameter = parameter});
}

const Shape* Instantiator::enumShape(const TypeExpr& written) {
  const Shape*& known = enums_[&written];
  if (!known) {
    Shape shape{.kind = Shape::Enum, .scalar = options.intType, .names = written.names};
    for (const TypeDeclaration& declaration : ast.types)
      if (declaration.type == &written)
        shape.name = declaration.name.text;
    if (shape.scalar.isBitVec() && shape.names.size() >> (shape.scalar.width - 1) != 0)
      shape.scalar = ir::Type::integer();
    known = keep(std::move(shape));
  }
  return known;
}

} // namespace lusv::lustre::lowering
