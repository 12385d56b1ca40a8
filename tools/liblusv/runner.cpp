#include "tools/liblusv/runner.h"

#include "backend/portfolio/decider.h"
#include "ir/cone.h"
#include "ir/replay.h"
#include "tools/liblusv/comparison.h"
#include "tools/liblusv/model.h"

namespace lusv::detail {
namespace {

class Runner {
public:
  Runner(ir::System system, const SimulationRequest& request, ir::Diagnostics& diagnostics)
      : request_(request), diagnostics_(diagnostics), system_(std::move(system)) {}

  Simulation run() {
    try {
      prepare();
      loop();
      if (request_.wantsTrace && result_.steps != 0 && !(request_.interrupt && *request_.interrupt))
        publishTrace();
    } catch (const Refusal& refusal) {
      result_.failure = refusal.failure;
    }
    report();
    return std::move(result_);
  }

  std::function<bool()> mayGoOn;

private:
  void report() {
    for (; reported_ < diagnostics_.all().size(); ++reported_)
      if (request_.onDiagnostic)
        request_.onDiagnostic(publish(diagnostics_.all()[reported_]));
  }

  void prepare() {
    result_.node = system_.name;
    columns_ = interfaceOf(system_);
    for (const std::string& name : request_.watches)
      for (const ir::Value stream : streamsNamed(system_, name))
        addShown(system_, columns_, shown(system_, stream));
    for (const ir::Target& target : system_.targets) {
      if (request_.onColumns || request_.onStep || request_.wantsTrace)
        addShown(system_, columns_, shownTarget(system_, target));
      result_.properties.push_back({target.name, target.kind == ir::Target::Kind::Property});
    }
    stimulus_ = request_.inputs.empty()
                    ? randomStimulus(system_, request_.seed)
                    : csvStimulus(system_, request_.inputs, request_.inputsText, diagnostics_);
    if (request_.compares)
      comparison_.emplace(system_, *stimulus_, request_.inputs, diagnostics_);
  }

  const ir::Assumption* brokenAssumption(const ir::Evaluator& evaluator) const {
    for (const ir::Assumption& assumption : system_.assumptions)
      if (evaluator.fails(assumption.condition))
        return &assumption;
    return nullptr;
  }

  /// Returns false if the inputs have run out.
  bool compute(ir::Evaluator& evaluator) {
    // Random inputs get some more draws at keeping the assumptions.
    constexpr unsigned mostDraws = 100, mostAimedDraws = 2000;
    const bool retries = stimulus_->canRetry() && !result_.brokenAssumption;
    for (unsigned draws = 0;
         draws == 0 || (retries && draws < mostDraws && brokenAssumption(evaluator)); ++draws) {
      if (!stimulus_->drive(result_.steps, evaluator))
        return false;
      evaluator.evaluate();
    }
    for (unsigned draws = 0; retries && draws < mostAimedDraws; ++draws) {
      const ir::Assumption* broken = brokenAssumption(evaluator);
      if (!broken || !stimulus_->aim(*broken, result_.steps, evaluator))
        break;
      evaluator.evaluate();
    }
    return true;
  }

  void judge(const ir::Evaluator& evaluator) {
    if (const ir::Assumption* broken = brokenAssumption(evaluator)) {
      const ir::Location& at = broken->location;
      result_.brokenAssumption = {result_.steps, at ? at.file->name + ":" +
                                                          std::to_string(at.line) + ":" +
                                                          std::to_string(at.column)
                                                    : ""};
      return;
    }
    for (const ir::Assumption& assumption : system_.assumptions)
      requireKnown(evaluator, assumption.condition, "this assumption", assumption.location);
    for (const auto [target, property] : llvm::zip(system_.targets, result_.properties)) {
      if (!property.firstAt &&
          llvm::any_of(target.cases, [&](ir::Value each) { return evaluator.holds(each); }))
        property.firstAt = result_.steps;
      for (const ir::Value each : property.firstAt ? llvm::ArrayRef<ir::Value>() : target.cases)
        requireKnown(evaluator, each, "this property", target.location);
    }
  }

  void requireKnown(const ir::Evaluator& evaluator, ir::Value condition, const char* what,
                    const ir::Location& at) {
    if (!evaluator.holds(condition) && !evaluator.fails(condition))
      refuse(diagnostics_, Failure::Other,
             "cannot tell whether " + llvm::Twine(what) + " holds at step " +
                 llvm::Twine(result_.steps) +
                 ": a quantifier cannot be decided, or a recursive call does not end",
             at);
  }

