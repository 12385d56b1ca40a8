// Copies the values of frames into one system, operands first. That is also the exact check of
// causality, scalar by scalar.
#pragma once

#include "ir/builder.h"
#include "passes/module/frames.h"

namespace lusv::passes {

class Copier {
public:
  Copier(const ir::Module& module, ir::System& system, ir::Diagnostics& diagnostics,
         InlineOptions& options)
      : module_(module), system_(system), build_(system), diagnostics_(diagnostics),
        options_(options) {}

  ir::Value image(Frame& frame, ir::Value value);
  /// The frame's Tick, Reset or Present.
  ir::Value control(Frame& frame, ir::Value ir::Instance::* which);
  /// Whether it ticks and is present.
  ir::Value isActive(Frame& frame);
  /// Where the frame's variable or instance exists, by its Clock and those of the calls above it.
  ir::Value presence(Frame& frame, ir::Id subject);
  /// Of the system's own values: true up to the clock's first tick, that one included.
  ir::Value first(ir::Value tick, ir::Value reset, const Frame& frame);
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
    ir::Value latch, tick;
    Place source;
  };

  Place locate(Frame& frame, ir::Value value) const;
  llvm::SmallVector<Place, 3> reads(Place place) const;
  void breakCycle(std::vector<Visit>& path, Place start);
  ir::Stream stream(Place place) const;
  ir::Value operation(ir::Value value, llvm::ArrayRef<ir::Value> operands);
  ir::Value variable(Place place, llvm::ArrayRef<ir::Value> operands);
  ir::Value frozen(Place place);
  ir::Value previous(Place place, ir::Value tick, ir::Value reset);
  void assumeType(const ir::Stream& stream, ir::Value value, ir::Value where);

  const ir::Module& module_;
  ir::System& system_;
  ir::Builder build_;
  ir::Diagnostics& diagnostics_;
  InlineOptions& options_;
  llvm::DenseMap<uint32_t, uint32_t> functions_;
  llvm::DenseMap<std::pair<ir::Value, ir::Value>, ir::Value> firsts_;
  llvm::DenseMap<std::tuple<ir::Value, ir::Value, const Frame*, ir::Value>, ir::Value> memories_;
  llvm::DenseSet<ir::Value> assumed_;
  std::vector<Delay> delays_;
  std::vector<Place> cut_;
};

} // namespace lusv::passes
