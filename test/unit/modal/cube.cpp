// The fifteen logics, against a search of all small frames and the conditions as they are defined.
#include <lusv/modal.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

using namespace lusv;

namespace {

/// With the axioms of its name. Those that follow from them are found by the search.
struct Logic {
  std::string name, axioms;
};
const std::vector<Logic> cube{{"K", ""},     {"KD", "D"},     {"KT", "T"},   {"KB", "B"},
                              {"K4", "4"},   {"K5", "5"},     {"KDB", "DB"}, {"KTB", "TB"},
                              {"KD4", "D4"}, {"S4", "T4"},    {"S5", "T5"},  {"KD5", "D5"},
                              {"K45", "45"}, {"KD45", "D45"}, {"KB4", "B4"}};

struct Frame {
  int worlds;
  uint64_t bits = 0;

  bool sees(int from, int to) const { return (bits >> (worlds * from + to) & 1) != 0; }
  void add(int from, int to) { bits |= uint64_t{1} << (worlds * from + to); }

  /// Adds what these axioms ask for.
  Frame closed(const std::string& axioms) const {
    const auto has = [&](char axiom) { return axioms.find(axiom) != std::string::npos; };
    Frame result = *this;
    for (int i = 0; i < worlds * worlds * worlds; ++i) {
      const int a = i % worlds, b = i / worlds % worlds, c = i / worlds / worlds;
      if ((has('T') && a == b) || (has('B') && sees(b, a)) ||
          (has('4') && sees(a, c) && sees(c, b)) || (has('5') && sees(c, a) && sees(c, b)))
        result.add(a, b);
    }
    return result.bits == bits ? result : result.closed(axioms);
  }

  bool meets(const std::string& axioms) const {
    for (int from = 0; axioms.find('D') != std::string::npos && from < worlds; ++from)
      if ((bits >> worlds * from) % (1 << worlds) == 0)
        return false;
    return closed(axioms).bits == bits;
  }

  std::string text(unsigned valuation) const {
    std::string result = "1 " + std::to_string(worlds) + " 1 0\n";
    for (int world = 0; world < worlds; ++world)
      result += (valuation >> world & 1) != 0 ? "1 2 0\n" : "-1 2 0\n";
    for (int i = 0; i < worlds * worlds; ++i)
      if (sees(i / worlds, i % worlds))
        result += "r1 w" + std::to_string(i / worlds) + " w" + std::to_string(i % worlds) + "\n";
    return result;
  }
};

std::vector<Frame> smallFrames(const Logic& logic) {
  std::vector<Frame> all;
  for (Frame frame{3}; frame.bits < 512; ++frame.bits)
    if (frame.meets(logic.axioms))
      all.push_back(frame);
  return all;
}

/// Operands come before their operation, which is one of `p ~ & | = [ <`.
struct Formula {
  struct Part {
    char op;
    int number;
    size_t left, right;
  };
  std::vector<Part> parts;
  std::string text;

