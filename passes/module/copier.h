// Copies the values of frames into one system, operands first. That is also the exact check of
// causality, scalar by scalar.
#pragma once

#include "ir/builder.h"
#include "passes/module/functions.h"

namespace lusv::passes {

class Copier {
public:
  /// An input or a latch. Under binders it is an array, with an element for each value of the
  /// holes.
  struct Cell {
    ir::Value variable;
    std::vector<ir::Value> holes;
    ir::Value value; ///< At the holes.
  };

  /// With `defining`, it copies that node's body into a function, which has no cells and no wires.
  Copier(const ir::Module& module, ir::System& system, Functions& functions,
         ir::Diagnostics& diagnostics, InlineOptions& options,
         const ir::ModuleNode* defining = nullptr)
      : module_(module), system_(system), build_(system), functions_(functions),
        diagnostics_(diagnostics), options_(options), defining_(defining) {}

  ir::Value image(Frame& frame, ir::Value value);
  /// The frame's Tick, Reset or Present.
  ir::Value control(Frame& frame, ir::Value ir::Instance::* which);
  /// Whether it ticks and is present.
  ir::Value isActive(Frame& frame);
  /// Where the frame's variable or instance exists, by its Clock and those of the calls above it.
  ir::Value presence(Frame& frame, ir::Id subject);
  /// Of the system's own values: true up to the clock's first tick, that one included.
  ir::Value first(ir::Value tick, ir::Value reset, const Frame& frame);
  /// A latch that starts as this number, or else anywhere.
  Cell latch(ir::Type type, const ir::Stream& named, std::optional<int> start,
             std::vector<ir::Value> holes);
  void setNext(const Cell& latch, ir::Value next);
  /// Assumes the condition for all values of its holes.
  void assume(ir::Value condition, const ir::Location& at);
  /// Gives the latches their next values, and turns the equations on cycles into assumptions.
  void finish();

private:
  /// A value in one frame.
  struct Place {
    Frame* frame;
    ir::Value value;
    friend auto operator<=>(const Place&, const Place&) = default;
  };
  struct Visit {
    Place place;
    llvm::SmallVector<Place, 3> reads;
    size_t done = 0;
  };
  struct Delay {
    Cell latch;
    ir::Value tick;
    Place source;
  };

  Place locate(Frame& frame, ir::Value value) const;
  llvm::SmallVector<Place, 3> reads(Place place) const;
  void breakCycle(std::vector<Visit>& path, Place start);
  size_t knotIndices(llvm::ArrayRef<Visit> cycle, Place place) const;
  bool startsKnot(std::vector<Visit>& path, Place start);
  ir::Value endKnot(Place place, ir::Value definition);
  [[noreturn]] void fail(const ir::Location& at, const llvm::Twine& message) const;
  ir::Stream stream(Place place) const;
  std::vector<ir::Value> holes(Frame& frame, ir::Value over);
  std::vector<ir::Value> holes(Place place) {
    return holes(*place.frame, module_.variable(place.value)->over);
  }
  Cell cell(ir::Op kind, ir::Type type, const ir::Stream& named, std::vector<ir::Value> holes);
  ir::Value free(Place place);
  ir::Value operation(ir::Value value, llvm::ArrayRef<ir::Value> operands);
  ir::Value variable(Place place, llvm::ArrayRef<ir::Value> operands);
  ir::Value frozen(Place place);
  ir::Value previous(Place place, ir::Value tick, ir::Value reset);
  void assumeType(const ir::Stream& stream, ir::Value value, ir::Value where);

  const ir::Module& module_;
  ir::System& system_;
  ir::Builder build_;
  Functions& functions_;
  ir::Diagnostics& diagnostics_;
  InlineOptions& options_;
  const ir::ModuleNode* defining_;
  llvm::DenseMap<std::pair<ir::Value, ir::Value>, ir::Value> firsts_;
  llvm::DenseMap<std::tuple<ir::Value, ir::Value, const Frame*, ir::Value>, ir::Value> memories_;
  llvm::DenseSet<ir::Value> assumed_;
  std::vector<Delay> delays_;
  std::vector<Place> cut_;
  /// The arrays on the path that read themselves, with the indices that they are defined by. A hole
  /// stands for each, and so the images in `provisional_` may have to be made again.
  std::map<Place, size_t> knots_;
  std::vector<Place> provisional_;
};

} // namespace lusv::passes
