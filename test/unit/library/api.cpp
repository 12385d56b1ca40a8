#include <lusv/lusv.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <future>
#include <random>

using namespace lusv;
using Catch::Matchers::ContainsSubstring;
using Texts = std::vector<std::string>;

namespace {

struct Counter {
  Counter() {
    context.setInitial(count, number(0));
    context.setNext(count, context.make(Op::Add, {count, number(1)}));
  }
  Net number(int n) { return context.number(std::to_string(n), Context::intType()); }
  Net equals(int n) { return context.make(Op::Eq, {count, number(n)}); }

  Context context;
  Net count = context.latch("count", Context::intType());
};

Answer at(Bmc& bmc, unsigned depth) {
  bmc.setDepth(depth);
  return *bmc.solve();
}

} // namespace

TEST_CASE_METHOD(Counter, "BMC looks at exactly one depth, in any order") {
  context.assume(context.make(Op::Lt, {count, number(6)}));
  Bmc bmc(context);
  bmc.addTarget(equals(3));
  CHECK(at(bmc, 9) == Answer::Unknown);
  CHECK(at(bmc, 3) == Answer::Reachable);
  CHECK(*bmc.trace()->values(count) == Texts{"0", "1", "2", "3"});
  CHECK(at(bmc, 4) == Answer::Unknown);
  CHECK_FALSE(bmc.trace());
  CHECK_THAT(bmc.certificate(equals(3)).error(), ContainsSubstring("plain BMC"));
  bmc.setUpToDepth(true);
  CHECK(at(bmc, 4) == Answer::Reachable);
  CHECK(bmc.trace()->length() == 4);
  CHECK(at(bmc, 2) == Answer::Unknown);
}

TEST_CASE_METHOD(Counter, "induction makes sure of the depths that were skipped") {
  Bmc bmc(context);
  const Net early = context.make(Op::Lt, {count, number(1)});
  const Net negative = context.make(Op::Lt, {count, number(0)});
  bmc.addTarget(early);
  bmc.addTarget(negative);
  bmc.setInduction(true);
  CHECK(at(bmc, 5) == Answer::Reachable);
  CHECK(*bmc.answer(early) == Answer::Reachable);
  CHECK(*bmc.answer(negative) == Answer::Unreachable);
  CHECK_THAT(*bmc.certificate(negative), ContainsSubstring("(check-sat)"));
}

TEST_CASE_METHOD(Counter, "an engine sees later changes, and keeps to its time limit") {
  BackwardReachability backward(context);
  backward.addTarget(equals(-1));
  backward.setTimeLimit(0.2);
  CHECK(*backward.solve() == Answer::Unknown);
  context.setNext(count, context.make(Op::Sub, {count, number(1)}));
  backward.setTimeLimit(100);
  CHECK(*backward.solve() == Answer::Reachable);
}

TEST_CASE_METHOD(Counter, "misuse is an error") {
  const Net mismatch = context.make(Op::Add, {count, context.boolean(true)});
  CHECK_THAT(context.make(Op::Neg, {mismatch}).error(),
             ContainsSubstring("'add' does not take bool"));
  CHECK_FALSE(context.make(Op::Ite, {}));
  CHECK_FALSE(context.make(Op::Not, {Net()}));
  CHECK_FALSE(context.input("count", Context::boolType()));
  CHECK_FALSE(context.input("wide", Context::floatType(80)));
  CHECK_FALSE(context.number("256", Context::unsignedType(8)));
  CHECK_FALSE(context.make(Op::Lt, {context.number("1", Context::unsignedType(8)),
                                    context.number("1", Context::signedType(8))}));
  CHECK_FALSE(context.setNext(number(1), count));
  CHECK_FALSE(context.setNext(count, context.boolean(true)));
  CHECK_FALSE(context.setInitial(count, count));
  CHECK_FALSE(context.assume(count));
  CHECK_FALSE(context.find("cuont"));
  CHECK_THAT(Context().assume(equals(1)).error(), ContainsSubstring("another context"));
  CHECK_THAT(Context::parse("node top() returns (); let check q; tel").error(),
             ContainsSubstring("model.lus:1:34"));

  Pdr pdr(context);
  CHECK_THAT(pdr.solve().error(), ContainsSubstring("no target"));
  CHECK_FALSE(pdr.addTarget(count));
  pdr.addTarget(equals(1));
  CHECK_THAT(pdr.trace().error(), ContainsSubstring("no trace"));
  CHECK_THAT(pdr.answer(equals(1)).error(), ContainsSubstring("call solve()"));
  CHECK_THROWS_AS(*pdr.trace(), std::runtime_error);
  REQUIRE(*pdr.solve() == Answer::Reachable);
  CHECK_FALSE(pdr.certificate(equals(1)));
  CHECK_THAT(pdr.trace()->values(equals(77)).error(), ContainsSubstring("made after"));
  context.latch("loose", Context::boolType());
  CHECK_THAT(pdr.solve().error(), ContainsSubstring("latch 'loose' must have a next value"));
  CHECK_FALSE(Simulator(context).step());
}