  /// By world, its truth under all 64 valuations of two propositions on three worlds.
  bool isSatisfiedOn(const Frame& first, const Frame& second) const {
    static constexpr std::array<uint64_t, 6> columns{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                                     0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                                     0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    std::vector<std::array<uint64_t, 3>> truth(parts.size());
    for (size_t i = 0; i < parts.size() * 3; ++i) {
      const auto& [op, number, left, right] = parts[i / 3];
      const int world = static_cast<int>(i % 3);
      const uint64_t a = truth[left][world], b = truth[right][world];
      uint64_t all = ~uint64_t{0}, some = 0;
      for (int to = 0; to < 3; ++to) {
        if ((number == 1 ? first : second).sees(world, to)) {
          all &= truth[left][to];
          some |= truth[left][to];
        }
      }
      truth[i / 3][world] = std::array{columns[3 * (number - 1) + world],
                                       ~a,
                                       a & b,
                                       a | b,
                                       ~(a ^ b),
                                       all,
                                       some}[std::string_view("p~&|=[<").find(op)];
    }
    return truth.back()[0] != 0;
  }

  /// Appends a random one, and gives its text.
  std::string grow(std::mt19937& random, int depth, int relations, char op = 0) {
    const std::string ops = "~~&&||=[[[<<<";
    op = op != 0 ? op : depth == 0 ? 'p' : ops[random() % ops.size()];
    Part part{op, 1 + static_cast<int>(random() % (op == 'p' ? 2 : relations)), 0, 0};
    const std::string number = std::to_string(part.number);
    std::string result = op == 'p' ? "p" + number : grow(random, depth - 1, relations);
    part.left = op == 'p' ? 0 : parts.size() - 1;
    if (op == '&' || op == '|' || op == '=') {
      result = "(" + result + (op == '=' ? "<->" : std::string(1, op)) +
               grow(random, static_cast<int>(random() % depth), relations) + ")";
      part.right = parts.size() - 1;
    } else if (op != 'p') {
      result = (op == '~' ? "~" : op == '[' ? "[r" + number + "]" : "<r" + number + ">") + result;
    }
    parts.push_back(part);
    return result;
  }

  static Formula draw(std::mt19937& random, int conjuncts, int relations) {
    Formula formula;
    formula.text = formula.grow(random, 5, relations);
    for (int i = 1; i < conjuncts; ++i) {
      const size_t before = formula.parts.size() - 1;
      formula.text += " & " + formula.grow(random, 2 + i % 4, relations);
      formula.parts.push_back({'&', 1, before, formula.parts.size() - 1});
    }
    return formula;
  }
};

ModalAnswer solve(const std::string& formula, const Logic& logic, bool runsPasses = true) {
  ModalAnswer answer = solveModal(
      {"f", formula}, {.wantsProof = true, .runsPasses = runsPasses, .logic = logic.name});
  INFO(logic.name << ": " << formula << "\n" << answer.text);
  REQUIRE(checkModal({"f", formula}, {"s", answer.text}, logic.name).status ==
          ModalCheck::Accepted);
  return answer;
}

} // namespace

TEST_CASE("an axiom is proved exactly where the frames have it, and its proof holds only there") {
  const std::array<std::pair<std::string, std::string>, 5> denials{{
      {"D", "~([r1]p1 -> <r1>p1)"},
      {"T", "~([r1]p1 -> p1)"},
      {"B", "~(p1 -> [r1]<r1>p1)"},
      {"4", "~([r1]p1 -> [r1][r1]p1)"},
      {"5", "~(<r1>p1 -> [r1]<r1>p1)"},
  }};
  const auto contains = [](const Logic& logic, const std::string& axiom) {
    return std::ranges::all_of(smallFrames(logic), [&](Frame each) { return each.meets(axiom); });
  };
  for (const auto& [axiom, denial] : denials) {
    for (const Logic& logic : cube) {
      const ModalAnswer answer = solve(denial, logic);
      const bool isProved = answer.status == ModalAnswer::Unsatisfiable;
      CHECK(isProved == contains(logic, axiom));
      for (const Logic& other : cube)
        if (contains(other, axiom) != isProved)
          CHECK(checkModal({"f", denial}, {"s", answer.text}, other.name).status ==
                ModalCheck::Wrong);
    }
  }
}

TEST_CASE("no formula that a small frame satisfies is refuted, and all evidence checks") {
  const Logic logic = GENERATE(from_range(cube));
  const std::vector<Frame> frames = smallFrames(logic);
  const char* asked = std::getenv("LUSV_FORMULAS");
  const unsigned count = asked != nullptr ? std::stoul(asked) : 400;
  unsigned refuted = 0, shown = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    std::mt19937 random(seed);
    const Formula formula =
        Formula::draw(random, 2 + static_cast<int>(seed % 7), seed % 3 == 0 ? 2 : 1);
    const bool hasSmallModel = std::ranges::any_of(frames, [&](const Frame& first) {
      return formula.isSatisfiedOn(first, frames[random() % frames.size()]);
    });
    const bool isRefuted =
        solve(formula.text, logic, seed % 5 != 0).status == ModalAnswer::Unsatisfiable;
    INFO(logic.name << ": " << formula.text);
    REQUIRE(!(isRefuted && hasSmallModel));
    refuted += isRefuted ? 1 : 0;
    shown += hasSmallModel ? 1 : 0;
  }
  CHECK(std::min(refuted, shown) >= count / 5);
}

