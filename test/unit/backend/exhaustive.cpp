// On small random systems, each engine agrees with a search of all states, with and without passes.
#include "backend/portfolio/interleaver.h"
#include "ir/cone.h"
#include "ir/evaluator.h"
#include "passes/pass_manager.h"

#include <catch2/catch_test_macros.hpp>

#include <random>
#include <set>

using namespace lusv;
using backend::Reachability;
using ir::Op;
using ir::Value;

namespace {

constexpr unsigned inputCount = 2, latchCount = 6;

ir::System randomSystem(std::mt19937& random) {
  ir::System system;
  std::vector<Value> pool;
  const auto pick = [&] { return pool[random() % pool.size()]; };
  for (unsigned i = 0; i < inputCount; ++i)
    pool.push_back(system.addInput(ir::Type::boolean(), {"i"}));
  const Value first = system.addLatch(ir::Type::boolean(), {"first"}, system.boolean(true));
  system.setNext(first, system.boolean(false));
  for (unsigned i = 1; i < latchCount; ++i) {
    const Value latch =
        system.addLatch(ir::Type::boolean(), {"l"},
                        random() % 5 == 0 ? Value() : system.boolean(random() % 4 == 0));
    pool.push_back(random() % 2 == 0
                       ? latch
                       : system.make(Op::Ite, {first, system.boolean(random() % 2 == 0), latch}));
  }
  for (unsigned i = 0; i < 12; ++i) {
    const Op op = std::array{Op::And,     Op::And, Op::Or,  Op::Xor,
                             Op::Implies, Op::Not, Op::Ite, Op::Eq}[random() % 8];
    std::vector<Value> operands(op == Op::Not ? 1 : op == Op::Ite ? 3 : 2);
    std::ranges::generate(operands, pick);
    pool.push_back(system.addWire(system.make(op, operands), {"w"}));
  }
  for (const Value latch : system.latches().drop_front())
    system.setNext(latch, pick());
  if (random() % 3 == 0)
    system.assumptions.push_back({system.any({pick(), pick()})});
  for (const char* name : {"a", "b"})
    system.targets.push_back(
        {name, {system.all({pick(), pick(), pick(), system.any({pick(), pick()})})}});
  return system;
}

/// The length of a shortest run to the target, or 0 if there is none.
size_t shortest(const ir::System& system, const ir::Target& target) {
  std::vector<Value> roots = ir::verdictRoots(system);
  llvm::append_range(roots, system.latches());
  ir::Evaluator evaluator(system, roots, nullptr);
  std::set<unsigned> layer;
  for (unsigned state = 0; state < 1U << latchCount; ++state)
    if (llvm::all_of(system.latches(), [&](Value latch) {
          return !system.init(latch) || system.constant(system.init(latch))->asBool() ==
                                            ((state >> system.index(latch) & 1) != 0);
        }))
      layer.insert(state);
  std::set<unsigned> seen = layer;
  for (size_t length = 1; !layer.empty(); ++length) {
    for (const unsigned state : std::exchange(layer, {})) {
      for (unsigned inputs = 0; inputs < 1U << inputCount; ++inputs) {
        for (const Value latch : system.latches())
          evaluator.setSmall(latch, state >> system.index(latch) & 1);
        for (const Value input : system.inputs())
          evaluator.setSmall(input, inputs >> system.index(input) & 1);
        evaluator.evaluate();
        if (!system.assumptions.empty() && !evaluator.holds(system.assumptions[0].condition))
          continue;
        if (evaluator.holds(target.cases[0]))
          return length;
        unsigned next = 0;
        for (const Value latch : system.latches())
          next |= (evaluator.holds(system.next(latch)) ? 1U : 0U) << system.index(latch);
        if (seen.insert(next).second)
          layer.insert(next);
      }
    }
  }
  return 0;
}

} // namespace

TEST_CASE("the engines agree with exhaustive search") {
  backend::Smt smt;
  std::set<size_t> lengths;
  for (unsigned seed = 0; seed < 120; ++seed) {
    std::mt19937 random(seed);
    const ir::System system = randomSystem(random);
    const std::vector<std::string> mixes[] = {
        {"kind"}, {"backward"}, {"pdr"}, {"ic3"}, {"bmc", "kind", "mine", "sim"}};
    const std::vector<passes::Pass> pipelines[] = {
        {},
        passes::defaultPipeline(),
        llvm::cantFail(passes::findPasses({"nnf", "latches", "first-step", "split"}))};
    for (const auto& engines : mixes) {
      for (const auto& pipeline : pipelines) {
        INFO("seed " << seed << ", " << engines.back() << ", " << pipeline.size() << " passes");
        backend::EvidenceStore store(
            smt, passes::simplify(system, pipeline, {.verifyEach = true}), {},
            {.warning = [](const std::string& text) { FAIL_CHECK(text); }});
        for (backend::Interleaver interleaver(store, engines); interleaver.advance();) {
        }
        for (const auto [i, target] : llvm::enumerate(system.targets)) {
          const size_t length = *lengths.insert(shortest(system, target)).first;
          REQUIRE(store.outcome(i).verdict ==
                  (length == 0 ? Reachability::Unreachable : Reachability::Reachable));
          REQUIRE(store.outcome(i).trace.length() == length);
        }
      }
    }
  }
  CHECK(lengths.size() >= 4);
}
