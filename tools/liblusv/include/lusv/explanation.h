// Why a property fails or holds, in the user's terms. docs/explaining.md is the manual.
#pragma once

#include <lusv/model.h>

#include <cstdint>

namespace lusv {

/// A stream's value at a step. It rests on those that follow it with a depth one greater.
struct Reason {
  unsigned depth = 0;
  std::string stream, value;
  uint64_t step = 0;
  Place place;        ///< Its equation, or the declaration of an input.
  std::string source; ///< That line. Empty for an input, and where the value is explained above.
  bool isInput = false;
  unsigned endLine = 0; ///< The equation's last.
  /// With CheckRequest::wantsSources: the innermost branches of the equation that gave the value,
  /// and the outermost that did not.
  std::vector<Range> taken = {}, passed = {};
};

/// With the property, the lemmas are k-inductive. Each holds at every step of every run.
struct Invariant {
  std::vector<std::string> lemmas; ///< In Lustre, or the name of a property.
  unsigned k = 1;
  bool needsDistinctStates = false;
  bool isMinimal = false; ///< No lemma can go.
};

/// The property holds even if all other equations and assumptions are dropped.
struct Core {
  struct Item {
    bool isEquation = false; ///< Else an assertion, or an item of a contract or a type.
    Place place;
    std::string source;
    unsigned endLine = 0;
    std::vector<Stream> streams = {}; ///< Of an equation: those that matter, in all instances.
    std::string node = {};            ///< The one that is checked.
  };
  std::vector<Item> items;
  bool isMinimal = false; ///< Without any one item, the property is falsifiable.
};

/// The minimal sets of equations and assumptions without which a property fails, smallest first.
struct Cuts {
  std::vector<std::vector<Core::Item>> sets;
  bool isComplete = false;

  /// For complete cuts: the minimal sets that meet each of them, which are all the minimal cores.
  /// Gives nothing if there are more than `most` at some stage.
  std::optional<std::vector<Core>> cores(size_t most) const;
};

/// A line of a tree. What follows it with a depth one greater is said of its step.
struct NextStep {
  unsigned depth = 0;
  /// A next step gives the formula that truth value. Otherwise none does, and the lines below are
  /// all the next steps, if they are few.
  bool exists = false;
  std::string formula;
  bool truth = false;
  std::vector<std::pair<std::string, std::string>> values; ///< Of the step, by stream.
  /// Where it exists: above 1, it is the last of a run of so many steps.
  uint64_t steps = 1;
  /// If this is not empty, no run of steps does either. It is a Lustre expression that holds at the
  /// step, and that each next step keeps while it denies the formula that truth value.
  std::string trap = {};
  unsigned relation = 1; ///< With a trap: N, where only steps of rN count.
};

} // namespace lusv
