// Prints what the public library answers for each goal of a model, for relations.py to compare.
#include <lusv/lusv.h>

#include <iostream>
#include <string>
#include <vector>

namespace {

const char* verdict(const lusv::Goal& goal, lusv::Answer answer) {
  if (answer == lusv::Answer::Unknown)
    return "unknown";
  if (answer == lusv::Answer::Reachable)
    return goal.isProperty ? "falsifiable" : "reachable";
  return goal.isProperty ? "valid" : "unreachable";
}

void printVerdicts(const std::vector<std::string>& words) {
  lusv::ModelOptions options;
  options.node = words.at(1);
  options.dialect = words.at(2);
  const lusv::Context context = lusv::Context::load(words.at(0), options).value();
  const std::vector<lusv::Goal> goals = context.goals();
  if (goals.empty())
    return;
  lusv::Bmc engine(context);
  engine.setDepth(static_cast<unsigned>(std::stoul(words.at(3))));
  engine.setInduction(true);
  for (const lusv::Goal& goal : goals)
    engine.addTarget(goal.target, goal.name).value();
  engine.solve().value();
  for (const lusv::Goal& goal : goals)
    std::cout << verdict(goal, engine.answer(goal.target).value()) << ' ' << goal.name << '\n';
}

} // namespace

int main(int argc, char** argv) {
  if (argc != 5) {
    std::cerr << "usage: library-verdicts MODEL NODE DIALECT DEPTH\n";
    return 2;
  }
  try {
    printVerdicts({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
