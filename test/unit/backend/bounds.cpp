// A wrong layer or trap never passes the check of a modal property's bounds.
#include "backend/lookahead/bounds.h"

#include "frontend/irtext/reader.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace lusv;
using backend::Layer;
using Catch::Matchers::ContainsSubstring;
using ir::Op;
using ir::Value;

namespace {

/// A counter moves by its input, which is at least -1. Can it come to zero?
struct Counter {
  ir::Diagnostics diagnostics;
  ir::System system = irtext::read(ir::makeSource("counter", R"(system @counter {
      %d = input int
      %c = latch int init 0 next %1
      %1 = add %c, %d
      %2 = le -1, %d
      %3 = eq %1, 0
      %4 = le %d, 0
      %5 = canreach [2] %4, %3
      assume %2
      target "back" %5
    })"),
                                   diagnostics)
                          .systems.at(0);
  backend::Smt smt;
  backend::Bounds bounds{smt, system};
  backend::Question& question = bounds.question(system.targets[0].cases[0]);
  Value c = system.find("c"), d = system.find("d");

  Value number(int n) { return system.makeConstant(ir::Scalar::integer(n)); }
  Value is(int n) { return system.make(Op::Eq, {c, number(n)}); }
  Value atLeast(int n) { return system.make(Op::Le, {number(n), c}); }
  Value atMost(int n) { return system.make(Op::Le, {c, number(n)}); }
  void add(Value states, int input, std::vector<uint32_t> into = {}, Value rank = {}) {
    bounds.addLayer(question, Layer{states, {{d, number(input)}}, std::move(into), rank});
  }
  void isRejected(const char* name) { CHECK_THROWS_WITH(bounds.check(), ContainsSubstring(name)); }
};

} // namespace

TEST_CASE_METHOD(Counter, "layers, a rank and the trap outside them pass") {
  add(is(0), 0);
  add(is(1), -1);
  add(is(2), -1, {1});
  add(atLeast(2), -1, {1}, c);
  bounds.close(question);
  CHECK_NOTHROW(bounds.check());
  CHECK(question.isExact());
}

TEST_CASE_METHOD(Counter, "a layer must lead to the goal or to an earlier one") {
  add(is(2), -1);
  isRejected("Layer1");
}

TEST_CASE_METHOD(Counter, "a layer cannot lead into itself without a rank") {
  CHECK_THROWS(add(is(2), 0, {0}));
}

TEST_CASE_METHOD(Counter, "a layer's inputs must keep the assumptions") {
  add(is(2), -2);
  isRejected("Layer1");
}

TEST_CASE_METHOD(Counter, "a layer's inputs must keep the relation") {
  add(is(-1), 1);
  isRejected("Layer1");
}

TEST_CASE_METHOD(Counter, "a rank must fall") {
  add(atLeast(1), 0, {}, c);
  isRejected("Layer1");
}

TEST_CASE_METHOD(Counter, "a rank must have a floor") {
  add(atMost(-1), -1, {}, c);
  isRejected("Layer1");
}

TEST_CASE_METHOD(Counter, "a trap must exclude the goal") {
  bounds.addTrap(question, system.boolean(true));
  isRejected("Trap1");
}

TEST_CASE_METHOD(Counter, "no step may leave a trap") {
  bounds.addTrap(question, atMost(-1));
  CHECK_NOTHROW(bounds.check());
  bounds.addTrap(question, atLeast(5));
  isRejected("Trap2");
}

TEST_CASE_METHOD(Counter, "layers that are not all cannot be closed") {
  add(is(1), -1);
  bounds.close(question);
  isRejected("Trap2");
}

TEST_CASE_METHOD(Counter, "a trap cannot read an input") {
  CHECK_THROWS(bounds.addTrap(question, system.make(Op::Eq, {d, number(7)})));
}
