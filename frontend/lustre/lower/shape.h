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

/// A small array flattens to its elements. Any other is whole: it has one Lifted array of the IR
/// for each scalar of its element. Either ends in one number, its `Rest`: what lies outside its
/// bounds is an unknown function of that and the index. A map flattens to the set of its keys, and
/// its values as a whole array does.
struct Shape {
  enum Kind : uint8_t {
    Bool,
    Integer,
    Real,
    Enum,
    Abstract,
    Set,
    Data,
    Self,
    Lifted,
    Rest,
    Record,
    Tuple,
    Array,
    Map,
    List
  };
  /// A condition on the values, to be read in the scope where it was written.
  struct Refinement {
    const TypeExpr* written;
    Scope* scope;
  };

  Kind kind = Bool;
  ir::Type scalar;
  bool isUnsigned = false;
  llvm::StringRef name;       ///< What identifies an enum, an abstract type or a record.
  llvm::ArrayRef<Name> names; ///< An enum's values; a record's fields; a datatype's constructors.
  /// Fields, components or constructors; or a key and then an element, of those that it has.
  std::vector<const Shape*> parts;
  std::vector<const Shape*> arguments; ///< Those of the declaration that this is an instance of.
  size_t count = 0;                    ///< Of the parts or elements that it flattens to.
  Value size;                          ///< A whole array's, as an exact integer.
  std::optional<mpz_class> length;     ///< An array's size, where that is a known number.
  Value low, high;                     ///< A subrange's bounds.
  std::vector<Refinement> refinements;
  DeclId parameter = noDecl; ///< The type parameter that an abstract type stands for.

  // Worked out by Instantiator::keep.
  size_t scalars = 1;
  std::vector<size_t> starts; ///< Of the parts' scalars, and their end. An array needs none.
  size_t weight = 1;          ///< The scalars but for Rests, and one for each part that has none.
  bool isConstrained = false; ///< It or a part has bounds or refinements.
  bool isPlain =
      true; ///< It has no float, whole array or map, so `=` is the identity of packed values.
  /// Of a whole array or a map: its scalars but for its own Rest, after their selectors.
  std::vector<std::pair<std::string, const Shape*>> leaves;
  std::shared_ptr<const ir::SourceType> described;

  bool isScalar() const { return kind <= Rest; }
  bool isRest() const { return kind == Lifted ? parts[0]->isRest() : kind == Rest; }
  bool isMachine() const { return kind == Integer && scalar.isBitVec(); }
  /// Whether it or a part, at any depth, is so.
  bool has(llvm::function_ref<bool(const Shape&)> isSo) const;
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
