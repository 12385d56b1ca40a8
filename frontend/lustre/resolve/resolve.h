// From each name to its declaration. Later stages look nothing up by name, but for a record's
// fields, which need types.
#pragma once

#include "frontend/lustre/ast.h"
#include "frontend/lustre/resolve/built_ins.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::lustre {

/// A position in Resolution::declarations.
using DeclId = uint32_t;
constexpr DeclId noDecl = UINT32_MAX - 2;

struct Declaration {
  enum Kind : uint8_t {
    Constant,
    Enumerator,  ///< Number `position` of `enumeration`.
    Constructor, ///< Number `position` of the datatype `type`.
    Input,
    Defined, ///< An output, a local or a ghost.
    Bound,   ///< By a definition by index, a quantifier, a pattern or a refinement.
    TypeParameter,
    Type,
    Node,
    BuiltIn, ///< The one at `position` in its enum.
    Broken,  ///< Its declaration had a syntax error.
  };
  Kind kind = Broken;
  bool isUsed = false;
  uint32_t position = 0;
  Name name;
  const Variable* variable = nullptr;
  const TypeExpr* enumeration = nullptr;
  const TypeDeclaration* type = nullptr;
  const lustre::Node* node = nullptr;
};

/// The imports to go through, each by its position in its contract, and then the mode's position.
using ModePath = llvm::SmallVector<uint32_t, 2>;

struct Resolution {
  std::vector<Declaration> declarations;
  /// The program's types, constants and nodes, each after all that it uses, but for the nodes with
  /// static parameters that use it in turn.
  std::vector<DeclId> order;
  std::vector<DeclId> ofNames, ofExprs, ofTypes;
  llvm::DenseMap<const Expr*, ModePath> modes;
  /// For each recursive function on a cycle, all that lead back to each other.
  llvm::DenseMap<const Node*, std::shared_ptr<const std::vector<DeclId>>> groups;
  bool isRecursive = false; ///< Some other declaration uses itself.
  bool hasSets = false;     ///< It speaks of sets or maps, so `{a, b}` is a set and no tuple.

  const Declaration& operator[](DeclId id) const { return declarations[id]; }
  /// Of a name that declares, or that is on the left of an equation. These give noDecl for what is
  /// unknown or built in.
  DeclId of(const Name& name) const { return ofNames[name.id]; }
  /// Of a variable, a `last` or a call; and of a selection that spells one name, as `a[0].f` can.
  DeclId of(const Expr& expr) const { return ofExprs[expr.id]; }
  /// Of a named type, or of a refinement's bound variable.
  DeclId of(const TypeExpr& type) const { return ofTypes[type.id]; }
  /// Null for the built-in `floor`, and for the clock `A(c)` on which an enum has the value A.
  const Node* callee(const Expr& call) const {
    return of(call) == noDecl ? nullptr : declarations[of(call)].node;
  }
  BuiltIn builtIn(const Expr& callee) const;
  /// The one that the expression applies, tests for or matches; or null.
  const Declaration* constructor(const Expr& expr) const;
  bool isSet(const Expr& expr) const {
    return hasSets && expr.kind == Expr::Tuple && expr.text == "{";
  }
  /// The `map` of `map[k := v]`.
  bool startsMap(const Expr& expr) const {
    return expr.kind == Expr::Variable && builtIn(expr) == BuiltIn::Map;
  }
  /// The parameters that the callee takes in `<< >>`.
  llvm::ArrayRef<StaticKind> statics(const Expr& callee) const;
  /// Whether the call is of something that only its static arguments or an instance can tell.
  bool isIndirect(const Expr& call) const;
  /// The node that the callee is an instance of, through all aliases. Null for a built-in.
  const Node* target(const Expr& callee) const;
  /// The value that a record of the named type gives the field by default, or null.
  const Expr* defaultOf(const TypeExpr& record, size_t field) const;
};

/// Reports names that are unknown or declared twice, and declarations that use themselves.
Resolution resolve(const Ast& ast, Reporter& reporter);

/// The width and sign of a built-in machine integer. The width may be out of range.
struct MachineName {
  unsigned width;
  bool isUnsigned;
};
std::optional<MachineName> machineType(const TypeExpr& written);

} // namespace lusv::lustre
