// Wrong evidence about a game never becomes a verdict.
#include "backend/realize/decide.h"
#include "frontend/irtext/reader.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace lusv;
using backend::Realizability;
using Catch::Matchers::ContainsSubstring;
using ir::Op;
using ir::Value;

namespace {

/// The output must pass the input. A counter climbs while the input is positive, and must stay
/// below 100.
struct Climb {
  Climb() {
    ir::Diagnostics diagnostics;
    const char* text = R"(system @climb {
      %i = input int
      %o = input int
      %c = latch int init 0 next %3
      %1 = lt 0, %i
      %2 = add %c, 1
      %3 = ite %1, %2, %c
      %4 = le %i, 10
      %5 = le %o, %i
      %6 = le 100, %c
      assume %4
      target "fixed" false
      target "above" %5
      target "low" %6
    })";
    game = {irtext::read(ir::makeSource("climb", text), diagnostics).systems.at(0), {1}};
    i = game.system.find("i");
    o = game.system.find("o");
    c = game.system.find("c");
  }

  Value number(int n) { return game.system.makeConstant(ir::Scalar::integer(n)); }
  Value make(Op op, Value a, Value b) { return game.system.make(op, {a, b}); }
  backend::GameVerdict play(Value term, const ir::Guarantees& guarantees = {1}) {
    return backend::judge(smt, game, guarantees, backend::Strategy{{term}});
  }
  backend::Refutation refutation() {
    return {{{make(Op::Le, number(100), c), {{i, number(0)}}},
             {game.system.boolean(true), {{i, number(1)}}, {0}, make(Op::Sub, number(100), c)}},
            ir::zeroTrace(game.system, 0)};
  }
  backend::GameVerdict refute(const backend::Refutation& evidence,
                              const ir::Guarantees& guarantees = {2}) {
    return backend::judge(smt, game, guarantees, evidence);
  }

  backend::Smt smt;
  ir::Game game;
  Value i, o, c;
};

void requireDropped(const backend::GameVerdict& verdict, const char* why) {
  CHECK(verdict.verdict == Realizability::Unknown);
  CHECK(!verdict.certificate);
  CHECK_THAT(verdict.fault, ContainsSubstring(why));
}

} // namespace

TEST_CASE_METHOD(Climb, "a wrong strategy is caught") {
  CHECK(play(make(Op::Add, i, number(1))).verdict == Realizability::Realizable);
  CHECK(play(number(11)).verdict == Realizability::Realizable);
  requireDropped(play(number(10)), "excludes Bad");
  requireDropped(play(number(11), {1, 2}), "excludes Bad");
  // No run has such an output, so every guarantee would hold.
  requireDropped(play(make(Op::Add, o, number(1))), "reads an output");
  requireDropped(backend::judge(smt, game, {1, 2},
                                backend::Strategy{{number(11)}, {{make(Op::Lt, c, number(100))}}}),
                 "Inv holds after");
}

TEST_CASE_METHOD(Climb, "a wrong losing set is caught") {
  backend::Refutation evidence = refutation();
  CHECK(refute(evidence).verdict == Realizability::Unrealizable);
  requireDropped(refute(evidence, {1}), "from Lose1");
  SECTION("it is too large") {
    evidence.sets[0].states = make(Op::Le, number(99), c);
    requireDropped(refute(evidence), "from Lose1");
  }
  SECTION("its move is not allowed") {
    evidence.sets[1].inputs[0].second = number(11);
    requireDropped(refute(evidence), "from Lose2");
  }
  SECTION("its rank does not fall") {
    evidence.sets[1].inputs[0].second = number(0);
    requireDropped(refute(evidence), "from Lose2");
  }
  SECTION("its rank has no floor") {
    evidence.sets[1].rank = make(Op::Sub, number(50), c);
    requireDropped(refute(evidence), "from Lose2");
  }
  SECTION("no run starts in it") {
    evidence.sets.pop_back();
    requireDropped(refute(evidence), "Start");
  }
  SECTION("it rests on itself") {
    evidence.sets[1] = {game.system.boolean(true), {{i, number(0)}}, {1}};
    requireDropped(refute(evidence), "rests on a later one");
  }
}

TEST_CASE_METHOD(Climb, "the environment can neither see nor pick an output") {
  backend::Refutation evidence = refutation();
  evidence.sets = {{game.system.boolean(true), {{i, number(0)}, {o, number(0)}}}};
  requireDropped(refute(evidence, {1}), "reads an input");
  game.system.assumptions.clear();
  evidence.sets[0].inputs = {{i, o}};
  requireDropped(refute(evidence, {1}), "reads an input");
  evidence.sets[0].inputs = {{i, number(0)}, {i, number(1)}};
  requireDropped(refute(evidence, {1}), "reads an input");
}
