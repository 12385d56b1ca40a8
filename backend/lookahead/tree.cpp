#include "backend/lookahead/tree.h"

#include "backend/lookahead/traps.h"
#include "ir/cone.h"
#include "ir/replay.h"
#include "ir/translate.h"
#include "ir/tuning.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Scalar;
using ir::Value;

class TreeBuilder {
public:
  TreeBuilder(Terrain& terrain, Lookahead& lookahead, Value goal, ir::Trace& trace)
      : terrain_(terrain), lookahead_(lookahead), bounds_(lookahead.bounds),
        system_(lookahead.system), tables_(trace.functions),
        inputs_(system_.inputs().take_front(lookahead.ownInputs)), roots_(plainParts(goal)),
        evaluator_(evaluatorOf(roots_)) {
    ConcreteStep last;
    for (std::vector<Scalar>& row : trace.inputs)
      row.resize(inputs_.size());
    last.inputs = trace.inputs.back();
    for (const std::vector<Scalar>& values : ir::record(system_, system_.latches(), trace)) {
      require(values.size() == trace.inputs.size(), "the run is too long to replay");
      last.latches.push_back(values.back());
    }
    show({goal, true}, last, 0);
    bounds_.check();
  }

  std::vector<TreeLine> tree;

private:
  struct ConcreteStep {
    std::vector<Scalar> latches, inputs;
  };

  static void require(bool holds, const char* otherwise) {
    if (!holds)
      throw std::runtime_error(otherwise);
  }

  std::vector<Value> plainParts(Value goal) const {
    std::vector<Value> parts = ir::stepCone(system_, goal);
    llvm::erase_if(parts, [&](Value each) { return bounds_.isModal(each); });
    llvm::append_range(parts, system_.latches());
    parts.push_back(bounds_.assumed);
    return parts;
  }

  ir::Evaluator evaluatorOf(llvm::ArrayRef<Value> roots) {
    return {system_, roots, [this](uint32_t function, llvm::ArrayRef<Scalar> arguments) {
              return tables_[function]
                  .try_emplace(arguments.vec(), Scalar::zero(system_.functions()[function].result))
                  .first->second;
            }};
  }

  void evaluate(ir::Evaluator& evaluator, const ConcreteStep& world) {
    for (const auto [latch, value] : llvm::zip(system_.latches(), world.latches))
      evaluator.set(latch, value);
    for (const auto [input, value] : llvm::zip(inputs_, world.inputs))
      evaluator.set(input, value);
    evaluator.evaluate();
  }

  bool holds(Value formula, const ConcreteStep& world) {
    ir::Evaluator evaluator = evaluatorOf(formula);
    evaluate(evaluator, world);
    return evaluator.holds(formula);
  }

  /// The state that follows the step which was evaluated last.
  ConcreteStep nextState(const ir::Evaluator& evaluator) const {
    ConcreteStep next;
    for (const Value latch : system_.latches())
      next.latches.push_back(evaluator.get(system_.next(latch)));
    return next;
  }

  /// The world with inputs that make the formula true, if there are any. Those that it has stay.
  std::optional<ConcreteStep> solve(Value formula, ConcreteStep world) {
    const auto constant = [&](const Scalar& scalar) { return system_.makeConstant(scalar); };
    ir::ValueMap images;
    for (const Value input : system_.inputs())
      images[input] = input;
    for (const auto [input, value] : llvm::zip(inputs_, world.inputs))
      images[input] = constant(value);
    for (const auto [latch, value] : llvm::zip(system_.latches(), world.latches))
      images[latch] = constant(value);
    std::vector<Value> all{ir::translate(system_, formula, system_, images)};
    llvm::append_range(all, ir::tableEquations(system_, tables_));
    const std::unique_ptr<Solver> solver =
        Solver::make(terrain_.smt, system_, Theories::of(system_, all).withIntegers(false));
    solver->add(system_.all(all));
    const SatResult answer = solver->decide({});
    if (answer == SatResult::Unsat)
      return std::nullopt;
    require(answer == SatResult::Sat, "the solver cannot decide a next step");
    const auto model = [&](Value value) { return solver->value(value); };
    for (const Value value : ir::stepCone(system_, all[0]))
      if (system_.op(value) == Op::Apply)
        tables_[system_.index(value)].try_emplace(
            llvm::ArrayRef<Scalar>(llvm::map_to_vector(system_.operands(value), model)).vec(),
            model(value));
    llvm::append_range(world.inputs,
                       llvm::map_range(llvm::drop_begin(inputs_, world.inputs.size()), model));
    return world;
  }

