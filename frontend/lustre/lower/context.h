// Where an expression stands: its scope, its instance, its clock, and what its value is used for.
#pragma once

#include "frontend/lustre/lower/type.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace lusv::lustre {

struct Binding {
  enum Kind : uint8_t {
    Given,    ///< An input, a constant or a bound variable.
    Defined,  ///< An output or a local: equations define it.
    Pending,  ///< A constant that nothing has needed yet.
    Underway, ///< A constant whose value is being worked out.
    Broken,   ///< Its declaration had an error.
  };
  Kind kind = Given;
  Term term;
  ir::Location at;
  const Variable* constant = nullptr;
};

/// One inlined call, or the main node.
struct Instance {
  std::string path; ///< Such as `filter~0.delay~1`; empty for the main node.
  ir::CallRef call;
  llvm::StringMap<unsigned> calls; ///< How many instances of each callee it has so far.

  std::string qualify(llvm::StringRef name) const {
    return path.empty() ? name.str() : path + "." + name.str();
  }
};

struct Scope {
  Scope* parent = nullptr;
  Instance* instance = nullptr;
  llvm::StringMap<Binding> values{};
  llvm::StringMap<const Type*> types{};
};

/// The steps at which some state moves.
struct Clock {
  ir::Value tick;
  ir::Value reset; ///< True at a step that counts as the first again.
  ir::Value first; ///< Made on demand: true up to the first tick, that one included.
  llvm::DenseMap<ir::Value, ir::Value> memory{}; ///< The latch that holds each value's last tick.
};

/// A Boolean that is only checked, or only assumed, may turn one kind of quantifier into a free
/// value.
enum class Polarity : uint8_t { Both, Checked, Assumed };

struct Frame;
struct Modes;

struct Context {
  Scope* scope = nullptr;
  Clock* clock = nullptr;
  ir::Value active; ///< Where this is evaluated at all; guards what it assumes and must prove.
  ir::Value path;   ///< Where its value is also used; guards overflow and division checks.
  Frame* frame = nullptr;
  Modes* modes = nullptr;
  llvm::StringRef contractPath; ///< The imports that lead here, as `::outer::inner`.
  Polarity polarity = Polarity::Both;
  bool decidesAtOneStep = false; ///< In a property: one violation is all that counts.
  bool guarded = false;          ///< Right of an `->`, so the value at the first tick is unused.
  bool excused = false;          ///< The same, but a check or a clock may still see that value.
  bool delayed = false;          ///< Read each variable one step back, as JKind's `pre` does.
  std::vector<Term>* reads = nullptr; ///< Collects the variables that a `choose` mentions.

  Context in(Scope& inner) const {
    Context result = *this;
    result.scope = &inner;
    return result;
  }
  Context with(Polarity wanted) const {
    Context result = *this;
    result.polarity = wanted;
    return result;
  }
  Context neutral() const { return with(Polarity::Both); }
  Context negated() const {
    return with(polarity == Polarity::Checked   ? Polarity::Assumed
                : polarity == Polarity::Assumed ? Polarity::Checked
                                                : Polarity::Both);
  }
  /// For the whole of a property or a reachability target.
  Context deciding(Polarity wanted) const {
    Context result = with(wanted);
    result.decidesAtOneStep = true;
    return result;
  }
  /// For a value that something else sees at every tick, the first included.
  Context observed() const {
    Context result = neutral();
    result.excused |= guarded;
    result.guarded = result.decidesAtOneStep = false;
    return result;
  }
  Instance& instance() const { return *scope->instance; }
};

} // namespace lusv::lustre
