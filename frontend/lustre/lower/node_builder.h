// One node of the module, while it is being made.
#pragma once

#include "frontend/lustre/lower/shape.h"
#include "ir/builder.h"
#include "ir/module.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace lusv::lustre::lowering {

/// The steps at which some state moves.
struct Clock {
  Value tick;
  Value reset; ///< True at a step that counts as the first again.
};

struct Recursion;

/// A use of an unknown function on arrays. Each layout has a function of its own, which is right
/// only if the arrays of two layouts cannot have one size.
struct Applied {
  std::string place, layout{};
  bool hasUnknownSize = false;
  std::string rests{}; ///< As addRests has it. Uses that differ in this are two functions too.

  auto operator<=>(const Applied&) const = default;
};

class NodeBuilder {
public:
  NodeBuilder(ir::Module& module, llvm::StringRef name, const ir::Location& at);

  Value variable(ir::Variable::Kind kind, ir::Type type, ir::Stream stream,
                 llvm::ArrayRef<Value> operands = {});
  /// One variable for each scalar, named after `stream`.
  Term streams(ir::Variable::Kind kind, const Shape& shape, const ir::Stream& stream,
               llvm::ArrayRef<Value> operands = {});
  void define(Value stream, Value value, const ir::Location& at, ir::Id equation = ir::noId);
  bool isDefined(Value stream) const {
    return module_.variable(stream)->kind == ir::Variable::Defined;
  }

  /// The innermost bound variable of this node on which any of the values depends, or no value.
  Value overOf(llvm::ArrayRef<Value> values);

  Value first(Clock clock);
  /// The value at the clock's last tick.
  Value previous(Value value, Clock clock, const ir::Span& at);

  /// While the body is being made, an item is the body's unless it says otherwise.
  void add(ir::Item item);
  uint32_t add(ir::Use use);
  void setInBody(bool isInBody);
  bool isInBody() const { return isInBody_; }

  ir::ModuleNode node;
  Clock base;
  Value present;
  bool isClocked = false; ///< As in its Instantiation.
  /// The declared types that have been worked out here, with their arguments.
  std::map<std::pair<DeclId, std::vector<const Shape*>>, const Shape*> shapes;
  Value over; ///< The innermost bound variable, for all that is made. A new one takes its place.
  const Recursion* recursion = nullptr;

  size_t readsOutside = 0; ///< How many reads and calls so far may read outside an array or a map.
  std::map<Applied, ir::Span> applied; ///< By it and its callees.

private:
  friend class Binder;

  ir::Module& module_;
  llvm::DenseMap<Value, Value> overs_;
  bool isInBody_ = false;
  llvm::DenseMap<std::tuple<Value, Value, Value>, Value> memories_;
  llvm::StringMap<unsigned> hiddenNames_;
};

/// Ends the bound variables that are made while it lives.
class Binder {
public:
  explicit Binder(NodeBuilder& node) : node_(node), outer_(node.over) {}
  Binder(const Binder&) = delete;
  Binder& operator=(const Binder&) = delete;
  ~Binder() { node_.over = outer_; }

  /// A Forall or an Exists over those variables, or a ByIndex over the only one.
  Value close(ir::Variable::Kind kind, Value body, ir::Stream stream = {"all"}) const;

private:
  NodeBuilder& node_;
  Value outer_;
};

/// For what lowering makes: `what@line:column`.
ir::Stream hidden(const llvm::Twine& what, const ir::Location& at);

} // namespace lusv::lustre::lowering
