// Arrays, which flatten as Shape says.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// In JKind's reading, nothing lies outside an array that has a last element.
bool hasRest(const Shape& array, const Context& context);
/// Starts again with the array written out, if its size is known and at most `most`. A mere wish
/// gives way to the user's choice.
void wishElements(const Shape& array, size_t most, const Context& context);
void requireElements(const Shape& array, const ir::Span& at, const Context& context);
/// The position must be within the bounds.
Term elementAt(const Term& array, size_t i, const Context& context);

/// Any position within the bounds of a whole array, for as long as it lives.
class AnyIndex : public Binder {
public:
  AnyIndex(const Shape& array, const Context& outer, ir::Stream stream = {"index"});

  Term of(const Term& array) const;
  Value all(Value holds) const;
  /// The array of the IR that has this at each position, and zero elsewhere.
  Value tabulate(Value element) const;

  const Value position, isInside;
  const Context context;
};

/// The Rest of an array that is made here of these scalars.
Value newRest(const Shape& array, llvm::ArrayRef<Value> scalars, const ir::Span& at,
              const Context& context);

Term arrayOf(llvm::ArrayRef<Term> elements, const ir::Span& at, const Context& context);
Term repeat(const Expr& expr, const Context& context);
Term slice(const Expr& expr, const Context& context);
Term concatenate(const Expr& expr, const Context& context);
Term readElement(const Term& array, const Expr& index, const Context& context);
Term writeElement(Term array, const Expr& index, const Term& element, const Context& context);

} // namespace lusv::lustre::lowering
