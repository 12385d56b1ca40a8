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
  /// Draws anew some choices that the assumption reads, near the numbers that it has. Returns false
  /// if there are none.
  virtual bool aim(const ir::Assumption&, uint64_t /*step*/, ir::Evaluator&) { return false; }
  virtual ir::Scalar apply(uint32_t function, llvm::ArrayRef<ir::Scalar> arguments) = 0;
  /// All that apply() gives, if that can be listed.
  virtual const std::vector<ir::FunctionTable>* tables() const { return nullptr; }

  /// The headings of a file's columns, of which those that give a choice are empty.
  virtual std::vector<std::string> spareHeadings() const { return {}; }
  /// In the row last driven: the cell's text, and its value. A bad value is refused.
  virtual llvm::StringRef cell(size_t /*column*/) const { return {}; }
  virtual ir::Scalar parse(size_t /*column*/, uint64_t /*step*/, ir::Type type,
                           const ir::SourceType* /*source*/) {
    return ir::Scalar::zero(type);
  }
};

/// Reports a fault in the file, and throws Refusal.
std::unique_ptr<Stimulus> csvStimulus(const ir::System& system, const std::string& path,
                                      const std::optional<std::string>& text,
                                      ir::Diagnostics& diagnostics);
std::unique_ptr<Stimulus> randomStimulus(const ir::System& system, uint64_t seed);

/// The heading for a property's column, which must not be read as a choice or as a count of steps.
std::string labelHeading(const ir::System& system, const std::string& label);
/// The heading of the CSV column that holds one entry of an unknown function: `f(1, 2)`, or `f(_)`
/// for its default.
std::string entryHeading(const ir::Function& function, llvm::ArrayRef<ir::Scalar> arguments);

} // namespace lusv::detail
