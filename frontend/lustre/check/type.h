// Lustre's types as a declaration states them, with type parameters and sizes still symbolic.
#pragma once

#include "frontend/lustre/resolve/resolve.h"

#include <gmpxx.h>

namespace lusv::lustre {

/// What is known of an integer before any instance: its value, or the constant that it is.
struct Size {
  std::optional<mpz_class> known;
  DeclId symbol = noDecl;
};

struct Type {
  enum Kind : uint8_t {
    Unknown, ///< After an error, or where only an instance can tell. It fits everywhere.
    Bool,
    Integer,
    Real,
    Enum,
    Abstract,
    Parameter,
    Record,
    Tuple,
    Array,
    List,
    Set,  ///< Of `parts[0]`.
    Map,  ///< From `parts[0]` to `parts[1]`.
    Data, ///< The constructors `names` have the fields of the records `parts`.
    Self, ///< Of a field.
  };
  Kind kind = Unknown;
  ir::Type scalar;
  bool isUnsigned = false;
  llvm::StringRef name;               ///< What identifies an enum, an abstract type or a record.
  llvm::ArrayRef<Name> names;         ///< An enum's values; a record's fields.
  std::vector<const Type*> parts;     ///< Fields, components, or an array's one element type.
  std::vector<const Type*> arguments; ///< Those of the declaration that this is an instance of.
  DeclId parameter = noDecl;
  Size size;
  std::optional<mpz_class> low, high; ///< What an integer is known to lie within.

  // Of the type or any part.
  bool hasSubrange = false;
  bool needsProof = false; ///< It is refined, or has a bound that is not a known number.
  bool hasUnknown = false;
  bool hasAbstract = false;
  bool isGeneric = false;  ///< It has a type parameter.
  bool isSymbolic = false; ///< It has a type parameter or a symbolic size.
  size_t weight = 1;       ///< The types in it, written out.

  bool isScalar() const { return kind >= Bool && kind <= Abstract; }
  bool isNumber() const { return kind == Integer || kind == Real; }
  bool isMachine() const { return kind == Integer && scalar.isBitVec(); }
};

enum class Fit : uint8_t {
  No,
  ForSomeSizes, ///< Only for some values of a constant.
  Yes,
};
/// Whether a value of one can stand for a value of the other; constraints are checked separately.
Fit fit(const Type& a, const Type& b);

/// As the user would write it, without constraints.
std::string toString(const Type& type);
std::string integerName(ir::Type scalar, bool isUnsigned);

/// Whether an operator that is not Boolean takes operands of such a type.
bool takes(Operator op, bool isInteger, bool isReal, bool isMachine);

/// Owns types, and derives one from another.
class Types {
public:
  explicit Types(const Options& options);

  const Type* keep(Type type);
  const Type* list(llvm::ArrayRef<const Type*> parts);
  const Type* arrayOf(const Type* element, Size size);
  const Type* unconstrained(const Type* type);
  /// Of a value that is of one type or of the other; they fit.
  const Type* join(const Type* a, const Type* b);
  const Type*
  substitute(const Type* type, const llvm::DenseMap<DeclId, const Type*>& types,
             const llvm::DenseMap<DeclId, Size>& sizes = llvm::DenseMap<DeclId, Size>());

private:
  std::deque<Type> all_;

public:
  const Type *unknown, *boolean, *integer, *real;
};

/// Whether the value's ranges lie within those of the type that it is given to.
bool isWithin(const Type& value, const Type& wanted);

} // namespace lusv::lustre
