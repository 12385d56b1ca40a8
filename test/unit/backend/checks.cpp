// Wrong evidence never becomes a verdict.
#include "backend/portfolio/interleaver.h"
#include "frontend/irtext/reader.h"
#include "passes/rebuild.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace lusv;
using backend::Reachability;
using Catch::Matchers::ContainsSubstring;
using ir::Op;
using ir::Value;

namespace {

struct Counter {
  /// Counts up while `go` is true, which it may not be at 7.
  explicit Counter(llvm::ArrayRef<passes::Pass> pipeline = {}) {
    ir::Diagnostics diagnostics;
    const char* text = R"(system @counter {
      %go = input bool
      %c = latch int init 0 next %2
      %1 = add %c, 1
      %2 = ite %go, %1, %c
      %3 = eq %c, 2
      %4 = lt %c, 0
      %5 = eq %c, 7
      %6 = xor %5, %go
      %7 = implies %5, %6
      %8 = eq %c, 8
      assume %7
      target "two" %3
      target "negative" %4
      target "eight" %8
    })";
    store.emplace(
        smt,
        passes::simplify(irtext::read(ir::makeSource("counter", text), diagnostics).systems.at(0),
                         pipeline),
        backend::Settings{20},
        backend::EvidenceStore::Callbacks{
            .warning = [&](const std::string& line) { warnings += line; }});
  }

  Value atMost(int low, int high) {
    ir::System& system = store->system();
    const auto number = [&](int n) { return system.makeConstant(ir::Scalar::integer(n)); };
    return system.all({system.make(Op::Le, {number(low), system.find("c")}),
                       system.make(Op::Le, {system.find("c"), number(high)})});
  }

  ir::Trace going(size_t length) {
    ir::Trace trace = ir::zeroTrace(store->system(), length);
    for (auto& step : trace.inputs)
      step[0] = ir::Scalar::boolean(true);
    return trace;
  }

  void run(const std::string& engine) {
    for (backend::Interleaver interleaver(*store, engine); interleaver.advance();) {
    }
  }

  backend::Smt smt;
  std::optional<backend::EvidenceStore> store;
  std::string warnings;
};

enum Target : uint8_t { Two, Negative, Eight };

} // namespace

TEST_CASE_METHOD(Counter, "a wrong invariant is caught by each condition") {
  CHECK_FALSE(store->prove(Negative, "test", atMost(1, 7)));
  CHECK_THAT(warnings, ContainsSubstring("holds at step 0"));
  CHECK_FALSE(store->prove(Two, "test", atMost(0, 1)));
  CHECK_THAT(warnings, ContainsSubstring("holds after 1 step"));
  CHECK_FALSE(store->prove(Two, "test", atMost(0, 7)));
  CHECK_THAT(warnings, ContainsSubstring("excludes Bad"));
  CHECK(store->openTargets().size() == 3);
  CHECK(store->lemmas().empty());
  CHECK(store->prove(Eight, "test", atMost(0, 7)));
}

TEST_CASE_METHOD(Counter, "a wrong lemma is dropped, and the right ones still serve") {
  store->addLemma({atMost(0, 1)});
  store->addLemma({atMost(0, 7)});
  CHECK_FALSE(store->prove(Two, "test"));
  CHECK(store->prove(Negative, "test"));
}

TEST_CASE_METHOD(Counter, "a late base case is checked") {
  store->addLemma({atMost(0, 1), 3, store->system().latches()});
  CHECK_FALSE(store->prove(Two, "test"));
  CHECK_THAT(warnings, ContainsSubstring("holds at step 2"));
}

TEST_CASE_METHOD(Counter, "states may not be compared by too few latches") {
  // With nothing compared no two states are distinct, so the step alone would hold.
  store->addLemma({atMost(0, 1), 1, std::vector<Value>()});
  CHECK_FALSE(store->prove(Two, "test"));
  CHECK_THAT(warnings, ContainsSubstring("the compared latches determine"));
}

TEST_CASE_METHOD(Counter, "a wrong trace is caught") {
  CHECK_FALSE(store->refute(Two, going(2), "test", true));
  CHECK_THAT(warnings, ContainsSubstring("does not reach the target"));
  CHECK_FALSE(store->refute(Eight, going(9), "test", true));
  CHECK_THAT(warnings, ContainsSubstring("an assumption fails at step 7"));
  CHECK(store->openTargets().size() == 3);
  CHECK(store->refute(Two, going(3), "test", true));
}

TEST_CASE("a pass with a wrong way back gives no verdict") {
  const passes::Pass freezes{"freezes", "", [](ir::System& old, passes::Statistics&) {
                               passes::Plan plan;
                               plan.replace[old.find("c")] = old.init(old.find("c"));
                               return passes::rebuild(old, plan);
                             }};
  Counter frozen(freezes);
  frozen.run("kind");
  CHECK(frozen.store->outcome(Two).verdict == Reachability::Unknown);
  CHECK_THAT(frozen.warnings, ContainsSubstring("dropped a proof from kind for 'two'"));

  const passes::Pass unbinds{"unbinds", "", [](ir::System& old, passes::Statistics&) {
                               passes::PassResult result = passes::rebuild(old, {});
                               result.system.assumptions.clear();
                               return result;
                             }};
  Counter unbound(unbinds);
  unbound.run("bmc");
  CHECK(unbound.store->outcome(Two).verdict == Reachability::Reachable);
  CHECK(unbound.store->outcome(Eight).verdict == Reachability::Unknown);
  CHECK_THAT(unbound.warnings, ContainsSubstring("dropped a trace from bmc for 'eight'"));
}
