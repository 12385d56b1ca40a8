// Values as the IR's arrays and datatypes hold them. There an enum is a datatype, so that it needs
// no constraint to stay in range.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// What an array of the IR holds for this scalar.
ir::Type storedType(const Shape& scalar);
std::vector<Value> stored(const Term& term, const Context& context);
/// What the Lifted arrays have at the index.
Term memberOf(const Shape& element, llvm::ArrayRef<Value> arrays, Value index,
              const Context& context);
void setMember(llvm::MutableArrayRef<Value> arrays, Value index, const Term& element,
               const Context& context);
/// The array that has this at every index.
Value filled(ir::Type index, Value element, const Context& context);

/// A whole term as one value, for a key or a constructor's field. Its Rests are dropped.
ir::Type packedType(const Shape& shape);
/// In a key or a field, an array that could be written out is, whatever the threshold.
void requireSmallArrays(const Shape& shape);
Value pack(const Term& term, const Context& context);
Term unpack(const Shape& shape, Value packed, const Context& context);
Value tupleOf(llvm::ArrayRef<Value> values, const Context& context);

} // namespace lusv::lustre::lowering
