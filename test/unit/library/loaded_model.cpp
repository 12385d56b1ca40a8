// A model answers many questions, and a program's answer is the command line's.
#include <lusv/lusv.h>

#include <catch2/catch_test_macros.hpp>

#include <filesystem>
#include <thread>

using namespace lusv;

namespace {

size_t threads() {
  return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
}

/// The answer for the model's one goal.
Answer answer(const std::string& text) {
  const Context context = Context::parse(text, "m.lus").value();
  const Net goal = context.goals().back().target;
  Bmc engine(context);
  engine.setDepth(2);
  engine.setInduction(true);
  engine.addTarget(goal).value();
  const Answer result = engine.solve().value();
  CHECK(bool(engine.certificate(goal)) == (result == Answer::Unreachable));
  CHECK(bool(engine.trace(goal)) == (result == Answer::Reachable));
  return result;
}

} // namespace

TEST_CASE("a loaded model answers one question after another, and from two threads") {
  const LoadedModel model({.path = "m.lus", .text = R"(
    node count() returns (n: int); let n = 0 -> pre n + 1; check "natural" n >= 0; tel
    node top() returns (n: int); let n = count(); check "small" n < 2; tel)"});
  REQUIRE(model.failure() == Failure::None);
  CHECK(model.nodes() == std::vector<std::string>{"count", "top"});
  CHECK(model.mainNodes() == std::vector<std::string>{"top"});

  Report small;
  std::thread other([&] { small = model.check({.properties = {"small"}}); });
  const Report callee = model.check({.model = {.node = "count"}});
  other.join();
  CHECK(small.properties.at(0).verdict == Verdict::Falsifiable);
  CHECK(callee.properties.at(0).verdict == Verdict::Valid);
  CHECK(model.check({}).properties.size() == 2);
  CHECK(model.simulate({.steps = 5}).properties.at(1).firstAt == 2U);
  CHECK(model.exportAs({.format = "dot"}).text.starts_with("digraph"));
  CHECK(model.check({.model = {.node = "nosuch"}}).failure == Failure::Request);
}

TEST_CASE("a model that could not be read fails each question") {
  const LoadedModel model({.path = "m.lus", .text = "node top() returns (); let check 1; tel"});
  CHECK(model.failure() == Failure::Input);
  CHECK(model.diagnostics().at(0).line == 1);
  CHECK(model.check({}).failure == Failure::Input);
  CHECK(model.simulate({.steps = 1}).failure == Failure::Input);
  CHECK(model.exportAs({.format = "dot"}).failure == Failure::Input);
}

TEST_CASE("a reading that is stopped leaves no thread") {
  const std::string text =
      "node top() returns (s: int); let s = red<<+, 900000>>(0, 1^900000); tel";
  const std::atomic<bool> interrupt = true;
  const size_t before = threads();
  CHECK(check({.path = "m.lus", .interrupt = &interrupt, .text = text}).isIncomplete);
  CHECK(LoadedModel({.path = "m.lus", .text = text, .interrupt = &interrupt}).failure() ==
        Failure::Other);
  // A thread that has been joined can stay listed for a moment.
  for (int tries = 0; tries < 100 && threads() != before; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  CHECK(threads() == before);
}

TEST_CASE("an engine on a program with an unknown size speaks of every size") {
  const auto checking = [](const std::string& property) {
    return answer("node top(const n: int; a: int^n) returns (); let check " + property + "; tel");
  };
  CHECK(checking("n <= 8") != Answer::Unreachable);
  CHECK(checking("n > 0 => a[0] = 0") == Answer::Reachable);
  CHECK(checking("n > 0 => a[0] = a[0]") == Answer::Unreachable);
}

TEST_CASE("an engine does not refute a guarantee whose quantified assumption may be broken") {
  const auto calling = [](const std::string& argument, const std::string& guarantee) {
    return answer("node f(x: int) returns (y: int); con assume forall (k: int) k > x => k > 0;"
                  "guarantee " +
                  guarantee +
                  "; noc let y = x; tel "
                  "node top(x: int) returns (y: int); let y = f(" +
                  argument + "); tel");
  };
  CHECK(calling("x", "y >= 0") != Answer::Reachable);
  CHECK(calling("1", "y > 1") == Answer::Reachable);
}
