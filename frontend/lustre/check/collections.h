// The types of sets and maps, and of what works on them.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

const Type* collectionType(bool isMap, llvm::ArrayRef<const TypeExpr*> arguments,
                           const ir::Span& at, const Context& context);
/// An Empty, a Member, a set's literal, or the first update of `map`.
Typed checkCollection(const Expr& expr, const Context& context);
/// Of the map's values, without constraints, since the key may be absent.
const Type* valueAt(const Type& map, const Expr& key, const Context& context);
/// Whether the operator is one on sets, or takes a set from a map.
bool isSetOperation(Operator op, const Type& left);
const Type* setOperation(const Expr& expr, const Type& left, const Type& right,
                         const Context& context);

} // namespace lusv::lustre::checking
