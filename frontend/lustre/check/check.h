// Checks each declaration once, whether or not it is used: types, clocks, effects and causality.
// What depends on an instance's arguments, such as a slice's bounds, is left to lowering.
#pragma once

#include "frontend/lustre/check/clocks.h"
#include "frontend/lustre/check/type.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallBitVector.h>

namespace lusv::lustre {

/// What evaluating something does, besides giving a value.
struct Effects {
  bool hasMemory = false;  ///< It can depend on earlier steps.
  bool chooses = false;    ///< It has an `any`.
  bool constrains = false; ///< It has an assertion, or a contract or type that may be assumed.
  /// Memory or an `any` of a kind that a function may not have.
  bool needsNode = false;
  bool checks = false;      ///< It has a property, or a type that may be one.
  bool isCongruent = false; ///< It has a `choose`, or a function with no body.
  bool leavesFree = false;  ///< It has a local constant with no value, or an output with none.

  Effects& operator|=(const Effects& other) {
    return *this = {hasMemory || other.hasMemory,   chooses || other.chooses,
                    constrains || other.constrains, needsNode || other.needsNode,
                    checks || other.checks,         isCongruent || other.isCongruent,
                    leavesFree || other.leavesFree};
  }
};

struct Signature {
  Effects effects;
  /// For each scalar output, the scalar inputs on which it depends at once, in every instance.
  /// Inlining finds what depends on an instance, or lies within records and arrays.
  std::vector<llvm::SmallBitVector> dependencies;
};

struct Checked {
  explicit Checked(const Options& options) : types(options) {}

  Types types;
  std::vector<const Type*> ofDeclarations, ofExprs;
  /// By expression: whether it is, or may fold to, the same value at all steps.
  std::vector<bool> mayBeConstant;
  llvm::DenseMap<const Node*, Signature> signatures;
  /// Of a quantifier's body, of what runs on the clock of a lazy operator or a `merge`, and of the
  /// callee of an indirect call.
  llvm::DenseMap<const Expr*, Effects> inner;
  /// For each branch of a `merge`, the number of the value on which it is taken; true is 1.
  llvm::DenseMap<const Expr*, llvm::SmallVector<unsigned, 2>> cases;
  /// The variables whose subranges have been shown to hold here, so that they need no proof.
  llvm::DenseSet<const Variable*> inRange;
  llvm::DenseSet<const Variable*> free; ///< The outputs that have no equation.
  Clocks clocks;
  /// A quantifier could tell how many values an abstract type has, so integers cannot stand for
  /// them.
  bool countsAbstractValues = false;
  bool writesAtVariableIndex = false;
};

std::unique_ptr<Checked> check(const Ast& ast, const Resolution& names, const Options& options,
                               Reporter& reporter);

} // namespace lusv::lustre
