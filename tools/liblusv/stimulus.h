// Where a simulation's choices come from: a CSV file, or a seeded generator.
#pragma once

#include "ir/diagnostics.h"
#include "ir/evaluator.h"
#include "ir/trace.h"

namespace lusv::detail {

class Stimulus {
public:
  virtual ~Stimulus() = default;
  /// Sets the inputs of a step, and at step 0 the unknown first values. Returns false if there is
  /// no such step.
  virtual bool drive(uint64_t step, ir::Evaluator& evaluator) = 0;
  /// For how many steps the inputs that were last set are held.
  virtual uint64_t heldSteps() const { return 1; }
  /// Whether driving the same step again gives other values.
  virtual bool canRetry() const = 0;
  virtual ir::Scalar apply(uint32_t function, llvm::ArrayRef<ir::Scalar> arguments) = 0;
  /// All that apply() gives, if that can be listed.
  virtual const std::vector<ir::FunctionTable>* tables() const { return nullptr; }
};

/// Reports a fault in the file, and throws Refusal.
std::unique_ptr<Stimulus> csvStimulus(const ir::System& system, const std::string& path,
                                      ir::Diagnostics& diagnostics);
std::unique_ptr<Stimulus> randomStimulus(const ir::System& system, uint64_t seed);

/// The heading of the CSV column that holds one entry of an unknown function: `f(1, 2)`, or `f(_)`
/// for its default.
std::string entryHeading(const ir::Function& function, llvm::ArrayRef<ir::Scalar> arguments);

} // namespace lusv::detail