  void show(SignedFormula literal, const ConcreteStep& world, uint32_t depth) {
    const auto [value, truth] = literal;
    evaluate(evaluator_, world);
    if (!bounds_.isModal(value))
      return require(evaluator_.holds(value) == truth, "a stream has another value than claimed");
    if (!isModal(system_.op(value))) {
      const auto lower = [&](SignedFormula each) { return lookahead_.lower(each, Side::Certain); };
      const std::vector<std::vector<SignedFormula>> ways = lookahead_.ways(literal);
      const auto way = std::find_if(ways.begin(), ways.end() - 1, [&](const auto& each) {
        return solve(system_.all(llvm::map_to_vector(each, lower)), world).has_value();
      });
      for (const SignedFormula& part : *way)
        show(part, world, depth);
      return;
    }

    const ConcreteStep next = nextState(evaluator_);
    if (system_.op(value) == Op::CanReach)
      return truth ? showRun(value, world, next, depth) : showTrap(value, world, next, depth);
    const SignedFormula inner{system_.operand(value, 0), truth};
    const bool isSome = truth == (system_.op(value) == Op::Diamond);
    const SignedFormula sought{inner.first, isSome == truth};
    const std::optional<ConcreteStep> found =
        solve(system_.all({bounds_.assumed,
                           lookahead_.lower(sought, isSome ? Side::Certain : Side::Possible)}),
              next);
    require(found.has_value() == isSome, "the solver does not confirm what the next steps do");
    if (found)
      return step(inner, *found, depth);
    add(sought, depth, false);
    for (const ConcreteStep& each : fewSuccessors(inner.first, next))
      step(inner, each, depth + 1);
  }

  void showTrap(Value star, const ConcreteStep& world, const ConcreteStep& next, uint32_t depth) {
    Question& question = bounds_.question(star);
    State state;
    for (const Value latch : terrain_.latches)
      state.push_back(next.latches[system_.index(latch)]);
    terrain_.grant(tuning::lookaheadTrapBudget);
    const Value trap =
        shorterTrap(terrain_, question, state, system_.make(Op::Not, question.possible));
    bounds_.addTrap(question, trap);
    require(holds(trap, next), "the run does not end in its trap");
    add(question.goal, depth, false);
    tree.back().trap = detach(system_, trap);
    tree.back().relation = system_.index(star);
    show({question.goal.first, false}, world, depth);
  }

  /// Each step takes the inputs of the first layer that holds its state.
  void showRun(Value star, ConcreteStep world, ConcreteStep next, uint32_t depth) {
    const Question& question = bounds_.question(star);
    const Value goal = bounds_.of(question.goal, Side::Certain);
    std::vector<Value> roots{goal, question.guard};
    llvm::append_range(roots, system_.latches());
    for (const Layer& layer : question.layers) {
      roots.push_back(layer.states);
      llvm::append_range(roots, llvm::make_second_range(layer.inputs));
    }
    ir::Evaluator evaluator = evaluatorOf(roots);
    std::vector<std::vector<Scalar>> run;
    for (evaluate(evaluator, world); !evaluator.holds(goal); next = nextState(evaluator)) {
      require(run.size() < tuning::lookaheadLongestRun,
              "a run of next steps is too long to replay");
      world.latches = next.latches;
      evaluate(evaluator, world);
      const auto layer = llvm::find_if(
          question.layers, [&](const Layer& each) { return evaluator.holds(each.states); });
      require(layer != question.layers.end(), "a run of next steps leaves its layers");
      for (const auto& [input, term] : layer->inputs)
        world.inputs[system_.index(input)] = evaluator.get(term);
      evaluate(evaluator, world);
      require(evaluator.holds(question.guard), "a next step breaks an assumption");
      run.push_back(world.inputs);
    }
    const size_t lines = run.size() <= tuning::treeMostRunSteps ? run.size() : 1;
    for (size_t i = 0; i < lines; ++i) {
      add(i + 1 < lines ? SignedFormula(star, true) : question.goal, depth++, true);
      tree.back().inputs = lines == 1 ? run : decltype(run)(1, run[i]);
    }
    show(question.goal, world, depth);
  }

  void add(SignedFormula literal, uint32_t depth, bool isStep) {
    tree.push_back({depth, isStep, literal.second, detach(system_, literal.first)});
  }

  void step(SignedFormula literal, const ConcreteStep& world, uint32_t depth) {
    evaluate(evaluator_, world);
    require(evaluator_.holds(bounds_.assumed), "a next step breaks an assumption");
    add(literal, depth, true);
    tree.back().inputs = {world.inputs};
    show(literal, world, depth + 1);
  }

  /// All steps from a state that differ in what the formula reads; none, if they are too many.
  std::vector<ConcreteStep> fewSuccessors(Value formula, const ConcreteStep& state) {
    const std::vector<Value> cone = ir::fullCone(system_, {formula, bounds_.assumed});
    std::vector<ConcreteStep> worlds;
    std::vector<Value> conditions{bounds_.assumed};
    while (tree.size() < tuning::treeMostLines && worlds.size() <= tuning::treeMostSuccessors) {
      std::optional<ConcreteStep> world = solve(system_.all(conditions), state);
      if (!world)
        return worlds;
      std::vector<Value> same;
      for (const auto [input, value] : llvm::zip(inputs_, world->inputs))
        if (llvm::binary_search(cone, input))
          same.push_back(system_.make(Op::Eq, {input, system_.makeConstant(value)}));
      conditions.push_back(system_.make(Op::Not, system_.all(same)));
      worlds.push_back(std::move(*world));
    }
    return {};
  }

  Terrain& terrain_;
  Lookahead& lookahead_;
  Bounds& bounds_;
  ir::System& system_;
  std::vector<ir::FunctionTable>& tables_;
  std::vector<Value> inputs_, roots_;
  ir::Evaluator evaluator_;
};

} // namespace

std::vector<TreeLine> buildTree(Terrain& terrain, Lookahead& lookahead, uint32_t target,
                                ir::Trace& trace) {
  return TreeBuilder(terrain, lookahead, lookahead.system.targets[target].cases[0], trace).tree;
}

} // namespace lusv::backend
