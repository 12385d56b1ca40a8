#include "backend/lookahead/settler.h"

#include "backend/lookahead/layers.h"
#include "ir/replay.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

/// A leap leaves steps out.
std::deque<Settler::World> Settler::lastSteps(const ir::System& system, ir::Trace& run,
                                              size_t most) {
  std::deque<World> steps;
  const auto observe = [&](size_t, uint64_t, const ir::Evaluator& evaluator) {
    World& world = steps.emplace_back();
    for (const Value latch : terrain_.latches)
      world.state.push_back(evaluator.get(latch));
    for (const Value input : terrain_.inputs)
      world.inputs.push_back(evaluator.get(input));
    if (steps.size() > most)
      steps.pop_front();
  };
  if (!ir::replay(system, llvm::to_vector(llvm::concat<Value>(terrain_.latches, terrain_.inputs)),
                  run, run.functions, observe))
    throw Exhausted();
  return steps;
}

ir::Evaluator Settler::evaluatorOf(llvm::ArrayRef<Value> roots) {
  return {terrain_.system, roots, [this](uint32_t function, llvm::ArrayRef<ir::Scalar> arguments) {
            return ir::lookUp(tables_[function], terrain_.system.functions()[function], arguments);
          }};
}

void Settler::evaluate(ir::Evaluator& evaluator, const World& world) {
  for (const auto [latch, value] : llvm::zip(terrain_.latches, world.state))
    evaluator.set(latch, value);
  for (const auto [input, value] : llvm::zip(terrain_.inputs, world.inputs))
    evaluator.set(input, value);
  evaluator.evaluate();
  terrain_.smt.charge(1 + evaluator.costPerStep() / tuning::operationsPerUnit);
}

std::optional<bool> Settler::truthSoFar(Value formula, const World& world) {
  const Value certain = terrain_.bounds.of({formula, true}, Side::Certain);
  const Value possible = terrain_.bounds.of({formula, true}, Side::Possible);
  ir::Evaluator evaluator = evaluatorOf({certain, possible});
  evaluate(evaluator, world);
  if (evaluator.holds(certain) != evaluator.holds(possible))
    return std::nullopt;
  return evaluator.holds(certain);
}

bool Settler::holdsAfter(Value formula, const ir::System& system, ir::Trace& run) {
  const World last = lastSteps(system, run, 1).back();
  tables_ = run.functions;
  const bool truth = holds(formula, last);
  run.functions = tables_;
  return truth;
}

bool Settler::holds(Value formula, const World& world) {
  ir::System& system = terrain_.system;
  const Op op = system.op(formula);
  std::optional<bool> truth = truthSoFar(formula, world);
  for (const Value operand : system.operands(formula)) {
    if (!truth && op != Op::Box && op != Op::Diamond && terrain_.bounds.isModal(operand)) {
      holds(operand, world);
      truth = truthSoFar(formula, world);
    }
  }
  if (!truth && isModal(op)) {
    ir::Evaluator evaluator = evaluatorOf(terrain_.latches);
    evaluate(evaluator, world);
    State next;
    for (const Value latch : terrain_.latches)
      next.push_back(evaluator.get(system.next(latch)));
    Question& question = terrain_.bounds.question(formula);
    question.isStar ? settleRuns(question, next) : settleStep(question, next);
    truth = truthSoFar(formula, world);
  }
  if (!truth)
    throw Inexpressible();
  return *truth;
}

Asker Settler::stepsFrom(const Question& question, const State& state) {
  Asker steps = terrain_.asker();
  steps.add(terrain_.system.all(terrain_.equations(terrain_.latches, state)));
  steps.add(terrain_.now(question.guard));
  return steps;
}

void Settler::settleStep(Question& question, const State& state) {
  Asker from = stepsFrom(question, state);
  for (;; terrain_.pace()) {
    if (from.isPossible(terrain_.goal(question, Side::Certain)))
      return addLayers(terrain_, question, from.answer());
    if (!from.isPossible(terrain_.goal(question, Side::Possible)))
      return terrain_.bounds.addTrap(question, trapForOneStep(terrain_, question, state));
    World next{state};
    for (const Value input : terrain_.inputs)
      next.inputs.push_back(from.answer().value(input));
    holds(question.goal.first, next);
  }
}

void Settler::settleRuns(Question& question, const State& state) {
  ir::System& system = terrain_.system;
  for (;; terrain_.pace()) {
    ir::Evaluator evaluator = evaluatorOf(question.certain);
    evaluate(evaluator, {state});
    if (evaluator.holds(question.certain))
      return;
    const Value enters = terrain_.next(question.certain);
    // One step often does, and costs far less than to start the engines.
    if (Asker steps = stepsFrom(question, state);
        steps.isPossible(terrain_.fold.any({terrain_.goal(question, Side::Certain), enters})))
      return addLayers(terrain_, question, steps.answer());
    const Value ends = terrain_.fold.any({terrain_.goal(question, Side::Possible), enters});
    ir::System from = system;
    for (const auto [latch, value] : llvm::zip(terrain_.latches, state))
      from.setInit(latch, from.makeConstant(value));
    from.assumptions = {{question.guard}};
    from.targets = {{"a run to the goal", {ends}}};

    const std::unique_ptr<Inspection> search = inspect_(std::move(from));
    const bool goesOn = search->advance(terrain_.until());
    if (search->verdict() == Reachability::Unreachable)
      return terrain_.bounds.addTrap(
          question, trapFromProof(terrain_, question, state, attachProof(system, search->proof())));
    if (search->verdict() == Reachability::Unknown)
      goesOn ? throw Stalled() : throw Exhausted();
    ir::Trace trace = search->outcome().trace;
    const std::deque<World> run = lastSteps(search->system(), trace, tuning::lookaheadLongestRun);
    evaluator = evaluatorOf(enters);
    evaluate(evaluator, run.back());
    if (evaluator.holds(enters) || holds(question.goal.first, run.back()))
      addLayersAlong(question, run);
  }
}

/// Backwards, each time from the step before the first state that the new layers hold.
void Settler::addLayersAlong(Question& question, const std::deque<World>& run) {
  Asker fixed = terrain_.asker();
  for (size_t end = run.size(), seen = 0; end > 0; terrain_.pace()) {
    std::vector<Value> step = terrain_.equations(terrain_.latches, run[end - 1].state);
    llvm::append_range(step, terrain_.equations(terrain_.inputs, run[end - 1].inputs));
    step.push_back(terrain_.fold.any(
        {terrain_.goal(question, Side::Certain), terrain_.next(question.certain)}));
    if (!fixed.isPossible(step))
      return; // A leap follows it.
    addLayers(terrain_, question, fixed.answer());

    std::vector<Value> newest;
    for (; seen < question.layers.size(); ++seen)
      newest.push_back(question.layers[seen].states);
    const Value held = terrain_.system.any(newest);
    ir::Evaluator evaluator = evaluatorOf(held);
    const auto isHeld = [&](const World& world) {
      evaluate(evaluator, world);
      return evaluator.holds(held);
    };
    end = std::find_if(run.begin(), run.begin() + static_cast<ptrdiff_t>(end - 1), isHeld) -
          run.begin();
  }
}

} // namespace lusv::backend
