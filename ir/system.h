// A transition system: inputs, latches, assumptions and targets over a graph of values.
#pragma once

#include "ir/graph.h"
#include "ir/stream.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::ir {

/// Holds at every step of a run, the last included.
struct Assumption {
  Value condition;
  Location location;
  Id weak = noId; ///< The item of the module that it comes from, if that is marked `weakly`.
};

/// An `if` or an `->` of the source, for showing which way it went.
struct Branching {
  Value condition;
  Span yes, no;
  CallRef call;
};

/// Reached at a step where any of its cases holds.
struct Target {
  enum class Kind : uint8_t {
    Property, ///< The negation of a property: reaching it is a counterexample.
    Reach,    ///< Something that the user wants reached.
  };
  /// What in the source gave rise to it.
  enum class Origin : uint8_t {
    Annotation,
    Generated,
    Assumption,
    Guarantee,
    Ensure,
    SomeMode,
    NonVacuity,
    Modal
  };

  std::string name;
  llvm::SmallVector<Value, 1> cases;
  Kind kind = Kind::Property;
  Location location;
  Origin origin = Origin::Annotation;
  CallRef call; ///< With `id`, which item or stream of the module it is.
  Id id = noId;
  /// It only backs up other properties, so it is reported only if it turns out badly.
  bool isAuxiliary = false;
};

class System : public Graph {
public:
  std::string name;
  std::vector<Assumption> assumptions;
  std::vector<Target> targets;
  std::vector<Branching> branchings; ///< No pass keeps these.

  llvm::ArrayRef<Value> inputs() const { return inputs_.values; }
  llvm::ArrayRef<Value> latches() const { return latches_.values; }
  llvm::ArrayRef<Value> wires() const { return wires_.values; }
  /// A constant, or no value where the latch may start anywhere.
  Value init(Value latch) const { return edges_[index(latch)].init; }
  Value next(Value latch) const { return edges_[index(latch)].next; }
  /// The source of an input, a latch or a wire.
  const Stream& stream(Value value) const;
  /// The input, latch or wire of that name, or no value.
  Value find(llvm::StringRef streamName) const { return byName_.lookup(streamName); }

  /// For a stream on a clock: the Boolean wire that says where it is present. No pass keeps this.
  Value presence(Value stream) const { return presences_.lookup(stream); }
  void setPresence(Value stream, Value wire) { presences_[stream] = wire; }
  /// That the Boolean stream is present, and has this value.
  Value is(Value stream, bool truth);

  /// These three add `#2`, `#3`, ... to a name that is taken.
  Value addInput(Type type, Stream stream);
  Value addLatch(Type type, Stream stream, Value init = {});
  Value addWire(Value value, Stream stream);
  void setInit(Value latch, Value init) { edges_[index(latch)].init = init; }
  void setNext(Value latch, Value next) { edges_[index(latch)].next = next; }

private:
  struct Named {
    std::vector<Value> values;
    std::deque<Stream> streams;
  };
  struct Edges {
    Value init, next;
  };
  Value addNamed(Named& list, Op op, Type type, llvm::ArrayRef<Value> operands, Stream stream);

  Named inputs_, latches_, wires_;
  std::vector<Edges> edges_;
  llvm::StringMap<Value> byName_;
  llvm::StringMap<unsigned> repeats_;
  llvm::DenseMap<Value, Value> presences_;
};

} // namespace lusv::ir
