// Where an expression stands: its node, its scope, its clock, and what its value is used for.
#pragma once

#include "frontend/lustre/check/clocks.h"
#include "frontend/lustre/lower/node_builder.h"

#include <unordered_map>

namespace lusv::lustre {
struct Checked;
}

namespace lusv::lustre::lowering {

using ir::Op;
class Instantiator;
struct FrameBlock;
struct Callee;
using CalleeRef = std::shared_ptr<const Callee>;

/// The modes of a contract, and of those that it imports.
struct Modes {
  std::vector<Value> own;
  std::vector<Modes> imported;
};

struct Scope {
  Scope* parent = nullptr;
  /// Equal for scopes in which each name means the same.
  std::string identity;
  NodeBuilder* node = nullptr; ///< Where its constants are made, when they are first needed.
  const Modes* modes = nullptr;
  /// A constant has no shape until then.
  std::unordered_map<DeclId, Term> values{};
  std::map<DeclId, const Shape*> types{};
  std::map<DeclId, CalleeRef> callees{};
};

/// Whether a Boolean is only checked or only assumed. It decides which quantifiers are worth
/// expanding, and so only speed.
enum class Polarity : uint8_t { Both, Checked, Assumed, Either };

struct Context {
  Instantiator& program;
  NodeBuilder& node;
  Scope* scope;
  Clock clock = node.base;
  Value present = node.present;
  /// The tick is that of the node or of the nearest lazy operator, where the classic clock holds.
  Value unsampled = node.base.tick;
  ClockId sampling = baseClock;
  Value isSampled; ///< No value on the base clock.
  /// For coverage: that each `->` of which this is on the right is past its first tick.
  Value isLate = build().boolean(true);
  uint32_t use = ir::Use::byCaller;
  FrameBlock* frame = nullptr;
  ir::Decision* decision = nullptr; ///< Of which this is a Boolean operand.
  size_t copies = 1;                ///< Of this expression, that quantifiers around it make.
  Polarity polarity = Polarity::Both;
  bool isGuarded = false;    ///< Right of an `->`, so the value at the first tick is unused.
  bool isFunctional = false; ///< In a function or a constant, where nothing may be chosen freely.
  bool isConstant = false;   ///< In a constant, where nothing may depend on the inputs.
  bool isActivated = false;  ///< The call of an `activate` or a `condact`, whatever its clock is.
  bool marksDecisions = false;

  ir::Module& module() const;
  ir::Builder build() const { return ir::Builder(module()); }
  const Resolution& names() const;
  const Checked& checked() const;
  const Options& options() const;
  Reporter& reporter() const;
  /// Whether this is evaluated at all.
  Value isActive() const { return build().both(clock.tick, present); }

  Context in(Scope& inner) const;
  Context with(Polarity wanted) const;
  Context neutral() const { return with(Polarity::Both); }
  Context negated() const;
  /// For a value that something else sees at every tick, the first included.
  Context observed() const;
  /// For a value that is used in this further way.
  Context used(ir::Use::Kind kind, Value condition = {}) const;
  /// For a part whose value matters only where the condition holds.
  Context along(Value condition) const { return used(ir::Use::Guard, condition); }
  /// For a value that goes into memory whenever `active` holds, whatever surrounds it.
  Context stored(Value active) const;
  /// For something that runs only at those ticks where the condition holds.
  Context sampled(Value condition) const;
  /// For something that exists only where the condition holds.
  Context where(Value condition) const;

  /// Assumed or checked wherever this is evaluated.
  void state(ir::Item item) const;

  /// Reports a fault of this instance, and gives up.
  [[noreturn]] void fail(const ir::Span& at, const llvm::Twine& message) const;
  /// What checking could not settle for all instances must hold in each.
  void require(bool isWellTyped, const ir::Span& at, llvm::ArrayRef<const Shape*> shapes) const;
  void expect(const Shape& wanted, const Term& given, const ir::Span& at) const {
    require(agree(wanted, *given.shape), at, {&wanted, given.shape});
  }
};

} // namespace lusv::lustre::lowering
