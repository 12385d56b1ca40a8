#include "backend/lookahead/tree.h"

#include "backend/smt/solver.h"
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
using SignedFormula = Lookahead::SignedFormula;

class TreeBuilder {
public:
  TreeBuilder(Smt& smt, Lookahead& lookahead, Value goal, ir::Trace& trace)
      : smt_(smt), lookahead_(lookahead), system_(lookahead.system), tables_(trace.functions),
        inputs_(system_.inputs().take_front(lookahead.ownInputs)), roots_(plainParts(goal)),
        evaluator_(system_, roots_, [this](uint32_t function, llvm::ArrayRef<Scalar> arguments) {
          return tables_[function]
              .try_emplace(arguments.vec(), Scalar::zero(system_.functions()[function].result))
              .first->second;
        }) {
    ConcreteStep last;
    for (std::vector<Scalar>& row : trace.inputs)
      row.resize(inputs_.size());
    last.inputs = trace.inputs.back();
    for (const std::vector<Scalar>& values : ir::record(system_, system_.latches(), trace)) {
      require(values.size() == trace.inputs.size(), "the run is too long to replay");
      last.latches.push_back(values.back());
    }
    show({goal, true}, last, 0);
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
    llvm::erase_if(parts, [&](Value each) { return lookahead_.isModal(each); });
    llvm::append_range(parts, system_.latches());
    parts.push_back(lookahead_.assumed);
    return parts;
  }

  void evaluate(const ConcreteStep& world) {
    for (const auto [latch, value] : llvm::zip(system_.latches(), world.latches))
      evaluator_.set(latch, value);
    for (const auto [input, value] : llvm::zip(inputs_, world.inputs))
      evaluator_.set(input, value);
    evaluator_.evaluate();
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
        Solver::make(smt_, system_, Theories::of(system_, all).withIntegers(false));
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
    evaluate(world);
    if (!lookahead_.isModal(value))
      return require(evaluator_.holds(value) == truth, "a stream has another value than claimed");
    if (!isModal(system_.op(value))) {
      const auto lower = [&](SignedFormula each) { return lookahead_.lower(each); };
      const std::vector<std::vector<SignedFormula>> ways = lookahead_.ways(literal);
      const auto way = std::find_if(ways.begin(), ways.end() - 1, [&](const auto& each) {
        return solve(system_.all(llvm::map_to_vector(each, lower)), world).has_value();
      });
      for (const SignedFormula& part : *way)
        show(part, world, depth);
      return;
    }

    ConcreteStep next;
    for (const Value latch : system_.latches())
      next.latches.push_back(evaluator_.get(system_.next(latch)));
    const SignedFormula inner{system_.operand(value, 0), truth};
    const bool isSome = truth == (system_.op(value) == Op::Diamond);
    const SignedFormula sought{inner.first, isSome == truth};
    const std::optional<ConcreteStep> found =
        solve(system_.all({lookahead_.assumed, lookahead_.lower(sought)}), next);
    require(found.has_value() == isSome, "the solver does not confirm what the next steps do");
    if (found)
      return step(inner, *found, depth);
    add(sought, depth, false);
    for (const ConcreteStep& each : fewSuccessors(inner.first, next))
      step(inner, each, depth + 1);
  }

  void add(SignedFormula literal, uint32_t depth, bool isStep) {
    tree.push_back({depth, isStep, literal.second, detach(system_, literal.first)});
  }

  void step(SignedFormula literal, const ConcreteStep& world, uint32_t depth) {
    evaluate(world);
    require(evaluator_.holds(lookahead_.assumed), "a next step breaks an assumption");
    add(literal, depth, true);
    tree.back().inputs = world.inputs;
    show(literal, world, depth + 1);
  }

  /// All steps from a state that differ in what the formula reads; none, if they are too many.
  std::vector<ConcreteStep> fewSuccessors(Value formula, const ConcreteStep& state) {
    const std::vector<Value> cone = ir::fullCone(system_, {formula, lookahead_.assumed});
    std::vector<ConcreteStep> worlds;
    std::vector<Value> conditions{lookahead_.assumed};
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

  Smt& smt_;
  Lookahead& lookahead_;
  ir::System& system_;
  std::vector<ir::FunctionTable>& tables_;
  std::vector<Value> inputs_, roots_;
  ir::Evaluator evaluator_;
};

} // namespace

std::vector<TreeLine> buildTree(Smt& smt, Lookahead& lookahead, uint32_t target, ir::Trace& trace) {
  return TreeBuilder(smt, lookahead, lookahead.system.targets[target].cases[0], trace).tree;
}

} // namespace lusv::backend
