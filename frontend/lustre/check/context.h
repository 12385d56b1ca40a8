// What the parts of the checker share: where an expression stands, and how a fault is reported.
#pragma once

#include "frontend/lustre/check/check.h"
#include "frontend/lustre/check/faults.h"

namespace lusv::lustre::checking {

/// What is known of an expression.
struct Typed {
  const Type* type;
  bool mayBeConstant = false;
  Size value; ///< Of an integer.
};

struct Checker {
  const Ast& ast;
  const Resolution& names;
  const Options& options;
  Reporter& reporter;
  Checked& result;
  Types& types;
  /// Of constants and constant parameters. No type marks one that is being checked.
  llvm::DenseMap<DeclId, Typed> constants{};
  llvm::DenseMap<DeclId, Effects> effectsOfTypes{};
  llvm::DenseMap<const TypeExpr*, const Type*> enums{};
  llvm::DenseSet<const Variable*> mayLeaveRange{};
  llvm::DenseMap<const Expr*, Typed> statics{}; ///< The static arguments that are no nodes.
  llvm::DenseSet<const Node*> recursive{}; ///< Those that were called before they were checked.
  /// Only an instance can tell some expression's type, so no subrange has been shown to hold.
  bool isIncomplete = false;
  size_t depth = 0;
};

struct Context {
  Checker& checker;
  Effects* effects;
  const Node* node = nullptr;
  /// Conditions of types wait here while their scope is still being declared.
  std::vector<const TypeExpr*>* later = nullptr;
  bool isInFrame = false, isInChoose = false, isLazy = false;
  bool isGuarded = false; ///< Right of an `->`, so that a `pre` draws no warning.
  /// In an assumption, and not under `pre`.
  bool isAssumedNow = false;

  Types& types() const { return checker.types; }
  const Resolution& names() const { return checker.names; }
  Reporter& reporter() const { return checker.reporter; }
  /// A warning, or an error where the options ask for first values.
  void lacksFirstValue(const ir::Location& at, const llvm::Twine& message) const;
  /// In a node with static parameters, only an instance need be well typed.
  bool isTemplate() const { return node && !node->statics.empty(); }
  /// Notes an expression that makes or needs a classic clock.
  void noteClock(const Expr& expr) const { checker.result.clocks.uses.emplace_back(node, &expr); }
  Typed unknown() const { return {types().unknown, true}; }

  /// For the type arguments of something with these effects, which may end up in a `choose`.
  Context giving(const Effects& taker) const;

  /// Reports, and gives what checking goes on with.
  Typed error(const ir::Span& at, const llvm::Twine& message) const;
  /// The same for a fault of these types. If one is generic and the node is called, it is a
  /// warning, and each instance must be well typed.
  Typed mismatch(const ir::Span& at, llvm::ArrayRef<const Type*> involved,
                 const llvm::Twine& message) const;
  /// Whether the two fit; if not, it reports the message.
  bool agree(const Type& a, const Type& b, const ir::Span& at,
             llvm::function_ref<std::string()> message) const;
  bool expect(const Type& wanted, const Type& given, const ir::Span& at,
              const llvm::Twine& what) const;
  /// The same for a value that a variable gets.
  void give(const Variable& variable, const Type& wanted, const Typed& given, const ir::Span& at,
            const llvm::Twine& what) const;
  /// Notes the effects, and refuses those that a function or a `choose` cannot have.
  void cause(const Effects& caused, const ir::Span& at, const llvm::Twine& what,
             bool isCall = false) const;
};

} // namespace lusv::lustre::checking