TEST_CASE("a loaded model has streams and goals, and survives as IR text") {
  const char* source = "node half(i: uint8) returns (o: uint8); let o = i rsh (uint8 1); tel\n"
                       "node top(u: uint8) returns (); let check \"p\" half(u) <> (uint8 100) or u "
                       "= (uint8 200); tel";
  Context context = *Context::parse(Context::parse(source)->toString(), "copy.lusir");
  Portfolio portfolio(context);
  portfolio.addTarget(context.goals().at(0).target, "violated");
  portfolio.addWatch(context.find("half.o"));
  REQUIRE(*portfolio.solve() == Answer::Reachable);
  CHECK(portfolio.trace()->csv() == "step,u,half~0.o,violated\n0,201,100,true\n");
  CHECK(*portfolio.trace()->values("half~0.i") == Texts{"201"});

  Simulator simulator(context);
  CHECK_FALSE(simulator.value(context.find("u")));
  CHECK_FALSE(simulator.set(context.find("u"), "-1"));
  simulator.set(context.find("u"), "255");
  CHECK(*simulator.step());
  CHECK(*simulator.value(context.find("half.o")) == "127");
}

TEST_CASE("separate contexts work on separate threads") {
  std::vector<std::future<size_t>> lengths;
  lengths.reserve(4);
  for (int goal = 1; goal <= 4; ++goal)
    lengths.push_back(std::async(std::launch::async, [goal] {
      Counter counter;
      Pdr pdr(counter.context);
      Portfolio portfolio(counter.context);
      Engine& engine = goal % 2 == 0 ? static_cast<Engine&>(pdr) : portfolio;
      engine.addTarget(counter.equals(goal));
      engine.solve();
      return engine.trace()->length();
    }));
  for (size_t i = 0; i < lengths.size(); ++i)
    CHECK(lengths[i].get() == i + 2);
}

TEST_CASE("the optimiser finds what brute force finds") {
  constexpr int choices = 3, steps = 4;
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const auto some = [&](int most) { return std::to_string(1 + random() % most); };
    std::string source =
        "node top(a: subrange [0, 2] of int) returns (level, cost: int; hit: bool);\n"
        "let level = (2 * (0 -> pre level) + a) mod 7;\n";
    source +=
        "cost = (0 -> pre cost) + (if a = 1 then " + some(9) + " else level - " + some(5) + ");\n";
    source += "hit = level = " + some(6) + "; tel";
    Context context =
        *Context::parse(source, "m.lus", {.intType = seed % 2 == 0 ? "int" : "int16"});
    const Net cost = context.find("cost");
    std::vector<int> costs, changes;
    for (int code = 0; code < choices * choices * choices * choices; ++code) {
      Simulator simulator(context);
      int changed = 0;
      for (int step = 0, rest = code; step < steps; ++step, rest /= choices) {
        changed += step + 1 < steps && rest % choices != rest / choices % choices ? 1 : 0;
        simulator.set(context.find("a"), std::to_string(rest % choices));
        simulator.step();
      }
      if (*simulator.value(context.find("hit")) == "true") {
        costs.push_back(std::stoi(*simulator.value(cost)));
        changes.push_back(changed);
      }
    }

    Bmc bmc(context);
    bmc.addTarget(context.find("hit"));
    const auto best = [&](const char* name) {
      REQUIRE(at(bmc, steps - 1) == Answer::Reachable);
      CHECK(*bmc.optimum(context.find("hit")) == Optimum::Reached);
      return *bmc.trace()->values(name);
    };
    bmc.minimize(cost);
    CHECK(std::stoi(best("cost").back()) == std::ranges::min(costs));
    bmc.maximize(cost);
    CHECK(std::stoi(best("cost").back()) == std::ranges::max(costs));
    bmc.smooth();
    Texts inputs = best("a");
    CHECK(std::unique(inputs.begin(), inputs.end()) - inputs.begin() - 1 ==
          std::ranges::min(changes));
  }
}
