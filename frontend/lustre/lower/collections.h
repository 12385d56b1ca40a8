// Sets, which are arrays of Booleans, and maps. What a map has at an absent key is unknown.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// Of a key and, for a map, a value.
const Shape* collectionOf(llvm::ArrayRef<const Shape*> parts, const ir::Span& at,
                          const Context& context);

/// An Empty, a Member, a set's literal, or the first update of `map`.
Term collection(const Expr& expr, const Context& context);
Term readKey(const Term& map, const Expr& key, const Context& context);
Term writeKey(Term map, const Term& key, const Term& value, const ir::Span& at,
              const Context& context);
Term setOperation(const Expr& expr, Term left, const Term& right, const Context& context);

/// `visit` gets any packed key, and a context in which the set or map has that key.
Value forAllKeys(const Term& term, llvm::function_ref<Value(Value, const Context&)> visit,
                 const Context& context);
Term valueAt(const Term& map, Value key, const Context& context);
/// Whether each of a map's values is one member of each of its arrays, which `=` compares as it is.
bool hasFlatValues(const Shape& map);

} // namespace lusv::lustre::lowering
