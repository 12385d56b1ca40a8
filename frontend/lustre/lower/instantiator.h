// Makes one node of the module for each declaration, type arguments and constant arguments in use.
#pragma once

#include "frontend/lustre/check/check.h"
#include "frontend/lustre/lower/context.h"

namespace lusv::lustre::lowering {

struct Instantiation {
  const Node* node;
  std::vector<const Shape*> types;
  /// One for each constant input; or none, and then they are free.
  std::vector<Term> constants;
  ir::Span at; ///< The call, if there is one.
  /// Under a `condact`, where JKind gives each unguarded `pre` an unknown of its own.
  bool isClocked = false;
  const Callee* statics = nullptr; ///< For a node with static parameters.
  /// A call of a recursive function is of a node with no body. This is for that node's body.
  ir::NodeIndex defines = ir::noNode;
};

/// Thrown to lower the program again, with the arrays of up to this size written out.
struct NeedsElements {
  size_t count;
};

/// Thrown to lower the program again, with every array whole.
struct NeedsWholeArrays {};

/// Thrown to lower the program again, with all rests given to the unknown function of this place.
struct NeedsAllRests {
  std::string file;
  size_t offset;

  auto operator<=>(const NeedsAllRests&) const = default;
};

struct Instantiated {
  ir::NodeIndex index;
  std::vector<const Shape*> inputs, outputs; ///< Without their constraints.
  bool isDeterminate; ///< Nothing but its past and its inputs chooses its outputs.
  bool readsOutside;  ///< Of an array or a map.
  std::map<Applied, ir::Span> applied{};
};

class Instantiator {
public:
  Instantiator(const Ast& ast, const Resolution& names, const Checked& checked,
               const Options& options, Reporter& reporter, ir::Module& module, size_t expanded);

  void lowerConstants();
  /// With its type parameters abstract and its constant inputs free.
  ir::NodeIndex lowerAlone(const Node& node);
  const Instantiated& instantiate(const Instantiation& wanted);
  /// Adds to an error the calls that lead to the instance at fault.
  void noteInstances() const;

  const Shape* keep(Shape shape, const ir::Span& at = {});
  const Shape* arrayShape(const Shape& element, const mpz_class& length, const ir::Span& at);
  const Shape* abstractShape(llvm::StringRef name, DeclId parameter = noDecl);
  const Shape* enumShape(const TypeExpr& written);
  /// Those of one type declaration and its arguments, which outlives every node.
  Scope& newScope(std::string identity);
  /// One for each name, variant and types.
  uint32_t function(const std::string& name, const std::string& variant,
                    llvm::ArrayRef<Value> arguments, ir::Type result);
  /// One for each text.
  size_t number(const std::string& key) {
    return numbers_.try_emplace(key, numbers_.size()).first->second;
  }
  /// Whether the value is the same at every step by construction.
  bool isRigid(Value value);
  std::optional<mpz_class> knownInteger(const Term& term) const;
  /// Counts work towards the limits.
  void spend(size_t operations, const ir::Span& at);

  const Ast& ast;
  const Resolution& names;
  const Checked& checked;
  const Options& options;
  Reporter& reporter;
  ir::Module& module;
  Scope globals;
  size_t depth = 0;
  bool hasLargeArrays = false; ///< One of known size is whole.
  std::set<NeedsAllRests> givenAllRests;

  /// The size up to which an array is written out, unless its elements are large.
  size_t smallSize() const;
  /// Starts again if that would write out more arrays.
  void wishAllElements() const;

private:
  void lift(Shape& shape);
  void lowerDefinitions();
  void requireOneFunction(std::map<Applied, ir::Span> applied) const;

  size_t expanded_; ///< As the last NeedsElements has it.
  std::vector<Instantiation> undefined_;
  std::map<Applied, ir::Span> appliedApart_; ///< By the constants, and by recursive bodies.
  std::deque<Shape> shapes_;
  std::deque<Scope> scopes_;
  llvm::DenseMap<const TypeExpr*, const Shape*> enums_;
  std::map<std::pair<const Node*, std::string>, Instantiated> instantiated_;
  std::map<std::pair<std::string, std::string>, std::vector<uint32_t>> functions_;
  llvm::StringMap<size_t> numbers_;
  std::vector<const Instantiation*> underway_;
  std::vector<bool> rigid_, determinate_;
  size_t spent_ = 0, recursion_ = 0;

public:
  const Shape *boolean, *integer, *real, *exactInteger;
};

} // namespace lusv::lustre::lowering
