// Wrong evidence never becomes a verdict.
#include "backend/portfolio/crew.h"
#include "frontend/irtext/reader.h"
#include "passes/rebuild.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace lusv;
using backend::Verdict;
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
    board.emplace(
        smt,
        passes::simplify(irtext::read(ir::makeSource("counter", text), diagnostics).at(0),
                         pipeline),
        backend::Settings{20},
        backend::Board::Listeners{.warning = [&](const std::string& line) { warnings += line; }});
  }

  Value atMost(int low, int high) {
    ir::System& system = board->system();
    const auto number = [&](int n) { return system.makeConstant(ir::Scalar::integer(n)); };
    return system.all({system.make(Op::Le, {number(low), system.find("c")}),
                       system.make(Op::Le, {system.find("c"), number(high)})});
  }

  ir::Trace going(size_t length) {
    ir::Trace trace = ir::zeroTrace(board->system(), length);
    for (auto& step : trace.inputs)
      step[0] = ir::Scalar::boolean(true);
    return trace;
  }

  void run(const std::string& engine) {
    for (backend::Crew crew(*board, engine); crew.advance();) {
    }
  }

  backend::Smt smt;
  std::optional<backend::Board> board;
  std::string warnings;
};

enum Target : uint8_t { Two, Negative, Eight };

} // namespace

TEST_CASE_METHOD(Counter, "a wrong invariant is caught by each condition") {
  CHECK_FALSE(board->prove(Negative, "test", atMost(1, 7)));
  CHECK_THAT(warnings, ContainsSubstring("holds at step 0"));
  CHECK_FALSE(board->prove(Two, "test", atMost(0, 1)));
  CHECK_THAT(warnings, ContainsSubstring("holds after 1 step"));
  CHECK_FALSE(board->prove(Two, "test", atMost(0, 7)));
  CHECK_THAT(warnings, ContainsSubstring("excludes Bad"));
  CHECK(board->openTargets().size() == 3);
  CHECK(board->lemmas().empty());
  CHECK(board->prove(Eight, "test", atMost(0, 7)));
}

TEST_CASE_METHOD(Counter, "a wrong lemma is dropped, and the right ones still serve") {
  board->addLemma({atMost(0, 1)});
  board->addLemma({atMost(0, 7)});
  CHECK_FALSE(board->prove(Two, "test"));
  CHECK(board->prove(Negative, "test"));
}

TEST_CASE_METHOD(Counter, "a late base case is checked") {
  board->addLemma({atMost(0, 1), 3, board->system().latches()});
  CHECK_FALSE(board->prove(Two, "test"));
  CHECK_THAT(warnings, ContainsSubstring("holds at step 2"));
}

TEST_CASE_METHOD(Counter, "states may not be compared by too few latches") {
  // With nothing compared no two states are distinct, so the step alone would hold.
  board->addLemma({atMost(0, 1), 1, std::vector<Value>()});
  CHECK_FALSE(board->prove(Two, "test"));
  CHECK_THAT(warnings, ContainsSubstring("the compared latches determine"));
}

TEST_CASE_METHOD(Counter, "a wrong trace is caught") {
  CHECK_FALSE(board->refute(Two, going(2), "test", true));
  CHECK_THAT(warnings, ContainsSubstring("does not reach the target"));
  CHECK_FALSE(board->refute(Eight, going(9), "test", true));
  CHECK_THAT(warnings, ContainsSubstring("an assumption fails at step 7"));
  CHECK(board->openTargets().size() == 3);
  CHECK(board->refute(Two, going(3), "test", true));
}

TEST_CASE("a pass with a wrong way back gives no verdict") {
  const passes::Pass freezes{"freezes", "", [](ir::System& old, passes::Statistics&) {
                               passes::Plan plan;
                               plan.replace[old.find("c")] = old.init(old.find("c"));
                               return passes::rebuild(old, plan);
                             }};
  Counter frozen(freezes);
  frozen.run("kind");
  CHECK(frozen.board->outcome(Two).verdict == Verdict::Unknown);
  CHECK_THAT(frozen.warnings, ContainsSubstring("dropped a proof from kind for 'two'"));

  const passes::Pass unbinds{"unbinds", "", [](ir::System& old, passes::Statistics&) {
                               passes::PassResult result = passes::rebuild(old, {});
                               result.system.assumptions.clear();
                               return result;
                             }};
  Counter unbound(unbinds);
  unbound.run("bmc");
  CHECK(unbound.board->outcome(Two).verdict == Verdict::Reachable);
  CHECK(unbound.board->outcome(Eight).verdict == Verdict::Unknown);
  CHECK_THAT(unbound.warnings, ContainsSubstring("dropped a trace from bmc for 'eight'"));
}
