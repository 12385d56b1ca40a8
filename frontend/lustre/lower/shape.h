// A type in one instance, with its sizes and bounds as values; and a value as the scalars that it
// flattens to.
#pragma once

#include "frontend/lustre/resolve/resolve.h"
#include "ir/stream.h"
#include "ir/value.h"

#include <llvm/ADT/SmallVector.h>

namespace lusv::lustre::lowering {

using ir::Value;
struct Scope;

/// How many elements of an array of unknown size are held one by one.
constexpr size_t heldElements = 8;

/// An array is a total map. It flattens to the elements that are held, and then to one number, its
/// `Rest`, that stands for all the others: those are an unknown function of it and the index.
struct Shape {
  enum Kind : uint8_t { Bool, Integer, Real, Enum, Abstract, Rest, Record, Tuple, Array, List };
  /// A condition on the values, to be read in the scope where it was written.
  struct Refinement {
    const TypeExpr* written;
    Scope* scope;
  };

  Kind kind = Bool;
  ir::Type scalar;
  bool isUnsigned = false;
  llvm::StringRef name;                ///< What identifies an enum, an abstract type or a record.
  llvm::ArrayRef<Name> names;          ///< An enum's values; a record's fields.
  std::vector<const Shape*> parts;     ///< Fields, components, or an array's one element type.
  std::vector<const Shape*> arguments; ///< Those of the declaration that this is an instance of.
  size_t count = 0;                    ///< Of parts held, an array's elements included.
  Value size;                          ///< An array's, where it is not a known number.
  Value low, high;                     ///< A subrange's bounds.
  std::vector<Refinement> refinements;
  DeclId parameter = noDecl; ///< The type parameter that an abstract type stands for.

  // Worked out by Instantiator::keep.
  size_t scalars = 1;
  std::vector<size_t> starts; ///< Of the parts' scalars, and their end. An array needs none.
  size_t weight = 1;          ///< The scalars but for Rests, and one for each part that has none.
  bool isConstrained = false; ///< It or a part has bounds or refinements.
  bool hasUnknownSize = false;
  std::shared_ptr<const ir::SourceType> described;

  bool isScalar() const { return kind <= Rest; }
  bool isMachine() const { return kind == Integer && scalar.isBitVec(); }
  const Shape& part(size_t i) const { return *parts[kind == Array ? 0 : i]; }
  /// Where the part's scalars start.
  size_t offset(size_t i) const { return kind == Array ? i * parts[0]->scalars : starts[i]; }
};

/// Whether values of the two flatten alike, and mean the same.
bool agree(const Shape& a, const Shape& b);
std::string toString(const Shape& shape);
/// Tells apart shapes that differ at all, be it only in a constraint.
std::string identity(const Shape& shape);

/// Calls back for each scalar, in order, with the selectors that lead to it.
void forEachScalar(const Shape& shape, const std::string& path,
                   llvm::function_ref<void(const Shape&, const std::string&)> visit);

struct Term {
  const Shape* shape = nullptr;
  llvm::SmallVector<Value, 1> values;

  Term part(size_t i) const;
  /// The values of a list, or else this alone.
  std::vector<Term> spread() const;
};

} // namespace lusv::lustre::lowering