TEST_CASE("a model that asks for a closure is judged as the one that lists it") {
  std::array<int, 3> seen{};
  for (unsigned seed = 0; seed < 6000; ++seed) {
    std::mt19937 random(seed);
    const Logic& logic = cube[random() % cube.size()];
    Frame listed{2 + static_cast<int>(random() % 5)};
    for (unsigned edges = random() % 9; edges > 0; --edges)
      listed.bits |= uint64_t{1} << random() % (listed.worlds * listed.worlds);
    const auto [axioms, words] = std::array<std::pair<const char*, const char*>, 6>{
        {{"", ""},
         {"4", "transitive"},
         {"4", "Transitive"},
         {"T4", "reflexive, transitive"},
         {"B", "symmetric"},
         {"TB4", "reflexive symmetric transitive"}}}[random() % 6];
    const Frame whole = listed.closed(axioms);
    const Source formula{"f", "(p2 | <r1>p2) & " + Formula::draw(random, 1, 1).text};
    const unsigned valuation = random();
    const ModalCheck plain = checkModal(formula, {"m", whole.text(valuation)});
    const std::string asking = "c closure " + std::string(words) + "\n" + listed.text(valuation);
    const ModalCheck result = checkModal(formula, {"m", asking}, logic.name);
    INFO(logic.name << ": " << *formula.text << "\n" << asking << result.text);
    const bool isFrame = whole.meets(logic.axioms);
    REQUIRE(result.text.starts_with("ERROR: model is not a model of") == !isFrame);
    REQUIRE(result.status == (isFrame ? plain.status : ModalCheck::Wrong));
    ++seen[!isFrame ? 2 : result.status];

    // Each "wA sees wB" and "wA does not see wB" of the message is so.
    for (int a = 0; a < whole.worlds; ++a) {
      for (int b = 0; !isFrame && b < whole.worlds; ++b) {
        const std::string untrue = "w" + std::to_string(a) +
                                   (whole.sees(a, b) ? " does not see w" : " sees w") +
                                   std::to_string(b);
        REQUIRE(result.text.find(untrue) == std::string::npos);
      }
    }
  }
  CHECK(std::ranges::min(seen) > 500);
}

TEST_CASE("a drawing has enough edges to give the frame, and none to spare") {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    const Logic& logic = cube[seed % cube.size()];
    Frame frame{2 + static_cast<int>(random() % 5)};
    do {
      for (unsigned edges = 1 + random() % 6; edges > 0; --edges)
        frame.bits |= uint64_t{1} << random() % (frame.worlds * frame.worlds);
      frame = frame.closed(logic.axioms);
    } while (!frame.meets(logic.axioms));
    const std::string dot = drawModal({"m", frame.text(0)}, {}, logic.name).text;
    INFO(logic.name << "\n" << frame.text(0) << dot);
    std::vector<Frame> strokes;
    std::istringstream lines(dot);
    for (std::string line; std::getline(lines, line);) {
      if (line.find(" -> ") == std::string::npos)
        continue;
      const int from = line[3] - '0', to = line[9] - '0';
      strokes.push_back({frame.worlds});
      strokes.back().add(from, to);
      if (line.find("dir=both") != std::string::npos)
        strokes.back().add(to, from);
    }
    for (size_t skipped = 0; skipped <= strokes.size(); ++skipped) {
      Frame drawn{frame.worlds};
      for (size_t i = 0; i < strokes.size(); ++i)
        drawn.bits |= i == skipped ? 0 : strokes[i].bits;
      REQUIRE((drawn.closed(logic.axioms).bits == frame.bits) == (skipped == strokes.size()));
    }
  }
}
