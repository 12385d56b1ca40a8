// Runs a circuit or a model on given inputs, with no solver.
#pragma once

#include <lusv/trace.h>

#include <functional>

namespace lusv {

/// Steps through a circuit as it stood when the simulator was made.
class Simulator {
public:
  explicit Simulator(const Context& context);
  Simulator(Simulator&&) noexcept;
  Simulator& operator=(Simulator&&) noexcept;
  ~Simulator();

  /// An input, which keeps the value until it is set again; or, before the first step, a latch with
  /// no initial value. What is never set, and every unknown function, is false or zero.
  Status set(const Net& variable, const std::string& value);
  /// Computes the next step, and says whether the assumptions hold at it.
  Result<bool> step();
  /// At the step last computed.
  Result<std::string> value(const Net& net) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What `lusv simulate` does.
struct SimulationRequest {
  std::string path;
  ModelOptions model;
  std::vector<std::string> properties, watches;
  std::string inputs; ///< A CSV file, or `-`. If empty, inputs are random.
  std::optional<uint64_t> steps;
  uint64_t seed = 0;

  // Each may be left empty.
  std::function<void(const Diagnostic&)> onDiagnostic;
  std::function<void(const std::vector<std::string>& names)> onColumns;
  /// Return false to stop. Steps are not kept, so memory does not grow with their number.
  std::function<bool(uint64_t step, const std::vector<std::string>& values)> onStep;

  bool compares = false; ///< The file's columns for outputs, locals and properties are expected.
  std::optional<std::string> text = {};       ///< Read this, as if it were the file at `path`.
  std::optional<std::string> inputsText = {}; ///< The same for `inputs`.
  bool wantsTrace = false;                    ///< Keep the steps after all.
  const std::atomic<bool>* interrupt = nullptr;
};

struct Simulation {
  struct Property {
    std::string name;
    bool isProperty;                 ///< Else something to reach.
    std::optional<uint64_t> firstAt; ///< Violated or reached, with the assumptions still holding.
    bool isExpected = false;         ///< The compared file has a value for it at that step.
  };
  struct Difference {
    uint64_t step;
    std::string stream, expected, actual;
  };
  struct BrokenAssumption {
    uint64_t step;
    std::string place; ///< `file:line:column`, if it has one.
  };
  Failure failure = Failure::None;
  std::string node;
  uint64_t steps = 0;
  uint64_t operationsPerStep = 0;
  std::vector<Property> properties;
  std::optional<BrokenAssumption> brokenAssumption;
  std::optional<Difference> difference = {}; ///< The first.
  std::optional<Trace> trace = {};
};

Simulation simulate(const SimulationRequest& request);

/// One CSV cell that a spreadsheet shows as this text, and does not run as a formula.
std::string csvText(const std::string& text);

} // namespace lusv
