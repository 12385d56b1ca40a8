// A system's values at steps 0, 1, 2, ... as one combinational system. Only what is asked for is
// unrolled, and constants are folded on the way.
#pragma once

#include "ir/trace.h"
#include "passes/folder.h"

#include <set>

namespace lusv::backend {

class Unrolling {
public:
  enum Start : uint8_t { Initial, Anywhere };

  /// The system may gain values afterwards.
  Unrolling(const ir::System& system, Start start);
  Unrolling(const Unrolling&) = delete;
  Unrolling& operator=(const Unrolling&) = delete;

  ir::Value at(ir::Value value, uint32_t step);
  /// Gives a variable its image at a step, before anything reads it there.
  void bind(ir::Value variable, uint32_t step, ir::Value value) { image(variable, step) = value; }
  ir::Value anyAt(llvm::ArrayRef<ir::Value> values, uint32_t step);
  /// A new Boolean that nothing constrains.
  ir::Value flag() { return variable(ir::Type::boolean()); }
  /// The equations of the latches unrolled since the last call. They restrict no run.
  std::vector<ir::Value> takeEquations() { return std::exchange(equations_, {}); }

  /// The run that a model of the equations describes.
  ir::Trace trace(uint32_t length, llvm::function_ref<ir::Scalar(ir::Value)> model,
                  llvm::function_ref<ir::FunctionTable(uint32_t)> table = {});

  ir::System flat;
  passes::Folder fold{flat};

private:
  ir::Value& image(ir::Value value, uint32_t step);
  ir::Value variable(ir::Type type);
  ir::Value unroll(ir::Value value, uint32_t step);

  const ir::System& system_;
  Start start_;
  std::vector<std::vector<ir::Value>> images_; ///< By step, then by value id.
  std::vector<ir::Value> equations_, applications_;
  std::set<uint32_t> readWhole_; ///< The functions whose arguments a model may not give.
};

} // namespace lusv::backend
