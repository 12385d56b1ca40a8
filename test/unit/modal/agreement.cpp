// The evaluator against a naive one, and the solver against a search of all branches.
#include <lusv/modal.h>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <random>

using namespace lusv;

namespace {

constexpr int propositions = 3, relations = 2, worlds = 4;

struct Formula {
  char op; ///< One of `p t ~ & | > = [ <`.
  int number = 0;
  std::vector<Formula> parts;
};

Formula generate(std::mt19937& random, int depth) {
  if (depth == 0)
    return {random() % 12 == 0 ? 't' : 'p', 1 + static_cast<int>(random() % propositions)};
  const std::string ops = "~~&&&|>=[[<<";
  Formula formula{ops[random() % ops.size()], 1 + static_cast<int>(random() % relations)};
  formula.parts.push_back(generate(random, depth - 1));
  if (std::string("&|>=").find(formula.op) != std::string::npos)
    formula.parts.push_back(generate(random, static_cast<int>(random() % depth)));
  return formula;
}

std::string text(const Formula& f) {
  const std::string number = std::to_string(f.number);
  if (f.parts.empty())
    return f.op == 't' ? "true" : "p" + number;
  if (f.parts.size() == 1)
    return (f.op == '~'   ? "~"
            : f.op == '[' ? "[r" + number + "]"
                          : "<r" + number + ">") +
           text(f.parts[0]);
  return "(" + text(f.parts[0]) +
         (f.op == '>'   ? "->"
          : f.op == '=' ? "<->"
                        : std::string(1, f.op)) +
         text(f.parts[1]) + ")";
}

/// Truth is -1, 0 or 1.
struct Model {
  std::array<std::array<int, propositions + 1>, worlds> values;
  std::vector<std::array<int, 3>> edges;

  int at(const Formula& f, int world) const {
    const auto part = [&](int i) { return at(f.parts[i], world); };
    switch (f.op) {
    case 't': return 1;
    case 'p': return values[world][f.number];
    case '~': return -part(0);
    case '&': return std::min(part(0), part(1));
    case '|': return std::max(part(0), part(1));
    case '>': return std::max(-part(0), part(1));
    case '=': return part(0) * part(1);
    default: break;
    }
    const int sign = f.op == '[' ? 1 : -1;
    int least = 1;
    for (const auto& [relation, from, to] : edges)
      if (relation == f.number && from == world)
        least = std::min(least, sign * at(f.parts[0], to));
    return sign * least;
  }
};

using Signed = std::pair<const Formula*, bool>;

/// Tries every truth value of every operand, until only propositions and modalities are left.
bool isSatisfiable(std::vector<Signed> open, std::vector<Signed> settled = {}) {
  if (open.empty())
    return std::ranges::all_of(settled, [&](Signed some) {
      if (some.first->op == 'p' || (some.first->op == '<') != some.second)
        return true;
      std::vector<Signed> next{{some.first->parts.data(), some.second}};
      for (const auto& [other, truth] : settled)
        if (other->op != 'p' && (other->op == '[') == truth && other->number == some.first->number)
          next.emplace_back(other->parts.data(), truth);
      return isSatisfiable(next);
    });
  const auto [f, truth] = open.back();
  open.pop_back();
  if (f->op == 't')
    return truth && isSatisfiable(open, settled);
  if (f->op == 'p' || f->op == '[' || f->op == '<') {
    for (const auto& [other, value] : settled)
      if (f->op == 'p' && other->op == 'p' && other->number == f->number && value != truth)
        return false;
    settled.emplace_back(f, truth);
    return isSatisfiable(open, settled);
  }
  for (const int bits : {0, 1, 2, 3}) {
    const bool a = (bits & 1) != 0;
    const bool b = (bits & 2) != 0;
    const std::map<char, bool> table{
        {'~', !a}, {'&', a && b}, {'|', a || b}, {'>', !a || b}, {'=', a == b}};
    std::vector<Signed> more = open;
    more.emplace_back(f->parts.data(), a);
    if (f->op != '~')
      more.emplace_back(&f->parts[1], b);
    if (table.at(f->op) == truth && (f->op != '~' || !b) && isSatisfiable(more, settled))
      return true;
  }
  return false;
}

} // namespace

TEST_CASE("the evaluator agrees with a naive one") {
  std::map<int, int> seen;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    const Formula formula = generate(random, 6);
    Model model{};
    std::string lines;
    for (auto& world : model.values) {
      for (int p = 1; p <= propositions; ++p) {
        world[p] = random() % 5 == 0 ? 0 : random() % 2 == 0 ? 1 : -1;
        lines += world[p] == 0 ? "" : std::to_string(world[p] * p) + " ";
      }
      lines += "0\n";
    }
    for (int i = 0; i < 10; ++i) {
      const auto draw = [&](int count) { return static_cast<int>(random() % count); };
      const auto [relation, from, to] =
          model.edges.emplace_back(std::array{1 + draw(relations), draw(worlds), draw(worlds)});
      lines += "r" + std::to_string(relation) + " w" + std::to_string(from) + " w" +
               std::to_string(to) + "\n";
    }
    const int truth = model.at(formula, 0);
    ++seen[truth];
    const ModalCheck result = checkModal({"f", text(formula)}, {"m", "3 4 2 10\n" + lines});
    INFO(text(formula) << "\n" << lines << result.text);
    REQUIRE(result.failure == Failure::None);
    REQUIRE(result.status ==
            std::array{ModalCheck::Wrong, ModalCheck::Unknown, ModalCheck::Accepted}[truth + 1]);
  }
  CHECK(std::min({seen[-1], seen[0], seen[1]}) > 200);
}

TEST_CASE("the solver agrees with brute force, and its evidence checks") {
  std::map<bool, int> seen;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    Formula formula = generate(random, 4);
    for (int i = 0; i < 4; ++i)
      formula = {'&', 0, {formula, generate(random, 4)}};
    const Source source{"f", text(formula)};
    const bool expected = isSatisfiable({{&formula, true}});
    ++seen[expected];
    INFO(*source.text);
    for (const ModalSolveOptions& options :
         {ModalSolveOptions{}, {.runsPasses = false}, {.wantsProof = true}}) {
      const ModalAnswer answer = solveModal(source, options);
      REQUIRE(answer.status == (expected ? ModalAnswer::Satisfiable : ModalAnswer::Unsatisfiable));
      if (expected || options.wantsProof)
        REQUIRE(checkModal(source, {"answer", answer.text}).status == ModalCheck::Accepted);
    }
  }
  CHECK(std::min(seen[false], seen[true]) > 200);
}
