// Lustre's types, and a typed expression as the scalars that it flattens to.
#pragma once

#include "frontend/lustre/ast.h"
#include "ir/stream.h"
#include "ir/value.h"

#include <llvm/ADT/SmallVector.h>

namespace lusv::lustre {

struct Scope;

struct Type {
  enum Kind : uint8_t { Bool, Integer, Real, Enum, Abstract, Record, Tuple, Array, List };
  /// A condition on the values of the type, to be read in the scope where it was written.
  struct Refinement {
    const TypeExpr* written;
    Scope* scope;
  };

  Kind kind = Bool;
  ir::Type scalar;
  bool isUnsigned = false;
  std::string name;                   ///< What identifies an enum, an abstract type or a record.
  std::vector<std::string> names;     ///< An enum's values; a record's fields.
  std::vector<const Type*> parts;     ///< Fields, components, or an array's one element type.
  std::vector<const Type*> arguments; ///< Those of the declaration that this is an instance of.
  size_t count = 0;                   ///< Of parts held, an array's elements included.
  size_t scalars = 1;
  std::vector<size_t> starts; ///< Of the parts' scalars, and their end. An array needs none.
  size_t weight = 1;          ///< The scalars, and one more for each part that has none.

  /// An array's size where it is not a known number. The array then holds its first few elements
  /// and, if `generic` is set, one more that stands for all the rest: the one at that frozen index.
  ir::Value size, generic;

  ir::Value low, high; ///< A subrange's bounds.
  std::vector<Refinement> refinements;
  bool isConstrained = false; ///< Whether it or any part has bounds or refinements.

  bool isScalar() const { return kind <= Abstract; }
  bool isMachine() const { return kind == Integer && scalar.isBitVec(); }
  const Type& part(size_t i) const { return *parts[kind == Array ? 0 : i]; }
  /// Where the part's scalars start.
  size_t offset(size_t i) const { return kind == Array ? i * parts[0]->scalars : starts[i]; }
  /// What selects the part: `.field`, `[2]`.
  std::string selector(size_t i) const;
};

/// Whether a value of one can stand for a value of the other; constraints are checked separately.
bool compatible(const Type& a, const Type& b);
/// As the user would write it, without constraints.
std::string toString(const Type& type);
/// How many arrays of unknown size lie inside each other in the type.
size_t unknownSizes(const Type& type);

/// Calls back for each scalar of the type, in order, with the selectors that lead to it.
void forEachScalar(const Type& type, const std::string& path,
                   llvm::function_ref<void(const Type&, const std::string&)> visit);

struct Term {
  const Type* type = nullptr;
  llvm::SmallVector<ir::Value, 1> values;

  Term part(size_t i) const;
  /// The values of a list, or else this alone.
  std::vector<Term> spread() const;
};

} // namespace lusv::lustre
