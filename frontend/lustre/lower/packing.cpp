#include "frontend/lustre/lower/packing.h"

#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/equality.h"
#include "frontend/lustre/lower/unknowns.h"
#include "ir/tuning.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::lustre::lowering {
namespace {

ir::Type tupleType(llvm::ArrayRef<ir::Type> types, llvm::ArrayRef<Name> names = {},
                   bool isUnsigned = false) {
  ir::Datatype::Constructor only;
  for (const auto [i, type] : llvm::enumerate(types))
    only.fields.push_back(
        {names.empty() ? std::to_string(i) : names[i].text.str(), type, isUnsigned});
  return ir::Type::data({"tuple", {only}});
}

Value store(const Shape& scalar, Value value, const Context& context) {
  if (scalar.kind != Shape::Enum)
    return value;
  const ir::Builder build = context.build();
  const ir::Type type = storedType(scalar);
  Value result;
  for (uint32_t i = scalar.names.size(); i-- > 0;) {
    const Value own = build.make(Op::Construct, {}, {type, i});
    result = result ? build.choose(build.make(Op::Eq, {value, build.number(scalar.scalar, i)}), own,
                                   result)
                    : own;
  }
  return result;
}

Value load(const Shape& scalar, Value value, const Context& context) {
  if (scalar.kind != Shape::Enum)
    return value;
  const ir::Builder build = context.build();
  Value result;
  for (uint32_t i = scalar.names.size(); i-- > 0;) {
    const Value own = build.number(scalar.scalar, i);
    result = result ? build.choose(build.make(Op::Is, value, {.index = i}), own, result) : own;
  }
  return result;
}

} // namespace

void requireSmallArrays(const Shape& shape) {
  shape.has([](const Shape& each) {
    if (each.size && each.length && *each.length * each.weight <= tuning::expandMostScalars)
      throw NeedsElements{each.length->get_ui()};
    return false;
  });
}

ir::Type storedType(const Shape& scalar) {
  if (scalar.kind != Shape::Enum)
    return scalar.scalar;
  ir::Datatype labels{scalar.name.empty() ? "enum" : scalar.name.str()};
  for (const Name& name : scalar.names)
    labels.constructors.push_back({name.text.str()});
  return ir::Type::data(labels);
}

std::vector<Value> stored(const Term& term, const Context& context) {
  std::vector<Value> values;
  forEachScalar(*term.shape, "", [&](const Shape& scalar, const std::string&) {
    values.push_back(store(scalar, term.values[values.size()], context));
  });
  return values;
}

Term memberOf(const Shape& element, llvm::ArrayRef<Value> arrays, Value index,
              const Context& context) {
  Term term{&element};
  forEachScalar(element, "", [&](const Shape& scalar, const std::string&) {
    term.values.push_back(load(
        scalar, context.build().make(Op::Select, {arrays[term.values.size()], index}), context));
  });
  return term;
}

void setMember(llvm::MutableArrayRef<Value> arrays, Value index, const Term& element,
               const Context& context) {
  for (const auto [array, value] : llvm::zip(arrays, stored(element, context)))
    array = context.build().make(Op::Store, {array, index, value});
}

Value filled(ir::Type index, Value element, const Context& context) {
  return context.build().make(Op::Fill, element,
                              {ir::Type::array(index, context.module().type(element))});
}

/// An unsigned number is a tuple of one, whose field says how it is written.
ir::Type packedType(const Shape& shape) {
  if (shape.isScalar())
    return shape.isUnsigned ? tupleType(shape.scalar, {}, true) : storedType(shape);
  std::vector<ir::Type> types;
  types.reserve(shape.count + shape.leaves.size());
  for (size_t i = 0; i < shape.count; ++i)
    types.push_back(packedType(shape.part(i)));
  for (const Shape* leaf : llvm::make_second_range(shape.leaves))
    types.push_back(leaf->scalar);
  return tupleType(types, shape.names);
}

Value pack(const Term& term, const Context& context) {
  const Shape& shape = *term.shape;
  if (shape.isScalar() && !shape.isUnsigned)
    return store(shape, term.values[0], context);
  auto fields = llvm::to_vector(
      llvm::ArrayRef(term.values).take_front(shape.isScalar() ? 1 : shape.leaves.size()));
  for (size_t i = 0; i < shape.count; ++i)
    fields.push_back(pack(term.part(i), context));
  return context.build().make(Op::Construct, fields, {packedType(shape)});
}

Term unpack(const Shape& shape, Value packed, const Context& context) {
  const auto field = [&](uint32_t i) {
    return context.build().make(Op::Field, packed, {.index = i});
  };
  if (shape.isScalar())
    return {&shape, {shape.isUnsigned ? field(0) : load(shape, packed, context)}};
  Term term{&shape};
  for (size_t i = 0; i < shape.count; ++i)
    llvm::append_range(term.values, unpack(shape.part(i), field(i), context).values);
  for (size_t i = 0; i < shape.leaves.size(); ++i)
    term.values.push_back(field(i));
  if (shape.kind != Shape::Array)
    return term;
  term.values.push_back(context.build().number(ir::Type::integer(), 0));
  if (!hasRest(shape, context))
    return term;
  std::vector<Value> arguments;
  if (shape.isPlain)
    arguments.push_back(packed);
  else
    identify(term, arguments, context);
  term.values.back() =
      unknownFunction("rest", "", *context.program.exactInteger, arguments, context).values[0];
  return term;
}

Value tupleOf(llvm::ArrayRef<Value> values, const Context& context) {
  if (values.size() == 1)
    return values[0];
  const auto types =
      llvm::map_to_vector(values, [&](Value each) { return context.module().type(each); });
  return context.build().make(Op::Construct, values, {tupleType(types)});
}

} // namespace lusv::lustre::lowering
