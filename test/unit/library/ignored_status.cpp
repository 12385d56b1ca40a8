#include <lusv/lusv.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace lusv;
using Catch::Matchers::ContainsSubstring;

namespace {

/// A latch that stays false.
struct Flag {
  Flag() {
    context.setInitial(flag, context.boolean(false));
    context.setNext(flag, flag);
    pdr.addTarget(flag);
  }

  Context context;
  Net flag = context.latch("flag", Context::boolType());
  Net level = context.input("level", Context::intType());
  Net typo = context.find("falg");
  Pdr pdr{context};
};

} // namespace

TEST_CASE_METHOD(Flag, "an ignored failure of the circuit stops every engine and the simulator") {
  REQUIRE(*pdr.solve() == Answer::Unreachable);
  std::string call;
  SECTION("setInitial") {
    call = "setInitial";
    context.setInitial(flag, level);
  }
  SECTION("setNext") {
    call = "setNext";
    context.setNext(flag, typo);
  }
  SECTION("assume") {
    call = "assume";
    Context(context).assume(level);
  }
  const auto reason = ContainsSubstring(call + "() failed, and its status was ignored");
  CHECK_THAT(pdr.solve().error(), reason);
  CHECK_THAT(pdr.solve().error(), reason);
  CHECK_FALSE(pdr.answer(flag));
  Portfolio portfolio(context);
  portfolio.addTarget(flag);
  CHECK_THAT(portfolio.solve().error(), reason);
  CHECK_THAT(Simulator(context).step().error(), reason);
}

TEST_CASE_METHOD(Flag, "an ignored failure of an engine stops that engine alone") {
  SECTION("addTarget") { pdr.addTarget(typo); }
  SECTION("minimize") { pdr.minimize(typo); }
  SECTION("maximize") { pdr.maximize(typo); }
  CHECK_THAT(pdr.solve().error(), ContainsSubstring("no stream is named 'falg'"));
  Pdr other(context);
  other.addTarget(flag);
  CHECK(*other.solve() == Answer::Unreachable);
}

TEST_CASE_METHOD(Flag, "a failure that was looked at stops nothing") {
  CHECK_FALSE(context.assume(level));
  CHECK_FALSE(context.setNext(flag, typo).error().empty());
  CHECK_THROWS_AS(context.setInitial(flag, level).value(), std::runtime_error);
  const std::vector<Status> kept(2, pdr.addTarget(level));
  CHECK_THAT(pdr.solve().error(), ContainsSubstring("a target must be Boolean"));
  CHECK_FALSE(kept[1]);
  CHECK(*pdr.solve() == Answer::Unreachable);
  CHECK(*Simulator(context).step());
}

TEST_CASE_METHOD(Flag, "the simulator gives no stale value after an ignored failure") {
  Simulator simulator(context);
  CHECK_FALSE(simulator.set(level, "one"));
  simulator.set(level, "1");
  simulator.step();
  CHECK(*simulator.value(level) == "1");
  simulator.set(level, "two");
  simulator.step();
  CHECK_THAT(simulator.value(level).error(), ContainsSubstring("'two' is not a number"));
}