  void keepStep(const ir::Evaluator& evaluator) {
    if (kept_.inputs.empty())
      for (const ir::Value latch : system_.latches())
        kept_.initial.push_back(evaluator.get(latch));
    std::vector<ir::Scalar>& row = kept_.inputs.emplace_back();
    for (const ir::Value input : system_.inputs())
      row.push_back(evaluator.get(input));
    kept_.repeats.push_back(
        std::min(stimulus_->heldSteps(), request_.steps.value_or(UINT64_MAX) - result_.steps));
  }

  void publishTrace() {
    kept_.cut(kept_.inputs.size() - 1, kept_.repeats.back() - 1);
    if (kept_.inputs.size() == result_.steps)
      kept_.repeats.clear();
    result_.trace =
        Access::trace({std::make_shared<ir::System>(system_), nullptr, std::move(kept_)}, columns_);
  }

  void loop() {
    std::vector<ir::Value> roots = ir::verdictRoots(system_);
    if (comparison_)
      llvm::append_range(roots, comparison_->roots());
    if (request_.wantsTrace) {
      llvm::append_range(roots, visibleStreams(system_));
      llvm::append_range(roots, llvm::concat<const ir::Value>(system_.inputs(), system_.latches()));
      kept_.functions.resize(system_.functions().size());
    }
    std::vector<std::string> texts;
    for (const Shown& column : columns_) {
      roots.push_back(column.value);
      texts.push_back(column.name);
    }
    // A file of inputs is checked against their clocks, whether or not they are shown.
    for (const ir::Value stream :
         llvm::to_vector(llvm::concat<const ir::Value>(roots, system_.inputs())))
      if (const ir::Value clock = system_.presence(stream))
        roots.push_back(clock);
    ir::Evaluator evaluator(
        system_, roots,
        [&](uint32_t function, llvm::ArrayRef<ir::Scalar> arguments) {
          ir::Scalar given = stimulus_->apply(function, arguments);
          if (request_.wantsTrace)
            kept_.functions[function][arguments] = given;
          return given;
        },
        stimulus_->tables() ? ir::underTables(backend::decideInWorker, *stimulus_->tables())
                            : backend::decideInWorker);
    ir::Hold hold(system_, roots, evaluator);
    result_.operationsPerStep = evaluator.operationsPerStep();
    report();
    if (request_.onColumns)
      request_.onColumns(texts);
    for (bool goesOn = true; goesOn && result_.steps != request_.steps && compute(evaluator);
         ++result_.steps) {
      if (!result_.brokenAssumption)
        judge(evaluator);
      if (request_.wantsTrace)
        keepStep(evaluator);
      if (comparison_)
        comparison_->compare(evaluator, result_);
      if (request_.onStep) {
        for (const auto [column, text] : llvm::zip(columns_, texts)) {
          const std::optional<int64_t> small = evaluator.getSmall(column.value);
          text = small && !column.type && system_.type(column.value).isInt()
                     ? std::to_string(*small)
                     : ir::display(evaluator.get(column.value), column.type.get());
          if (const ir::Value clock = system_.presence(column.value);
              clock && !evaluator.holds(clock))
            text = ir::absentText;
        }
        goesOn = request_.onStep(result_.steps, texts);
      }
      constexpr uint64_t stepsPerLook = 1024;
      if (mayGoOn && result_.steps % stepsPerLook == stepsPerLook - 1)
        goesOn = mayGoOn();
      goesOn &= !request_.interrupt || !*request_.interrupt;
      evaluator.advance();
      // The rest of a repeated row is judged, but not shown.
      const uint64_t first = result_.steps;
      const uint64_t more =
          std::min(stimulus_->heldSteps(), request_.steps.value_or(UINT64_MAX) - first) - 1;
      hold.run(more, [&](uint64_t step) {
        result_.steps = first + 1 + step;
        if (!result_.brokenAssumption)
          judge(evaluator);
        return true;
      });
      result_.steps = first + more;
    }
  }

  const SimulationRequest& request_;
  ir::Diagnostics& diagnostics_;
  size_t reported_ = 0;
  ir::System system_;
  std::vector<Shown> columns_;
  std::unique_ptr<Stimulus> stimulus_;
  std::optional<Comparison> comparison_;
  ir::Trace kept_;
  Simulation result_;
};

} // namespace

Simulation runSystem(ir::System system, const SimulationRequest& request,
                     ir::Diagnostics& diagnostics, std::function<bool()> goesOn) {
  Runner runner(std::move(system), request, diagnostics);
  runner.mayGoOn = std::move(goesOn);
  return runner.run();
}

} // namespace lusv::detail
