#include "backend/portfolio/decider.h"
#include "ir/cone.h"
#include "ir/replay.h"
#include "tools/liblusv/model.h"
#include "tools/liblusv/stimulus.h"

#include <lusv/loaded_model.h>

namespace lusv {
namespace {

class Runner {
public:
  explicit Runner(const SimulationRequest& request) : request_(request) {}

  Simulation run(const detail::Model::Origin& origin) {
    try {
      prepare(origin);
      loop();
    } catch (const detail::Refusal& refusal) {
      result_.failure = refusal.failure;
    }
    report();
    return std::move(result_);
  }

private:
  void report() {
    for (; reported_ < diagnostics_.all().size(); ++reported_)
      if (request_.onDiagnostic)
        request_.onDiagnostic(detail::publish(diagnostics_.all()[reported_]));
  }

  void prepare(const detail::Model::Origin& origin) {
    const detail::Model model(
        origin, detail::forNames(request_.model, {request_.properties, request_.watches}),
        diagnostics_);
    if (request_.inputs.empty() && !request_.steps)
      model.refuse(Failure::Request,
                   "give --inputs FILE.csv, or --steps N to run on random inputs");
    system_ = model.forRuns().system;
    model.selectProperties(&system_, request_.properties);
    model.requireStreams(&system_, request_.watches);
    result_.node = system_.name;
    columns_ = detail::interfaceOf(system_);
    for (const std::string& name : request_.watches)
      for (const ir::Value stream : detail::streamsNamed(system_, name))
        detail::addShown(system_, columns_, detail::shown(system_, stream));
    for (const ir::Target& target : system_.targets) {
      detail::addShown(system_, columns_, detail::shownTarget(system_, target));
      result_.properties.push_back({target.name, target.kind == ir::Target::Kind::Property});
    }
    stimulus_ = request_.inputs.empty()
                    ? detail::randomStimulus(system_, request_.seed)
                    : detail::csvStimulus(system_, request_.inputs, diagnostics_);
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
    constexpr unsigned mostDraws = 100;
    const bool retries = stimulus_->canRetry() && !result_.brokenAssumption;
    for (unsigned draws = 0;
         draws == 0 || (retries && draws < mostDraws && brokenAssumption(evaluator)); ++draws) {
      if (!stimulus_->drive(result_.steps, evaluator))
        return false;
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
      detail::refuse(diagnostics_, Failure::Other,
                     "cannot tell whether " + llvm::Twine(what) + " holds at step " +
                         llvm::Twine(result_.steps) +
                         ": a quantifier cannot be decided, or a recursive call does not end",
                     at);
  }

  void loop() {
    std::vector<ir::Value> roots = ir::verdictRoots(system_);
    std::vector<std::string> texts;
    for (const detail::Shown& column : columns_) {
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
          return stimulus_->apply(function, arguments);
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
  ir::Diagnostics diagnostics_;
  size_t reported_ = 0;
  ir::System system_;
  std::vector<detail::Shown> columns_;
  std::unique_ptr<detail::Stimulus> stimulus_;
  Simulation result_;
};

} // namespace

Simulation simulate(const SimulationRequest& request) {
  return Runner(request).run({request.path});
}

Simulation LoadedModel::simulate(const SimulationRequest& request) const {
  return loaded_ ? Runner(request).run({.loaded = loaded_}) : Simulation{failure_};
}

} // namespace lusv
